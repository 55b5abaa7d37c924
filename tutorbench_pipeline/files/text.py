"""Bytes to text, the same whichever editor saved the file."""

import codecs
import re
import sys
import unicodedata
from functools import cache
from pathlib import Path

from bs4.dammit import UnicodeDammit

from tutorbench_pipeline.errors import InputError, Problem
from tutorbench_pipeline.files.limits import MAX_SOURCE_BYTES

_EMPTY = (b"", codecs.BOM_UTF8, codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)
_LITTER = re.compile(r"^[.#~]|~$|\.(bak|swp|swo|tmp|orig)$|^(thumbs\.db|desktop\.ini|__macosx|icon\r)$", re.I)
# How they start. Saving one of these in another encoding would not help.
_NOT_TEXT = (
    (rb"\x89PNG|\xff\xd8\xff|GIF8[79]a|RIFF....WEBP|\0...ftyp(hei|mif1|avif)", "an image"),
    (rb"%PDF-\d", "a PDF"),
    (rb"PK\x03\x04|\xd0\xcf\x11\xe0", "an office document or a zip file"),
)


def read_text(path: Path, max_bytes: int = MAX_SOURCE_BYTES) -> str:
    try:
        with path.open("rb") as file:
            size = file.seek(0, 2)
            if size > max_bytes:
                raise InputError.at(f"the file is over the limit of {max_bytes // 2**20} MB.", path)
            file.seek(0)
            return decode(file.read(), path)
    except FileNotFoundError:
        refuse_misnamed(path)
        raise InputError.at("no such file. Create it, or correct the name.", path) from None
    except OSError as error:
        raise InputError.at(f"cannot be read: {error.strerror}.", path) from None


def refuse_misnamed(path: Path) -> None:
    """For an absent file: `suite.yml`, `Suite.yaml` or `suite.yaml.txt` must not pass for no `suite.yaml`."""
    name = path.name.casefold()
    for entry in visible_entries(path.parent):
        if entry.name.casefold() in (name, f"{name}.txt", name.replace(".yaml", ".yml")) and entry != path:
            raise InputError.at(f"this file is not read under that name. Rename it to {path.name}.", entry)


def decode(data: bytes, path: Path | None = None) -> str:
    """As its byte-order mark says, or UTF-8, or Windows-1252, with every line ending as a line feed."""
    if data in _EMPTY:
        return ""
    for start, kind in _NOT_TEXT:
        if re.match(start, data, re.S):
            raise InputError.at(
                f"this is not text, but {kind}. Choose another file, or copy its words out.", path
            )
    # Detectors that go by statistics misread short files, and a misread changes ledger keys.
    decoded = UnicodeDammit(data, user_encodings=["utf-8", "windows-1252"])
    text = decoded.unicode_markup or ""
    if "\0" in text or decoded.contains_replacement_characters:
        raise InputError.at("this is not text in an encoding that can be read. Save the file as UTF-8.", path)
    if path and not (decoded.original_encoding or "utf").startswith("utf"):
        _note_encoding(path, decoded.original_encoding)
    return text.replace("\r\n", "\n").replace("\r", "\n")


@cache
def _note_encoding(path: Path, encoding: str) -> None:
    message = f"read as {encoding}. If its letters come out wrong, save it as UTF-8."
    print(f"Note: {Problem(message, path)}", file=sys.stderr)


def tidy(text: str, *, keep_indent: bool = False) -> str:
    """Drops differences that nobody can see, so that they never change a ledger key."""
    lines = (trim_code(text) if keep_indent else text.strip()).split("\n")
    return unicodedata.normalize("NFC", "\n".join(line.rstrip() for line in lines))


def trim_code(text: str) -> str:
    """The text without the blank lines around it. Its first line keeps its indent, which may be the bug."""
    return text[text.rfind("\n", 0, len(text) - len(text.lstrip())) + 1 :].rstrip()


def trim_value(text: str) -> str:
    """For a cell or a variable: a space before one line is padding, and before several it is an indent."""
    return trim_code(text) if "\n" in text.strip() else text.strip()


def natural_order(name: str) -> list[tuple[int, str]]:
    """Sorts EX2 before EX10."""
    return [(int(part), part) if part.isdecimal() else (-1, part) for part in re.split(r"(\d+)", name)]


def visible_entries(folder: Path) -> list[Path]:
    """A folder's entries in name order, without what editors and operating systems leave behind."""
    if not folder.is_dir():
        return []
    return sorted((entry for entry in folder.iterdir() if not is_litter(entry.name)), key=_name)


def is_litter(name: str) -> bool:
    return bool(_LITTER.search(name))


def _name(path: Path) -> str:
    return path.name
