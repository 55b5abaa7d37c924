"""VEXcode VR block programs: reading them, listing them, and the table of their blocks."""

from tutorbench_pipeline.contrib.vex.program import Program, parse_program, parse_text_program, read_program
from tutorbench_pipeline.contrib.vex.reference import block_reference
from tutorbench_pipeline.contrib.vex.table import Block, BlockTable, block_table

__all__ = [
    "Block",
    "BlockTable",
    "Program",
    "block_reference",
    "block_table",
    "parse_program",
    "parse_text_program",
    "read_program",
]
