"""Draws blocks down a sheet, one under another."""

from collections.abc import Iterable, Sequence
from typing import Any

from tutorbench_pipeline.reports.blocks import Bars, Block, Figure, Table, Text
from tutorbench_pipeline.reports.workbook.cells import fit, new_sheet, put, row_height
from tutorbench_pipeline.reports.workbook.charts import ChartData
from tutorbench_pipeline.reports.workbook.styles import Styles

_WIDTHS = {"prose": 62, "figure": 17}
_NARROW = 12
_MAX_NAME_WIDTH = 40
_MIN_PAGE_WIDTH = 110
_ROW_PIXELS = 20


def write_blocks(book: Any, styles: Styles, charts: ChartData, title: str, blocks: Iterable[Block]) -> None:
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
            if column.kind == "name":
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
        # Paragraphs span only the columns that fit on a laptop's screen.
        self._span = next(n for n in range(2, len(widths) + 1) if sum(widths[:n]) >= _MIN_PAGE_WIDTH)

    def draw(self, blocks: Iterable[Block]) -> None:
        for index, width in enumerate(self._widths):
            self._sheet.set_column(index, index, width)
        for block in blocks:
            if isinstance(block, Text):
                self._text(block)
            elif isinstance(block, Table):
                self._table(block)
            else:
                self._bars(block)

    def _text(self, block: Text) -> None:
        sheet, row, style = self._sheet, self._row, self._styles[block.style]
        if block.style in ("title", "heading"):
            sheet.set_row(row, 30)
        else:
            padding = 12 if block.style == "notice" else 4
            sheet.set_row(row, row_height([(block.text, sum(self._widths[: self._span]))], padding))
            sheet.merge_range(row, 0, row, self._span - 1, "", style)
        put(sheet, row, 0, block.text, style)
        self._row += 1

    def _table(self, table: Table) -> None:
        self._cells([(column.title, self._styles.header(column.kind)) for column in table.columns])
        for values in table.rows:
            self._cells(
                [
                    (_figure_text(value), self._styles.heat(value.value))
                    if isinstance(value, Figure)
                    else (value, self._styles[column.kind])
                    for column, value in zip(table.columns, values, strict=True)
                ]
            )
        self._row += 1

    def _cells(self, cells: Sequence[tuple[Any, Any]]) -> None:
        """Writes a row of values, each with its format."""
        for index, (value, style) in enumerate(cells):
            put(self._sheet, self._row, index, value, style)
        values = (value for value, _ in cells)
        self._sheet.set_row(self._row, row_height(zip(values, self._widths, strict=False)))
        self._row += 1

    def _bars(self, bars: Bars) -> None:
        height = 120 + len(bars.labels) * (10 + 18 * len(bars.series))
        chart = self._charts.add(bars)
        chart.set_size({"width": 800, "height": height})
        self._sheet.insert_chart(self._row, 0, chart, {"description": fit(bars.title)})
        self._row += height // _ROW_PIXELS + 1


def _figure_text(figure: Figure) -> str:
    value = figure.value is not None and f"{figure.value:.1f}"
    dash = " to " if (figure.low or 0) < 0 else "–"
    interval = figure.low is not None and f"({figure.low:.1f}{dash}{figure.high:.1f})"
    return "\n".join(line for line in (value, interval, figure.coverage) if line)
