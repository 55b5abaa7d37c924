"""A bundle: one archive from which a colleague works out every figure again, with no call."""
