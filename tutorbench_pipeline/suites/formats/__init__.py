"""The `table` data format, and the parts of it that other formats build on."""
