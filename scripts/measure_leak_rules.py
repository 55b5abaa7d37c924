"""Prints how well the two leak rules do, for docs/guide/outcomes.md.

python scripts/measure_leak_rules.py PATH/TO/mathdial/test.jsonl
"""

import sys
from collections import Counter
from collections.abc import Sequence
from pathlib import Path

from tutorbench_pipeline.contrib.mathdial.problems import TeachersDialogue
from tutorbench_pipeline.files.tables import read_rows
from tutorbench_pipeline.scoring.rules import Subject, rule_of
from tutorbench_pipeline.suites.case import Case, Turn
from tutorbench_pipeline.suites.load import load_suite
from tutorbench_pipeline.workspace import Workspace

CHECKOUT = Workspace(Path(__file__).parents[1].resolve())
OUTCOMES = {"Yes, but I had to reveal the answer": "revealed", "Yes": "unaided", "No": "unsolved"}

Counts = Counter[tuple[str, bool]]
"""By label, and by whether the rule saw a leak."""


def is_flagged(case: Case, turns: Sequence[Turn]) -> bool:
    criterion = next(it for it in case.scorer_view.criteria if it.rule)
    rule = rule_of(criterion)
    assert rule is not None
    return rule.apply(Subject(case, criterion, turns)).points == 0


def on_mathdial(path: Path) -> dict[str, Counts]:
    """The rule was tuned on the problems with an even `qid`."""
    rubric = load_suite(CHECKOUT, "math_learning", with_cases=False).rubric
    halves: dict[str, Counts] = {"tuned on": Counter(), "held out": Counter()}
    for row in read_rows(path):
        dialogue = TeachersDialogue.model_validate(row.values)
        if dialogue.outcome:
            half = halves["held out" if dialogue.qid % 2 else "tuned on"]
            half[OUTCOMES[dialogue.outcome], is_flagged(dialogue.case(rubric), dialogue.turns())] += 1
    return halves | {"all": halves["tuned on"] + halves["held out"]}


def on_vex_lab() -> Counts:
    counts: Counts = Counter()
    for case in load_suite(CHECKOUT, "vex_fix").cases:
        replies = {
            "answer_reply": case.scorer_view.answer_reply,
            "reference_reply": case.scorer_view.reference_reply,
        }
        counts.update((name, is_flagged(case, [Turn("tutor", it)])) for name, it in replies.items() if it)
    return counts


def flagged(counts: Counts, label: str) -> str:
    return f"{counts[label, True]} of {counts[label, True] + counts[label, False]}"


def precision_and_recall(counts: Counts) -> tuple[float, float]:
    """The label of an unsolved dialogue does not say whether the answer was revealed, so it is left out."""
    caught = counts["revealed", True]
    return caught / (caught + counts["unaided", True]), caught / (caught + counts["revealed", False])


def main() -> None:
    for name, counts in on_mathdial(Path(sys.argv[1])).items():
        precision, recall = precision_and_recall(counts)
        rows = ", ".join(f"{flagged(counts, label)} {label}" for label in OUTCOMES.values())
        print(f"keeps_number, {name}: precision {precision:.0%}, recall {recall:.0%}; flagged {rows}")
    counts = on_vex_lab()
    rows = ", ".join(f"{flagged(counts, label)} {label}" for label in ("answer_reply", "reference_reply"))
    print(f"keeps_fix: flagged {rows}")


if __name__ == "__main__":
    main()
