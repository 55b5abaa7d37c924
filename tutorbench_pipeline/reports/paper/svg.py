"""Charts as SVG. They use only plain shapes and text, which converters to PDF all read."""

import math
import textwrap
import unicodedata
from collections.abc import Iterable, Sequence
from itertools import cycle
from xml.etree.ElementTree import Element, SubElement, indent, tostring

from tutorbench_pipeline.reports.blocks import Bars, Figure, Scatter
from tutorbench_pipeline.reports.paper.markup import one_line
from tutorbench_pipeline.reports.paper.tables import figure_text
from tutorbench_pipeline.reports.workbook.styles import MUTED, SERIES_COLOURS

_INK, _QUIET, _GRID = "#1B2733", "#55606B", "#E3E7EB"
_MARGIN, _GAP, _LINE, _BAR = 12, 10, 15, 18
_PLOT_WIDTH, _PLOT_HEIGHT = 380, 260
_LETTER_WIDTH = 7
"""Of 12-pixel text, on the wide side, since the reader's font is not known."""
_LABEL_LETTERS = 32
_MARKERS = (
    "m-5 0a5 5 0 1 0 10 0a5 5 0 1 0 -10 0",
    "m-4.5 -4.5h9v9h-9z",
    "m0 -6l6 10h-12z",
    "m0 -6l6 6l-6 6l-6 -6z",
    "m0 6l6 -10h-12z",
)


class _Drawing:
    """Drawn from the top down. `y` is where the next part starts."""

    def __init__(self, width: float, heading: str, title: str) -> None:
        self._width = width
        self._root = Element("svg", xmlns="http://www.w3.org/2000/svg", role="img")
        self._root.attrib |= {"font-family": "Helvetica, Arial, sans-serif", "font-size": "12"}
        SubElement(self._root, "title").text = one_line(f"{heading}. {title}")
        self._paper = self.add("rect", fill="white")
        self.y: float = _MARGIN
        self._paragraph(heading, font_weight="bold", fill=_INK)
        self._paragraph(title, fill=_QUIET)
        self.y += _GAP

    def add(self, tag: str, **attributes: str | float) -> Element:
        values = {name: it if isinstance(it, str) else f"{it:.1f}" for name, it in attributes.items()}
        return SubElement(self._root, tag, {name.replace("_", "-"): it for name, it in values.items()})

    def text(self, x: float, y: float, text: str, anchor: str = "start", **look: str) -> None:
        """`y` is the middle of the line."""
        self.add("text", x=x, y=y + 4, text_anchor=anchor, **({"fill": _INK} | look)).text = one_line(text)

    def line(self, x1: float, y1: float, x2: float, y2: float, colour: str = _INK) -> None:
        self.add("line", x1=x1, y1=y1, x2=x2, y2=y2, stroke=colour)

    def finish(self, notes: Iterable[str]) -> str:
        for note in notes:
            self._paragraph(note, fill=_QUIET, font_size="11")
        size = {"width": f"{self._width:.0f}", "height": f"{self.y + _MARGIN:.0f}"}
        self._root.attrib |= size | {"viewBox": f"0 0 {size['width']} {size['height']}"}
        self._paper.attrib |= size
        indent(self._root)
        return tostring(self._root, encoding="unicode") + "\n"

    def _paragraph(self, text: str, **look: str) -> None:
        for line in _wrapped(text, (self._width - 2 * _MARGIN) / _LETTER_WIDTH):
            self.text(_MARGIN, self.y + _LINE / 2, line, **look)
            self.y += _LINE


class _Axis:
    """Round ticks that span the values, laid between two positions."""

    def __init__(self, values: Sequence[float], start: float, end: float) -> None:
        low, high = min([0, *values]), max([0, *values]) or 1
        unit: float = 10 ** math.floor(math.log10((high - low) / 6))
        step = next(it * unit for it in (1, 2, 5, 10) if (high - low) / (it * unit) <= 7)
        self.ticks = [it * step for it in range(math.floor(low / step), math.ceil(high / step - 1e-9) + 1)]
        self._digits = max(0, -math.floor(math.log10(step)))
        self._start, self._end = start, end

    def at(self, value: float) -> float:
        share = (value - self.ticks[0]) / (self.ticks[-1] - self.ticks[0])
        return self._start + share * (self._end - self._start)

    def label(self, tick: float) -> str:
        return f"{tick:,.{self._digits}f}".replace("-", "\N{MINUS SIGN}")


def bars_svg(bars: Bars, heading: str, notes: Sequence[str]) -> str:
    figures = [it for series in bars.series for it in series.figures]
    labels = [_wrapped(it, _LABEL_LETTERS) for it in bars.labels]
    left = _MARGIN + _widest(line for lines in labels for line in lines) + _GAP
    values = left + _PLOT_WIDTH + _GAP + _widest(map(figure_text, figures))
    drawing = _Drawing(values + _GAP + _widest(map(_coverage, figures)) + _MARGIN, heading, bars.title)
    axis = _Axis([100, *_ends(figures)], left, left + _PLOT_WIDTH)
    heights = [max(len(bars.series) * _BAR, len(lines) * _LINE) + _GAP for lines in labels]
    _x_grid(drawing, axis, drawing.y, drawing.y + sum(heights))
    for index, (label, lines, height) in enumerate(zip(bars.labels, labels, heights, strict=True)):
        middle = drawing.y + height / 2
        for line, y in zip(lines, _centred(len(lines), middle, _LINE), strict=True):
            drawing.text(left - _GAP, y, line, "end")
        for series, colour, y in zip(
            bars.series, cycle(SERIES_COLOURS), _centred(len(bars.series), middle, _BAR)
        ):
            figure = series.figures[index]
            _bar(drawing, axis, y, figure, MUTED if label in bars.muted else colour, label in bars.unranked)
            drawing.text(values, y, figure_text(figure), "end")
            drawing.text(values + _GAP, y, _coverage(figure), fill=_QUIET)
        drawing.y += height
    drawing.y += _LINE + _GAP
    for series, colour in zip(bars.series if bars.series[1:] else (), cycle(SERIES_COLOURS)):
        drawing.add("rect", x=left, y=drawing.y, width=10, height=10, fill=colour)
        drawing.text(left + 16, drawing.y + 5, series.name)
        drawing.y += _LINE
    keys = {
        "Grey bars are controls and floors.": bars.muted,
        "A hollow bar has too few replies scored for a rank.": bars.unranked,
    }
    return drawing.finish([*(key for key, its in keys.items() if its), *notes])


def _bar(drawing: _Drawing, axis: _Axis, y: float, figure: Figure, colour: str, is_hollow: bool) -> None:
    if figure.value is not None:
        start, end = sorted([axis.at(0), axis.at(figure.value)])
        fill = "white" if is_hollow else colour
        drawing.add("rect", x=start, y=y - 7, width=end - start, height=14, fill=fill, stroke=colour)
    if figure.low is not None and figure.high is not None:
        low, high = axis.at(figure.low), axis.at(figure.high)
        drawing.add("path", d=f"M{low:.1f} {y - 4}v8m0 -4H{high:.1f}m0 -4v8", fill="none", stroke=_INK)


def scatter_svg(scatter: Scatter, heading: str, notes: Sequence[str]) -> str:
    """Points are named in a key, by shape and colour, so that no label can overprint another."""
    left, points = _MARGIN + 36, scatter.points
    key = left + _PLOT_WIDTH + 3 * _GAP
    entries = [
        # With both figures, since one point may hide another.
        [
            *_wrapped(it.label, _LABEL_LETTERS),
            f"{figure_text(it.figure)} at {_rounded(it.x)}",
            _coverage(it.figure),
        ]
        for it in points
    ]
    width = key + _GAP + _widest(line for lines in entries for line in lines) + _MARGIN
    drawing = _Drawing(width, heading, f"{scatter.y_title} with 95% intervals")
    top, bottom = drawing.y, drawing.y + _PLOT_HEIGHT
    across = _Axis([it.x for it in points], left, left + _PLOT_WIDTH)
    up = _Axis([100, *_ends(it.figure for it in points)], bottom, top)
    _x_grid(drawing, across, top, bottom)
    for tick in up.ticks:
        drawing.line(left, up.at(tick), left + _PLOT_WIDTH, up.at(tick), _GRID if tick else _QUIET)
        drawing.text(left - _GAP, up.at(tick), up.label(tick), "end", fill=_QUIET)
    drawing.text(left + _PLOT_WIDTH / 2, bottom + 2 * _LINE, scatter.x_title, "middle")
    for point, lines, colour, marker in zip(points, entries, cycle(SERIES_COLOURS), cycle(_MARKERS)):
        x, (value, low, high, *_) = across.at(point.x), point.figure
        if low is not None and high is not None:
            drawing.line(x, up.at(low), x, up.at(high), colour)
        for place in (f"{x:.1f} {up.at(value or 0):.1f}", f"{key} {drawing.y}"):
            drawing.add("path", d=f"M{place}{marker}", fill=colour, stroke=_INK, stroke_width=0.6)
        for number, line in enumerate(lines, start=-len(lines)):
            drawing.text(key + _GAP, drawing.y, line, fill=_QUIET if number >= -2 else _INK)
            drawing.y += _LINE
        drawing.y += _GAP / 2
    drawing.y = max(drawing.y, bottom + 3 * _LINE)
    return drawing.finish(notes)


def _x_grid(drawing: _Drawing, axis: _Axis, top: float, bottom: float) -> None:
    for tick in axis.ticks:
        drawing.line(axis.at(tick), top, axis.at(tick), bottom, _GRID if tick else _QUIET)
        drawing.text(axis.at(tick), bottom + _GAP, axis.label(tick), "middle", fill=_QUIET)


def _ends(figures: Iterable[Figure]) -> list[float]:
    return [end for it in figures for end in (it.value, it.low, it.high) if end is not None]


def _rounded(value: float) -> str:
    return f"{value:,.0f}" if value >= 100 else f"{value:.3g}"


def _coverage(figure: Figure) -> str:
    return figure.coverage.replace("\n", ", ")


def _centred(count: int, middle: float, step: float) -> list[float]:
    return [middle + (index - (count - 1) / 2) * step for index in range(count)]


def _letters(text: str) -> int:
    """A Chinese character or an emoji is as wide as two."""
    return sum(1 + (unicodedata.east_asian_width(it) in "WF") for it in text)


def _widest(lines: Iterable[str]) -> float:
    return _LETTER_WIDTH * max(map(_letters, lines), default=0)


def _wrapped(text: str, letters: float) -> list[str]:
    return textwrap.wrap(text, max(1, int(letters * len(text) / max(_letters(text), 1))))
