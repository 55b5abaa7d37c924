"""Reads the answer in a reply as a careful person would: a number, a yes or no, a step, a verdict."""

from tutorbench_pipeline.scoring.reading.final_number import read_number
from tutorbench_pipeline.scoring.reading.mentions import Reading
from tutorbench_pipeline.scoring.reading.numerals import written
from tutorbench_pipeline.scoring.reading.step import read_step
from tutorbench_pipeline.scoring.reading.yes_no import read_yes_no

__all__ = ["Reading", "read_number", "read_step", "read_yes_no", "written"]
