"""Rows for the words that a suite's tutors and judges are given."""

from collections.abc import Iterable, Iterator

from tutorbench_pipeline.config.roles import Judge, Tutor
from tutorbench_pipeline.scoring.judge_prompt import instructions, judged_criteria
from tutorbench_pipeline.scoring.scorers import pairwise
from tutorbench_pipeline.suites.suite import Suite
from tutorbench_pipeline.warehouse.writer import Row


def prompt_rows(suite: Suite, tutors: Iterable[Tutor], judges: Iterable[Judge]) -> Iterator[Row]:
    setup = suite.tutor_setup
    for tutor in tutors:
        for part, template in (("system", setup.prompts.get(tutor.prompt)), ("user", setup.user_template)):
            if tutor.model.makes_calls and template and template.text.strip():
                about = {"suite": suite.name, "role": "tutor", "name": tutor.name}
                yield about | {"part": part, "text": template.text}
    for judge in judges:
        if found := _instructions(suite, judge):
            about = {"suite": suite.name, "role": "judge", "name": judge.name}
            yield about | {"part": "system", "case_id": found[0], "text": found[1]}


def _instructions(suite: Suite, judge: Judge) -> tuple[str, str] | None:
    """The first case that the judge is asked about, and its instructions for that."""
    if judge.kind in ("model", "external") and "judge" in suite.scorers:
        case = next(filter(judged_criteria, suite.cases))
        return case.id, instructions(suite.settings, case, judge.tuning)
    if judge.kind == "pairwise":
        for case in suite.cases:
            for criterion in case.scorer_view.criteria:
                if criterion.scored_by == "pairwise":
                    return case.id, pairwise.instructions(criterion)
    return None
