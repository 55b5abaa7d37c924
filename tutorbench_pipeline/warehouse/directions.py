"""Which way a metric points. Publishing and comparing share this, and comparing loads no pipeline."""

LOWER_IS_BETTER = ("unparsed", "fault_rate", "leak_rate")
SIGNED = ("gain", "clean_gain")
"""Kinds that run from -1 to 1."""
