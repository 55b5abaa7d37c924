"""What a comparison is about: its kind, its names, and the suites and judges that it covers."""

from collections.abc import Sequence
from dataclasses import dataclass
from fnmatch import filter as matching
from typing import Literal

from tutorbench_pipeline.errors import InputError, unknown
from tutorbench_pipeline.warehouse.reader import Reader

Kind = Literal["tutor", "prompt", "judge", "rubric"]

_SHORTEST_HASH = 4
_NAMES: dict[Kind, str] = {
    "tutor": "SELECT tutor FROM tutors",
    "prompt": "SELECT DISTINCT prompt FROM tutors WHERE kind = 'model'",
    "judge": "SELECT judge FROM judges",
    "rubric": "SELECT DISTINCT unnest([rubric_version, rubric_hash]) FROM score_history "
    "UNION SELECT rubric_version FROM rubric_versions",
}


@dataclass(frozen=True)
class Scope:
    """Left as it is, every suite and judge, on each one's headline metric."""

    suites: Sequence[str] = ()
    """Names or patterns."""
    judges: Sequence[str] = ()
    metric: str | None = None

    def boards(self, reader: Reader) -> list[tuple[str, str]]:
        """The leaderboards that it covers, by suite and judge."""
        _, boards = reader.table("SELECT DISTINCT suite, judge FROM leaderboard ORDER BY ALL")
        known = {suite for suite, _ in boards}
        for pattern in self.suites:
            if not matching(known, pattern):
                raise InputError.at(f"--suite: {unknown('suite', pattern, known)}")
        suites = {name for pattern in self.suites for name in matching(known, pattern)} or known
        boards = [(suite, judge) for suite, judge in boards if suite in suites]
        for name in self.judges:
            if all(judge != name for _, judge in boards):
                raise InputError.at(f"--judge: {unknown('judge', name, (judge for _, judge in boards))}")
        return [(suite, judge) for suite, judge in boards if not self.judges or judge in self.judges]


def kind_of(reader: Reader, names: Sequence[str], by: Kind | None) -> Kind:
    """The one kind that has all these names. Raises InputError if none does, or several."""
    known = {kind: [row[0] for row in reader.table(_NAMES[kind])[1]] for kind in ([by] if by else _NAMES)}
    missing = {kind: [name for name in names if not _is_known(kind, name, known[kind])] for kind in known}
    fitting = [kind for kind in known if not missing[kind]]
    if len(fitting) > 1:
        choices = " or ".join(f"--by {kind}" for kind in fitting)
        raise InputError.at(f"{' and '.join(names)} could be more than one thing. Add {choices}.")
    if not fitting:
        nearest = min(known, key=lambda kind: len(missing[kind]))
        raise InputError.at(unknown(nearest, missing[nearest][0], known[nearest]))
    return fitting[0]


def is_hash_of(name: str, rubric_hash: str) -> bool:
    return len(name) >= _SHORTEST_HASH and rubric_hash.startswith(name)


def _is_known(kind: Kind, name: str, known: Sequence[str]) -> bool:
    return name in known or (kind == "rubric" and any(is_hash_of(name, whole) for whole in known))
