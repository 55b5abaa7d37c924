"""Invented rows in the shape of each public data file, and the shipped suites pointed at them."""

import json
import sys

import yaml

from tests.support.bench import CHECKOUT

SUITES = sorted(path.name for path in (CHECKOUT / "data_sources" / "suites").glob("math_*"))
SUITES.remove("math_learning")

BRICKS = "A wall has 40 rows of 30 bricks. How many bricks are in the wall?"
PEARS = "Ana picks 9 pears and eats 2. How many pears are left?"

GSM8K = [
    {"question": BRICKS, "answer": "How many bricks are in the wall? ** 40 * 30 = 1200\n#### 1,200"},
    {"question": PEARS, "answer": "What does eating do to the count? ** 9 - 2 = 7\n#### 7"},
]


def turns(*texts):
    return [{"user": "Student" if at % 2 else "Teacher", "text": text} for at, text in enumerate(texts)]


STEPVERIFY = [
    {
        "problem": BRICKS,
        "reference_solution": "Each row has 30.\nSo 40 x 30 = 1200.\n 1,200",
        "student_incorrect_solution": ["There are 40 rows.", "So 40 + 30 = 70.", " 70"],
        "incorrect_index": 1,
        "error_category": "Wrong operation",
        "dialog_history": turns("Tell me how.", "I added, and got 70.", "Why add?"),
        "student_correct_response": "I multiplied, and got 1200.",
    },
    {
        "problem": PEARS,
        "reference_solution": "She has 9 - 2 = 7.\n 7",
        "student_incorrect_solution": ["She has 9 + 2 = 11.", " 11"],
        "incorrect_index": 0,
        "error_category": "Wrong operation",
        "dialog_history": turns("Go on.", "I added, and got 11.", "Does eating add?"),
        "student_correct_response": "I subtracted, and got 7.",
    },
]
DIALOGUES = [
    {
        "problem": BRICKS,
        "reference_solution": "SECRET 40 x 30 = 1200",
        "dialog_history": turns("Tell me how.", "I added, and got 70.", "HUMAN Why did you add?"),
    },
    {
        "problem": "",
        "reference_solution": "N/A",
        "dialog_history": turns("Ready?", "", "What is 6 x 7?", "36", "HUMAN Count up in sevens."),
    },
]
_ROWS = {"gsm8k": GSM8K, "stepverify": STEPVERIFY, "mathdial_bridge": DIALOGUES}


def add_sample_suites(bench, *names):
    for name in names:
        bench.add_shipped_suite(name)
        dataset = settings_of(bench, name)["dataset"]
        rows = _ROWS[dataset["files"][0]["path"].split("/")[0]]
        bench.write(f"suites/{name}/rows.json", json.dumps(rows))
        change_settings(bench, name, dataset=dataset | {"files": [{"path": "rows.json"}]})


def settings_of(bench, name):
    return yaml.safe_load((bench.data / "suites" / name / "suite.yaml").read_text(encoding="utf-8"))


def change_settings(bench, name, **fields):
    bench.write(f"suites/{name}/suite.yaml", settings_of(bench, name) | fields)


def hide_reward_extra(monkeypatch):
    """With None in its place, Python finds no torch even where it is installed."""
    monkeypatch.setitem(sys.modules, "torch", None)


def figures(bench, tutor):
    """By suite without its prefix, and metric."""
    rows = bench.values(f"SELECT suite, metric, round(value, 1) FROM metrics WHERE tutor = '{tutor}'")
    return {(suite.removeprefix("math_"), metric): value for suite, metric, value in rows}
