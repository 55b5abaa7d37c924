"""Workbooks that people grade in: one block of rows to a reply, and one row to a criterion."""
