import json
import subprocess
import sys

import pytest
from scipy import stats
from sklearn.metrics import f1_score

from tests.analysis.classroom import N_CASES, SAMPLE_NOTE, compare

BY_J = ("--judge", "j")
GATE = (*BY_J, "--fail-on-regression")
COLUMNS = {"id": "id", "student_message": "message", "group": "problem", "expected.answer": "answer"}


def case_means(study, tutor):
    return study.values(
        f"SELECT avg(percent) FROM case_scores WHERE tutor = '{tutor}' AND judge = 'j' "
        "GROUP BY case_id ORDER BY case_id"
    )


@pytest.mark.slow
def test_the_difference_is_b_minus_a_with_a_paired_interval_over_cases(study):
    found = compare(study, "good", "weak", *BY_J)
    expected = stats.ttest_rel(case_means(study, "weak"), case_means(study, "good"))
    gap = found["difference"]
    assert gap["points"] == pytest.approx(-(11 * 50 + 100) / 12)
    assert [gap["ci_low"], gap["ci_high"]] == pytest.approx(list(expected.confidence_interval()), abs=1)
    assert (gap["n_units"], gap["is_different"]) == (N_CASES, True)
    assert found["cases"][0] == {"case_id": "EX4", "category": None, "a": 100, "b": 0, "points": -100}
    assert "weak is worse than good" in study.cli("compare", "good", "weak", *BY_J)


def test_a_small_difference_says_how_many_cases_would_settle_it(study):
    gap = compare(study, "good", "near", *BY_J)["difference"]
    assert not gap["is_different"]
    assert gap["ci_low"] < gap["points"] < 0 < gap["ci_high"]
    assert gap["cases_needed"] > 5 * N_CASES
    printed = study.cli("compare", "good", "near", *BY_J)
    assert "can't be told apart. About" in printed
    assert "higher: 1; lower: 2; level: 9" in printed


def test_absent_replies_are_counted_and_never_scored_as_bad(study):
    found = compare(study, "good", "patchy", *BY_J)
    assert (found["difference"]["points"], found["n_cases"]) == (0, 9)
    assert (found["b"]["n_absent"], found["a"]["unpaired_cases"]) == (6, ["EX1", "EX2", "EX3"])
    assert "scored only for good: EX1, EX2, EX3" in study.cli("compare", "good", "patchy", *BY_J)


def test_each_judge_that_scored_them_gets_a_comparison(study):
    def judges(*names):
        return [it["judge"] for it in json.loads(study.cli("compare", *names, "--json"))["comparisons"]]

    assert judges("good", "weak") == ["harsh", "j", "teacher"]
    assert judges("n@default", "mute") == ["harsh", "j"]


def test_a_recordings_note_shows_only_where_it_is_compared(study):
    assert SAMPLE_NOTE in study.cli("compare", "good", "saved", *BY_J)
    assert SAMPLE_NOTE not in study.cli("compare", "good", "weak", *BY_J)


def test_prompts_are_paired_on_model_and_case_with_the_case_as_the_unit(study):
    found = compare(study, "--by", "prompt", *BY_J)
    assert [(it["a"], it["b"], it["n_cases"]) for it in found["models"]] == [
        ("m@default", "m@kind", 12),
        ("n@default", "n@kind", 11),
    ]
    # m gains 25 everywhere; n gains 50 on odd cases and 25 on even ones, and has no reply to EX5.
    assert found["difference"]["points"] == pytest.approx((5 * 37.5 + 7 * 25) / 12)
    assert found["difference"]["n_units"] == N_CASES
    assert "m-hot" in found["notes"][0]
    assert compare(study, "default", "kind", *BY_J) == found
    study.cli("compare", "kind", "default", *GATE, expect=1)


@pytest.mark.parametrize(
    ("arguments", "status", "words"),
    [
        (("good", "weak"), 1, "Regression in tiny by j"),
        (("good", "weak", "--margin", 30), 1, "beyond the margin of 30"),
        (("good", "weak", "--margin", 50), 0, "Passed"),
        (("weak", "good"), 0, "Passed"),
        (("good", "near"), 0, "Passed"),
        (("good", "patchy"), 2, "6 of patchy's 24 responses are absent"),
        (("good", "mute"), 2, "no case is scored on both sides"),
    ],
)
def test_the_gate_fails_on_a_real_regression_and_never_passes_blind(study, arguments, status, words):
    assert words in study.cli("compare", *arguments, *GATE, expect=status)


def test_a_pass_says_which_judge_could_not_tell(study):
    verdict = json.loads(study.cli("compare", "saved", "good", "--fail-on-regression", "--json"))["verdict"]
    assert verdict["outcome"] == "pass"
    assert [reason.partition(":")[0] for reason in verdict["reasons"]] == ["tiny by teacher"]


@pytest.mark.parametrize(
    ("arguments", "words"),
    [
        (("good", "weka"), 'unknown tutor "weka". Did you mean "weak"?'),
        (("good", "good"), "two different tutors"),
        (("good",), "Give two names"),
        (("good", "weak", "--judge", "hars"), 'Did you mean "harsh"?'),
        (("good", "weak", "--suite", "tin"), 'Did you mean "tiny"?'),
        (("good", "weak", "--metric", "scor"), 'Did you mean "score"?'),
        (("good", "weak", "--margin", 1), "goes with --fail-on-regression"),
        (("j", "harsh", "--fail-on-regression"), "for tutors and prompts"),
    ],
)
def test_bad_input_points_to_the_fix(study, arguments, words):
    assert words in study.cli("compare", *arguments, expect=2)


def test_compare_imports_neither_dagster_nor_a_client(study):
    command = [sys.executable, "-X", "importtime", "-m", "tutorbench_pipeline", "compare", "good", "weak"]
    done = subprocess.run(command, cwd=study.root, capture_output=True, text=True, check=True)
    imported = {line.rpartition("|")[2].strip() for line in done.stderr.splitlines()}
    assert "duckdb" in imported
    assert not imported & {"dagster", "httpx", "pandas"}


@pytest.mark.slow
def test_a_label_headline_is_compared_as_f1_over_groups_of_cases(bench, server):
    gold = ["yes" if number % 3 else "no" for number in range(40)]
    said = {"a": gold[:36] + ["no"] * 4, "b": [it if number % 2 else "no" for number, it in enumerate(gold)]}
    rows = [
        {"id": f"Q{number}", "message": f"Is {number} wrong?", "problem": number // 2, "answer": answer}
        for number, answer in enumerate(gold)
    ]
    bench.add_tiny_suite(
        questions=0,
        rubric={"criteria": [{"id": "right", "description": "Is it right?", "rule": "yes_no"}]},
        dataset={"files": [{"path": "rows.jsonl"}], "columns": COLUMNS},
        metrics=[
            {"name": "f1", "kind": "f1", "criterion": "right", "positive": "yes"},
            {"name": "accuracy", "criterion": "right"},
        ],
    )
    bench.write("suites/tiny/rows.jsonl", "".join(json.dumps(row) + "\n" for row in rows))
    server.respond = lambda call: said[call.model][int(call.text.split()[-2])]
    bench.configure(server, tutors=[{"name": name, "model": f"lab/{name}"} for name in said], judges=[])
    bench.cli("run")

    found = compare(bench, "a", "b", "--fail-on-regression", expect=1)
    a, b = (100 * f1_score(gold, labels, pos_label="yes") for labels in said.values())
    assert (found["metric"], found["n_cases"], found["difference"]["n_units"]) == ("f1", 40, 20)
    assert found["difference"]["points"] == pytest.approx(b - a)
    assert bench.values("SELECT percent FROM leaderboard ORDER BY tutor") == pytest.approx([a, b])
    assert bench.values("SELECT tie_group FROM leaderboard ORDER BY tutor") == ["a", "b"]
    assert compare(bench, "a", "b", "--metric", "accuracy")["a"]["figure"]["percent"] == pytest.approx(95)
