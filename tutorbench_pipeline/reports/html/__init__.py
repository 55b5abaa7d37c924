"""`reports/index.html`: one file that holds its styles, scripts and data."""
