"""Where a printed sheet turns the page. Left to itself, a spreadsheet cuts charts in two."""

_POINTS_PER_WIDTH = 5.25
_PAGE_WIDTH, _PAGE_HEIGHT = 741, 470
"""In points, inside the margins: the wider of A4 and Letter, and a little under the shorter."""
_MAX_BREAKS = 1023


class Pages:
    def __init__(self, width: float) -> None:
        """A sheet is shrunk to the page's width, so a wide one has more rows on a page."""
        self._room = _PAGE_HEIGHT * max(1, width * _POINTS_PER_WIDTH / _PAGE_WIDTH)
        self._groups: list[list[int]] = [[]]

    def add_row(self, points: int, *, is_with_next: bool) -> None:
        self._groups[-1].append(points)
        if not is_with_next:
            self._groups.append([])

    def breaks(self) -> list[int]:
        """The first row of each page but the first."""
        found, row, used = [], 0, 0
        for heights in filter(None, self._groups):
            if used and used + sum(heights) > self._room:
                found.append(row)
                used = 0
            row, used = row + len(heights), used + sum(heights)
        return found[:_MAX_BREAKS]
