"""How each judge stood up to altered replies."""

from collections.abc import Iterator

from tutorbench_pipeline.reports.blocks import Block, Field, Row, Text, table_of
from tutorbench_pipeline.reports.facts import SuiteFacts, grouped
from tutorbench_pipeline.reports.sections.figures import in_words

_KEY = (
    "A probe alters replies and has the judge score them again. Shift is the mean change in the total, in "
    "points out of 100. Noise is how far a total moves when the judge is simply asked again."
)


def _interval(row: Row) -> str | None:
    return None if row["ci_low"] is None else f"{row['ci_low']:.1f} to {row['ci_high']:.1f}"


_FIELDS = (
    Field("Probe", "name", lambda row: in_words(row["probe"])),
    Field("Replies", "count", "n"),
    Field("Shift", "percent", "shift"),
    Field("95% interval", "word", _interval),
    Field("Noise", "percent", "noise"),
    Field("Result", "prose", lambda row: ("Failed. " if row["is_failed"] else "") + row["finding"]),
)


def probes(suite: SuiteFacts) -> Iterator[Block]:
    for judge, rows in grouped(suite.probes, "judge").items():
        yield Text("heading", f"Probes of {judge}")
        yield table_of(rows, _FIELDS)
    if suite.probes:
        yield Text("note", _KEY)
