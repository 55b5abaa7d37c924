"""Finds an image in any form that tutorbench writes it in: as a file, in a workbook or in a page."""

import mmap
import zipfile
from base64 import b64encode
from collections.abc import Iterable
from contextlib import suppress
from pathlib import Path

from tutorbench_pipeline.errors import InputError
from tutorbench_pipeline.files.images import Picture
from tutorbench_pipeline.files.packed import unpacked_from


class Pictures:
    def __init__(self, pictures: Iterable[Picture]) -> None:
        """They are read now, since their files are about to go."""
        self._forms: set[bytes] = set()
        for it in pictures:
            with suppress(InputError):
                self._forms |= {it.data(), it.sent().data, it.shown().data}
        self._sizes = set(map(len, self._forms))

    def are_in_file(self, path: Path) -> bool:
        """A file that is empty or cannot be read is passed over."""
        with suppress(OSError, ValueError, zipfile.BadZipFile, RuntimeError):
            return bool(self._forms) and (self._are_packed(path) or self._are_written(path))
        return False

    def _are_packed(self, path: Path) -> bool:
        if not zipfile.is_zipfile(path):
            return any(b64encode(it) in data for data in unpacked_from(path) for it in self._forms)
        with zipfile.ZipFile(path) as archive:
            members = (it for it in archive.infolist() if it.file_size in self._sizes)
            return any(archive.read(it) in self._forms for it in members)

    def _are_written(self, path: Path) -> bool:
        with path.open("rb") as file, mmap.mmap(file.fileno(), 0, access=mmap.ACCESS_READ) as content:
            return any(content.find(it) >= 0 or content.find(b64encode(it)) >= 0 for it in self._forms)
