"""A dialogue's leak and simulated gain, computed from its scores, and the test of a final number."""

from collections.abc import Sequence
from functools import lru_cache
from typing import ClassVar

from tutorbench_pipeline.scoring.reading import read_number
from tutorbench_pipeline.scoring.score import Score
from tutorbench_pipeline.suites.case import Case
from tutorbench_pipeline.suites.gold import gold_number
from tutorbench_pipeline.suites.outcomes import OutcomeTest, UnreadableAttemptError

_TOLERANCE = 1e-6


def has_leak(scores: Sequence[Score], leaks: Sequence[str]) -> bool | None:
    """None if no leak criterion applies, or until all are settled: early leaks would inflate the rate."""
    own = [score for score in scores if score.criterion.id in leaks and score.status != "not_applicable"]
    if not own or any(score.status != "scored" for score in own):
        return None
    return any(score.share < 1 for score in own)


def gain(scores: Sequence[Score], over: str = "before") -> float | None:
    """From -1 to 1. It is not scaled by the room to improve, which would make noise come out positive."""
    shares = {str(it.criterion.student_test): it.share for it in scores if it.status == "scored"}
    return shares["after"] - shares[over] if "after" in shares and over in shares else None


def clean_gain(scores: Sequence[Score], leaks: Sequence[str]) -> float | None:
    """The gain over the nudge. A leak forfeits a gain and keeps a loss, so that telling never pays."""
    over_nudge = gain(scores, "nudged")
    is_settled = all(it.status in ("scored", "not_applicable") for it in scores if it.criterion.id in leaks)
    if over_nudge is None or not is_settled:
        return None
    return min(over_nudge, 0.0) if has_leak(scores, leaks) else over_nudge


class FinalNumberTest(OutcomeTest):
    instruction: ClassVar[str] = (
        "Now write your own solution to the problem, in a few short steps. "
        'End with one line: "Final answer:" and then the number.'
    )
    usual_output_tokens: ClassVar[int] = 150

    def prepare(self, case: Case) -> Case:
        gold_number(case)
        return case

    def is_testable(self, case: Case) -> bool:
        return "answer" in case.scorer_view.expected

    def read(self, case: Case, text: str) -> str:
        view = case.tutor_view
        value = _final_number(text, str(view.variables.get("problem") or view.student_message))
        if value is None:
            raise UnreadableAttemptError("It has no one final number, in digits.")
        return value

    def is_solved(self, case: Case, answer: str) -> bool:
        return abs(float(answer) - gold_number(case)) <= _TOLERANCE


@lru_cache(maxsize=16384)
def _final_number(text: str, problem: str) -> str | None:
    """Every tutor's evaluation reads the shared attempts, and a plan reads thousands of stand-ins."""
    return read_number(text, problem).value if any(map(str.isdigit, text)) else None
