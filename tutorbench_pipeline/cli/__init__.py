"""The `tutorbench` program: one module per group of commands."""
