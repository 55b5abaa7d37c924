"""Draws blocks down a sheet, one under another."""

import re
from collections.abc import Iterable, Iterator, Sequence
from typing import Any

from tutorbench_pipeline.reports.blocks import Bars, Block, Figure, Scatter, Table, Text
from tutorbench_pipeline.reports.workbook.cells import fit, line_count, new_sheet, put, row_height
from tutorbench_pipeline.reports.workbook.charts import ChartData
from tutorbench_pipeline.reports.workbook.pages import Pages
from tutorbench_pipeline.reports.workbook.styles import Styles

_WIDTHS = {"prose": 62, "figure": 16}
_NARROW = 11
_MAX_NAME_WIDTH = 26
"""The first column stays in view, and must leave room on a phone."""
_MIN_PAGE_WIDTH = 110
_ROW_PIXELS, _ROW_POINTS = 20, 15
_MAX_LINES = 25
_MAX_UNBROKEN_ROWS = 8
_COMMAND = re.compile("`([^`]+)`")


def write_blocks(
    book: Any, styles: Styles, charts: ChartData, title: str, blocks: Iterable[Block | Scatter]
) -> None:
    """Adds no sheet if there are no blocks."""
    if blocks := list(blocks):
        widths = _column_widths([block for block in blocks if isinstance(block, Table)])
        _BlockSheet(new_sheet(book, title), styles, charts, widths).draw(blocks)


def _column_widths(tables: Sequence[Table]) -> list[int]:
    """The tables of a sheet share its columns, so each is as wide as any of them needs."""
    widths: dict[int, int] = {}
    for table in tables:
        for index, column in enumerate(table.columns):
            width = _WIDTHS.get(column.kind, _NARROW)
            if len(table.columns) == 1:
                width = _MIN_PAGE_WIDTH
            elif column.kind == "name":
                longest = max((len(row[index] or "") for row in table.rows), default=0)
                width = min(max(longest + 4, 16), _MAX_NAME_WIDTH)
            widths[index] = max(widths.get(index, 0), width)
    while sum(widths.values()) < _MIN_PAGE_WIDTH:
        widths[len(widths)] = _NARROW
    return list(widths.values())


class _BlockSheet:
    def __init__(self, sheet: Any, styles: Styles, charts: ChartData, widths: Sequence[int]) -> None:
        self._sheet = sheet
        self._styles = styles
        self._charts = charts
        self._widths = widths
        self._row = 0
        self._pages = Pages(sum(widths))
        # Paragraphs span only the columns that fit on a laptop's screen.
        self._span = next(n for n in range(1, len(widths) + 1) if sum(widths[:n]) >= _MIN_PAGE_WIDTH)

    def draw(self, blocks: Iterable[Block | Scatter]) -> None:
        for index, width in enumerate(self._widths):
            self._sheet.set_column(index, index, width)
        if sum(self._widths) > _MIN_PAGE_WIDTH + _MAX_NAME_WIDTH:
            self._sheet.freeze_panes(0, 1)
        for block in blocks:
            if isinstance(block, Text):
                self._text(block)
            elif isinstance(block, Table):
                self._table(block)
            else:
                self._chart(block)
        self._sheet.set_h_pagebreaks(self._pages.breaks())

    def _text(self, block: Text) -> None:
        style, is_heading = self._styles[block.style], block.style in ("title", "heading")
        text = _COMMAND.sub(r"“\1”", block.text) if block.style == "notice" else block.text
        if not is_heading and self._span > 1:
            self._sheet.merge_range(self._row, 0, self._row, self._span - 1, "", style)
        put(self._sheet, self._row, 0, text, style)
        padding = 12 if block.style == "notice" else 4
        height = 30 if is_heading else row_height([(text, sum(self._widths[: self._span]))], padding)
        self._end_row(height, is_with_next=is_heading)

    def _table(self, table: Table) -> None:
        header = [(column.title, self._styles.header(column.kind)) for column in table.columns]
        self._cells(header, is_with_next=True)
        rows = table.rows if table.columns[1:] else [[it] for [text] in table.rows for it in _pieces(text)]
        is_short = len(table.columns) > 1 and len(rows) <= _MAX_UNBROKEN_ROWS
        for number, values in enumerate(rows, start=1):
            self._cells(
                [
                    (_figure_text(value), self._styles.heat(value.value, value.is_lower_better))
                    if isinstance(value, Figure)
                    else (value, self._styles[column.kind])
                    for column, value in zip(table.columns, values, strict=True)
                ],
                is_with_next=is_short and number < len(rows),
            )
        self._end_row(_ROW_POINTS)

    def _cells(self, cells: Sequence[tuple[Any, Any]], *, is_with_next: bool) -> None:
        """Writes a row of values, each with its format."""
        for index, (value, style) in enumerate(cells):
            put(self._sheet, self._row, index, value, style)
        values = (value for value, _ in cells)
        self._end_row(row_height(zip(values, self._widths, strict=False)), is_with_next=is_with_next)

    def _chart(self, block: Bars | Scatter) -> None:
        if isinstance(block, Bars):
            height = 120 + len(block.labels) * (10 + 18 * len(block.series))
            chart, title = self._charts.bars(block), block.title
        else:
            height = max(360, 60 + 24 * len(block.points))
            chart, title = self._charts.scatter(block), f"{block.y_title} against {block.x_title}"
        chart.set_size({"width": 800, "height": height})
        self._sheet.insert_chart(self._row, 0, chart, {"description": fit(title)})
        for left in reversed(range(height // _ROW_PIXELS + 1)):
            self._end_row(_ROW_POINTS, is_with_next=left > 0)

    def _end_row(self, points: int, *, is_with_next: bool = False) -> None:
        self._sheet.set_row(self._row, points)
        self._pages.add_row(points, is_with_next=is_with_next)
        self._row += 1


def _pieces(text: str) -> Iterator[str]:
    """Of a text that may have more lines than a row can show."""
    piece: list[str] = []
    for line in text.split("\n"):
        if piece and line_count("\n".join([*piece, line]), _MIN_PAGE_WIDTH) > _MAX_LINES:
            yield "\n".join(piece)
            piece = []
        piece.append(line)
    yield "\n".join(piece)


def _figure_text(figure: Figure) -> str:
    value = figure.value is not None and f"{figure.value:z.1f}"
    dash = " to " if (figure.low or 0) < 0 else "–"
    interval = figure.low is not None and f"({figure.low:.1f}{dash}{figure.high:.1f})"
    return "\n".join(line for line in (value, interval, figure.coverage) if line)
