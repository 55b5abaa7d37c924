"""Formats that `export` writes and `import` reads."""
