"""A workspace, loaded: who takes part in each suite, and their results so far."""
