"""From a response to its evaluation: scorers, rules, reading replies, and totals."""
