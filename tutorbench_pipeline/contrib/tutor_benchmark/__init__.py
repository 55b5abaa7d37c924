"""Tutor Benchmark's frozen corpora and packets. They hold nothing that only scorers may see."""
