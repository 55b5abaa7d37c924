"""What the reports say: facts from the warehouse in, blocks out."""
