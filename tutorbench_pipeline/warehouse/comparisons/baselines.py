"""Case scores saved in `data_sources/baselines/`, so that a tutor can be compared with its earlier self.

A baseline holds no words of any student or tutor, and needs no ledger, so it can be committed for CI.
"""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from datetime import UTC, datetime
from fnmatch import fnmatchcase
from pathlib import Path

from pydantic import Field

from tutorbench_pipeline.errors import InputError, counted, unknown
from tutorbench_pipeline.files.atomic import replacing
from tutorbench_pipeline.files.model import FileModel, FormatVersion
from tutorbench_pipeline.suites.stored import append_stored, read_stored
from tutorbench_pipeline.warehouse.comparisons.board import FAILED_GATES, Board, Metric, ResultRow, results_of
from tutorbench_pipeline.warehouse.comparisons.subjects import Scope
from tutorbench_pipeline.warehouse.comparisons.tutors import (
    COUNTS,
    TutorComparison,
    boards_in,
    compare_on,
    worth_showing,
)
from tutorbench_pipeline.warehouse.reader import Reader
from tutorbench_pipeline.workspace import Workspace

_CASE_HASHES = """
SELECT case_id, left(sha256(concat_ws(chr(31), student_message, history, listing, materials, task,
    (images->>'$[*].hash')::VARCHAR)), 12)
FROM cases WHERE suite = {}
"""
_ENTRIES = """
SELECT l.*, s.rubric_hash, left(sha256(concat_ws(chr(31), j.model, j.params, j.revision)), 12) AS judge_hash
FROM leaderboard l JOIN suites s USING (suite) JOIN judges j USING (judge) JOIN tutors t USING (tutor)
WHERE t.kind <> 'floor' AND suite = {} AND judge = {} ORDER BY tutor
"""


class Entry(FileModel):
    """One row of the leaderboard."""

    suite: str
    tutor: str
    judge: str
    rubric_hash: str
    judge_hash: str
    counts: dict[str, int]


class Header(FileModel):
    format_version: FormatVersion = 1
    saved_at: str
    entries: list[Entry]


class CaseResult(FileModel):
    suite: str
    tutor: str
    judge: str
    case_id: str
    trial: int
    case_hash: str
    values: dict[str, float] = Field(default_factory=dict)
    """By metric, where 1 is 100%."""
    labels: dict[str, list[str | None]] = Field(default_factory=dict)
    """The expected and the predicted one, for the metrics that have them."""


@dataclass(frozen=True)
class _SavedBoard:
    name: str
    rows: Sequence[CaseResult]

    def label(self, tutor: str) -> str:
        return f"{tutor} at {self.name}"

    def results(self, metric: Metric) -> Iterator[ResultRow]:
        for it in (it for it in self.rows if metric.name in it.values):
            expected, predicted = it.labels.get(metric.name, ["", None])
            yield (
                self.label(it.tutor),
                it.case_id,
                it.trial,
                it.values[metric.name],
                expected or "",
                predicted,
            )


def baseline_file(workspace: Workspace, name: str) -> Path:
    if not re.fullmatch(r"\w[\w.-]{0,99}", name):
        raise InputError.at(f'"{name}" cannot name a baseline. Use letters, digits and . _ - only.')
    return workspace.data_sources / "baselines" / f"{name}.jsonl"


def save_baseline(reader: Reader, path: Path, scope: Scope, tutors: Sequence[str]) -> list[Entry]:
    """With no `tutors`, all of them."""
    entries, rows = [], []
    for suite, judge in scope.boards(reader):
        found = [
            Entry(
                **{name: row[name] for name in Entry.model_fields if name != "counts"},
                counts={name: row[name] for name in COUNTS},
            )
            for row in reader.rows(_ENTRIES, suite, judge)
            if (row["n_scored"] or row["n_gate_failed"]) and (not tutors or row["tutor"] in tutors)
        ]
        entries += found
        rows += _case_results(reader, suite, judge, {entry.tutor for entry in found})
    _require_tutors(tutors, [entry.tutor for entry in entries])
    if not entries:
        raise InputError.at("nothing is scored yet, so there is nothing to save. Run `tutorbench run` first.")
    with replacing(path) as draft:
        append_stored(draft, Header(saved_at=datetime.now(UTC).date().isoformat(), entries=entries), rows)
    return entries


def compare_baseline(
    reader: Reader, path: Path, scope: Scope, tutors: Sequence[str]
) -> list[TutorComparison]:
    """A tutor that is saved and has no results now is still compared, so that a CI job can't pass on it."""
    if not path.exists():
        names = [it.stem for it in path.parent.glob("*.jsonl")]
        raise InputError.at(f"{unknown('baseline', path.stem, names)} `tutorbench baseline save` makes one.")
    header, rows = read_stored(path, Header, CaseResult)
    _require_listed(rows, header, path)
    _require_tutors(tutors, [entry.tutor for entry in header.entries])
    waiting = [it for it in header.entries if _is_in(scope, it) and (not tutors or it.tutor in tutors)]
    found: list[TutorComparison] = []
    for board, _ in boards_in(reader, scope):
        here = [it for it in waiting if (it.suite, it.judge) == (board.suite, board.judge)]
        waiting = [it for it in waiting if it not in here]
        own = [it for it in rows if (it.suite, it.judge) == (board.suite, board.judge)]
        found += _compare_board(reader, board, path.stem, here, own)
    missing = ", ".join(dict.fromkeys(f"{it.suite} by {it.judge}" for it in waiting))
    if not found:
        raise InputError.at(
            f"{path.stem} holds {missing or 'other suites'}, and these results don't. Run that first."
        )
    found = worth_showing(found)
    if missing:
        found[-1].notes.append(f"Not compared, being in {path.stem} and not in these results: {missing}.")
    return found


def _compare_board(
    reader: Reader, board: Board, name: str, entries: Sequence[Entry], rows: Sequence[CaseResult]
) -> Iterator[TutorComparison]:
    hashes = dict(reader.table(_CASE_HASHES, board.suite)[1])
    saved = _SavedBoard(name, [it for it in rows if hashes.get(it.case_id) == it.case_hash])
    both = Board(reader, board.suite, board.judge, board.metric, saved.results)
    current = {row["tutor"]: row for row in reader.rows(_ENTRIES, board.suite, board.judge)}
    for entry in entries:
        now, notes = current.get(entry.tutor), []
        if edited := {
            it.case_id for it in rows if it.tutor == entry.tutor and hashes.get(it.case_id) != it.case_hash
        }:
            notes.append(f"Left out, being edited or removed since {name}: {counted(len(edited), 'case')}.")
        for what in ("rubric", "judge"):
            if now and now[f"{what}_hash"] != getattr(entry, f"{what}_hash"):
                notes.append(f"The {what} has changed since {name}, so a difference may not be the tutor's.")
        pair = (saved.label(entry.tutor), entry.tutor)
        counts = {pair[0]: dict.fromkeys(COUNTS, 0) | entry.counts, pair[1]: now or dict.fromkeys(COUNTS, 0)}
        yield compare_on(reader, both, counts, pair, [pair], notes)


def _case_results(reader: Reader, suite: str, judge: str, tutors: set[str]) -> list[CaseResult]:
    hashes = dict(reader.table(_CASE_HASHES, suite)[1])
    sql = "SELECT DISTINCT metric, kind, criterion, positive FROM metrics WHERE suite = {} AND judge = {}"
    found: dict[tuple[str, str, int], CaseResult] = {}
    for metric in [
        *(Metric(*row) for row in reader.table(f"{sql} ORDER BY 1", suite, judge)[1]),
        FAILED_GATES,
    ]:
        for tutor, case, trial, value, expected, predicted in results_of(reader, suite, judge, metric):
            if tutor in tutors:
                names = {"suite": suite, "tutor": tutor, "judge": judge, "case_id": case, "trial": trial}
                result = found.setdefault((tutor, case, trial), CaseResult(**names, case_hash=hashes[case]))
                result.values[metric.name] = value
                if metric.has_labels:
                    result.labels[metric.name] = [expected, predicted]
    # In a fixed order, so that saving again gives a small diff.
    return [found[key] for key in sorted(found)]


def _is_in(scope: Scope, entry: Entry) -> bool:
    is_in_suite = not scope.suites or any(fnmatchcase(entry.suite, it) for it in scope.suites)
    return is_in_suite and (not scope.judges or entry.judge in scope.judges)


def _require_listed(rows: Sequence[CaseResult], header: Header, path: Path) -> None:
    """A row that is renamed by hand would drop out of the comparison unseen."""
    listed = {(it.suite, it.tutor, it.judge) for it in header.entries}
    if stray := next((it for it in rows if (it.suite, it.tutor, it.judge) not in listed), None):
        raise InputError.at(
            f"it has a score of {stray.tutor} by {stray.judge} in {stray.suite}, which its first line does "
            "not list. Rename them on every line, or save the baseline again.",
            path,
        )


def _require_tutors(named: Sequence[str], known: Sequence[str]) -> None:
    for name in named:
        if name not in known:
            raise InputError.at(unknown("scored tutor", name, known))
