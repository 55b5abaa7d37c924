"""How the terminal and the reports show a figure that rests on too few of a tutor's responses."""

from collections.abc import Mapping
from typing import Any

PARTIAL = "partial"
PARTIAL_KEY = (
    "A partial result has under half of its replies scored, so it is no score for the suite. "
    "So far is the figure on those replies alone, where they come from two questions or more."
)


def has_score(row: Mapping[str, Any]) -> bool:
    return row["percent"] is not None and not row["is_partial"]


def so_far(row: Mapping[str, Any]) -> float | None:
    """A partial figure, unless it lacks the interval that would say how little it means."""
    return row["percent"] if row["is_partial"] and row["ci_low"] is not None else None
