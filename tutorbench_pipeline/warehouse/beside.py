"""The figure that stands beside a leaderboard's headline: the sound rate, or the total where that leads."""

from collections.abc import Mapping, Sequence
from typing import Any, NamedTuple

Row = Mapping[str, Any]

SOUND_KEY = "A sound reply has full points on every essential criterion"


class Beside(NamedTuple):
    """A title, and the leaderboard's columns for the figure and its interval."""

    title: str
    percent: str
    ci_low: str
    ci_high: str

    def text(self, row: Row) -> str:
        """Such as `82.4 (57–96)`."""
        value, low, high = (shown(row, column) for column in self[1:])
        return "–" if value is None else f"{value:.1f}" + ("" if low is None else f" ({low:.0f}–{high:.0f})")


TOTAL_COLUMNS = Beside("Total", "total_percent", "total_ci_low", "total_ci_high")
SOUND_COLUMNS = Beside("Sound", "sound_rate", "sound_ci_low", "sound_ci_high")


def beside_headline(board: Sequence[Row]) -> list[Beside]:
    """One, or none if the suite has no essential criteria."""
    return [it for it in (TOTAL_COLUMNS, SOUND_COLUMNS) if any(row[it.percent] is not None for row in board)][
        :1
    ]


def shown(row: Row, column: str) -> float | None:
    return None if row["is_partial"] else row[column]
