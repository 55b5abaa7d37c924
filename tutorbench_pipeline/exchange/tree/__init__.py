"""Results as plain files, laid out as CSTutorBench lays them out."""
