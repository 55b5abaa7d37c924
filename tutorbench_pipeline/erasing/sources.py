"""Takes the cases out of `data_sources/`: their own files, and the rows that name them."""

import json
import shutil
from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from functools import partial
from itertools import count
from pathlib import Path
from typing import Any

from tutorbench_pipeline.erasing.subject import Step, Subject
from tutorbench_pipeline.erasing.tables import blank_rows
from tutorbench_pipeline.errors import InputError, counted, display_path
from tutorbench_pipeline.files.atomic import write_text
from tutorbench_pipeline.files.json_file import read_json, read_json_lines
from tutorbench_pipeline.files.limits import MAX_DATA_BYTES
from tutorbench_pipeline.files.tables import read_rows
from tutorbench_pipeline.files.text import read_text
from tutorbench_pipeline.scoring.rules.base import Subject as RuleSubject
from tutorbench_pipeline.scoring.rules.recorded import RECORDED_RULES_FILE, subject_hash
from tutorbench_pipeline.study.study import Study
from tutorbench_pipeline.suites.case import Case
from tutorbench_pipeline.suites.erased import add_erased, conversation_hash, is_erased_row, name_hash
from tutorbench_pipeline.suites.formats.attached import FILE_FIELDS, CellAttachments
from tutorbench_pipeline.suites.logs import LOGS_FILE, read_logs
from tutorbench_pipeline.workspace import Workspace

_BEING_REMOVED = ".erased-"


def stored_row_steps(workspace: Workspace, subject: Subject) -> Iterator[Step]:
    """Ratings, recordings and baselines."""
    for suite in subject.suite_names:
        for folder in (workspace.ratings_dir, workspace.recorded_dir):
            for path in sorted(folder.glob(f"*/{suite}.jsonl")):
                yield from _without_rows(path, "row", lambda row: row.get("case_id") in subject.ids)
    for path in sorted((workspace.data_sources / "baselines").glob("*.jsonl")):
        yield from _without_rows(
            path, "row", lambda row: subject.covers(row.get("suite"), row.get("case_id"))
        )


def recorded_rule_steps(study: Study, subject: Subject) -> Iterator[Step]:
    """What a bundle brought of its plug-in rules, whose explanations may quote a reply."""
    if not (path := study.workspace.data_sources / RECORDED_RULES_FILE).exists():
        return
    hashes = {
        subject_hash(RuleSubject(response.case, criterion, response.turns))
        for results in map(study.results, subject.suite_names)
        for partition in results.participants.partitions
        for response in results.responses(partition)
        if response.case.id in subject.ids
        for criterion in response.case.scorer_view.criteria
    }
    yield from _without_rows(path, "row", lambda row: row.get("subject") in hashes)


def source_steps(workspace: Workspace, subject: Subject) -> Iterator[Step]:
    suite, folder = subject.suite, workspace.suites_dir / subject.suite.name
    cases = subject.cases_in(suite)
    units = {case.unit for case in cases if case.id in suite.logged_by}
    conversations = [it for it in read_logs(folder / LOGS_FILE) if it.id in units] if units else []
    hashes = [*map(name_hash, [*subject.ids, *units])]
    hashes += [conversation_hash(it.logged_as or it.id, it.turns) for it in conversations]
    for name in subject.suite_names if hashes else ():
        yield Step("", partial(add_erased, workspace.suites_dir / name, hashes))
    if units:
        yield from _without_rows(folder / LOGS_FILE, "conversation", lambda row: row.get("id") in units)
    if from_data := [case for case in cases if case.path is None and case.id not in suite.logged_by]:
        yield from _data_steps(folder, subject, from_data)
    for question in (case.path.parent for case in cases if case.path):
        # Renamed first, since half a question would keep its suite from loading.
        hidden = question.with_name(_BEING_REMOVED + question.name)
        yield Step(f"{display_path(question)}: the folder", partial(question.rename, hidden))
    yield from _shared_images(subject, folder)
    yield Step("", partial(_remove_hidden, folder / "questions"))


def file_step(path: Path) -> Step:
    return Step(f"{display_path(path)}: the file", partial(remove, path), path)


def remove(path: Path) -> None:
    if path.is_dir() and not path.is_symlink():
        shutil.rmtree(path)
    else:
        path.unlink(missing_ok=True)


def _remove_hidden(questions: Path) -> None:
    for path in questions.glob(f"{_BEING_REMOVED}*"):
        remove(path.resolve())
        remove(path)


def _without_rows(path: Path, noun: str, is_erased: Callable[[dict[str, Any]], bool]) -> Iterator[Step]:
    numbers = {number for number, row in read_json_lines(path) if isinstance(row, dict) and is_erased(row)}

    def rewrite() -> None:
        lines = enumerate(read_text(path, MAX_DATA_BYTES).split("\n"), start=1)
        write_text(path.resolve(), "\n".join(line for number, line in lines if number not in numbers))

    if numbers:
        yield Step(f"{display_path(path)}: {counted(len(numbers), noun)}", rewrite)


def _data_steps(folder: Path, subject: Subject, cases: Sequence[Case]) -> Iterator[Step]:
    dataset = subject.suite.settings.dataset
    assert dataset
    if any(file.url for file in dataset.files):
        raise InputError.at(
            "these cases come from a public data set, which would be downloaded again.", folder
        )
    paths = [(folder / file.path).resolve() for file in dataset.files]
    if any(file.sha256 for file in dataset.files):
        raise InputError.at(
            "erasing changes the data file. Remove its `sha256` first.", folder / "suite.yaml"
        )
    if dataset.format != "table":
        yield from _item_steps(paths, {case.id for case in cases})
        return
    numbers, attachments = count(1), CellAttachments(folder)
    own_files: set[Path] = set()
    other_files: set[Path] = set()
    for path in paths:
        rows = []
        for row, number in zip(read_rows(path, dataset.columns.values()), numbers, strict=False):
            if is_erased_row(row.values):
                continue
            given = row.values.get(dataset.columns.get("id", ""))
            goes = (("" if given is None else str(given).strip()) or f"row{number}") in subject.ids
            rows += [row] if goes else []
            for field in filter(dataset.columns.__contains__, FILE_FIELDS):
                # A row that is skipped may name a file that is not there.
                with suppress(InputError):
                    named = attachments.paths(field, row, dataset.columns[field]) or ()
                    (own_files if goes else other_files).update(named)
        if rows:
            yield Step(f"{display_path(path)}: {counted(len(rows), 'row')}", partial(blank_rows, path, rows))
    yield from map(file_step, sorted(own_files - other_files))


def _shared_images(subject: Subject, folder: Path) -> Iterator[Step]:
    """Those in the suite's `materials/` that no other question shows."""
    files: dict[bool, set[Path]] = {True: set(), False: set()}
    for case in [*subject.suite.cases, *subject.suite.excluded]:
        sources = (it.source for it in case.tutor_view.pictures if case.path or case.id not in subject.ids)
        files[case.id in subject.ids].update(it.resolve() for it in sources if isinstance(it, Path))
    materials = (folder / "materials").resolve()
    return (file_step(it) for it in sorted(files[True] - files[False]) if it.parent == materials)


def _item_steps(paths: Sequence[Path], ids: set[str]) -> Iterator[Step]:
    """For a format of its own, whose files are JSON arrays of cases with ids."""
    missing = set(ids)
    for path in (it for it in paths if it.suffix.lower() == ".json"):
        items = read_json(path)
        given = (
            [it.get("id") if isinstance(it, dict) else None for it in items]
            if isinstance(items, list)
            else []
        )
        if found := ids.intersection(map(str, given)):
            missing -= found
            rest = [item for item, name in zip(items, given, strict=True) if str(name) not in found]
            text = json.dumps(rest, ensure_ascii=False, indent=2) + "\n"
            yield Step(
                f"{display_path(path)}: {counted(len(found), 'case')}", partial(write_text, path, text)
            )
    if missing:
        raise InputError.at(
            f"erase cannot edit this format. Take {min(missing)} out of the file, then erase it again.",
            paths[0],
        )
