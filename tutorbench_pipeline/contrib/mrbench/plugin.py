"""Registers MRBench's file as a data format."""

from tutorbench_pipeline.plugins import data_formats

data_formats.add("mrbench", f"{__package__}.dialogues:load")
