"""The ledger keys that a run of the shipped suites makes, when every model always says the same."""

import json
import sqlite3
from contextlib import closing

from tests.support.model_server import example_of

WRITTEN_SUITES = ["coral_reef", "course_safety", "teaching_dialogues"]
PAIRWISE_SUITES = [
    *("math_scaffolding", "math_scaffolding_hard"),
    *("math_pedagogy_following", "math_pedagogy_following_hard"),
]
DATA_SET_SUITES = [
    *("math_problem_solving", "math_socratic", "math_solution_correctness"),
    *("math_mistake_location", "math_mistake_correction", *PAIRWISE_SUITES),
    *("mrbench", "tutor_eval", "tutor_eval_smoke"),
]


def keys_of_a_run(bench, server, suites, *options):
    """By model and role. Each suite has models named after it, so a changed key names its suite."""
    server.respond = lambda call: json.dumps(example_of(call.schema)) if call.is_judge else "What comes next?"
    bench.add_shipped_suite(*suites)
    entries = {suite: {"model": f"lab/{suite}", "suites": [suite]} for suite in suites}
    tutors = [{"name": f"tutor-{suite}", **it} for suite, it in entries.items()]
    judges = [
        {"name": f"judge-{suite}", "pairwise": suite in PAIRWISE_SUITES, **it}
        for suite, it in entries.items()
    ]
    bench.configure(server, suites=suites, tutors=tutors, judges=judges, student={"model": "lab/student"})
    named = [word for tutor in tutors for word in ("--model", tutor["name"])]
    bench.cli("run", *named, *options)
    with closing(sqlite3.connect(bench.workspace.ledger_file)) as ledger:
        rows = ledger.execute("SELECT model || ' ' || role, key FROM calls ORDER BY 1, 2").fetchall()
    return {name: [key[:12] for other, key in rows if other == name] for name, _ in rows}
