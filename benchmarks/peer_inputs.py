"""Renders the prompts of the workspace in the current folder, so that a peer has no YAML or XML to read.

It runs as a process of its own, since the memory of a parent counts towards the peak of its child.
"""

import json
from pathlib import Path

from benchmarks.jobs import SUITE
from tutorbench_pipeline.config.roles import ModelChoice, Tutor
from tutorbench_pipeline.scoring.judge_prompt import case_text, instructions, judged_criteria, verdict_schema
from tutorbench_pipeline.suites.load import load_suite
from tutorbench_pipeline.tutoring.requests import tutor_request
from tutorbench_pipeline.workspace import Workspace


def main() -> None:
    suite = load_suite(Workspace(Path.cwd()), SUITE)
    tutor = Tutor("any", ModelChoice("lab", "any"))
    samples, judging, system = [], {}, ""
    for case in suite.cases:
        request = tutor_request(suite.tutor_setup, case.tutor_view, tutor, "openai", 1)
        system, user = (message.content for message in request.messages)
        samples.append({"id": case.id, "input": user, "type": case.type, "context": case_text(case, [])})
        judging[case.type] = [instructions(suite.settings, case), verdict_schema(judged_criteria(case))]
    inputs = {"system": system, "samples": samples, "judging": judging}
    Path("inputs.json").write_text(json.dumps(inputs), encoding="utf-8")


if __name__ == "__main__":
    main()
