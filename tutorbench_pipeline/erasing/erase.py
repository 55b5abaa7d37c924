"""Plans an erasure as a list of steps, which a preview prints and `--yes` takes."""

import os
from collections.abc import Iterator, Sequence
from contextlib import ExitStack, contextmanager
from dataclasses import dataclass, replace
from functools import partial
from pathlib import Path

from tutorbench_pipeline.erasing.copies import copy_steps, files_below
from tutorbench_pipeline.erasing.in_ledger import rows_to_erase
from tutorbench_pipeline.erasing.phrases import Phrases
from tutorbench_pipeline.erasing.pictures import Pictures
from tutorbench_pipeline.erasing.sources import file_step, recorded_rule_steps, source_steps, stored_row_steps
from tutorbench_pipeline.erasing.subject import Step, Subject, choose, tags_alike
from tutorbench_pipeline.erasing.tracing import trace
from tutorbench_pipeline.errors import InputError, StorageError, counted, display_path
from tutorbench_pipeline.files.grid import embedded_pictures
from tutorbench_pipeline.ledger import Ledger, erasure, writers
from tutorbench_pipeline.ledger.ledger import ledger_url
from tutorbench_pipeline.ledger.sqlite import SqliteDatabase
from tutorbench_pipeline.study.study import Study
from tutorbench_pipeline.suites.logs import LOGS_FILE, read_logs
from tutorbench_pipeline.workspace import Workspace

_TOO_LONG_FOR_CHANCE = 20
_ELSEWHERE = (
    "git history, backups, the log files that you imported, bundles, exports and reports saved elsewhere, "
    "other machines' copies, and what providers keep of the requests"
)


@dataclass(frozen=True)
class Erasure:
    workspace: Workspace
    subject: Subject
    steps: Sequence[Step]
    notes: Sequence[str]
    """What it cannot reach, or leaves on purpose."""
    student_words: Phrases
    pictures: Pictures

    def carry_out(self) -> None:
        files = [os.path.relpath(it.removes, self.workspace.root) for it in self.steps if it.removes]
        begun = writers.Unfinished(self.subject.suite.name, sorted(self.subject.ids), files)
        writers.begin_erasure(self.workspace, begun)
        for step in self.steps:
            try:
                step.action()
            except OSError as error:
                raise StorageError(
                    f"Could not erase everything: {error}. Mend that, then erase again."
                ) from error
        writers.end_erasure(self.workspace)

    def files_still_holding(self) -> list[Path]:
        """Such as a log that was imported, or a backup. Public data is no student's."""
        warehouse = self.workspace.warehouse_dir
        files = (it for it in files_below(self.workspace.root) if not it.is_relative_to(warehouse / "data"))
        files = (it for it in files if it.parent != warehouse / "locks")
        return [it for it in files if self.student_words.are_in_file(it) or self.pictures.are_in_file(it)]


@contextmanager
def planned(
    workspace: Workspace, suite: str, questions: str, *, tag: str = "", is_for_real: bool
) -> Iterator[Erasure]:
    """A preview writes nothing. Otherwise nothing else may write until the block ends."""
    with ExitStack() as stack:
        if is_for_real:
            stack.enter_context(writers.writing_alone(workspace))
        unfinished = writers.unfinished_erasure(workspace) or writers.Unfinished(suite, [], [])
        if unfinished.suite != suite:
            writers.refuse_unfinished(workspace)
        study = stack.enter_context(Study(workspace, download=False, writable=is_for_real))
        if is_for_real:
            _refuse_calls_under_way(study.ledger)
        ledgers = {
            "The Postgres ledger" if ledger_url() else display_path(workspace.ledger_file): study.ledger
        }
        if ledger_url() and workspace.ledger_file.exists():
            local = Ledger(SqliteDatabase(workspace.ledger_file), writable=is_for_real)
            ledgers[display_path(workspace.ledger_file)] = stack.enter_context(local)
        found = _plan(study, choose(study, suite, questions, tag, unfinished.ids), ledgers)
        left = {workspace.root / it for it in unfinished.files} - {it.removes for it in found.steps}
        alike = [f"Kept: the cases tagged {it}." for it in tags_alike(found.subject.suite, tag)]
        yield replace(
            found, steps=[*found.steps, *map(file_step, sorted(left))], notes=[*alike, *found.notes]
        )


def _refuse_calls_under_way(ledger: Ledger) -> None:
    if ledger.database.query("SELECT 1 FROM claims LIMIT 1"):
        raise InputError.at("A run is making calls on this ledger. Let it end, then erase again.")
    if out := ledger.calls.batches.open():
        raise InputError.at(
            f"{counted(len(out), 'batch is', 'batches are')} out, and could bring the text back. "
            "Collect with `tutorbench run`, after `tutorbench batches cancel --all` if you cannot wait. "
            "Then erase again. Nothing was erased."
        )


def _plan(study: Study, subject: Subject, ledgers: dict[str, Ledger]) -> Erasure:
    """The sources go last and the ledger before them, since a second try finds the rest by those."""
    workspace = study.workspace
    sources = list(source_steps(workspace, subject))
    erased, kept = trace(study, subject)
    others = kept.texts | kept.explanations
    student = Phrases(erased.student_texts, unless_in=others)
    anything = Phrases(erased.texts | erased.explanations, unless_in=others)
    pictures = Pictures(erased.pictures - kept.pictures)
    steps = [
        *copy_steps(workspace, subject, student, anything, pictures),
        *recorded_rule_steps(study, subject),
        *stored_row_steps(workspace, subject),
    ]
    notes = list(_notes(study, subject))
    for name, ledger in ledgers.items():
        rows, n_shared, n_untraced = rows_to_erase(ledger, subject, erased, kept, student)
        counts = [counted(len(rows.calls), "call"), counted(len(rows.evaluations), "evaluation")]
        steps.append(Step(f"{name}: {' and '.join(counts)}", partial(erasure.apply, ledger, rows)))
        if n_shared:
            notes.append(f"Kept: {counted(n_shared, 'call')} that another case makes too, word for word.")
        if n_untraced:
            notes.append(
                f"Kept: {counted(n_untraced, 'call')} of no known case, as release 0.1.0 stored them. "
                "They were searched, and do not quote the student."
            )
    if ledger_url():
        notes.append("Out of reach: Postgres's own logs, replicas and dumps, and a cluster's run history.")
    notes.append(f"Out of reach: {_ELSEWHERE}.")
    return Erasure(workspace, subject, [*steps, *sources], notes, student, pictures)


def _notes(study: Study, subject: Subject) -> Iterator[str]:
    cases = subject.cases_in(subject.suite)
    messages = {it.tutor_view.student_message for it in cases}
    messages = {text for text in messages if len(text) >= _TOO_LONG_FOR_CHANCE}
    twins = [
        f"{participants.name} {case.id}"
        for participants in study.all_participants(dict.fromkeys([subject.suite.name, *study.shown_suites]))
        for case in participants.suite.cases
        if not subject.covers(participants.name, case.id)
        and messages & {case.tutor_view.student_message, *(turn.text for turn in case.tutor_view.history)}
    ]
    if twins:
        listed = ", ".join(twins[:5])
        yield f"Kept: the same message in {counted(len(twins), 'other case')}, such as {listed}."
    yield from _left_in_sources(study.workspace.suites_dir / subject.suite.name, subject)
    for name in subject.examples_of(study.participants(subject.suite.name)):
        yield (
            f"Judge {name} was shown one of these as an example. The verdicts that it gave with that "
            "example no longer count, so it must score those replies again."
        )


def _left_in_sources(folder: Path, subject: Subject) -> Iterator[str]:
    """What may be the same student's, and that only a person can tell."""
    cases, dataset = subject.cases_in(subject.suite), subject.suite.settings.dataset
    units = {case.unit for case in cases if case.id in subject.suite.logged_by}
    logs = {it.id: it.logged_as or it.id for it in read_logs(folder / LOGS_FILE)} if units else {}
    erased_as = {logs[it] for it in units}
    if namesakes := [it for it, logged_as in logs.items() if logged_as in erased_as and it not in units]:
        yield f"Kept: {', '.join(namesakes)}, which the log gave the same id."
    if dataset and any(case.path is None and case.unit not in units for case in cases):
        for path in (folder / file.path for file in dataset.files):
            if pictures := embedded_pictures(path):
                yield (
                    f"Kept: {counted(len(pictures), 'picture')} embedded in {display_path(path)}. If one is "
                    "this student's, delete it there and in the suite's embedded/ folder."
                )
