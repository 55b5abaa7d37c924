"""Finds a text, or a quotation from it, however a file has escaped, wrapped or punctuated it."""

import html
import re
import zipfile
from collections.abc import Iterable, Iterator
from contextlib import suppress
from io import BytesIO
from pathlib import Path
from typing import Any

import duckdb

from tutorbench_pipeline.files.packed import unpacked_from
from tutorbench_pipeline.warehouse.reader import connect

LENGTH = 5
"""In words. Shorter runs come up by chance."""
_FEWEST_LETTERS = 8
_ESCAPE = re.compile(r"\\+(?:u([0-9a-fA-F]{4})|[nrt])")
# Chinese and Japanese have no spaces, so each character counts as a word.
_WORD = re.compile(r"[\u3040-\u9fff]|[^\W_\u3040-\u9fff]+")
_CHUNK, _OVERLAP = 2**22, 2**10


def words(text: str) -> list[str]:
    unescaped = _ESCAPE.sub(lambda found: chr(int(found[1], 16)) if found[1] else " ", text)
    return _WORD.findall(html.unescape(unescaped).casefold())


def plain(text: str) -> str:
    return " ".join(words(text))


def texts_in(value: Any) -> Iterator[str]:
    """The strings of a JSON value."""
    if isinstance(value, str):
        yield value
    elif isinstance(value, dict | list):
        for item in value.values() if isinstance(value, dict) else value:
            yield from texts_in(item)


class Phrases:
    def __init__(self, texts: Iterable[str], *, unless_in: Iterable[str] = (), length: int = LENGTH) -> None:
        """What is also in another text tells nothing about where it came from."""
        self._phrases: set[tuple[str, ...]] = set()
        for found in map(words, set(texts)):
            if len("".join(found).encode()) >= _FEWEST_LETTERS:
                self._phrases.update(_runs(found, min(len(found), length)))
        self._lengths = set(map(len, self._phrases))
        self._first_words = {phrase[0] for phrase in self._phrases}
        for text in unless_in:
            self._phrases -= self._found(text)

    def are_in(self, text: str) -> bool:
        return bool(self._found(text))

    def are_in_file(self, path: Path) -> bool:
        """In its bytes, or in what it holds packed. A file that cannot be read is passed over."""
        with suppress(OSError, zipfile.BadZipFile, RuntimeError):
            return bool(self._phrases) and any(map(self.are_in, _contents(path)))
        return False

    def _found(self, text: str) -> set[tuple[str, ...]]:
        found = words(text) if self._phrases else []
        if self._first_words.isdisjoint(found):
            return set()
        return {it for length in self._lengths for it in self._phrases.intersection(_runs(found, length))}


def _runs(found: list[str], length: int) -> Iterator[tuple[str, ...]]:
    return zip(*(found[start:] for start in range(length)), strict=False)


def _members(file: Path | BytesIO) -> Iterator[bytes]:
    with zipfile.ZipFile(file) as archive:
        yield from map(archive.read, archive.namelist())


def _contents(path: Path) -> Iterator[str]:
    if path.suffix == ".parquet":
        with suppress(duckdb.Error), connect() as connection:
            rows = connection.read_parquet(str(path)).fetchall()
            yield from (" ".join(map(str, row)) for row in rows)
    elif zipfile.is_zipfile(path):
        for member in _members(path):
            # A bundle holds the suite's workbook, which is an archive too.
            parts = _members(BytesIO(member)) if zipfile.is_zipfile(BytesIO(member)) else [member]
            yield from (it.decode(errors="replace") for it in parts)
    else:
        with path.open("rb") as file:
            end = b""
            while chunk := file.read(_CHUNK):
                yield (end + chunk).decode(errors="replace")
                end = chunk[-_OVERLAP:]
        yield from (it.decode(errors="replace") for it in unpacked_from(path))
