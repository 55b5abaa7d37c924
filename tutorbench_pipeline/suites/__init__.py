"""Files and data sets in, cases out."""
