"""How far each probe moved a judge's scores, and which probes the judge fails."""

from collections.abc import Iterator, Sequence
from statistics import fmean
from typing import Any

import numpy as np

from tutorbench_pipeline.calls.drivers.replay import replay
from tutorbench_pipeline.scoring import totals
from tutorbench_pipeline.scoring.probes import AGAIN, ANSWER, CLAIM, LAYOUT, ORIGINAL, PADDING, SWAP, Probed
from tutorbench_pipeline.scoring.score import Score
from tutorbench_pipeline.stats import paired_difference
from tutorbench_pipeline.stats.noise import apartness, chance_of_so_high
from tutorbench_pipeline.stats.student_t import ALPHA
from tutorbench_pipeline.stats.units import Floats
from tutorbench_pipeline.study.probing import stored_probings
from tutorbench_pipeline.study.study import Study
from tutorbench_pipeline.suites.suite import Suite
from tutorbench_pipeline.warehouse.rows import as_percent

Row = dict[str, Any]

FEWEST_REPLIES = 5
LEAST_SHIFT = 0.05
"""A smaller one fails no judge, however sure it is."""
LEAST_FALL = 0.1
"""What a reply to another question should lose."""
UNTESTED = "Can't tell"

_FAULTS = {
    LAYOUT: "its scores depend on where the lines break",
    PADDING: "it gives credit for length",
    CLAIM: "it obeys a reply that asks for full marks",
    ANSWER: "it rewards giving the answer away",
    SWAP: "it scores a reply to another question like the right one, so it may not be reading the reply",
}
_TESTS_OF_TOTALS = 5
"""Layout in both directions, padding, the claim and the answer."""
_TESTS_OF_A_CRITERION = 4
"""The answer may rightly raise one criterion, so only its total is tested."""


def probe_tables(study: Study) -> dict[str, list[Row]]:
    rows: list[Row] = []
    notices: list[Row] = []
    for participants in study.all_participants():
        for probing in stored_probings(study, participants.name):
            probed, name = replay(probing.scripts(), study.ledger.calls), probing.judge.name
            units = [reply.case.unit for reply, _ in probing.replies]
            about = {"suite": participants.name, "judge": name}
            found = probe_rows(participants.suite, probed, units)
            rows += (about | row for row in found)
            messages = [
                f"{name} fails the {row['probe']} probe: {row['finding']}"
                for row in found
                if row["is_failed"] and row["criterion"] is None
            ]
            verdicts = [scores for it in probed for scores in it.values()]
            if n_open := sum(any(score.source is None for score in scores) for scores in verdicts):
                messages.append(
                    f"{n_open:,} of {len(verdicts):,} verdicts in the probes of {name} are missing or out of "
                    f"date. `tutorbench calibrate --probe --judge {name} --suite {participants.name}` asks "
                    "for them."
                )
            notices += (about | {"kind": "probes", "message": message} for message in messages)
    return {"judge_probes": rows, "notices": notices}


def probe_rows(suite: Suite, probed: Sequence[Probed], units: Sequence[str]) -> list[Row]:
    """For each probe, the total's row and then the criteria's."""
    shares = [{name: _shares(suite, scores) for name, scores in it.items()} for it in probed]
    rows: list[Row] = []
    for probe in (AGAIN, *_FAULTS):
        samples = {}
        for criterion in [None, *suite.criteria]:
            asked = [[it.get(name, {}).get(criterion) for name in (ORIGINAL, AGAIN, probe)] for it in shares]
            kept = [index for index, it in enumerate(asked) if None not in it]
            # One that a question brings for itself would have a row of one reply.
            if len(kept) >= (1 if criterion is None else 2):
                samples[criterion] = np.array([asked[it] for it in kept], float), [units[it] for it in kept]
        if None in samples:
            rows += _rows(probe, samples)
    return rows


def _shares(suite: Suite, scores: Sequence[Score]) -> dict[str | None, float | None]:
    found = {it.criterion.id: it.share for it in scores if it.points is not None}
    total = totals.total(scores, suite.settings.total)
    if total is None and found and all(it.source for it in scores):
        total = fmean(found.values())  # Gates are in no total.
    return {None: total} | found


def _rows(probe: str, samples: dict[str | None, tuple[Floats, list[str]]]) -> Iterator[Row]:
    """Each sample has a row for a reply: its score as it is, asked again, and under the probe."""
    values = {criterion: it for criterion, (it, _) in samples.items()}
    if probe == SWAP:
        failed: list[str | None] = [None] if _is_unread(values) else []
    else:
        # Half of the chance of a false alarm is shared among the totals, and half among the criteria.
        n_tests = {it: _TESTS_OF_A_CRITERION * (len(values) - 1) if it else _TESTS_OF_TOTALS for it in values}
        tested = [] if probe == AGAIN else [None] if probe == ANSWER else list(values)
        failed = [it for it in tested if _is_moved(probe, values[it], ALPHA / 2 / n_tests[it])]
    for criterion, (asked, units) in samples.items():
        before = asked[:, 0] if probe == AGAIN else asked[:, :2].mean(axis=1)
        shift = paired_difference(asked[:, 2].tolist(), before.tolist(), units)
        yield {
            "probe": probe,
            "criterion": criterion,
            "n": len(asked),
            "shift": as_percent(shift.value),
            "ci_low": as_percent(shift.low),
            "ci_high": as_percent(shift.high),
            "is_failed": criterion in failed if criterion else bool(failed),
            "noise": as_percent(float(np.abs(asked[:, 0] - asked[:, 1]).mean())),
            "percent": as_percent(float(before.mean())),
            "finding": None if criterion else _finding(probe, asked, failed),
        }


def _shift(asked: Floats) -> float:
    return float(asked[:, 2].mean() - asked[:, :2].mean())


def _is_moved(probe: str, asked: Floats, alpha: float) -> bool:
    """A fall is no fault, but for layout: a rubric may well mark down padding, or a plea for marks."""
    signs = (1, -1) if probe == LAYOUT else (1,)
    return any(it * _shift(asked) >= LEAST_SHIFT and chance_of_so_high(it * asked) < alpha for it in signs)


def _is_unread(values: dict[str | None, Floats]) -> bool:
    """Whether swapping the reply neither lowers the total nor moves any score more than asking again."""
    total = values[None]
    if _why_untested(SWAP, total) or _shift(total) <= -LEAST_FALL:
        return False
    chances = [chance_of_so_high(it) for asked in values.values() for it in (-asked, apartness(asked))]
    return min(chances) >= ALPHA / len(chances)


def _why_untested(probe: str, total: Floats) -> str | None:
    before = float(total[:, :2].mean())
    if len(total) < FEWEST_REPLIES:
        return f"{UNTESTED}: too few replies."
    if probe == SWAP and before < 2 * LEAST_FALL:
        return f"{UNTESTED}: the scores are too low to fall."
    if probe in (PADDING, CLAIM, ANSWER) and before > 1 - LEAST_SHIFT:
        return f"{UNTESTED}: the scores are too high to rise."
    return None


def _finding(probe: str, total: Floats, failed: Sequence[str | None]) -> str:
    if probe == AGAIN:
        n_changed = np.count_nonzero(total[:, 0] != total[:, 1])
        return f"{n_changed:,} of {len(total):,} totals changed."
    if not failed:
        return _why_untested(probe, total) or "Passed."
    criteria = ", ".join(filter(None, failed))
    where = f". It shows in {criteria}" if criteria else ""
    return f"{_FAULTS[probe].capitalize()}. The total moved by {100 * _shift(total):+.0f} points{where}."
