"""Files that a table's cells name, as people type such names."""

import re
from collections.abc import Iterator
from functools import cached_property
from pathlib import Path

from tutorbench_pipeline.errors import InputError, display_path, unknown
from tutorbench_pipeline.files.text import tidy, visible_entries

_DEEPEST = 4
_ELSEWHERE = re.compile(r"[/\\~]|\.\.|[A-Za-z]:")


class NamedFiles:
    """Names are matched against a listing of one folder and those below it, so none can reach outside."""

    def __init__(self, folder: Path) -> None:
        self._folder = folder
        self._meant_by: dict[Path, tuple[str, ...]] = {}

    def names(self, cell: str) -> list[str]:
        """One a line, or between commas or semicolons unless those are part of a name."""
        lines = [line.strip() for line in cell.split("\n")]
        split = (
            [line] if not re.search("[,;]", line) or self.matches(line) else re.split("[,;]", line)
            for line in lines
        )
        return [name for names in split for it in names if (name := it.strip(' "'))]

    def matches(self, name: str) -> list[Path]:
        parts = _parts(name)
        # A path on the author's own machine says only what the file is called.
        parts = parts[-1:] if _ELSEWHERE.match(name) else parts
        named = self._by_name.get(parts[-1], []) if parts else []
        exact = [path for path, its_parts in named if its_parts == parts]
        return exact or [path for path, its_parts in named if its_parts[-len(parts) :] == parts]

    def find(self, name: str) -> Path:
        """Raises InputError with no place. The caller knows the cell."""
        folder = display_path(self._folder)
        if re.match("https?://", name, re.I):
            raise InputError.at(f"links are not fetched. Save the file in {folder}, and write its name.")
        found = self.matches(name)
        if not found:
            message = unknown("file", name, self._by_name, cutoff=0.7)
            guess = message if message.endswith("?") else f'unknown file "{name}".'
            raise InputError.at(f"{guess} Put it in {folder}, or in a folder there.")
        parts = _parts(name)
        is_taken = _ELSEWHERE.match(name) and self._meant_by.setdefault(found[0], parts) != parts
        if len(found) > 1 or is_taken:
            raise InputError.at(f'several files are called "{parts[-1]}". Write its path from {folder}.')
        return found[0]

    @cached_property
    def _by_name(self) -> dict[str, list[tuple[Path, tuple[str, ...]]]]:
        found: dict[str, list[tuple[Path, tuple[str, ...]]]] = {}
        for path in _files(self._folder, _DEEPEST):
            parts = _parts(path.relative_to(self._folder).as_posix())
            found.setdefault(parts[-1], []).append((path, parts))
        return found


def _parts(name: str) -> tuple[str, ...]:
    return tuple(part for part in re.split(r"[/\\]", tidy(name).casefold()) if part not in ("", "."))


def _files(folder: Path, depth: int) -> Iterator[Path]:
    try:
        entries = visible_entries(folder)
    except OSError:
        return
    for entry in entries:
        if entry.is_file():
            yield entry
        elif depth > 1:
            yield from _files(entry, depth - 1)
