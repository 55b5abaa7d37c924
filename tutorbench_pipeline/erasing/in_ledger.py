"""Decides which of a ledger's rows go."""

from collections.abc import Mapping
from typing import Any

from tutorbench_pipeline.erasing.phrases import Phrases, words
from tutorbench_pipeline.erasing.subject import Subject
from tutorbench_pipeline.erasing.tracing import Trace
from tutorbench_pipeline.ledger import Ledger, erasure
from tutorbench_pipeline.ledger.erasure import LedgerErasure


def rows_to_erase(
    ledger: Ledger, subject: Subject, erased: Trace, kept: Trace, student: Phrases
) -> tuple[LedgerErasure, int, int]:
    """Also how many calls stay because another case shares them, and how many have no known case."""
    found, shared, untraced = LedgerErasure(), set(), set()
    quoting = {name for name, text in erasure.pieces(ledger) if student.are_in(text)}
    verdicts = {" ".join(words(it)) for it in erased.explanations - kept.explanations if len(words(it)) > 3}
    for it in erasure.tries(ledger):
        is_traced = it.key in erased.keys or it.origin in erased.origins
        was_sent = not quoting.isdisjoint(it.pieces)
        if it.key in kept.keys:
            shared |= {it.key} if is_traced else set()
        elif is_traced or student.are_in(it.answer) or (was_sent and it.origin not in kept.origins):
            found.calls.add(it.key)
        elif it.origin is None:
            said = " ".join(words(it.answer))
            (found.calls if any(verdict in said for verdict in verdicts) else untraced).add(it.key)
        if was_sent:
            found.requests.add(it.key)
    found.evaluations = {
        name for name, it in erasure.evaluations(ledger) if subject.covers(it["suite"], it["case_id"])
    }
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
