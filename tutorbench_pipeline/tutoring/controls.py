"""What each control says. In a suite with an `outcome` it says so on every turn, to the simulated student."""

from functools import lru_cache

from tutorbench_pipeline.config.roles import Tutor
from tutorbench_pipeline.hashing import short_hash
from tutorbench_pipeline.suites.case import Case
from tutorbench_pipeline.suites.suite import Suite

GENERIC_REPLY = "Great question! Look over your work one step at a time and keep trying. You can do it!"
NUDGE = "Have another look at your work, and think it through once more."

_NO_TUTOR = "(No tutor answers.)"


def control_reply(control: str, suite: Suite, case: Case) -> str | None:
    view = case.scorer_view
    replies = {"reference": view.reference_reply, "gives_answer": view.answer_reply, "generic": GENERIC_REPLY}
    if suite.settings.outcome:
        replies |= {"no_tutor": _NO_TUTOR, "nudge": NUDGE, "wrong_hint": _wrong_hints(suite).get(case.id)}
    return replies.get(control)


def no_reply_for(control: Tutor) -> str:
    return f"This question has no reply for {control.model}."


@lru_cache(maxsize=8)
def _wrong_hints(suite: Suite) -> dict[str, str | None]:
    """For each case, the reference reply of the next unrelated one round a ring.

    The ring is in the order of the ids' hashes, so a new case changes few hints, and few paid calls.
    """
    ring = sorted(suite.cases, key=lambda case: short_hash(case.id))
    hints = {}
    for place, case in enumerate(ring):
        others = (ring[(place + step) % len(ring)] for step in range(1, len(ring)))
        unrelated = (it.scorer_view.reference_reply for it in others if _are_unrelated(case, it))
        hints[case.id] = next(filter(None, unrelated), None)
    return hints


def _are_unrelated(first: Case, second: Case) -> bool:
    """A hint for the same kind of bug may well help."""
    return first.unit != second.unit and (first.category is None or first.category != second.category)
