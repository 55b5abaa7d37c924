"""Bar charts with error bars, and the hidden sheet that holds their numbers."""

import math
from collections.abc import Sequence
from typing import Any

from xlsxwriter.utility import xl_range_abs

from tutorbench_pipeline.reports.blocks import Bars, Figure
from tutorbench_pipeline.reports.workbook.cells import put
from tutorbench_pipeline.reports.workbook.styles import MUTED, SERIES_COLOURS

_SHEET = "Chart data"
_TEXT = {"color": "#33404D", "size": 10, "bold": False}


class ChartData:
    """A spreadsheet draws error bars from distances, which no table that people read should show."""

    def __init__(self, book: Any) -> None:
        self._book = book
        self._rows: list[Sequence[Any]] = []

    def add(self, bars: Bars) -> Any:
        chart = self._book.add_chart({"type": "bar"})
        for index, series in enumerate(bars.series):
            self._rows.append([series.name, "Value", "Error below", "Error above"])
            rows = [_numbers(*pair) for pair in zip(bars.labels, series.figures, strict=True)]
            colour = SERIES_COLOURS[index % len(SERIES_COLOURS)]
            points = [{"fill": {"color": MUTED}} if label in bars.muted else None for label in bars.labels]
            chart.add_series(self._series(rows) | {"fill": {"color": colour}, "points": points, "gap": 50})
        chart.set_title({"name": bars.title, "name_font": _TEXT | {"size": 12}})
        chart.set_legend({"position": "bottom", "none": len(bars.series) == 1})
        grid = {"visible": True, "line": {"color": "#E3E7EB"}}
        ends = [min(it.value or 0, it.low or 0) for series in bars.series for it in series.figures]
        scale = {
            "min": 10 * math.floor(min(ends, default=0) / 10),
            "max": 100,
            "num_format": "0",
            "major_gridlines": grid,
            "line": {"none": True},
        }
        chart.set_x_axis(scale | {"num_font": _TEXT, "label_position": "high"})
        chart.set_y_axis({"reverse": True, "num_font": _TEXT, "interval_unit": 1, "label_position": "low"})
        chart.set_chartarea({"border": {"none": True}})
        chart.show_hidden_data()
        return chart

    def write(self) -> None:
        if self._rows:
            sheet = self._book.add_worksheet(_SHEET)
            sheet.hide()
            for row, values in enumerate(self._rows):
                for column, value in enumerate(values):
                    put(sheet, row, column, value, None)

    def _series(self, rows: Sequence[Sequence[Any]]) -> dict[str, Any]:
        first, last = len(self._rows), len(self._rows) + len(rows) - 1
        self._rows += rows
        cells = [f"='{_SHEET}'!{xl_range_abs(first, column, last, column)}" for column in range(4)]
        # XlsxWriter keeps a copy of the bars' values for previews to draw from, but not of the errors.
        below, above = ([row[column] or 0 for row in rows] for column in (2, 3))
        return {
            "name": [_SHEET, first - 1, 0],
            "categories": cells[0],
            "values": cells[1],
            "x_error_bars": {
                "type": "custom",
                "minus_values": cells[2],
                "minus_data": below,
                "plus_values": cells[3],
                "plus_data": above,
                "line": {"color": "#1B2733", "width": 1.25},
            },
        }


def _numbers(label: str, figure: Figure) -> list[Any]:
    if figure.value is None or figure.low is None or figure.high is None:
        return [label, figure.value, None, None]
    return [label, figure.value, figure.value - figure.low, figure.high - figure.value]
