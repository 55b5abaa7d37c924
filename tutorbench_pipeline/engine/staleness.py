"""Hashes of what a partition holds and of what it was made from, and what differs between two of them."""

from collections.abc import Sequence
from typing import Any, NamedTuple

from tutorbench_pipeline.config.roles import Judge, ModelChoice
from tutorbench_pipeline.hashing import short_hash
from tutorbench_pipeline.ledger import StateKey
from tutorbench_pipeline.scoring.evaluation import Evaluation
from tutorbench_pipeline.study.results import Results
from tutorbench_pipeline.study.scope import Partition
from tutorbench_pipeline.suites.suite import Suite
from tutorbench_pipeline.suites.task import task_for_judges, task_for_student
from tutorbench_pipeline.tutoring.response import Response

BENCHMARK_KEY = ("benchmark", "", 0)
"""A state that older ledgers hold beside those of partitions."""

NamedInputs = dict[str, str]
"""A hash for each input, under the words that name it to a user."""


class Target(NamedTuple):
    """One partition of one asset."""

    suite: str
    judge: str | None
    """None for responses."""
    partition: Partition

    @property
    def state_key(self) -> StateKey:
        return ("responses" if self.judge is None else f"evaluations:{self.judge}", *self.partition)


def responses_hash(responses: Sequence[Response]) -> str:
    return short_hash([[response.case.id, response.status, response.reply_hash] for response in responses])


def evaluations_hash(evaluations: Sequence[Evaluation]) -> str:
    return short_hash([evaluation.id for evaluation in evaluations])


def named_inputs(results: Results, target: Target) -> NamedInputs:
    if target.judge:
        return evaluations_basis(results, results.participants.judges[target.judge])
    return responses_basis(results, target.partition.tutor)


def suite_inputs(suite: Suite) -> NamedInputs:
    """What all of a suite's live tutors are sent."""
    fields = {"user_template", "mode", "stop", "strip_prefixes", "params", "tools", "student_prompt"}
    inputs = {"suite.yaml": short_hash(suite.settings.model_dump(mode="json", include=fields))}
    inputs |= {f"assignment {name}": short_hash(it.text) for name, it in suite.assignments.items()}
    return inputs | _questions(suite)


def responses_basis(results: Results, tutor_name: str) -> NamedInputs:
    suite, tutor = results.participants.suite, results.participants.tutors[tutor_name]
    inputs: dict[str, Any] = {f"tutor {tutor.name}": [_model(results, tutor.model), tutor.mode, tutor.prompt]}
    if tutor.model.makes_calls:
        inputs[f"prompt {tutor.prompt}"] = suite.tutor_setup.prompts[tutor.prompt].text
    if results.participants.is_live(tutor_name) and any(
        it.dialogue.needs_student_model for it in suite.cases
    ):
        inputs["the student model"] = _model(results, results.factory.student)
    shared = suite_inputs(suite) if tutor.model.makes_calls else _questions(suite)
    return {name: short_hash(value) for name, value in inputs.items()} | shared


def evaluations_basis(results: Results, judge: Judge) -> NamedInputs:
    participants, suite = results.participants, results.participants.suite
    inputs: dict[str, Any] = {
        f"judge {judge.name}": _model(results, judge.model),
        "the judge prompt": suite.settings.judge_prompt,
        "the rubric's label": suite.rubric.version,
    }
    if outcome := suite.settings.outcome:
        inputs["the student model"] = _model(results, results.factory.student)
        inputs["outcome in suite.yaml"] = outcome.model_dump(mode="json", exclude={"controls"})
    if tuning := judge.tuning:
        own = {"prompt": tuning.prompt, "examples": [it.text for it in tuning.examples]}
        own |= {f"guidance on {name}": text for name, text in tuning.guidance.items()}
        inputs |= {f"{judge.name}'s {name}": value for name, value in own.items() if value}
    if judge.name in participants.ratings:
        inputs[f"the ratings of {judge.name}"] = participants.ratings[judge.name].content_hash
    for name, wordings in suite.wordings.items():
        inputs[f"criterion {name}"] = sorted(criterion.content_hash for criterion in wordings)
    inputs |= {
        f"notes for {case.id}": case.scorer_view.notes for case in suite.cases if case.scorer_view.notes
    }
    tasks = {case.id: task_for_judges(case) for case in suite.cases if case.tutor_view.task}
    inputs |= {f"task shown to judges in {name}": task for name, task in tasks.items() if task}
    inputs |= participants.rule_inputs
    return {name: short_hash(value) for name, value in inputs.items()}


def changes(old: NamedInputs, new: NamedInputs) -> list[str]:
    """Such as "criterion tone changed". Many changes of one kind are counted."""
    by_kind: dict[tuple[str, str], list[str]] = {}
    for name in [*new, *(name for name in old if name not in new)]:
        if old.get(name) != new.get(name):
            verb = "changed" if name in old and name in new else "added" if name in new else "removed"
            by_kind.setdefault((name.split()[0], verb), []).append(name)
    return [
        reason
        for (_, verb), names in by_kind.items()
        for reason in (
            [f"{name} {verb}" for name in names]
            if len(names) <= 4
            else [f"{names[0]} and {len(names) - 1:,} more {verb}"]
        )
    ]


def _questions(suite: Suite) -> NamedInputs:
    inputs = {}
    for case in suite.cases:
        dialogue = short_hash(vars(case.dialogue)) if case.dialogue.turns > 1 else ""
        inputs[f"question {case.id}"] = case.tutor_view.content_hash + dialogue
        if case.tutor_view.has_indented_material:
            inputs[f"indent of a material in {case.id}"] = "kept"
        if case.dialogue.needs_student_model and (task := task_for_student(case.tutor_view)):
            inputs[f"task shown to the student in {case.id}"] = short_hash(task)
    return inputs


def _model(results: Results, model: ModelChoice | None) -> Any:
    if model is None:
        return None
    identity = results.factory.config.identity(model.provider) if model.makes_calls else model.provider
    return [identity, model.id, model.params, model.revision]
