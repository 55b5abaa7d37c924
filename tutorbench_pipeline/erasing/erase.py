"""Plans an erasure as a list of steps, which a preview prints and `--yes` takes."""

from collections.abc import Iterator, Sequence
from contextlib import ExitStack, contextmanager
from dataclasses import dataclass
from functools import partial
from pathlib import Path

from tutorbench_pipeline.erasing.copies import copy_steps, files_below
from tutorbench_pipeline.erasing.in_ledger import rows_to_erase
from tutorbench_pipeline.erasing.phrases import Phrases
from tutorbench_pipeline.erasing.sources import source_steps, stored_row_steps
from tutorbench_pipeline.erasing.subject import Step, Subject, choose
from tutorbench_pipeline.erasing.tracing import trace
from tutorbench_pipeline.errors import InputError, StorageError, counted, display_path
from tutorbench_pipeline.ledger import Ledger, erasure, writers
from tutorbench_pipeline.ledger.ledger import ledger_url
from tutorbench_pipeline.ledger.sqlite import SqliteDatabase
from tutorbench_pipeline.study.study import Study
from tutorbench_pipeline.workspace import Workspace

_TOO_LONG_FOR_CHANCE = 20
_ELSEWHERE = (
    "git history, backups, the log files that you imported, exports and reports saved elsewhere, "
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

    def carry_out(self) -> None:
        writers.begin_erasure(self.workspace, self.subject.suite.name, sorted(self.subject.ids))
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
        return [it for it in files if it.parent != warehouse / "locks" and self.student_words.are_in_file(it)]


@contextmanager
def planned(workspace: Workspace, suite: str, questions: str, *, is_for_real: bool) -> Iterator[Erasure]:
    """A preview writes nothing. Otherwise nothing else may write until the block ends."""
    with ExitStack() as stack:
        if is_for_real:
            stack.enter_context(writers.writing_alone(workspace))
        unfinished_suite, unfinished_ids = writers.unfinished_erasure(workspace) or (suite, [])
        if unfinished_suite != suite:
            writers.refuse_unfinished(workspace)
        study = stack.enter_context(Study(workspace, download=False, writable=is_for_real))
        if is_for_real and study.ledger.database.query("SELECT 1 FROM claims LIMIT 1"):
            raise InputError.at("A run is making calls on this ledger. Let it end, then erase again.")
        ledgers = {
            "The Postgres ledger" if ledger_url() else display_path(workspace.ledger_file): study.ledger
        }
        if ledger_url() and workspace.ledger_file.exists():
            local = Ledger(SqliteDatabase(workspace.ledger_file), writable=is_for_real)
            ledgers[display_path(workspace.ledger_file)] = stack.enter_context(local)
        yield _plan(study, choose(study, suite, questions, unfinished_ids), ledgers)


def _plan(study: Study, subject: Subject, ledgers: dict[str, Ledger]) -> Erasure:
    """The sources go last and the ledger before them, since a second try finds the rest by those."""
    workspace = study.workspace
    sources = list(source_steps(workspace, subject))
    erased, kept = trace(study, subject)
    others = kept.texts | kept.explanations
    student = Phrases(erased.student_texts, unless_in=others)
    anything = Phrases(erased.texts | erased.explanations, unless_in=others)
    steps = [*copy_steps(workspace, subject, anything), *stored_row_steps(workspace, subject)]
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
    return Erasure(workspace, subject, [*steps, *sources], [*notes, f"Out of reach: {_ELSEWHERE}."], student)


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
    for name, judge in study.participants(subject.suite.name).judges.items():
        if judge.tuning and judge.tuning.examples:
            yield f"If one of these was an example for judge {name}, it will score every reply again."
