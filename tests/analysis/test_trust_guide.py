"""Runs the commands and the YAML of docs/guide/calibration.md, in order."""

import json
import re
import shlex

import pytest
import yaml

from tests.support.bench import CHECKOUT
from tests.support.grading import fill_in, sheet_rows

N_CASES = 30


def deserved(reply):
    return int(re.search(r"line (\d+)", reply)[1]) % 3


def respond(call):
    """Every judge is a point too kind on tone, until it is guided."""
    if not call.is_judge:
        return f"Look at line {re.search(r'step (.+) fail', call.text)[1]} again."
    points = deserved(call.text.rpartition("</example")[2])
    tone = points if "Stock praise" in call.text else min(points + 1, 2)
    verdict = {"tone": tone, "hint": points}
    return json.dumps(
        {name: {"evidence": "", "explanation": "So.", "score": it} for name, it in verdict.items()}
    )


def grade(path):
    points, scores = None, []
    for row in sheet_rows(path):
        text = " ".join(map(str, row.values()))
        points = deserved(text) if "Look at line" in text else points
        scores.append(points if row["Row ID"] else None)
    fill_in(path, "Score", scores)


@pytest.mark.slow
def test_the_guide_goes_from_a_doubt_to_a_corrected_figure(bench, server, monkeypatch):
    server.respond = respond
    bench.add_tiny_suite("homework", questions=N_CASES)
    bench.configure(server, judges=[{"name": "plain", "model": "lab/judge"}])
    bench.cli("run")
    monkeypatch.chdir(bench.root)
    server.reset()

    guide, printed = (CHECKOUT / "docs/guide/calibration.md").read_text(encoding="utf-8"), ""
    for language, block in re.findall(r"```(\w+)\n(.*?)```", guide, re.S):
        if language == "sh":
            for line in block.splitlines():
                printed += bench.cli(*shlex.split(line)[1:])
                if "export sheet" in line:
                    grade(bench.root / "grades.xlsx")
        elif isinstance(fields := yaml.safe_load(block), list):
            bench.configure(judges=[*bench.models["judges"], *fields])
        elif "judges" in fields:
            bench.configure(**fields)
        else:
            bench.write("suites/homework/calibration.yaml", block)
            printed += bench.cli("calibrate", "--suite", "homework", "--judge", "plain")

    for words in (
        "plain fails no probe.",
        "appends_answer has no result",
        "Where plain is furthest from teacher-1",
        "tuned agrees with teacher-1 better than plain does.",
        "Corrected by teacher-1",
        "Two teachers, on 30 replies",
    ):
        assert words in printed
    assert not server.tutor_calls
    assert bench.values("SELECT percent FROM leaderboard WHERE judge = 'plain'") == pytest.approx([200 / 3])
    assert bench.values("SELECT percent FROM corrected_leaderboard") == pytest.approx([50] * 4)
