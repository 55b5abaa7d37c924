"""What the `code` and `images` cells of a table attach to its cases."""

import re
from functools import cache
from pathlib import Path
from typing import Any

from tutorbench_pipeline.errors import InputError
from tutorbench_pipeline.files.limits import MAX_IMAGES
from tutorbench_pipeline.files.named import NamedFiles
from tutorbench_pipeline.files.tables import Row
from tutorbench_pipeline.suites.attachments import Attachment, Code, ListedUnder, read_attachment

FILE_FIELDS: tuple[ListedUnder, ...] = ("code", "images")

_NOTHING = re.compile(r"|none|no|n/?a|[-\u2013\u2014]+", re.I)
_FILE_NAME = re.compile(r"[^=(){}<>#*]+\.(\w+)")
_CODE_SUFFIXES = re.compile(
    r"py|ipynb|java|c|h|cc|cpp|cs|js|ts|jsx|html|css|sql|rb|go|rs|kt|swift|php|sh|txt|xml|blocks|vr\w+|png|jpe?g",
    re.I,
)
_PICTURE_IN_CELL = re.compile(r"#VALUE!|#UNKNOWN!|=(_xlfn\.)?(DISPIMG|IMAGE)\(", re.I)


class CellAttachments:
    def __init__(self, folder: Path) -> None:
        self._files = NamedFiles(folder)
        self._read = cache(read_attachment)

    def read(self, field: ListedUnder, row: Row, column: str) -> list[Attachment]:
        """Raises InputError with no place. The caller knows the file and the row."""
        paths = self.paths(field, row, column)
        if paths is None:
            return [Code("Code", _text(row.verbatim(column)).replace("\r\n", "\n").rstrip("\n"))]
        if field == "images" and len(paths) > MAX_IMAGES:
            raise InputError.at(f"{row.place(column)}: keep to {MAX_IMAGES} images.")
        try:
            return [self._read(field, path, path.name) for path in paths]
        except InputError as error:
            raise InputError.at(f"{row.place(column)}: {error}") from None

    def paths(self, field: ListedUnder, row: Row, column: str) -> list[Path] | None:
        """The files that a cell names. None if it holds code itself."""
        cell = _text(row.values.get(column)).strip()
        if _NOTHING.fullmatch(cell):
            return []
        try:
            if _PICTURE_IN_CELL.match(cell):
                raise InputError.at(
                    "a picture in a cell is not read. Save it as a file, and write its name here."
                )
            names = self._files.names(cell)
            if field == "code" and not (names and all(map(self._is_file_name, names))):
                return None
            return [self._files.find(name) for name in names]
        except InputError as error:
            raise InputError.at(f"{row.place(column)}: {error}") from None

    def _is_file_name(self, words: str) -> bool:
        """`main.py` is one even if the file is missing, and `math.pi` only if it is there."""
        if not (found := _FILE_NAME.fullmatch(words)):
            return False
        return bool(_CODE_SUFFIXES.fullmatch(found[1]) or self._files.matches(words))


def _text(value: Any) -> str:
    return "\n".join(map(str, value)) if isinstance(value, list) else "" if value is None else str(value)
