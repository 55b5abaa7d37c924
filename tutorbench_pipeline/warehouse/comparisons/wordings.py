"""The rubric versions in `score_history`, and which of them a label or a hash means."""

from collections.abc import Sequence
from dataclasses import dataclass

from tutorbench_pipeline.warehouse.comparisons.subjects import is_hash_of
from tutorbench_pipeline.warehouse.reader import Reader

# Scores are stored once for a wording, whatever labels it has had.
_OLDEST_FIRST = """
WITH history AS (SELECT *, rowid AS place FROM score_history WHERE suite = {} AND judge = {}),
wordings AS (
    SELECT suite, rubric_hash, (bool_or(is_current), max(scored_at), max(place)) AS age
    FROM history GROUP BY ALL
),
labels AS (
    SELECT suite, rubric_version, rubric_hash, is_current, position FROM rubric_versions
    UNION SELECT suite, rubric_version, rubric_hash, false, 0 FROM history
)
SELECT rubric_version, rubric_hash FROM labels JOIN wordings USING (suite, rubric_hash)
GROUP BY rubric_version, rubric_hash, age ORDER BY age, bool_or(is_current), max(position), rubric_version
"""


@dataclass(frozen=True)
class Wording:
    label: str
    hash: str

    def __str__(self) -> str:
        return f"{self.label} ({self.hash[:8]})"


def wordings_of(reader: Reader, suite: str, judge: str) -> list[Wording]:
    """Oldest first."""
    return [Wording(*row) for row in reader.table(_OLDEST_FIRST, suite, judge)[1]]


def choose(wordings: Sequence[Wording], names: Sequence[str]) -> tuple[Wording, Wording, list[str]] | None:
    """The two that are meant, and notes on the choice. A name that is left out means the newest."""
    candidates = [_named(wordings, name) for name in names] + [list(wordings)] * (2 - len(names))
    if not candidates[1]:
        return None
    b = candidates[1][-1]
    # Naming one label twice asks for its last two wordings.
    a = next((it for it in reversed(candidates[0]) if it != b), None)
    if a is None:
        return None
    notes = []
    for label in dict.fromkeys([a.label, b.label]):
        hashes = [it.hash[:8] for it in wordings if it.label == label]
        if len(hashes) > 1:
            notes.append(
                f'The label "{label}" has {len(hashes)} wordings, oldest first: {", ".join(hashes)}. '
                "To choose one, name it by its hash."
            )
    if a.hash == b.hash:
        notes.append(f'"{a.label}" and "{b.label}" are two labels for one wording.')
    return a, b, notes


def _named(wordings: Sequence[Wording], name: str) -> list[Wording]:
    return [it for it in wordings if it.label == name] or [it for it in wordings if is_hash_of(name, it.hash)]
