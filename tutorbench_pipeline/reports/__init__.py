"""Workbooks and HTML, drawn from the warehouse alone."""
