"""Which tutors score under a fixed figure, for a CI job."""

from collections.abc import Collection, Iterator

from tutorbench_pipeline.warehouse.directions import LOWER_IS_BETTER
from tutorbench_pipeline.warehouse.reader import Reader

_HEADLINES = """
SELECT l.*, m.kind FROM leaderboard l JOIN metrics m USING (suite, tutor, judge, metric)
WHERE suite = {} AND tutor = {} ORDER BY judge
"""


def shortfalls(
    reader: Reader, suite: str, tutor: str, judges: Collection[str], least: float
) -> Iterator[str]:
    """Where lower is better, the figure is 100 minus the rate. A tutor with no score falls short too."""
    rows = [
        it
        for it in reader.rows(_HEADLINES, suite, tutor)
        if it["judge"] in judges and it["percent"] is not None
    ]
    if not rows:
        yield f"{suite}: {tutor} has no score to hold to {least:g}."
    for row in rows:
        is_rate = row["kind"] in LOWER_IS_BETTER
        if (100 - row["percent"] if is_rate else row["percent"]) < least - 1e-9:
            interval = (
                "" if row["ci_low"] is None else f"95% interval {row['ci_low']:.1f}–{row['ci_high']:.1f}, "
            )
            yield (
                f"{suite}: {tutor} has {row['metric']} {row['percent']:.1f} by {row['judge']} ({interval}"
                f"{row['n_scored']:,} of {row['n_expected']:,} scored), "
                f"{f'over {100 - least:g}' if is_rate else f'under {least:g}'}."
            )
