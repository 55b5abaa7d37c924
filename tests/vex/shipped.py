"""The shipped coral_reef suite's files."""

from pathlib import Path

import yaml

from tutorbench_pipeline.contrib.vex import read_program

SUITE = Path(__file__).parents[2] / "data_sources" / "suites" / "coral_reef"
QUESTIONS = {
    path.parent.name: yaml.safe_load(path.read_text(encoding="utf-8"))
    for path in sorted(SUITE.glob("questions/*/question.yaml"))
}


def programs(case_id):
    return [read_program(SUITE / "questions" / case_id / name) for name in QUESTIONS[case_id]["code"]]
