"""How far each judge agrees with people."""

from collections.abc import Iterator

from tutorbench_pipeline.reports.blocks import Block, Field, Link, Row, Text, table_of
from tutorbench_pipeline.reports.facts import SuiteFacts
from tutorbench_pipeline.reports.sections.figures import in_words
from tutorbench_pipeline.reports.sections.probes import probes

_KEY = (
    "Only ratings that were given blind count. Kappa is 0 for chance agreement and 1 for perfect agreement. "
    "Weighted kappa counts a near miss as most of an agreement. "
    "Leniency is the judge's mean score minus the rater's, as a share of the scale. The baselines always "
    "give the rater's most common score, so a useful judge beats them. "
    "Kappa is blank where both gave one and the same score throughout."
)


def _interval(name: str, scale: int = 1, digits: int = 2) -> Field:
    def text(row: Row) -> str | None:
        low, high = row[f"{name}_low"], row[f"{name}_high"]
        return None if low is None else f"{scale * low:.{digits}f} to {scale * high:.{digits}f}"

    return Field("95% interval", "word", text)


_PAIR_FIELDS = (
    Field("Criterion", "name", lambda row: in_words(row["criterion"])),
    Field("Replies", "count", "n"),
    Field("Kappa", "ratio", "kappa", link={}),
    _interval("kappa"),
    Field("Weighted kappa", "ratio", "weighted_kappa"),
    _interval("weighted_kappa"),
    Field("Same score (%)", "percent", lambda row: 100 * row["exact"]),
    _interval("exact", scale=100, digits=0),
)
_FIELDS = (
    *_PAIR_FIELDS,
    Field("Baseline (%)", "percent", lambda row: 100 * row["majority_exact"]),
    Field("Macro-F1", "ratio", "macro_f1"),
    _interval("macro_f1"),
    Field("Baseline macro-F1", "ratio", "majority_macro_f1"),
    Field("Leniency", "ratio", "leniency"),
    _interval("leniency"),
    Field("Not judged", "count", "n_unscored"),
)


def agreement(suite: SuiteFacts) -> Iterator[Block]:
    pairs: dict[tuple[str, str], list[Row]] = {}
    for row in suite.agreement:
        pairs.setdefault((row["judge"], row["rater"]), []).append(row)
    for (judge, rater), rows in pairs.items():
        yield Text("heading", f"Judge agreement: {judge} against {rater}")
        yield table_of(rows, _FIELDS, link=lambda row: _gaps(row, row["rater"]))
    if pairs:
        yield Text("note", _KEY)
    yield from probes(suite)


def between_judges(suite: SuiteFacts) -> Iterator[Block]:
    if suite.between_judges:
        judges = Field("Judges", "name", lambda row: f"{row['judge']} and {row['other_judge']}")
        yield table_of(
            suite.between_judges,
            [judges, *_PAIR_FIELDS],
            folded="How far they agree, criterion by criterion",
            link=lambda row: _gaps(row, row["other_judge"]),
        )


def _gaps(row: Row, other: str) -> Link:
    return {"view": "compare", "judge": row["judge"], "other_judge": other, "criterion": row["criterion"]}
