"""MRBench's dialogues, replies and labels."""
