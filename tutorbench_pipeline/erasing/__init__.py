"""`erase`: the one thing that removes what was stored."""
