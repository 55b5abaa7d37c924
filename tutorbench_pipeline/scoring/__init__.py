"""Rules, judges, totals and statistics."""
