"""Bytes to text, the same whichever editor saved the file."""

import codecs
import re
import unicodedata
from pathlib import Path

from tutorbench_pipeline.errors import InputError
from tutorbench_pipeline.files.limits import MAX_SOURCE_BYTES

_LITTER = re.compile(r"^[.#~]|~$|\.(bak|swp|swo|tmp|orig)$|^(thumbs\.db|desktop\.ini|__macosx|icon\r)$", re.I)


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
    """UTF-8, or UTF-16 by its byte-order mark, with every line ending as a line feed."""
    is_utf16 = data.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE))
    try:
        text = data.decode("utf-16" if is_utf16 else "utf-8-sig")
    except UnicodeDecodeError as error:
        line = data.count(b"\n", 0, error.start) + 1
        form = '"CSV UTF-8"' if path and path.suffix.lower() == ".csv" else "UTF-8"
        raise InputError.at(f"this is not UTF-8 text. Save the file as {form}.", path, line) from None
    if "\0" in text:
        raise InputError.at("this is not UTF-8 text (it has NUL bytes). Save the file as UTF-8.", path)
    return text.replace("\r\n", "\n").replace("\r", "\n")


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


def visible_entries(folder: Path) -> list[Path]:
    """A folder's entries in name order, without what editors and operating systems leave behind."""
    if not folder.is_dir():
        return []
    return sorted((entry for entry in folder.iterdir() if not _LITTER.search(entry.name)), key=_name)


def _name(path: Path) -> str:
    return path.name
