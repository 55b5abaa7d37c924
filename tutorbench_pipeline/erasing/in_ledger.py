"""Decides which of a ledger's rows go."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any

from tutorbench_pipeline.erasing.phrases import LENGTH, Phrases, plain, texts_in, words
from tutorbench_pipeline.erasing.subject import Subject
from tutorbench_pipeline.files.images import Picture
from tutorbench_pipeline.ledger import Ledger, erasure
from tutorbench_pipeline.ledger.erasure import LedgerErasure
from tutorbench_pipeline.suites.attachments import Code
from tutorbench_pipeline.suites.case import Case

_QUOTED_WHOLE = 12
"""In words. A run this long was copied, which justifies giving up another case's paid call."""


@dataclass
class Trace:
    """What belongs to some cases."""

    keys: set[str] = field(default_factory=set)
    origins: set[str] = field(default_factory=set)
    evaluations: set[str] = field(default_factory=set)
    student_texts: set[str] = field(default_factory=set)
    replies: set[str] = field(default_factory=set)
    texts: set[str] = field(default_factory=set)
    """All that the cases hold, and that was said in answer to them."""
    explanations: set[str] = field(default_factory=set)
    pictures: set[Picture] = field(default_factory=set)

    def add_case(self, suite: str, case: Case) -> None:
        view = case.tutor_view
        self.origins.add(f"{suite}/{case.id}")
        self.student_texts |= {view.student_message, *case.dialogue.followups}
        self.student_texts |= {turn.text for turn in view.history if turn.role == "student"}
        self.student_texts |= {it.text for it in view.programs if isinstance(it, Code)}
        self.texts |= {*texts_in(view.record()), *texts_in(case.scorer_view.record())}
        self.texts |= {*case.dialogue.followups, case.dialogue.situation}
        self.pictures.update(view.pictures)


def trace_in_ledger(ledger: Ledger, subject: Subject, erased: Trace, kept: Trace) -> None:
    """Adds what no script reaches, such as a forgotten tutor's replies and errors that quote a request."""
    tries = list(erasure.tries(ledger))
    erased.texts |= erased.replies
    kept.texts |= kept.replies
    for it in (it for it in tries if it.role == "tutor"):
        if it.origin in erased.origins:
            erased.replies.add(it.answer)
        elif it.origin in kept.origins:
            kept.texts.add(it.answer)
    # Another case's judge may once have been shown these, as an example or in a probe.
    long_enough = (it for it in erased.student_texts | erased.replies if len(words(it)) >= LENGTH)
    quoted = Phrases(long_enough, unless_in=kept.texts, length=_QUOTED_WHOLE)
    quoting = {name for name, text in erasure.pieces(ledger) if quoted.are_in(text)}
    erased.keys |= {it.key for it in tries if it.role == "judge" and not quoting.isdisjoint(it.pieces)}
    going: dict[str | None, list[str]] = {}
    staying: dict[str | None, list[str]] = {}
    for it in tries:
        if it.key not in kept.keys and (it.key in erased.keys or it.origin in erased.origins):
            erased.texts.add(it.answer)
            going.setdefault(it.origin, []).append(it.answer)
        elif it.key in kept.keys or it.origin in kept.origins:
            kept.texts.add(it.answer)
            staying.setdefault(it.origin, []).append(it.answer)

    def is_said_in(answers: list[str], explanation: str) -> bool:
        return any(plain(explanation) in plain(it) for it in answers)

    for name, stored in erasure.evaluations(ledger):
        origin = f"{stored['suite']}/{stored['case_id']}"
        said = [score["explanation"] for score in stored["scores"] if score["explanation"]]
        goes = subject.covers(stored["suite"], stored["case_id"]) or any(
            is_said_in(going.get(origin, []), it) and not is_said_in(staying.get(origin, []), it)
            for it in said
        )
        side = erased if goes else kept
        side.evaluations.add(name)
        side.explanations.update(said)


def rows_to_erase(
    ledger: Ledger, subject: Subject, erased: Trace, kept: Trace, student: Phrases
) -> tuple[LedgerErasure, int, int]:
    """Also how many calls stay because another case shares them, and how many have no known case."""
    found, shared, untraced = LedgerErasure(), set[str](), set[str]()
    quoting = {name for name, text in erasure.pieces(ledger) if student.are_in(text)}
    verdicts = {plain(it) for it in erased.explanations - kept.explanations if len(words(it)) > 3}
    for it in erasure.tries(ledger):
        is_traced = it.key in erased.keys or it.origin in erased.origins
        was_sent = not quoting.isdisjoint(it.pieces)
        if it.key in kept.keys:
            shared |= {it.key} if is_traced else set()
        elif is_traced or student.are_in(it.answer) or (was_sent and it.origin not in kept.origins):
            found.calls.add(it.key)
        elif it.origin is None:
            said = plain(it.answer)
            (found.calls if any(verdict in said for verdict in verdicts) else untraced).add(it.key)
        if was_sent:
            found.requests.add(it.key)
    found.evaluations = {
        name
        for name, it in erasure.evaluations(ledger)
        if name in erased.evaluations or subject.covers(it["suite"], it["case_id"])
    }
    found.batches = {it.id for it in ledger.calls.batches.all() if student.are_in(it.detail)}
    found.snapshots = _snapshots(erasure.snapshots(ledger), subject)
    return found, len(shared), len(untraced - found.calls)


def _snapshots(stored: Mapping[str, tuple[str, Any]], subject: Subject) -> set[str]:
    """Format 1's cases name no suite, and its criteria no case: each is known by what lists it."""

    def of_kind(wanted: str) -> dict[str, Any]:
        return {name: it for name, (kind, it) in stored.items() if kind == wanted}

    suites, cases = of_kind("suite").values(), of_kind("case")
    elsewhere = {name for it in suites if it["suite"] not in subject.suite_names for name in it["cases"]}
    gone = {name for name, it in cases.items() if it["id"] in subject.ids} - elsewhere
    staying = [*suites, *(it for name, it in cases.items() if name not in gone)]
    own_criteria = {criterion for name in gone for criterion in cases[name]["criteria"]}
    own_criteria -= {criterion for it in staying for criterion in it["criteria"]}
    programs = {name for name, it in of_kind("programs").items() if subject.covers(it["suite"], it["id"])}
    return gone | own_criteria | programs
