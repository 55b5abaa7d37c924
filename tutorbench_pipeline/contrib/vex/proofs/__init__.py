"""Proof, by simulation, that a question's program does what its student says and that its fix works."""
