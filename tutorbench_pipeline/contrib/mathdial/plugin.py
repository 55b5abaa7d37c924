"""Registers MathDial's data format."""

from tutorbench_pipeline.plugins import data_formats

data_formats.add("mathdial", f"{__package__}.problems:load")
