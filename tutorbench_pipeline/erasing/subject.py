"""Which cases an erasure is about."""

import re
from collections.abc import Callable, Collection, Mapping, Sequence
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any

from tutorbench_pipeline.errors import InputError, unknown
from tutorbench_pipeline.ledger import erasure
from tutorbench_pipeline.study.participants import Participants
from tutorbench_pipeline.study.study import Study
from tutorbench_pipeline.suites.case import Case
from tutorbench_pipeline.suites.erased import name_hash, read_erased
from tutorbench_pipeline.suites.load import read_settings
from tutorbench_pipeline.suites.logs import usable_id
from tutorbench_pipeline.suites.question_ids import select_cases
from tutorbench_pipeline.suites.suite import Suite


@dataclass(frozen=True)
class Subject:
    suite: Suite
    ids: frozenset[str]
    """With any that the suite's files no longer have."""
    suite_names: Collection[str]
    """The suite, and those that take their questions from it."""

    def covers(self, suite: object, case_id: object) -> bool:
        return suite in self.suite_names and case_id in self.ids

    def cases_in(self, suite: Suite) -> list[Case]:
        return [case for case in [*suite.cases, *suite.excluded] if self.covers(suite.name, case.id)]

    def examples_of(self, participants: Participants) -> dict[str, list[str]]:
        """By judge, the examples that it is shown and that were made from these cases."""
        found = {
            name: [it.text for it in judge.tuning.examples if self.covers(participants.name, it.case_id)]
            for name, judge in participants.scorers.items()
            if judge.tuning
        }
        return {name: texts for name, texts in found.items() if texts}


@dataclass(frozen=True)
class Step:
    """One thing that an erasure does. It can be done again."""

    description: str
    action: Callable[[], object]
    removes: Path | None = None
    """A file that nothing leads to once its case is gone."""


def choose(study: Study, name: str, questions: str, tag: str = "", unfinished: Sequence[str] = ()) -> Subject:
    """Stricter than a run's `--questions`, since a guess cannot be undone."""
    if name not in study.config.all_suites:
        raise InputError.at(f"--suite: {unknown('suite', name, study.config.all_suites)}")
    suite, folder = study.participants(name).suite, study.workspace.suites_dir / name
    if suite.settings.questions_from:
        home = suite.settings.questions_from.suite
        raise InputError.at(f"{name} takes its questions from {home}. Erase them with --suite {home}.")
    if pair := re.fullmatch(r"\s*(\d+)\s+(\d+)\s*", questions):
        raise InputError.at(
            f"--questions: write {pair[1]},{pair[2]} for two, or {pair[1]}-{pair[2]} for a range."
        )
    everything = replace(suite, cases=[*suite.cases, *suite.excluded])
    ids, stored, erased = set(unfinished), _stored_ids(study, name), read_erased(folder)
    # A request to erase gives the id as the product knows it, such as auth0|17.
    logged = erased | {name_hash(suite.by_id[it].unit) for it in suite.logged_by}
    given = ((it, usable_id(it.strip())) for it in questions.split(","))
    questions = ",".join(usable if name_hash(usable) in logged else it for it, usable in given)
    for term in filter(None, re.split(r"[,\s]+", re.sub(r"\s*[-–]\s*", "-", questions))):
        gone = {it for it in stored - everything.by_id.keys() if term in (it, it.rpartition(".t")[0])}
        try:
            ids |= gone or {case.id for case in _named(everything, term)}
        except InputError:
            if name_hash(term) not in erased and not unfinished:
                raise
    if tag:
        ids |= (tagged := _tagged(everything, tag))
        if not (tagged or unfinished):
            alike = tags_alike(everything, tag)
            why = f"Did you mean {alike[0]}?" if alike else "It may be erased already."
            raise InputError.at(f"--tag: no case of {name} has {tag}. {why}")
    # Later turns repeat the earlier ones, and earlier ones are the same student's.
    conversations = {suite.by_id[it].unit for it in ids & suite.logged_by.keys()}
    ids |= {it for it in suite.logged_by if suite.by_id[it].unit in conversations}
    return Subject(suite, frozenset(ids), [name, *_borrowers(study, name)])


def _tagged(suite: Suite, tag: str) -> set[str]:
    name, _, value = (it.strip() for it in tag.partition("="))
    if not value:
        raise InputError.at("--tag: write it as NAME=VALUE, such as student_id=s17.")
    if name not in (names := sorted({it for case in suite.cases for it in case.tags})) and names:
        raise InputError.at(f"--tag: {unknown('tag', name, names)}")
    return {case.id for case in suite.cases if case.tags.get(name) == value}


def tags_alike(suite: Suite, tag: str) -> list[str]:
    """Those that differ only in capitals. Reports count them as one, but they may be another student's."""
    name, _, value = (it.strip() for it in tag.partition("="))
    values = {case.tags.get(name, value) for case in [*suite.cases, *suite.excluded]} - {value}
    return sorted(f"{name}={it}" for it in values if it.casefold() == value.casefold())


def _named(suite: Suite, term: str) -> list[Case]:
    cases = select_cases(suite, term, None)
    is_by_name = any(term.casefold() in (case.id.casefold(), case.unit.casefold()) for case in cases)
    if not is_by_name:
        stems = {re.sub(r"\d+(?=\D*$)", "", case.id) for case in cases}
        is_foreign = term[:2].upper() == "EX" and {it.upper() for it in stems} != {"EX"}
        if len(stems) > 1 or is_foreign or any(case.id in suite.logged_by for case in cases):
            raise InputError.at(
                f"--questions: {term} is no question's id. Give whole ids, such as {cases[0].id}."
            )
    return cases


def _stored_ids(study: Study, suite: str) -> set[str]:
    """The ledger remembers a question whose files were deleted by hand."""
    ledger = study.ledger
    origins = (it.origin.partition("/") for it in erasure.tries(ledger) if it.origin)
    return {
        *(case_id for name, _, case_id in origins if name == suite),
        *(it["case_id"] for _, it in erasure.evaluations(ledger) if it["suite"] == suite),
        *(case["id"] for _, cases in saved_versions(erasure.snapshots(ledger), suite) for case in cases),
    }


def saved_versions(snapshots: Mapping[str, tuple[str, Any]], suite: str) -> list[tuple[Any, list[Any]]]:
    """Each state of the suite that format 1 stored, with its cases."""
    return [
        (it, [snapshots[name][1] for name in it["cases"] if name in snapshots])
        for kind, it in snapshots.values()
        if kind == "suite" and it["suite"] == suite
    ]


def _borrowers(study: Study, suite: str) -> list[str]:
    lenders = {
        name: read_settings(study.workspace.suites_dir / name)[1].questions_from
        for name in study.config.all_suites
    }
    return [name for name, lender in lenders.items() if lender and lender.suite == suite]
