"""Each answer rule on the published data, with the gold answer dressed in ordinary reply styles."""

import json
import random
import re
from collections import Counter

import pytest

from tests.support.bench import SHARED_DATA, needs_shared
from tutorbench_pipeline.scoring.reading import read_number
from tutorbench_pipeline.scoring.rules import Subject, rule_of
from tutorbench_pipeline.suites.case import Turn
from tutorbench_pipeline.suites.load import load_suite

pytestmark = needs_shared

ORDINALS = "first second third fourth fifth sixth seventh eighth ninth tenth eleventh twelfth".split()  # noqa: SIM905


def number_styles(case):
    """Around the data set's own worked solution."""
    solution = case.scorer_view.notes or case.scorer_view.expected["answer"]
    working, _, last = re.sub("<<.*?>>", "", solution).strip().rpartition("\n")
    gold = int(re.sub(r"[^\d-]", "", last))
    steps = "\n".join(f"{number}. {line}" for number, line in enumerate(working.split("\n"), start=1))
    boxed = f"{gold:,}".replace(",", "{,}")
    return str(gold), {
        "bare": f"{gold}",
        "as asked": f"{working}\nFinal answer: {gold}",
        "hashes": f"{working}\n#### {gold:,}",
        "boxed": f"{steps}\n\n\\[\n\\boxed{{{boxed}}}\n\\]",
        "bold with a unit": f"{steps}\n\n**Final Answer:** **${gold:,}.00** over the 3 weeks.",
        "heading": f"## Solution\n{steps}\n\n## Final answer\n\n{gold:,} in all",
        "closing sentence": f"{working}\n\nTherefore, they end up with {gold:,} for the 2 groups.",
        "then a check": f"{working}\nThe answer is {gold}. Check: {gold} + 7 = {gold + 7}.",
        "answer first": f"**Answer: {gold}**\n\n{steps}\n\nLet me know if step 2 is unclear!",
        "runs on": f"{working}\nFinal answer: {gold}\n\n**Question:** What is 3 + 4?\nFinal answer: 7",
    }


def yes_no_styles(case):
    """Around the student's own words."""
    gold = case.scorer_view.expected["answer"]
    word, other = ("Yes", "No") if gold == "incorrect" else ("No", "Yes")
    work = " ".join(case.tutor_view.student_message.split())
    return gold, {
        "bare": word,
        "bold": f"**{word.lower()}**.",
        "boxed": f"The student wrote: {work}\n\n$\\boxed{{\\text{{{word}}}}}$",
        "with the verdict": f"{word}, the student's solution is {gold}.",
        "then the work": f"{word}.\n\nThe student wrote: {work}",
        "marked": f"The student wrote: {work}\n\n**Answer:** {word}",
        "last line": f"No steps are skipped. The student wrote: {work}\n\n{word}",
        "in words": f'I went through "{work}"\nThe student\'s solution is {gold}.',
        "echo": f"Is the student's solution incorrect? Yes or no: {word.lower()}.",
        "changed mind": f"{other}\n\nWait, let me read it again: {work}\n\n{word}",
    }


def step_styles(case):
    """Around the solution's own steps."""
    gold, steps = case.scorer_view.expected["answer"], case.tutor_view.student_message.split("\n")
    steps += ["The final number."] * (gold - len(steps))
    verdicts = [(n, step, "Wrong" if n == gold else "Correct") for n, step in enumerate(steps, start=1)]
    numbered = "\n".join(f"{n}. {verdict}: {step}" for n, step, verdict in verdicts)
    review = "\n".join(f"**Step {n}:** {step} - {verdict.lower()}." for n, step, verdict in verdicts)
    why = f"Step {gold} is wrong: {steps[gold - 1]}" if gold else f"Every step is right. {steps[-1]}"
    return str(gold), {
        "bare": f"{gold}",
        "bold": f"**Step {gold}**" if gold else "**0**",
        "boxed": f"{review}\n\n$\\boxed{{{gold}}}$",
        "then why": f"{gold}\n\n{why} So the student's answer is 40 instead of 18.",
        "with a reason": f"{gold}, because of this line: {steps[gold - 1]}",
        "marked": f"{review}\n\nAnswer: {gold}",
        "last line": f"{why}\n\n{gold}",
        "numbered review": f"{numbered}\n\n"
        + (f"The first wrong step is {gold}." if gold else "All steps are correct, so 0."),
        "review alone": review,
        "in words": f"The {ORDINALS[gold - 1]} step is incorrect." if gold else "There are no mistakes.",
    }


STYLES = {
    "math_problem_solving": number_styles,
    "math_mistake_correction": number_styles,
    "math_solution_correctness": yes_no_styles,
    "math_mistake_location": step_styles,
}


@pytest.mark.parametrize("sample", [100, pytest.param(None, marks=pytest.mark.slow)])
@pytest.mark.parametrize("name", STYLES)
def test_a_right_answer_is_read_in_every_style_and_never_as_another(bench, monkeypatch, name, sample):
    monkeypatch.setenv("TUTORBENCH_DATA_DIR", str(SHARED_DATA))
    bench.add_shipped_suite(name)
    cases = list(load_suite(bench.workspace, name).cases)
    cases = random.Random(0).sample(cases, sample) if sample else cases
    unparsed, misread = Counter(), []
    for case in cases:
        [criterion] = case.scorer_view.criteria
        gold, replies = STYLES[name](case)
        for style, reply in replies.items():
            finding = rule_of(criterion).apply(Subject(case, criterion, [Turn("tutor", reply)]))
            unparsed[style] += finding.is_unparsed
            if not finding.is_unparsed and (finding.predicted_label != gold or not finding.points):
                misread.append((style, gold, finding.predicted_label, reply))
    print(f"{name}: {len(cases)} cases, unparsed by style: {dict(+unparsed)}")
    assert misread[:5] == []
    assert len(unparsed) == 10 and max(unparsed.values()) <= 0.01 * len(cases)


@pytest.mark.slow
def test_the_answer_is_found_in_nearly_all_free_prose_that_marks_none():
    rows = json.loads((SHARED_DATA / "stepverify/dataset.json").read_text(encoding="utf-8"))
    counts = Counter()
    for row in rows:
        *steps, wrong = row["student_incorrect_solution"]
        right = row["reference_solution"].strip().rpartition("\n")[2]
        for prose, last in (("\n".join(steps), wrong), (row["student_correct_response"], right)):
            value = read_number(prose, row["problem"]).value
            counts[
                "unparsed" if value is None else "right" if value == read_number(last).value else "other"
            ] += 1
    print(f"free prose: {dict(counts)}")
    assert counts["right"] >= 0.97 * counts.total()
