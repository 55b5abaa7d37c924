"""Lays a sheet out as a workbook, or as CSV."""

import re
import textwrap
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import Any

from tutorbench_pipeline.errors import InputError
from tutorbench_pipeline.exchange.sheets.content import (
    BACKGROUND,
    COMMENT,
    CRITERION,
    JUDGE,
    QUESTION,
    REPEATED,
    REPLY,
    ROW_ID,
    SCORE,
    Block,
    Line,
    Sheet,
    Text,
    plain,
)
from tutorbench_pipeline.exchange.sheets.row_id import Kind
from tutorbench_pipeline.files.atomic import replacing, write_text
from tutorbench_pipeline.files.image_sheet import IMAGES_TAB, add_image_tab
from tutorbench_pipeline.files.tables import write_csv

_WIDTHS = {QUESTION: 44, REPLY: 34, CRITERION: 42, "Scale": 40, JUDGE: 30, SCORE: 7, COMMENT: 20, ROW_ID: 8}
_FONT = {"font_name": "Arial", "font_size": 9}
_STYLES: dict[str, dict[str, Any]] = {
    "plain": {},
    "strong": {"bold": True},
    "code": {"font_name": "Courier New", "font_size": 8},
    "quiet": {"font_color": "#666666"},
}
_TO_FILL, _TO_READ = {"bg_color": "#FFF8DC"}, {"bg_color": "#EEF4FB"}
_HEADER_ROW = 2
_SCREEN_POINTS = 420
_LINE_POINTS, _CHARACTERS_PER_WIDTH = 12, 1.35
_MAX_ROW_POINTS, _MAX_CELL_CHARACTERS = 409, 32_000  # Excel's limits
_DOUBLE_WIDTH = re.compile("[\u2e80-\ud7a3\uff00-\uff60]")
_UNPRINTABLE = re.compile("[\x00-\x08\x0b-\x1f\ud800-\udfff\ufffe\uffff]")


def write_sheet(sheet: Sheet, path: Path) -> None:
    if path.suffix.lower() == ".csv":
        write_csv(path, _csv_rows(sheet))
        if documents := [f"=== {title} ===\n{it.text}\n" for it, title in sheet.background.items()]:
            write_text(path.with_name(f"{path.stem} {BACKGROUND}.txt"), "\n".join(documents))
        for caption, picture in sheet.images().items():
            picture.sent().save(path.with_name(f"{path.stem} {IMAGES_TAB}"), caption)
    elif path.suffix.lower() == ".xlsx":
        import xlsxwriter

        with replacing(path) as draft, draft.open("wb") as file, xlsxwriter.Workbook(file) as book:
            _Layout(book, sheet).write()
            add_image_tab(book, ((caption, it.shown().data) for caption, it in sheet.images().items()))
    else:
        raise InputError.at("--out: the name must end in .xlsx or .csv.", path)


def _csv_rows(sheet: Sheet) -> Iterator[Sequence[object]]:
    """Every row holds its question and reply, so that it still makes sense after a sort or a filter."""
    yield sheet.headings
    for index, block in enumerate(sheet.blocks):
        shared = {QUESTION: block.question(sheet.place(index), sheet.background), REPLY: block.reply()}
        for line in block.lines:
            texts = {heading: plain(_fitted(text)) for heading, text in (shared | _line_texts(line)).items()}
            cells: dict[str, object] = {**texts, SCORE: line.score, ROW_ID: str(line.row_id)}
            yield [cells.get(heading) for heading in sheet.headings]


def _line_texts(line: Line) -> dict[str, Text]:
    verdict: dict[str, Text] = {JUDGE: [("plain", line.verdict)]} if line.verdict else {}
    return {CRITERION: line.about(), "Scale": line.scale()} | verdict


class _Layout:
    def __init__(self, book: Any, sheet: Sheet) -> None:
        self._book = book
        self._sheet = sheet
        self._tab = book.add_worksheet("Grades")
        self._columns = {heading: column for column, heading in enumerate(sheet.headings)}
        self._formats: dict[str, Any] = {}
        self._cells_by_choices: dict[tuple[int | str, ...], list[int]] = {}

    def write(self) -> None:
        self._write_head()
        row = _HEADER_ROW + 1
        for index, block in enumerate(self._sheet.blocks):
            self._write_block(block, self._sheet.place(index), row)
            row += len(block.lines)
        self._add_drop_downs()
        self._write_background()

    def _write_head(self) -> None:
        tab = self._tab
        tab.write_string(0, 0, self._sheet.title, self._format(bold=True, font_size=13))
        tab.write_string(1, 0, self._sheet.how_to, self._format(**_STYLES["quiet"]))
        tab.set_row(0, 20)
        for heading, column in self._columns.items():
            tab.set_column(column, column, _WIDTHS[heading])
            look = self._format(bold=True, font_color="#FFFFFF", bg_color="#1F3A5F")
            tab.write_string(_HEADER_ROW, column, heading, look)
        tab.freeze_panes(_HEADER_ROW + 1, 0)
        tab.set_selection(_HEADER_ROW + 1, self._columns[SCORE], _HEADER_ROW + 1, self._columns[SCORE])
        tab.hide_gridlines(2)
        tab.set_landscape()
        tab.set_margins(0.4, 0.4, 0.4, 0.4)
        tab.fit_to_pages(1, 0)
        tab.repeat_rows(_HEADER_ROW)

    def _write_block(self, block: Block, place: str, first: int) -> None:
        question, reply = block.question(place, self._sheet.background), block.reply()
        heights = _heights(block.lines, max(_points(question, QUESTION), _points(reply, REPLY)))
        for offset, line in enumerate(block.lines):
            self._tab.set_row(first + offset, heights[offset])
            self._write_line(line, first + offset, is_first=offset == 0)
        rows = range(first, first + len(heights))
        self._write_across(rows, QUESTION, question, self._cell(is_first=True))
        if self._sheet.kind == Kind.BLANK:
            self._write_across(rows, REPLY, [], self._cell(is_first=True, num_format="@", **_TO_FILL))
            return
        # Where the criteria run past one screen, the reply is repeated so that it stays in view.
        again: Text = [("quiet", REPEATED), *reply]
        half = len(heights) // 2
        fits_twice = min(sum(heights[:half]), sum(heights[half:])) >= _points(again, REPLY)
        split = half if fits_twice and sum(heights) > _SCREEN_POINTS else len(heights)
        self._write_across(rows[:split], REPLY, reply, self._cell(is_first=True, **_TO_READ))
        if rows[split:]:
            self._write_across(rows[split:], REPLY, again, self._cell(is_first=False, **_TO_READ))

    def _write_across(self, rows: range, heading: str, text: Text, cell: Any) -> None:
        column = self._columns[heading]
        if len(rows) > 1:
            self._tab.merge_range(rows[0], column, rows[-1], column, "", cell)
        self._write_text(self._tab, rows[0], column, text, cell)

    def _write_line(self, line: Line, row: int, *, is_first: bool) -> None:
        tab, columns = self._tab, self._columns
        for heading, text in _line_texts(line).items():
            self._write_text(tab, row, columns[heading], text, self._cell(is_first))
        look = self._cell(is_first, align="center", valign="vcenter", bold=True, font_size=12, **_TO_FILL)
        tab.write(row, columns[SCORE], line.score, look)
        self._cells_by_choices.setdefault(tuple(line.choices), []).append(row)
        tab.write_blank(row, columns[COMMENT], None, self._cell(is_first, num_format="@"))
        small = self._cell(is_first, font_size=6, font_color="#888888", num_format="@")
        tab.write_string(row, columns[ROW_ID], str(line.row_id), small)

    def _add_drop_downs(self) -> None:
        letter = chr(ord("A") + self._columns[SCORE])
        for choices, rows in self._cells_by_choices.items():
            for first, last in _runs(rows):
                message = f"Choose one of {', '.join(map(str, choices))}."[:250]
                rule = {"validate": "list", "source": list(choices), "error_message": message}
                self._tab.data_validation(f"{letter}{first + 1}:{letter}{last + 1}", rule)

    def _write_background(self) -> None:
        documents = self._sheet.background
        if not documents:
            return
        tab, row = self._book.add_worksheet(BACKGROUND), 0
        tab.set_column(0, 0, 120)
        tab.hide_gridlines(2)
        tab.fit_to_pages(1, 0)
        for document, title in documents.items():
            tab.write_string(row, 0, title, self._format(bold=True, font_size=13))
            for offset, paragraph in enumerate(document.text.split("\n"), start=1):
                look = self._format(text_wrap=True, valign="top")
                self._write_text(tab, row + offset, 0, [("plain", paragraph)], look)
            row += document.text.count("\n") + 3

    def _write_text(self, tab: Any, row: int, column: int, text: Text, cell: Any) -> None:
        runs = [(style, words) for style, words in _fitted(text) if words]
        if len(runs) > 1:
            parts = [part for style, words in runs for part in (self._format(**_STYLES[style]), words)]
            tab.write_rich_string(row, column, *parts, cell)
        elif not runs:
            tab.write_blank(row, column, None, cell)
        elif runs[0][1].startswith("<r>"):
            # XlsxWriter takes a string in these tags for its own markup.
            tab.write_rich_string(row, column, runs[0][1][:1], self._format(), runs[0][1][1:], cell)
        else:
            tab.write_string(row, column, runs[0][1], cell)

    def _cell(self, is_first: bool, **look: Any) -> Any:
        rule = {"top": 2, "top_color": "#1F3A5F"} if is_first else {}
        base = {"text_wrap": True, "valign": "top", "border": 1, "border_color": "#CCCCCC"}
        return self._format(**(base | rule | look))

    def _format(self, **look: Any) -> Any:
        if repr(look) not in self._formats:
            self._formats[repr(look)] = self._book.add_format(_FONT | look)
        return self._formats[repr(look)]


def _fitted(text: Text) -> Text:
    """Without characters that a workbook can't hold, and visibly cut where a cell ends."""
    fitted: Text = []
    room = _MAX_CELL_CHARACTERS
    for style, words in text:
        fitted.append(
            (style, _UNPRINTABLE.sub("\N{REPLACEMENT CHARACTER}", words.replace("\r\n", "\n"))[:room])
        )
        room -= len(words)
        if room < 0:
            return [*fitted, ("strong", "\n[Cut here: a cell holds no more.]")]
    return fitted


def _heights(lines: Sequence[Line], at_least: int) -> list[int]:
    """Spare height goes to the last rows, which keeps the scores near the top of the reply."""
    heights = [max(_points(text, heading) for heading, text in _line_texts(line).items()) for line in lines]
    for index in reversed(range(len(heights))):
        heights[index] = min(heights[index] + max(0, at_least - sum(heights)), _MAX_ROW_POINTS)
    return heights


def _points(text: Text, heading: str) -> int:
    """The height that wrapped text needs. Spreadsheets don't fit rows to merged cells themselves."""
    width = int(_WIDTHS[heading] * _CHARACTERS_PER_WIDTH)
    lines = _DOUBLE_WIDTH.sub("xx", plain(text)[:_MAX_CELL_CHARACTERS]).split("\n")
    return 6 + _LINE_POINTS * sum(len(textwrap.wrap(line, width)) or 1 for line in lines)


def _runs(rows: Sequence[int]) -> Iterator[tuple[int, int]]:
    first = rows[0]
    for row, following in zip(rows, [*rows[1:], None], strict=True):
        if following != row + 1:
            yield first, row
            first = following or row
