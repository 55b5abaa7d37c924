"""The calls and words that belong to the erased cases, and those that belong to the others.

Both come from running the scripts on what the ledger holds. Format 1 did not store a call's case, so for the
erased cases every tutor, judge and wording that it has a snapshot of is tried too.
"""

from collections.abc import Iterable, Iterator, Mapping
from contextlib import suppress
from dataclasses import dataclass, field, replace
from typing import Any, TypeVar

from tutorbench_pipeline.calls.call import Call, Outcome, Steps
from tutorbench_pipeline.calls.drivers.replay import replay
from tutorbench_pipeline.config.roles import Judge, ModelChoice, Tutor
from tutorbench_pipeline.erasing.phrases import texts_in
from tutorbench_pipeline.erasing.subject import Subject, saved_versions
from tutorbench_pipeline.errors import InputError
from tutorbench_pipeline.ledger import erasure
from tutorbench_pipeline.scoring.evaluate import evaluate
from tutorbench_pipeline.study.results import Results
from tutorbench_pipeline.study.study import Study
from tutorbench_pipeline.suites.attachments import Code, Material
from tutorbench_pipeline.suites.case import Case, Dialogue, Document, ScorerView, Turn, TutorView
from tutorbench_pipeline.suites.rubric import Criterion
from tutorbench_pipeline.suites.settings import SuiteFile
from tutorbench_pipeline.suites.suite import Suite, TutorSetup
from tutorbench_pipeline.suites.templates import Template
from tutorbench_pipeline.tutoring.conversation import Conversation
from tutorbench_pipeline.tutoring.response import Response

T = TypeVar("T")


@dataclass
class Trace:
    keys: set[str] = field(default_factory=set)
    origins: set[str] = field(default_factory=set)
    student_texts: set[str] = field(default_factory=set)
    texts: set[str] = field(default_factory=set)
    """All that the cases hold, and that was said in answer to them."""
    explanations: set[str] = field(default_factory=set)

    def add_case(self, suite: str, case: Case) -> None:
        view = case.tutor_view
        self.origins.add(f"{suite}/{case.id}")
        self.student_texts |= {view.student_message, *case.dialogue.followups}
        self.student_texts |= {turn.text for turn in view.history if turn.role == "student"}
        self.student_texts |= {it.text for it in view.programs if isinstance(it, Code)}
        self.texts |= {*texts_in(view.record()), *texts_in(case.scorer_view.record())}
        self.texts |= {*case.dialogue.followups, case.dialogue.situation}


def trace(study: Study, subject: Subject) -> tuple[Trace, Trace]:
    """Of the erased cases, and of all the others."""
    erased, kept = Trace(), Trace()
    erased.origins = {f"{suite}/{case_id}" for suite in subject.suite_names for case_id in subject.ids}
    for _, it in erasure.evaluations(study.ledger):
        side = erased if subject.covers(it["suite"], it["case_id"]) else kept
        side.explanations.update(score["explanation"] for score in it["scores"] if score["explanation"])
    used = [*study.shown_suites, *study.ledger.records.evaluated_suites(), *subject.suite_names]
    for participants in study.all_participants(
        it for it in dict.fromkeys(used) if it in study.config.all_suites
    ):
        suite = participants.suite
        tracer = _Tracer(study, study.results(suite.name))
        others = [it for it in [*suite.cases, *suite.excluded] if not subject.covers(suite.name, it.id)]
        tracer.follow(kept, suite, others, participants.tutors.values(), participants.judges.values())
        kept.texts |= {it.text for it in [*suite.templates, *suite.assignments.values()]}
        kept.texts |= {*texts_in(suite.rubric.model_dump(mode="json"))}
        if suite.name in subject.suite_names:
            tracer.follow_every_version(erased, subject)
    for it in erasure.tries(study.ledger):
        # No script reaches a tutor that was forgotten, and an error may quote its request.
        is_erased = it.key not in kept.keys and (it.key in erased.keys or it.origin in erased.origins)
        if is_erased or it.key in kept.keys or it.origin in kept.origins:
            (erased if is_erased else kept).texts.add(it.answer)
    return erased, kept


class _Tracer:
    def __init__(self, study: Study, results: Results) -> None:
        self._study = study
        self._results = results
        self._participants = results.participants

    def follow_every_version(self, into: Trace, subject: Subject) -> None:
        participants, config, suite = self._participants, self._study.config, self._participants.suite
        snapshots = erasure.snapshots(self._study.ledger)
        tutors = [*participants.tutors.values(), *config.tutors]
        judges = list(participants.judges.values())
        for kind, it in snapshots.values():
            if kind in ("tutor", "judge") and it["model"] and it["model"]["provider"] in config.providers:
                model = ModelChoice(**it["model"])
                tutors += [Tutor(it["name"], model, it["prompt"], it["mode"])] if kind == "tutor" else []
                judges += [Judge(it["name"], it["kind"], model)] if kind == "judge" else []
        tutors, judges = (list({repr(it): it for it in found}.values()) for found in (tutors, judges))  # type: ignore[assignment]
        self.follow(into, suite, subject.cases_in(suite), tutors, judges)
        for saved, rows in saved_versions(snapshots, suite.name):
            earlier = _earlier_suite(suite, saved)
            cases = [_earlier_case(earlier, row, snapshots) for row in rows if row["id"] in subject.ids]
            # A tutor of today may not suit an earlier state, in which case it was never asked in it.
            for tutor in tutors:
                with suppress(InputError):
                    self.follow(into, earlier, cases, [tutor], judges)

    def follow(
        self, into: Trace, suite: Suite, cases: list[Case], tutors: Iterable[Tutor], judges: Iterable[Judge]
    ) -> None:
        participants = self._participants
        # A tuned judge is shown other cases as examples.
        has_examples = any(it.tuning and it.tuning.examples for it in participants.judges.values())

        def note(call: Call, outcome: Outcome) -> Outcome:
            into.keys.add(call.key)
            into.texts.update(reply.text for reply in outcome.replies)
            if call.role == "judge" and not has_examples:
                into.texts.update(it.content for it in call.request.messages if it.role == "system")
            return outcome

        def run(scripts: Iterable[Steps[T]]) -> list[T]:
            return replay(scripts, self._study.ledger.calls, note)

        for case in cases:
            into.add_case(suite.name, case)
        responses = [it for tutor in tutors for it in self._offline(tutor, cases)]
        responses += run(script for tutor in tutors for script in self._conversations(suite, tutor, cases))
        into.texts.update(turn.text for response in responses for turn in response.turns)
        answered = [response for response in responses if response.status == "ok"]
        for judge in judges:
            run(evaluate(self._results.factory, suite, participants.ratings, judge, it) for it in answered)

    def _offline(self, tutor: Tutor, cases: list[Case]) -> list[Response]:
        participants, by_id = self._participants, {case.id: case for case in cases}
        if participants.tutors.get(tutor.name) != tutor or participants.is_live(tutor.name) or not cases:
            return []
        return [
            replace(response, case=by_id[response.case.id])
            for partition in participants.partitions
            if partition.tutor == tutor.name
            for response in self._results.responses(partition)
            if response.case.id in by_id
        ]

    def _conversations(self, suite: Suite, tutor: Tutor, cases: list[Case]) -> Iterator[Steps[Response]]:
        participants, setup = self._participants, suite.tutor_setup
        if tutor.model.makes_calls and tutor.prompt in setup.prompts:
            begun = self._study.ledger.records.last_trials(suite.name).values()
            for trial in range(1, max([1, *begun, *participants.trials.get(tutor.name, ())]) + 1):
                yield from (
                    Conversation(self._results.factory, setup, tutor, trial, it).script() for it in cases
                )
        elif participants.tutors.get(tutor.name) == tutor and participants.is_live(tutor.name):
            for partition in (it for it in participants.partitions if it.tutor == tutor.name):
                yield from (self._results.conversation(partition, case) for case in cases)


def _earlier_suite(suite: Suite, saved: Mapping[str, Any]) -> Suite:
    settings, path = SuiteFile.model_validate(saved["settings"]), suite.rubric_source.path
    prompts = {name: Template(text, path) for name, text in saved["prompts"].items()}
    user_template = Template(settings.user_template.strip(), path) if settings.user_template else None
    return replace(
        suite,
        settings=settings,
        tutor_setup=TutorSetup(suite.name, settings, prompts, user_template),
        assignments={name: Document(name, text) for name, text in saved["assignments"].items()},
    )


def _earlier_case(suite: Suite, row: Mapping[str, Any], snapshots: Mapping[str, tuple[str, Any]]) -> Case:
    view, hidden, today = row["tutor_view"], row.get("scorer_view", {}), suite.by_id.get(row["id"])
    programs = zip(today.tutor_view.programs if today else (), view.get("programs", ()), strict=False)
    criteria = (snapshots[name][1] for name in row["criteria"] if name in snapshots)
    return Case(
        row["type"],
        TutorView(
            row["id"],
            view.get("student_message", ""),
            tuple(Turn(**turn) for turn in view.get("history", ())),
            (
                *(Material(*named) for named in view.get("materials", {}).items()),
                *(replace(program, text=text) for program, text in programs),
            ),
            suite.assignments.get(view.get("assignment")),
            view.get("tutor_prompt"),
            view.get("variables", {}),
        ),
        ScorerView(
            tuple(it for it in map(Criterion.model_validate, criteria) if it.scored_by != "rule"),
            hidden.get("evaluator_notes", ""),
            reference_reply=hidden.get("reference_reply"),
        ),
        Dialogue(row["turns"], tuple(row.get("student_followups", ())), row.get("student_situation", "")),
    )
