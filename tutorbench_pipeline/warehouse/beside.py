"""The figures that stand beside a leaderboard's headline."""

from collections.abc import Mapping, Sequence
from typing import Any, NamedTuple

Row = Mapping[str, Any]

SOUND_KEY = "A sound reply has full points on every essential criterion"
LEAK_KEY = (
    "Clean gain is simulated gain, in points of solve rate over an empty nudge. A dialogue that leaked the "
    "answer earns none"
)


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
LEAK_COLUMNS = Beside("Leaked", "leak_rate", "leak_ci_low", "leak_ci_high")


def beside_headline(board: Sequence[Row]) -> list[Beside]:
    """The leak rate, the sound rate or the total, if the suite has one, and each rater's corrected figure."""
    kinds = (LEAK_COLUMNS, TOTAL_COLUMNS, SOUND_COLUMNS)
    own = [it for it in kinds if any(row.get(it.percent) is not None for row in board)]
    raters = sorted({rater for row in board for rater in row.get("corrected_by", ())})
    return [*own[:1], *map(corrected_columns, raters)]


def with_corrected(board: Sequence[Row], corrected: Sequence[Row]) -> list[dict[str, Any]]:
    """Leaderboard rows, with columns for their rows of `corrected_leaderboard`."""
    rows = {(row["suite"], row["tutor"], row["judge"]): {**row, "corrected_by": []} for row in board}
    for it in corrected:
        if row := rows.get((it["suite"], it["tutor"], it["judge"])):
            row["corrected_by"].append(it["rater"])
            row |= zip(
                corrected_columns(it["rater"])[1:], (it["percent"], it["ci_low"], it["ci_high"]), strict=True
            )
    return list(rows.values())


def corrected_columns(rater: str) -> Beside:
    return Beside(f"Corrected by {rater}", *(f"{name} by {rater}" for name in Beside._fields[1:]))


def shown(row: Row, column: str) -> float | None:
    return None if row["is_partial"] else row.get(column)
