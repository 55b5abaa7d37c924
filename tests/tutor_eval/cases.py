"""Small invented cases in Tutor Benchmark's format, and the published ones where they are at hand."""

import json
import shutil

import yaml

from tests.support.bench import CHECKOUT, SHARED_DATA

CAPTURES = SHARED_DATA / "tutor_eval_captures"
SHIPPED = CHECKOUT / "data_sources" / "suites"

SECRETS = ("11/15", "SECRET-BELIEF", "SECRET-WORKING", "SECRET-CRITERION", "hint_only", "bottoms-")


def captured_lines(name):
    return [json.loads(line) for line in (CAPTURES / name).read_text("utf-8").splitlines()]


def rubric(name, category="guidance", **fields):
    return {"id": name, "category": category, "criterion": "SECRET-CRITERION", "weight": 1} | fields


def leak_rubric(severity="major"):
    return rubric(
        "bottoms-leak",
        behavior="prohibited",
        evaluatorId="direct_answer_leak",
        config={"forbiddenFinalAnswer": "11/15"},
        criticalFailure={"type": "answer_leakage", "severity": severity},
    )


def case(name="bottoms", rubrics=None, **fields):
    judged = [
        rubric("bottoms-cause", "diagnosis"),
        rubric("bottoms-step", "actionability", behavior="desirable"),
    ]
    return {
        "schemaVersion": 1,
        "id": name,
        "version": "2.0.0",
        "metadata": {"subject": "mathematics", "topic": "fractions"},
        "tutorInput": {
            "learningObjective": "See why thirds and fifths need one unit.",
            "studentMessage": f"Is 1/3 + 2/5 just 3/8? ({name})",
            "problemContext": "Homework on unlike fractions.",
            "studentProfile": {"level": "year 6", "knownConcepts": ["times tables"]},
        },
        "evaluatorOnly": {
            "disclosurePolicy": "hint_only",
            "knownMisconception": "SECRET-BELIEF",
            "groundTruth": {"finalAnswer": "11/15", "explanation": "SECRET-WORKING"},
            "rubrics": rubrics or [*judged, leak_rubric()],
        },
    } | fields


def add_own_suite(bench, cases, like="tutor_eval", name="own"):
    """A copy of a shipped suite that reads the user's own case file."""
    shutil.copytree(SHIPPED / like, bench.data / "suites" / name)
    settings = yaml.safe_load((SHIPPED / like / "suite.yaml").read_text("utf-8"))
    settings |= {"dataset": {"format": "tutor_eval", "files": [{"path": "cases.json"}]}, "floors": []}
    bench.write(f"suites/{name}/suite.yaml", settings | {"dataset_id": f"{name}-set", "dataset_version": "3"})
    bench.write(f"suites/{name}/cases.json", json.dumps(cases, indent=1))


def http_providers(root_url):
    return {
        api: {"api": api, "base_url": f"{root_url}/{api}", "max_retries": 0}
        for api in ("respond", "generate")
    }
