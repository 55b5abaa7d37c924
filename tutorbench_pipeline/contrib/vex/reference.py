"""The block reference that tutors and judges are given."""

from functools import cache
from pathlib import Path


@cache
def block_reference() -> str:
    """Fixed text, apart from blocks.yaml: it is in every paid key of a suite that uses it."""
    return Path(__file__).with_name("block_reference.txt").read_text(encoding="utf-8").rstrip("\n")
