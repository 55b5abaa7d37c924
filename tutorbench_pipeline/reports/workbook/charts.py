"""Charts with error bars, and the hidden sheet that holds their numbers."""

import math
from collections.abc import Sequence
from itertools import cycle
from typing import Any

from xlsxwriter.utility import xl_range_abs

from tutorbench_pipeline.reports.blocks import Bars, Figure, Scatter
from tutorbench_pipeline.reports.workbook.cells import put
from tutorbench_pipeline.reports.workbook.styles import MUTED, SERIES_COLOURS

_SHEET = "Chart data"
_TEXT = {"color": "#33404D", "size": 10, "bold": False}
_GRID = {"visible": True, "line": {"color": "#E3E7EB"}}
_MARKERS = ("circle", "square", "triangle", "diamond", "x")


class ChartData:
    """A spreadsheet draws error bars from distances, which no table that people read should show."""

    def __init__(self, book: Any) -> None:
        self._book = book
        self._rows: list[Sequence[Any]] = []

    def bars(self, bars: Bars) -> Any:
        chart = self._book.add_chart({"type": "bar"})
        for index, series in enumerate(bars.series):
            self._rows.append([series.name, "Value", "Error below", "Error above"])
            rows = [_numbers(*pair) for pair in zip(bars.labels, series.figures, strict=True)]
            colour = SERIES_COLOURS[index % len(SERIES_COLOURS)]
            points = [_look(bars, label, colour) for label in bars.labels]
            look = {"fill": {"color": colour}, "points": points, "gap": 50}
            chart.add_series(self._series(rows, "x_error_bars") | look)
        chart.set_title({"name": bars.title, "name_font": _TEXT | {"size": 12}})
        chart.set_legend({"position": "bottom", "none": len(bars.series) == 1})
        scale = _scale([it for series in bars.series for it in series.figures])
        chart.set_x_axis(scale | {"label_position": "high"})
        chart.set_y_axis({"reverse": True, "num_font": _TEXT, "interval_unit": 1, "label_position": "low"})
        chart.set_chartarea({"border": {"none": True}})
        chart.show_hidden_data()
        return chart

    def scatter(self, scatter: Scatter) -> Any:
        """Each point is a series, named in the key, so that no label can overprint another."""
        chart = self._book.add_chart({"type": "scatter"})
        for point, colour, shape in zip(scatter.points, cycle(SERIES_COLOURS), cycle(_MARKERS)):
            self._rows.append([point.label, "Value", "Error below", "Error above"])
            marker = {"type": shape, "size": 9, "fill": {"color": colour}, "border": {"color": colour}}
            series = self._series([_numbers(point.x, point.figure)], "y_error_bars")
            chart.add_series(series | {"marker": marker})
        axis = {"name_font": _TEXT, "label_position": "low"}
        across = {"name": scatter.x_title, "min": 0, "major_gridlines": _GRID, "num_font": _TEXT}
        chart.set_x_axis(axis | across | ({"max": 100} if scatter.x_title.endswith("(%)") else {}))
        title = f"{scatter.y_title} with 95% intervals"
        chart.set_y_axis(axis | _scale([it.figure for it in scatter.points]) | {"name": title})
        chart.set_title({"none": True})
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

    def _series(self, rows: Sequence[Sequence[Any]], error_bars: str) -> dict[str, Any]:
        first, last = len(self._rows), len(self._rows) + len(rows) - 1
        self._rows += rows
        cells = [f"='{_SHEET}'!{xl_range_abs(first, column, last, column)}" for column in range(4)]
        # XlsxWriter keeps a copy of the bars' values for previews to draw from, but not of the errors.
        below, above = ([row[column] or 0 for row in rows] for column in (2, 3))
        return {
            "name": [_SHEET, first - 1, 0],
            "categories": cells[0],
            "values": cells[1],
            error_bars: {
                "type": "custom",
                "minus_values": cells[2],
                "minus_data": below,
                "plus_values": cells[3],
                "plus_data": above,
                "line": {"color": "#1B2733", "width": 1.25},
            },
        }


def _look(bars: Bars, label: str, colour: str) -> dict[str, Any]:
    colour = MUTED if label in bars.muted else colour
    return {"fill": {"color": "#FFFFFF" if label in bars.unranked else colour}, "border": {"color": colour}}


def _scale(figures: Sequence[Figure]) -> dict[str, Any]:
    """It always holds 0, or a small gap between two bars would look large."""
    lowest = min([0, *(end or 0 for it in figures for end in (it.value, it.low))])
    ends = {"min": 20 * math.floor(lowest / 20), "max": 100, "major_unit": 20}
    return ends | {"num_format": "0", "num_font": _TEXT, "major_gridlines": _GRID, "line": {"none": True}}


def _numbers(label: str | float, figure: Figure) -> list[Any]:
    if figure.value is None or figure.low is None or figure.high is None:
        return [label, figure.value, None, None]
    return [label, figure.value, figure.value - figure.low, figure.high - figure.value]
