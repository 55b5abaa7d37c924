"""The Socratic Debugging benchmark's dialogues."""
