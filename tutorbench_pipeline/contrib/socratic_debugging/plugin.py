"""Registers the Socratic Debugging benchmark's files as a data format."""

from tutorbench_pipeline.plugins import data_formats

data_formats.add("socratic_debugging", f"{__package__}.dialogues:load")
