"""The cases that `--questions` and `--limit` name."""

import re
from collections.abc import Sequence

from tutorbench_pipeline.errors import InputError, unknown
from tutorbench_pipeline.suites.case import Case
from tutorbench_pipeline.suites.suite import Suite


def select_cases(suite: Suite, questions: str | None, limit: int | None) -> list[Case]:
    cases = list(suite.cases)
    if questions:
        wanted = {case.id for term in _terms(questions) for case in _matching(suite, term)}
        cases = [case for case in cases if case.id in wanted]
    return cases[:limit]


def describe_cases(cases: Sequence[Case]) -> str:
    ids = [case.id for case in cases]
    listed = ", ".join(ids if len(ids) <= 20 else [*ids[:3], "…", ids[-1]])
    return f"{len(ids):,} question{'' if len(ids) == 1 else 's'}: {listed}"


def _terms(questions: str) -> list[str]:
    # CSTutorBench reads exactly two bare numbers as a range, and three or more as a list.
    if pair := re.fullmatch(r"\s*(\d+)\s+(\d+)\s*", questions):
        return [f"{pair[1]}-{pair[2]}"]
    return [term for term in re.split(r"[,\s]+", re.sub(r"\s*[-–]\s*", "-", questions)) if term]


def _matching(suite: Suite, term: str) -> list[Case]:
    if named := [case for case in suite.cases if case.id.casefold() == term.casefold()]:
        return named
    if turns := [
        it for it in suite.cases if it.id in suite.logged_by and it.unit.casefold() == term.casefold()
    ]:
        return turns
    numbers = re.fullmatch(r"(?:EX)?(\d+)(?:-(?:EX)?(\d+))?", term, re.I)
    if not numbers:
        raise InputError.at(f"--questions: {unknown('question', term, suite.by_id)}")
    first, last = int(numbers[1]), int(numbers[2] or numbers[1])
    if first > last:
        raise InputError.at(
            f"--questions: the range {term} runs backwards. For a list, write {first},{last}."
        )
    found = [
        case for case in suite.cases if (number := _number(case)) is not None and first <= number <= last
    ]
    if not found:
        is_excluded = any(_number(case) == first for case in suite.excluded)
        reason = "is excluded in its question.yaml" if is_excluded else "matches nothing"
        raise InputError.at(f"--questions: {term} {reason}. {suite.name} has {describe_cases(suite.cases)}.")
    return found


def _number(case: Case) -> int | None:
    digits = re.search(r"(\d+)\D*$", case.id)
    return int(digits[1]) if digits else None
