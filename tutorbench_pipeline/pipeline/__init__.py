"""Planning, collecting and evaluating, as plain functions."""
