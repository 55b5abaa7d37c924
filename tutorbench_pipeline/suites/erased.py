"""`erased.txt`: a hash for each case and conversation that `erase` took out of a suite.

It keeps an import from bringing them back, and lets a suite be empty.
"""

from collections.abc import Iterable, Mapping, Sequence
from pathlib import Path

from tutorbench_pipeline.files.atomic import write_text
from tutorbench_pipeline.files.text import read_text
from tutorbench_pipeline.hashing import short_hash
from tutorbench_pipeline.suites.recordings import RecordedTurn

ERASED_FILE = "erased.txt"
ERASED = "(erased)"
"""What stands where text was. A table's row of nothing else is no case, and keeps later rows' numbers."""


def read_erased(folder: Path) -> set[str]:
    return set(read_text(folder / ERASED_FILE).split()) if (folder / ERASED_FILE).exists() else set()


def add_erased(folder: Path, hashes: Iterable[str]) -> None:
    write_text(folder / ERASED_FILE, "".join(f"{it}\n" for it in sorted({*read_erased(folder), *hashes})))


def is_erased_row(values: Mapping[str, object]) -> bool:
    return ERASED in values.values() and all(value in ("", ERASED) for value in values.values())


def name_hash(name: str) -> str:
    return short_hash(name.casefold())


def conversation_hash(logged_as: str, turns: Sequence[RecordedTurn]) -> str:
    """The same however far the conversation had got when it was logged."""
    return short_hash([logged_as, next(turn.text for turn in turns if turn.role != "tool")])
