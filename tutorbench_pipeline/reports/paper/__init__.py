"""Tables and charts for a paper."""
