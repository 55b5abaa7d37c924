"""Two judges, or one judge under two rubric versions, on the same replies."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from tutorbench_pipeline.errors import InputError, counted
from tutorbench_pipeline.plugins import scorers
from tutorbench_pipeline.warehouse.comparisons.disagreement import (
    Disagreement,
    Given,
    Scored,
    Scores,
    disagreement,
)
from tutorbench_pipeline.warehouse.comparisons.notes import notes_for
from tutorbench_pipeline.warehouse.comparisons.subjects import Scope
from tutorbench_pipeline.warehouse.comparisons.wordings import Wording, choose, wordings_of
from tutorbench_pipeline.warehouse.reader import Reader

_BY_JUDGE = """
SELECT scored_by, tutor, trial, case_id, criterion, points, s.max_points, explanation, s.min_points
FROM scores s JOIN cases USING (suite, case_id) JOIN criteria USING (suite, criterion)
WHERE suite = {} AND judge = {} AND status = 'scored'
ORDER BY cases.position, tutor, trial, criteria.position
"""
_BY_WORDING = """
SELECT tutor, trial, case_id, reply_hash, evaluation_id, criterion, points, h.max_points, explanation,
    h.min_points
FROM score_history h LEFT JOIN criteria USING (suite, criterion)
WHERE suite = {} AND judge = {} AND rubric_hash = {} AND status = 'scored'
ORDER BY percent IS NOT NULL, is_current, scored_at, max(h.rowid) OVER (PARTITION BY evaluation_id), position
"""

_Response = tuple[str, int, str]
_Evaluations = dict[str, dict[Scored, Given]]
_History = dict[_Response, dict[str, _Evaluations]]
"""By response, reply hash and evaluation id. The later, the more recent or more complete."""


@dataclass(frozen=True)
class ScorerComparison:
    suite: str
    judge: str | None
    """For rubric versions, the judge that scored under both."""
    a: str
    b: str
    scores: Disagreement
    notes: list[str]


def compare_judges(reader: Reader, scope: Scope, a: str, b: str, top: int) -> list[ScorerComparison]:
    boards = scope.boards(reader)
    found = []
    for suite in [suite for suite, judge in boards if judge == a and (suite, b) in boards]:
        first, second = (_own_scores(reader, suite, judge) for judge in (a, b))
        scores, notes = _measured(reader, suite, [a, b], first, second, top)
        found.append(ScorerComparison(suite, None, a, b, scores, notes))
    if not found:
        raise InputError.at(f"{a} and {b} share no suite here. Have both score one, or change --suite.")
    return found


def compare_rubrics(reader: Reader, scope: Scope, names: Sequence[str], top: int) -> list[ScorerComparison]:
    found = []
    known = {board: wordings_of(reader, *board) for board in scope.boards(reader)}
    for (suite, judge), wordings in known.items():
        if chosen := choose(wordings, names):
            a, b, on_labels = chosen
            first, second, on_history = _same_replies(*(_history(reader, suite, judge, it) for it in (a, b)))
            scores, notes = _measured(reader, suite, [judge], first, second, top)
            found.append(
                ScorerComparison(suite, judge, str(a), str(b), scores, [*on_labels, *on_history, *notes])
            )
    if not found:
        listed = dict.fromkeys(f"{suite} {it}" for (suite, _), wordings in known.items() for it in wordings)
        raise InputError.at(
            f"no judge has scored under {'both versions' if names else 'two versions of a rubric'}. "
            f"The warehouse has: {', '.join(listed) or 'none'}. Edit a rubric and run again to add one."
        )
    return found


def _own_scores(reader: Reader, suite: str, judge: str) -> Scores:
    """A scorer that needs no judge gives every judge the same score, which would pass for agreement."""
    rows = reader.table(_BY_JUDGE, suite, judge)[1]
    return {Scored(*row[:4]): Given(*row[4:]) for name, *row in rows if scorers[name].needs_judge}


def _history(reader: Reader, suite: str, judge: str, wording: Wording) -> _History:
    history: _History = {}
    rows = reader.table(_BY_WORDING, suite, judge, wording.hash)[1]
    for tutor, trial, case, reply, evaluation, criterion, *given in rows:
        replies = history.setdefault((tutor, trial, case), {})
        replies[reply] = replies.pop(reply, {})  # Moves it last.
        replies[reply].setdefault(evaluation, {})[Scored(tutor, trial, case, criterion)] = Given(*given)
    return history


def _same_replies(a: _History, b: _History) -> tuple[Scores, Scores, list[str]]:
    """One evaluation a response and side, both of the same words, so that only the rubric differs."""
    first: dict[Scored, Given] = {}
    second: dict[Scored, Given] = {}
    n_changed = n_repeated = 0
    for response in dict.fromkeys([*b, *a]):
        replies = a.get(response, {}), b.get(response, {})
        reply = next((it for it in reversed(replies[1]) if it in replies[0]), None)
        if reply is None and all(replies):
            n_changed += 1
            continue
        n_repeated += reply is not None and any(_differ(side[reply]) for side in replies)
        for scores, side in zip((first, second), replies, strict=True):
            if side:
                scores.update([*side[reply or [*side][-1]].values()][-1])
    return first, second, list(_history_notes(n_changed, n_repeated))


def _differ(evaluations: _Evaluations) -> bool:
    return len({frozenset(scores.items()) for scores in evaluations.values()}) > 1


def _history_notes(n_changed: int, n_repeated: int) -> Iterator[str]:
    if n_changed:
        responses = counted(n_changed, "response is", "responses are")
        yield f"{responses} left out, since the question or the reply changed too."
    if n_repeated:
        yield (
            f"{counted(n_repeated, 'reply was', 'replies were')} scored more than once under one wording, "
            "as after a change of judge model or notes. The newest finished scores are used, "
            "so that change may count here too."
        )


def _measured(
    reader: Reader, suite: str, judges: Sequence[str], a: Scores, b: Scores, top: int
) -> tuple[Disagreement, list[str]]:
    units = dict(reader.table("SELECT case_id, unit FROM cases WHERE suite = {}", suite)[1])
    scores = disagreement(a, b, units, top)
    shared = {it.name for it in scores.by_criterion}
    alone = [name for name in dict.fromkeys(key.criterion for key in [*a, *b]) if name not in shared]
    notes = [f"Scored on one side only: {', '.join(alone)}."] if alone and shared else []
    tutors = {key.tutor for key in a if key in b}
    return scores, notes + notes_for(reader, suite, judges, tutors, with_pending=not shared)
