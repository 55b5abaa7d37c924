"""Cell formats. Each is registered with the workbook once, when it is first used."""

from typing import Any

ACCENT = "#1F5F8B"
MUTED = "#A9B4BF"
SERIES_COLOURS = ("#4C93C3", "#E6A23C", "#5FB08B", "#A584C8", "#D9776F", "#8D99A6")

_HEAT = ("#F7FAFD", "#E9F2F9", "#D9E8F4", "#C6DDEF", "#B0D0E8", "#98C1E0", "#7FB1D7", "#68A2CE")
_WARM = ("#FEFAF6", "#FDF1E5", "#FBE5D0", "#F9D7B8", "#F6C79E", "#F3B683", "#EFA468", "#EA9250")
"""For figures of which less is better, so that much of one never looks like a high score."""
_CELL = {"valign": "top", "bottom": 1, "bottom_color": "#D9DEE3"}
_WRAPPED = {"text_wrap": True, "valign": "top"}
_DIVIDED = {"left": 1, "left_color": "#D9DEE3"}
_NUMBER = _CELL | {"align": "center"}
_HEADER = {"bold": True, "font_color": "#FFFFFF", "bg_color": ACCENT, "text_wrap": True, "valign": "vcenter"}

_STYLES: dict[str, dict[str, Any]] = {
    "title": {"bold": True, "font_size": 18, "font_color": ACCENT, "valign": "vcenter"},
    "heading": {"bold": True, "font_size": 13, "font_color": ACCENT, "valign": "bottom"},
    "body": _WRAPPED,
    "note": _WRAPPED | {"font_color": "#55606B"},
    "notice": _WRAPPED | {"bold": True, "bg_color": "#FFF3CD", "font_color": "#664D03", "valign": "vcenter"},
    "header": _HEADER | {"align": "center"},
    "text_header": _HEADER,
    "name": _CELL | _WRAPPED,
    "prose": _CELL | _WRAPPED | _DIVIDED,
    "code": _CELL | _WRAPPED | _DIVIDED | {"font_name": "Courier New", "font_size": 9},
    "word": _NUMBER | _WRAPPED,
    "count": _NUMBER | {"num_format": "#,##0"},
    "failures": _NUMBER | {"num_format": "[Red]#,##0;;0"},
    "headline": _NUMBER | {"num_format": "0.0", "bold": True},
    "percent": _NUMBER | {"num_format": "0.0"},
    "ratio": _NUMBER | {"num_format": "0.00"},
    "usd": _NUMBER | {"num_format": "$#,##0.0000"},
    "points": _NUMBER,
    "figure": _NUMBER | _WRAPPED,
}
_STYLES |= {colour: _STYLES["figure"] | {"bg_color": colour} for colour in (*_HEAT, *_WARM)}


class Styles(dict[str, Any]):
    def __init__(self, book: Any) -> None:
        self._book = book

    def __missing__(self, name: str) -> Any:
        self[name] = self._book.add_format(_STYLES[name])
        return self[name]

    def header(self, kind: str) -> Any:
        return self["text_header" if kind in ("name", "prose", "code") else "header"]

    def heat(self, percent: float | None, is_lower_better: bool) -> Any:
        if percent is None:
            return self["figure"]
        colours = _WARM if is_lower_better else _HEAT
        return self[colours[min(int(max(percent, 0) / 100 * len(colours)), len(colours) - 1)]]
