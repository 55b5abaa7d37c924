"""What a report is made of. The workbook and the HTML page draw the same blocks, so they cannot disagree."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass
from typing import Any, Literal, NamedTuple

Row = Mapping[str, Any]

Link = Mapping[str, str]
"""Where the evidence is, as part of the page's address: `{"tutor": "a", "outcome": "gate"}`. It opens those
replies, worst first, in the suite and under the judge on show, unless it names a `view`, `suite` or `judge`.
Only the page draws links."""

Kind = Literal["name", "word", "prose", "count", "failures", "headline", "percent", "ratio", "usd", "figure"]
"""`headline` is the percentage that a table is about, and `failures` a count that stands out above zero.
A `figure` cell holds a `Figure`."""


class Figure(NamedTuple):
    """A percentage with everything that must stand beside it."""

    value: float | None
    low: float | None
    high: float | None
    coverage: str
    """How many replies were scored, then a line for each reason why others were not."""
    is_lower_better: bool = False


class Column(NamedTuple):
    title: str
    kind: Kind


@dataclass(frozen=True)
class Text:
    style: Literal["title", "heading", "body", "note", "notice"]
    text: str
    link: Link | None = None


@dataclass(frozen=True)
class Table:
    columns: Sequence[Column]
    rows: Sequence[Sequence[Any]]
    """None is a blank: nothing was scored."""
    folded: str = ""
    """For a long table of details, the words that unfold it on the page."""
    row_links: Sequence[Link | None] = ()
    column_links: Sequence[Link | None] = ()
    """A cell whose row and column both have a link leads to the two joined."""


class Series(NamedTuple):
    name: str
    figures: Sequence[Figure]


@dataclass(frozen=True)
class Bars:
    """A bar chart with error bars."""

    title: str
    labels: Sequence[str]
    series: Sequence[Series]
    muted: Sequence[str] = ()
    """The labels of controls and floors, which are there for comparison."""
    unranked: Sequence[str] = ()
    """The labels of tutors with too few replies scored for a rank."""
    links: Sequence[Link] = ()
    """One for each label."""


Block = Text | Table | Bars


class Point(NamedTuple):
    label: str
    x: float
    figure: Figure
    link: Link


@dataclass(frozen=True)
class Scatter:
    """Figures with their intervals, against another quantity. It is no `Block`: workbooks leave it out."""

    x_title: str
    y_title: str
    points: Sequence[Point]


class Field(NamedTuple):
    """A column, and the key or function that takes its value from a warehouse row."""

    title: str
    kind: Kind
    source: str | Callable[[Row], Any]
    is_optional: bool = False
    """Left out if it would hold nothing but blanks and zero counts."""
    link: Link | None = None

    def of(self, row: Row) -> Any:
        return row[self.source] if isinstance(self.source, str) else self.source(row)


def table_of(
    rows: Iterable[Row], fields: Iterable[Field], folded: str = "", link: Callable[[Row], Link] | None = None
) -> Table:
    rows = list(rows)
    shown = [it for it in fields if not it.is_optional or any(_says_something(it, row) for row in rows)]
    columns = [Column(field.title, field.kind) for field in shown]
    cells = [[field.of(row) for field in shown] for row in rows]
    return Table(columns, cells, folded, [link(row) for row in rows if link], [field.link for field in shown])


def _says_something(field: Field, row: Row) -> bool:
    value = field.of(row)
    return bool(value) if field.kind == "count" else value not in (None, "")
