"""Tables as people save them: CSV in its dialects, JSON Lines or a JSON array."""

import csv
import io
import re
from collections.abc import Iterable, Iterator, Sequence
from pathlib import Path
from typing import Any

from tutorbench_pipeline.errors import InputError
from tutorbench_pipeline.files.atomic import replacing
from tutorbench_pipeline.files.json_file import parse_json, read_json_lines
from tutorbench_pipeline.files.limits import MAX_DATA_BYTES
from tutorbench_pipeline.files.text import read_text, tidy

DELIMITERS = ",;\t"

_DELIMITER_HINT = re.compile(r'\A"?sep=(.)"?[,;\t]*(?=\n)')


def read_rows(path: Path) -> Iterator[tuple[int, dict[str, Any]]]:
    """Each row with its line number, or in a JSON array its place from 1. CSV cells stay text."""
    if path.suffix.lower() in (".xlsx", ".xlsm", ".xls", ".ods", ".numbers"):
        raise InputError.at("a data set can't be a workbook. Save the sheet as CSV UTF-8.", path)
    if path.suffix.lower() not in (".json", ".jsonl", ".ndjson"):
        yield from _csv_rows(path)
        return
    text = read_text(path, MAX_DATA_BYTES)
    is_array = text.lstrip().startswith("[")
    for number, row in enumerate(parse_json(text, path), start=1) if is_array else read_json_lines(path):
        if not isinstance(row, dict):
            message = f'row {number} should be an object, such as {{"id": "1"}}.'
            raise InputError.at(message, path, None if is_array else number)
        yield number, row


def without_hint(text: str) -> tuple[str, str]:
    """The text with any `sep=;` line of Excel's blanked, and the delimiters that it may use."""
    hint = _DELIMITER_HINT.match(text)
    return (text[hint.end() :], hint[1]) if hint else (text, DELIMITERS)


def csv_records(text: str, delimiter: str, path: Path) -> Iterator[tuple[int, list[str]]]:
    """Each record, blank ones too, with the line that it starts on."""
    csv.field_size_limit(MAX_DATA_BYTES)
    reader = csv.reader(io.StringIO(text), delimiter=delimiter, strict=True)
    line = 1
    try:
        for cells in reader:
            yield line, cells
            line = reader.line_num + 1
    except csv.Error:
        message = 'a quotation mark is out of place. Put the cell in quotes, and write "" for each inside it.'
        raise InputError.at(message, path, line) from None


def _csv_rows(path: Path) -> Iterator[tuple[int, dict[str, str]]]:
    text, delimiters = without_hint(read_text(path, MAX_DATA_BYTES))
    first = next((line for line in io.StringIO(text) if line.strip(DELIMITERS + ' \n"')), "")
    delimiter = max(delimiters, key=re.sub(r'"[^"]*"', "", first).count)
    records = (record for record in csv_records(text, delimiter, path) if any(map(str.strip, record[1])))
    line, header = next(records, (1, []))
    names = [tidy(name) for name in header]
    if repeated := next((name for name in names if name and names.count(name) > 1), None):
        raise InputError.at(f'the column "{repeated}" appears twice. Rename or remove one.', path, line)
    for line, cells in records:
        if any(map(str.strip, cells[len(names) :])):
            message = (
                f"this row has {len(cells)} cells and the header has {len(names)}. Start the file with "
                f"its header, and put quotes around text that holds {delimiter!r}."
            )
            raise InputError.at(message, path, line)
        padded = [*cells, *[""] * (len(names) - len(cells))]
        yield line, {name: tidy(cell) for name, cell in zip(names, padded, strict=False) if name}


def write_csv(path: Path, rows: Iterable[Sequence[object]], *, for_spreadsheets: bool = True) -> None:
    """For spreadsheets, it has a byte-order mark, and an apostrophe before what would run as a formula."""
    encoding = "utf-8-sig" if for_spreadsheets else "utf-8"
    with replacing(path) as draft, draft.open("w", encoding=encoding, errors="replace", newline="") as file:
        csv.writer(file).writerows(map(_as_text, row) if for_spreadsheets else row for row in rows)


def _as_text(cell: object) -> object:
    return f"'{cell}" if isinstance(cell, str) and cell.lstrip().startswith(("=", "+", "-", "@")) else cell
