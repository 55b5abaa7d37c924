"""Blanks rows of a user's table, and leaves every other row as it reads."""

import csv
import io
import json
import posixpath
import zipfile
from collections.abc import Sequence
from pathlib import Path
from xml.dom import minidom

from tutorbench_pipeline.files.atomic import replacing, write_text
from tutorbench_pipeline.files.json_file import parse_json
from tutorbench_pipeline.files.limits import MAX_DATA_BYTES
from tutorbench_pipeline.files.tables import Row
from tutorbench_pipeline.files.text import read_text
from tutorbench_pipeline.suites.erased import ERASED

_STRINGS = "xl/sharedStrings.xml"


def blank_rows(path: Path, rows: Sequence[Row]) -> None:
    """Each keeps its place, since a table without ids names its cases by their rows."""
    if rows[0].sheet_row and rows[0].sheet_row.tab:
        _blank_in_workbook(path, rows[0].sheet_row.tab, {row.number for row in rows})
        return
    text = read_text(path, MAX_DATA_BYTES)
    if rows[0].line is None:
        items = parse_json(text, path)
        for row in rows:
            items[row.number - 1] = dict.fromkeys(items[row.number - 1], ERASED)
        write_text(path, json.dumps(items, ensure_ascii=False, indent=2) + "\n")
        return
    lines = io.StringIO(text).readlines()
    for row in reversed(rows):
        start = (row.line or 1) - 1
        if row.sheet_row is None:
            lines[start] = json.dumps(dict.fromkeys(json.loads(lines[start]), ERASED)) + "\n"
        else:
            delimiter = row.sheet_row.delimiter or ","
            reader = csv.reader(lines[start:], delimiter=delimiter)
            cells = [cell.strip() and ERASED for cell in next(reader)]
            lines[start : start + reader.line_num] = [delimiter.join(cells) + "\n"]
    # Without a byte-order mark, Excel would misread a CSV file's accents.
    write_text(path, ("\ufeff" if rows[0].sheet_row and not text.isascii() else "") + "".join(lines))


def _blank_in_workbook(path: Path, tab: str, numbers: set[int]) -> None:
    """In its XML, since a workbook that openpyxl saves has lost its charts and its formulas' values."""
    with zipfile.ZipFile(path) as archive:
        parts = {name: archive.read(name) for name in archive.namelist()}
    names = _sheet_parts(parts)
    sheets = {name: minidom.parseString(parts[name]) for name in names.values()}
    number = 0
    for row in _all(sheets[names[tab]], "row"):
        number = int(row.getAttribute("r") or number + 1)
        for cell in _all(row, "c") if number in numbers else ():
            _blank_cell(sheets[names[tab]], cell)
    parts[names[tab]] = sheets[names[tab]].toxml("utf-8")
    if _STRINGS in parts:
        cells = (
            cell for sheet in sheets.values() for cell in _all(sheet, "c") if cell.getAttribute("t") == "s"
        )
        in_use = {int(text.nodeValue or "") for it in cells for v in _all(it, "v") for text in v.childNodes}
        strings = minidom.parseString(parts[_STRINGS])
        for index, string in enumerate(_all(strings, "si")):
            for text in _all(string, "t") if index not in in_use else ():
                text.childNodes.clear()
        parts[_STRINGS] = strings.toxml("utf-8")
    with replacing(path) as draft, zipfile.ZipFile(draft, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, content in parts.items():
            archive.writestr(name, content)


def _sheet_parts(parts: dict[str, bytes]) -> dict[str, str]:
    """By tab."""
    links = _all(minidom.parseString(parts["xl/_rels/workbook.xml.rels"]), "Relationship")
    targets = {it.getAttribute("Id"): posixpath.join("/xl", it.getAttribute("Target"))[1:] for it in links}
    return {
        sheet.getAttribute("name"): targets[value]
        for sheet in _all(minidom.parseString(parts["xl/workbook.xml"]), "sheet")
        for name, value in sheet.attributes.items()
        if name.endswith(":id")
    }


def _blank_cell(sheet: minidom.Document, cell: minidom.Element) -> None:
    if not cell.childNodes:
        return
    # Other rows may share a formula that is written here.
    shared = [it for it in _all(cell, "f") if it.hasAttribute("ref")]
    value = sheet.createElementNS(cell.namespaceURI, cell.tagName[:-1] + "v")
    value.appendChild(sheet.createTextNode(ERASED))
    cell.setAttribute("t", "str")
    cell.childNodes[:] = [*shared, value]


def _all(parent: minidom.Document | minidom.Element, name: str) -> list[minidom.Element]:
    return parent.getElementsByTagNameNS("*", name)
