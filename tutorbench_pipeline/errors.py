"""Errors that the command line prints without a traceback."""

import errno
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from difflib import get_close_matches
from pathlib import Path
from typing import Self


@dataclass(frozen=True)
class Problem:
    """One thing wrong with the input. The message says how to fix it."""

    message: str
    path: Path | None = None
    line: int | None = None

    def __str__(self) -> str:
        if self.path is None:
            return self.message
        line = f":{self.line}" if self.line else ""
        return f"{display_path(self.path)}{line}: {self.message}"


class InputError(Exception):
    """Bad input, found before any call is made. The program exits 2."""

    def __init__(self, *problems: Problem) -> None:
        self.problems = tuple(dict.fromkeys(problems))
        super().__init__("\n".join(map(str, self.problems)))

    @classmethod
    def at(cls, message: str, path: Path | None = None, line: int | None = None) -> Self:
        return cls(Problem(message, path, line))


class StorageError(Exception):
    """The ledger, warehouse or a report could not be written. The program exits 1."""


def storage_cause(error: BaseException) -> StorageError | None:
    """The failure to write that lies behind an error, if one does."""
    chain: list[BaseException] = []
    link: BaseException | None = error
    while link and link not in chain:
        chain.append(link)
        link = link.__cause__ or link.__context__
    for link in chain:
        if isinstance(link, StorageError):
            return link
    for link in chain:
        is_sqlite = getattr(link, "sqlite_errorname", "").startswith(("SQLITE_FULL", "SQLITE_IOERR"))
        if is_sqlite or getattr(link, "errno", None) in (errno.ENOSPC, errno.EDQUOT, errno.EROFS):
            return StorageError(
                f"Could not write to the workspace: {link}. Free some disk space or check the folder's "
                "permissions, then run again. Finished calls are kept and will not be repeated."
            )
    return None


def counted(number: int, one: str, many: str = "") -> str:
    """Such as "1 case" or "1,319 cases"."""
    return f"{number:,} {one if number == 1 else many or one + 's'}"


class Problems:
    """Gathers problems so that the user hears of them all at once."""

    def __init__(self) -> None:
        self.found: list[Problem] = []

    def add(self, message: str, path: Path | None = None, line: int | None = None) -> None:
        self.found.append(Problem(message, path, line))

    @contextmanager
    def collect(self) -> Iterator[None]:
        try:
            yield
        except InputError as error:
            self.found.extend(error.problems)

    def raise_any(self) -> None:
        if self.found:
            raise InputError(*self.found)


def unknown(kind: str, name: str, known: Iterable[str], cutoff: float = 0.6) -> str:
    """Words an unknown name, with the nearest known one or the whole list."""
    choices = sorted(set(known))
    close = get_close_matches(name.lower(), [choice.lower() for choice in choices], n=1, cutoff=cutoff)
    if close:
        nearest = next(choice for choice in choices if choice.lower() == close[0])
        return f'unknown {kind} "{name}". Did you mean "{nearest}"?'
    if not choices:
        return f'unknown {kind} "{name}". There are none yet.'
    return f'unknown {kind} "{name}". Use one of: {", ".join(choices[:30])}.'


def display_path(path: Path) -> str:
    """The path as short as the current folder allows."""
    try:
        return str(path.relative_to(Path.cwd()))
    except ValueError:
        return str(path)
