"""Files that a teacher picks or drops, read by the code that will read them once they are saved."""

import tempfile
from pathlib import Path, PurePath
from typing import Any

from tutorbench_pipeline.builder.form import MAX_PROGRAM_BYTES
from tutorbench_pipeline.builder.saved import BLOCKS
from tutorbench_pipeline.contrib.vex import parse_program, parse_text_program
from tutorbench_pipeline.errors import InputError
from tutorbench_pipeline.files.text import decode
from tutorbench_pipeline.suites.attachments import Attachment, Image, ListedUnder, read_attachment


def read_program(data: bytes, name: str) -> dict[str, Any]:
    _require_small(data)
    program = (parse_text_program if name.lower().endswith(".blocks") else parse_program)(decode(data))
    return {"xml": program.xml, "listing": program.listing, "playground": program.playground}


def read_text_file(data: bytes, name: str) -> dict[str, Any]:
    _require_small(data)
    decode(data)
    attachment = _read("code", data, name)
    return {"name": attachment.name, "text": attachment.text, "is_blocks": attachment.kind == BLOCKS}


def read_image(data: bytes) -> Image:
    image = _read("images", data, "image")
    assert isinstance(image, Image)
    return image


def _require_small(data: bytes) -> None:
    if len(data) > MAX_PROGRAM_BYTES:
        raise InputError.at(f"the file is over the limit of {MAX_PROGRAM_BYTES // 2**20} MB.")


def _read(listed_under: ListedUnder, data: bytes, name: str) -> Attachment:
    suffix = PurePath(name).suffix
    with tempfile.TemporaryDirectory(prefix="tutorbench-upload-") as scratch:
        path = Path(scratch) / f"file{suffix if suffix[1:].isalnum() and len(suffix) < 20 else ''}"
        path.write_bytes(data)
        try:
            return read_attachment(listed_under, path, name)
        except InputError as error:
            raise InputError.at(error.problems[0].message) from None
