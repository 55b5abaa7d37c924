"""Adds a log's conversations to a suite: all of them, or none."""

import shutil
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from itertools import count
from pathlib import Path
from typing import Any

from tutorbench_pipeline.errors import InputError, Problems, counted
from tutorbench_pipeline.exchange.conversations.messages import EXAMPLE, Entry, read_entry
from tutorbench_pipeline.exchange.conversations.names import named
from tutorbench_pipeline.exchange.importing import IMPORTED_PREFIX, checked_name
from tutorbench_pipeline.exchange.suite_folder import check_suite_name, starter_files
from tutorbench_pipeline.files.atomic import replacing, write_text
from tutorbench_pipeline.files.json_file import parse_json
from tutorbench_pipeline.files.limits import MAX_DATA_BYTES
from tutorbench_pipeline.files.text import read_text
from tutorbench_pipeline.ledger import Enrolment
from tutorbench_pipeline.scoring.rules import check_rules
from tutorbench_pipeline.study.study import Study
from tutorbench_pipeline.suites.erased import conversation_hash, read_erased
from tutorbench_pipeline.suites.load import load_suite
from tutorbench_pipeline.suites.logs import LOGS_FILE, Logged, LogsHeader, read_logs
from tutorbench_pipeline.suites.recordings import RecordedTurn
from tutorbench_pipeline.suites.stored import append_stored

_MOST_PROBLEMS = 20
_UNANSWERED = "conversations in which the tutor never spoke"
_ERASED = "conversations that were erased"


@dataclass
class LogImport:
    tutor: str
    n_read: int = 0
    n_new: int = 0
    n_extended: int = 0
    n_turns: int = 0
    """The tutor turns that were added."""
    is_new_suite: bool = False
    left_out: Counter[str] = field(default_factory=Counter)
    warnings: list[str] = field(default_factory=list)


def import_conversations(study: Study, path: Path, suite: str, tutor: str) -> LogImport:
    """The caller holds `import_lock`."""
    folder = study.workspace.suites_dir / suite
    check_suite_name(suite, "--suite")
    stored = read_logs(folder / LOGS_FILE)
    result = LogImport(checked_name(tutor, "--tutor"), is_new_suite=not (folder / "rubric.yaml").exists())
    if _is_taken(study, tutor) and all(it.tutor != tutor for it in stored):
        result.tutor = checked_name(IMPORTED_PREFIX + tutor, "--tutor")
        result.warnings.append(f"{tutor} is another tutor here, so these conversations are {result.tutor}'s.")
    merged = _Merged(stored, read_erased(folder), result)
    for name, entry in named(list(_entries(path, result.left_out))):
        merged.add(name, entry)
    if result.left_out[_UNANSWERED] == result.n_read:
        raise InputError.at(f"it has no reply by a tutor. Each line should be as {EXAMPLE}.", path)
    if merged.renamed:
        result.warnings.append(
            f"{counted(len(merged.renamed), 'conversation')} had the id of a different one, "
            f"and got another, such as {merged.renamed[0]}."
        )
    # Publishing follows, and would fail on a broken workspace after the files were written.
    study.all_participants(name for name in study.shown_suites if name != suite)
    _store(study, folder, list(merged.by_id.values()))
    if suite not in study.config.suites and study.config.settings.suites is not None:
        study.ledger.records.enrol([Enrolment(suite, "tutor", result.tutor)])
    return result


def _is_taken(study: Study, name: str) -> bool:
    added = [it.name for it in study.ledger.records.enrolments() if it.entry and it.role == "tutor"]
    return name in [*added, *(tutor.name for tutor in study.config.tutors)]


def _entries(path: Path, left_out: Counter[str]) -> Iterator[Entry]:
    """Raises the problems of all the lines together, at the end."""
    problems = Problems()
    for line, number, data in _values(path, problems):
        try:
            yield read_entry(data, left_out)
        except InputError as error:
            problems.add(str(error) if line else f"conversation {number}: {error}", path, line)
        if len(problems.found) >= _MOST_PROBLEMS:
            break
    if len(problems.found) >= _MOST_PROBLEMS:
        problems.add("more lines may have problems. Mend these first.", path)
    problems.raise_any()


def _values(path: Path, problems: Problems) -> Iterator[tuple[int | None, int, Any]]:
    """Each line of JSON Lines, or each item of a JSON array, with its line and number."""
    text = read_text(path, MAX_DATA_BYTES)
    lines = [(number, line) for number, line in enumerate(text.split("\n"), start=1) if line.strip()]
    if lines and not any(line.lstrip().startswith(("{", "[")) for _, line in lines[:2]):
        raise InputError.at(f"this is not a JSON log. Write a conversation a line, as {EXAMPLE}.", path)
    is_laid_out = bool(lines) and lines[0][1].strip() in ("[", "{", "[{")
    if is_laid_out or (len(lines) == 1 and text.lstrip().startswith("[")):
        whole = parse_json(text, path)
        is_one = not isinstance(whole, list) or any(isinstance(it, dict) and "role" in it for it in whole)
        yield from ((None, number, it) for number, it in enumerate([whole] if is_one else whole, start=1))
        return
    for number, line in lines:
        if len(problems.found) >= _MOST_PROBLEMS:
            return
        with problems.collect():
            yield number, number, parse_json(line, path, number)


class _Merged:
    """The stored conversations and the new. One that was logged again, or as it grew, stays one."""

    def __init__(self, stored: Sequence[Logged], erased: set[str], result: LogImport) -> None:
        self.by_id = {it.id.casefold(): it for it in stored}
        self.renamed: list[str] = []
        self._erased = erased
        self._result = result
        self._stored_ids = set(self.by_id)
        self._namesakes: dict[str, list[str]] = {}
        for key, it in self.by_id.items():
            self._namesakes.setdefault(it.logged_as or it.id, []).append(key)

    def add(self, name: str, entry: Entry) -> None:
        result = self._result
        result.n_read += 1
        if not entry.turns or conversation_hash(name, entry.turns) in self._erased:
            result.left_out[_ERASED if entry.turns else _UNANSWERED] += 1
            return
        namesakes = self._namesakes.setdefault(name, [])
        for key in namesakes:
            old = self.by_id[key]
            if old.tutor == result.tutor and all(map(RecordedTurn.__eq__, old.turns, entry.turns)):
                added = entry.turns[len(old.turns) :]
                result.n_turns += _n_replies(added)
                result.n_extended += bool(added) and key in self._stored_ids
                self.by_id[key] = old.model_copy(
                    update={"turns": old.turns + added, "tags": old.tags | entry.tags}
                )
                return
        names = (f"{name}-{n}" if n > 1 else name for n in count(len(namesakes) + 1))
        free = next(it for it in names if it.casefold() not in self.by_id)
        self.renamed += [free] if entry.id and free != name else []
        namesakes.append(free.casefold())
        self.by_id[free.casefold()] = Logged(
            id=free,
            logged_as=None if free == name else name,
            tutor=result.tutor,
            turns=entry.turns,
            tags=entry.tags,
        )
        result.n_new += 1
        result.n_turns += _n_replies(entry.turns)


def _n_replies(turns: Sequence[RecordedTurn]) -> int:
    return sum(turn.role == "tutor" for turn in turns)


def _store(study: Study, folder: Path, conversations: Sequence[Logged]) -> None:
    """The suite is tried with them first, since its rules and templates may need what a log lacks."""
    is_new = not folder.exists()
    try:
        for name, text in starter_files().items():
            if not (folder / name).exists():
                write_text(folder / name, text)
        suite = load_suite(study.workspace, folder.name, logs=conversations)
        if suite.settings.outcome or suite.settings.questions_from:
            raise InputError.at("this suite cannot hold logs. Name a new one with --suite.", folder)
        check_rules(suite)
        with replacing(folder / LOGS_FILE) as draft:
            append_stored(draft, LogsHeader(), conversations)
    except BaseException:
        if is_new:
            shutil.rmtree(folder, ignore_errors=True)
        raise
