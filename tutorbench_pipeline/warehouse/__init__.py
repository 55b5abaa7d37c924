"""Publishing results to DuckDB, and reading them back."""
