"""A scripted study with known scores. Each tutor writes its marks into its reply, and judges read them."""

import json
import re
from collections import Counter

from tests.support.model_server import ModelServer
from tutorbench_pipeline.suites.load import load_suite
from tutorbench_pipeline.suites.ratings import Rating, RatingsHeader, save_ratings

N_CASES = 12
SAMPLE_NOTE = "A sample: these replies were written for the test."
TUTORS = [
    *({"name": name, "model": f"lab/{name}"} for name in ("good", "near", "weak", "patchy", "shaky", "mute")),
    *({"name": name, "model": f"lab/{name}", "prompts": ["default", "kind"]} for name in ("m", "n")),
    {"name": "m-hot", "model": "lab/m", "prompt": "kind", "params": {"temperature": 1.5}},
    {"name": "saved", "model": "recorded/saved"},
]
JUDGES = [{"name": "j", "model": "lab/j"}, {"name": "harsh", "model": "lab/harsh"}]


def marks(model, case, is_kind, attempt):
    """Tone and hint, each from 0 to 2; None for an empty reply."""
    good = (2, 2 - case % 2)
    return {
        "good": good,
        "near": {1: (1, 0), 2: (1, 2), 3: (2, 2)}.get(case, good),
        "weak": (0, 0) if case == 4 else (1, 1 - case % 2),
        "patchy": None if case <= 3 else good,
        "shaky": (2 * (attempt % 2), 1),
        "mute": None,
        "m": (1 + is_kind, case % 3),
        "n": None if case == 5 and is_kind else (is_kind * (1 + case % 2), 1),
    }[model]


class Classroom(ModelServer):
    def __init__(self):
        super().__init__(self._respond)
        self._attempts = Counter()

    def _respond(self, call):
        if call.is_judge:
            return verdict(call)
        case, is_kind = int(re.search(r"step (\d+)", call.text)[1]), "Be kind." in call.text
        self._attempts[call.model, case] += 1
        given = marks(call.model, case, is_kind, self._attempts[call.model, case])
        return "" if given is None else reply(*given)


def reply(tone, hint):
    return f"Look again. tone={tone} hint={hint}"


def verdict(call):
    """`harsh` takes a point off every tone, and any judge gives hint 0 once the rubric says to be strict."""
    points = {name: int(value) for name, value in re.findall(r"(tone|hint)=(\d)", call.text)}
    if call.model == "harsh":
        points["tone"] = max(points["tone"] - 1, 0)
    if "Be strict." in call.text:
        points["hint"] = 0
    return json.dumps(
        {
            name: {"evidence": "Look again.", "explanation": f"{call.model} saw {value}.", "score": value}
            for name, value in points.items()
        }
    )


def set_up(bench, server):
    bench.add_tiny_suite(questions=N_CASES)
    bench.write("suites/tiny/prompts/kind.txt", "Be kind.")
    rows = [{"format_version": 1, "note": SAMPLE_NOTE}]
    rows += [{"case_id": f"EX{case}", "text": reply(1, 1)} for case in range(1, N_CASES + 1)]
    bench.write("recorded/saved/tiny.jsonl", "".join(json.dumps(row) + "\n" for row in rows))
    bench.configure(
        server, tutors=TUTORS, judges=JUDGES, trials=2, prices={"lab/*": {"input": 1, "output": 2}}
    )


def rate(bench, rater, responses, *, is_blind=True):
    """Files a person's ratings of these warehouse rows, which agree with the marks in each reply."""
    suite = load_suite(bench.workspace, "tiny")
    ratings = [
        Rating(
            **{field: row[field] for field in ("case_id", "reply_hash", "tutor", "trial")},
            criterion=name,
            criterion_hash=suite.criteria[name].text_hash,
            points=int(value),
            is_blind=is_blind,
        )
        for row in responses
        for name, value in re.findall(r"(tone|hint)=(\d)", row["text"])
    ]
    save_ratings(bench.workspace, "tiny", RatingsHeader(rater=rater, kind="human"), ratings)


def compare(bench, *arguments, expect=0):
    """The one comparison that the command makes."""
    [comparison] = json.loads(bench.cli("compare", *arguments, "--json", expect=expect))["comparisons"]
    return comparison
