"""The calls and words that belong to the erased cases, and those that belong to the others.

Both come from running the scripts on what the ledger holds. Format 1 did not store a call's case, so for the
erased cases every tutor, judge and wording that it has a snapshot of is tried too.
"""

from collections.abc import Iterable, Iterator, Mapping
from contextlib import suppress
from dataclasses import replace
from typing import Any, TypeVar

from tutorbench_pipeline.calls.call import Call, Outcome, Steps
from tutorbench_pipeline.calls.drivers.replay import replay
from tutorbench_pipeline.config.roles import Judge, ModelChoice, Tutor
from tutorbench_pipeline.erasing.in_ledger import Trace, trace_in_ledger
from tutorbench_pipeline.erasing.phrases import texts_in
from tutorbench_pipeline.erasing.subject import Subject, saved_versions
from tutorbench_pipeline.errors import InputError
from tutorbench_pipeline.ledger import erasure
from tutorbench_pipeline.scoring.evaluate import evaluate
from tutorbench_pipeline.study.probing import stored_probings
from tutorbench_pipeline.study.results import Results
from tutorbench_pipeline.study.study import Study
from tutorbench_pipeline.suites.attachments import Material
from tutorbench_pipeline.suites.case import Case, Dialogue, Document, ScorerView, Turn, TutorView
from tutorbench_pipeline.suites.rubric import Criterion
from tutorbench_pipeline.suites.settings import SuiteFile
from tutorbench_pipeline.suites.suite import Suite, TutorSetup
from tutorbench_pipeline.suites.templates import Template
from tutorbench_pipeline.tutoring.conversation import Conversation
from tutorbench_pipeline.tutoring.response import Response

T = TypeVar("T")


def trace(study: Study, subject: Subject) -> tuple[Trace, Trace]:
    """Of the erased cases, and of all the others."""
    erased, kept = Trace(), Trace()
    erased.origins = {f"{suite}/{case_id}" for suite in subject.suite_names for case_id in subject.ids}
    used = [*study.shown_suites, *study.ledger.records.evaluated_suites(), *subject.suite_names]
    for participants in study.all_participants(
        it for it in dict.fromkeys(used) if it in study.config.all_suites
    ):
        suite = participants.suite
        tracer = _Tracer(study, study.results(suite.name), subject, erased)
        others = [it for it in [*suite.cases, *suite.excluded] if not subject.covers(suite.name, it.id)]
        tracer.follow(kept, suite, others, participants.tutors.values(), participants.judges.values())
        tracer.follow_probes(kept)
        kept.texts |= {it.text for it in suite.templates} | {it.text for it in suite.assignments.values()}
        kept.texts |= {*texts_in(suite.rubric.model_dump(mode="json"))}
        if suite.name in subject.suite_names:
            tracer.follow_every_version()
    trace_in_ledger(study.ledger, subject, erased, kept)
    return erased, kept


class _Tracer:
    def __init__(self, study: Study, results: Results, subject: Subject, erased: Trace) -> None:
        self._study = study
        self._results = results
        self._participants = results.participants
        self._subject = subject
        self._erased = erased
        self._examples = {
            text for texts in subject.examples_of(self._participants).values() for text in texts
        }

    def follow_probes(self, kept: Trace) -> None:
        """One of them swaps in the reply to another question."""

        def stays(reply: Response | None) -> bool:
            return reply is not None and not self._subject.covers(self._participants.name, reply.case.id)

        for probing in stored_probings(self._study, self._participants.name):
            others = [(it, other if stays(other) else None) for it, other in probing.replies if stays(it)]
            self._run(kept, replace(probing, replies=others).scripts())
            own = [
                (it, other) for it, other in probing.replies if not stays(it) or (other and not stays(other))
            ]
            asked = Trace()
            self._run(asked, replace(probing, replies=own).scripts())
            self._erased.keys |= asked.keys - kept.keys

    def follow_every_version(self) -> None:
        into, subject = self._erased, self._subject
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
        for case in cases:
            into.add_case(suite.name, case)
        responses = [it for tutor in tutors for it in self._offline(tutor, cases)]
        responses += self._run(
            into, (it for tutor in tutors for it in self._conversations(suite, tutor, cases))
        )
        into.replies.update(turn.text for response in responses for turn in response.turns)
        answered = [response for response in responses if response.status == "ok"]
        factory, ratings = self._results.factory, self._participants.ratings
        for judge in judges:
            self._run(into, (evaluate(factory, suite, ratings, judge, it) for it in answered))

    def _run(self, into: Trace, scripts: Iterable[Steps[T]]) -> list[T]:
        def note(call: Call, outcome: Outcome) -> Outcome:
            side = into
            if call.role == "judge" and into is not self._erased:
                for text in (it.content for it in call.request.messages if it.role == "system"):
                    for example in filter(text.__contains__, self._examples):
                        side, text = self._erased, text.replace(example, "")
                    into.texts.add(text)
            side.keys.add(call.key)
            side.texts.update(reply.text for reply in outcome.replies)
            return outcome

        return replay(scripts, self._study.ledger.calls, note)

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
