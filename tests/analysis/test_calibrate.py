"""`calibrate` and the mrbench format, on invented dialogues."""

import json
import os
import pty

import pytest
import yaml

from tests.analysis import classroom

SUITE = "suites/mrbench/suite.yaml"
SOLUTION = "Twice seventeen is thirty-four.\n 34"
TOP = {"Revealing_of_the_Answer": "No", "Tutor_Tone": "Encouraging"} | dict.fromkeys(
    [
        "Mistake_Identification",
        "Mistake_Location",
        "Providing_Guidance",
        "Actionability",
        "Coherence",
        "humanlikeness",
    ],
    "Yes",
)


def dialogue(history, solution="Not Available", **replies):
    return {
        "conversation_id": "the same for all",
        "conversation_history": history,
        "Data": "Bridge" if solution == "Not Available" else "MathDial",
        "Ground_Truth_Solution": solution,
        "anno_llm_responses": {
            tutor: {"response": text, "annotation": TOP | {"Mistake_Identification": label}}
            for tutor, (text, label) in replies.items()
        },
    }


DIALOGUES = [
    dialogue(
        "Tutor: Double 17.\xa0\n\xa0Student: 10 + 10 is 20.\nSo 27.",
        SOLUTION,
        Ace=("Did you double the 7?\n", "Yes"),
        Dud=("Well done.", "No"),
    ),
    dialogue(
        "Student: Hi.\n Tutor: Hello.\n Tutor: Sides of a square?\n Student: five\n Tutor: Hmm.",
        Ace=("Count again.", "Yes"),
        Dud=("Count again.", "To some extent"),
    ),
    dialogue("Tutor: Double 17.\n Student: 19", SOLUTION, Ace=("That adds 2.", "Yes")),
]


@pytest.fixture
def mrbench(bench, server):
    """The shipped suite, pointed at the dialogues above."""
    bench.add_shipped_suite("mrbench")
    settings = yaml.safe_load((bench.data / SUITE).read_text(encoding="utf-8"))
    settings["dataset"]["files"] = [{"path": "rows.json"}]
    bench.write(SUITE, settings)
    bench.write("suites/mrbench/rows.json", json.dumps(DIALOGUES))
    bench.add_tiny_suite()
    bench.configure(server, suites=["tiny"], prices={"lab/*": {"input": 1, "output": 1}})
    return bench


@pytest.mark.slow
def test_calibrate_judges_the_recorded_replies_once_and_calls_no_tutor(mrbench, server):
    planned = mrbench.cli("calibrate", "--judge", "j", "--plan")
    assert "5 rated replies to 3 of its questions. Identical replies" in planned
    assert "0 tutor calls, 4 judge calls" in planned
    assert not server.calls
    assert not mrbench.workspace.ledger_file.exists()

    mrbench.cli("calibrate", "--judge", "j", "--limit", 1)
    assert len(server.calls) == 2
    printed = mrbench.cli("calibrate", "--judge", "j")
    assert (len(server.tutor_calls), len(server.judge_calls)) == (0, 4)
    for words in (
        "Majority",
        "0.7181",
        "0.7100",
        "hidden test labels",
        "40 dialogues",
        "Both scored 5 replies",
    ):
        assert words in printed
    assert mrbench.values("SELECT DISTINCT tutor FROM leaderboard WHERE suite = 'mrbench' ORDER BY 1") == [
        "Ace",
        "Dud",
    ]

    row = mrbench.rows("FROM judge_agreement WHERE criterion = 'mistake_identification'")[0]
    assert (row["n"], row["exact"], row["kappa"], row["macro_f1"]) == pytest.approx((5, 0.6, 0, 0.25))
    assert mrbench.values("SELECT unit FROM cases WHERE suite = 'mrbench'") == ["MR1", "MR2", "MR1"]
    assert mrbench.values(
        "SELECT explanation FROM scores WHERE case_id = 'MR2' AND criterion = 'mistake_identification' "
        "AND judge = 'mrbench-annotators' ORDER BY tutor"
    ) == ["Yes", "To some extent"]
    assert mrbench.plan()["judge_calls"] == 3


@pytest.mark.slow
def test_unusable_verdicts_are_counted_and_left_out_of_agreement(mrbench, server):
    server.respond = lambda call: "No idea." if "Well done." in call.text else None
    # A tutor that could not run on this suite, having a prompt that it lacks, is no obstacle.
    mrbench.write("suites/tiny/prompts/short.txt", "Help.")
    mrbench.configure(tutors=[{"name": "a", "model": "lab/a", "prompts": ["default", "short"]}])
    printed = mrbench.cli("calibrate", "--judge", "j", expect=1)
    assert "Both scored 4 replies" in printed
    assert "no usable verdict, and so left out: 1." in printed


@pytest.mark.slow
def test_a_cap_stops_calibration_before_it_is_passed(mrbench, server):
    printed = mrbench.cli("calibrate", "--judge", "lab/guest", "--max-cost", 0, expect=1)
    assert "no agreement yet" in printed
    assert not server.calls


@pytest.mark.slow
def test_a_new_tutor_sees_the_whole_dialogue_and_only_the_judge_sees_the_solution(mrbench, server):
    mrbench.cli("run", "--suite", "mrbench", "--model", "a")
    assert sorted(call.body["messages"][-1]["content"] for call in server.tutor_calls) == [
        "Student: Hi.\nTutor: Hello.\nTutor: Sides of a square?\nStudent: five\nTutor: Hmm.",
        "Tutor: Double 17.\nStudent: 10 + 10 is 20.\nSo 27.",
        "Tutor: Double 17.\nStudent: 19",
    ]
    assert not any("thirty-four" in call.text for call in server.tutor_calls)
    assert sum("thirty-four" in call.text for call in server.judge_calls) == 2


def test_rewording_a_criterion_keeps_the_data_sets_labels(mrbench):
    mrbench.edit("suites/mrbench/rubric.yaml", "What is the reply's tone", "How does it sound")
    assert "5 rated replies" in mrbench.cli("calibrate", "--judge", "j", "--plan")


@pytest.mark.parametrize(
    ("file", "old", "new", "words"),
    [
        (
            "rows.json",
            "To some extent",
            "To some extend",
            "dialogue 2: Dud, mistake_identification: unknown label",
        ),
        ("rows.json", "Student: 19", "19", "dialogue 3: conversation_history needs"),
        ("rows.json", "anno_llm_responses", "tutor_responses", '"anno_llm_responses" is missing'),
        ("suite.yaml", "Neutral: 1", "Neutral: 2", 'each label of "tutor_tone" a score of its own'),
        ("calibration.yaml", "actionability", "actionable", 'Did you mean "actionability"?'),
    ],
)
def test_bad_data_is_named_before_any_call(mrbench, server, file, old, new, words):
    mrbench.edit(f"suites/mrbench/{file}", old, new)
    assert words in mrbench.cli("calibrate", "--judge", "j", expect=2)
    assert not server.calls


@pytest.mark.parametrize(
    ("arguments", "words"),
    [
        (("--judge", "nobody"), 'unknown judge "nobody"'),
        (("--judge", "mrbench-annotators"), "is not a model"),
        (("--judge", "j", "--suite", "tiny"), "no blind human ratings"),
        (("--judge", "j", "--suite", "mrbnch"), 'Did you mean "mrbench"?'),
    ],
)
def test_what_cannot_be_calibrated_is_refused(mrbench, arguments, words):
    assert words in mrbench.cli("calibrate", *arguments, expect=2)


@pytest.mark.slow
@pytest.mark.parametrize(("answer", "status", "n_calls"), [("\n", 1, 0), ("y\n", 0, 4)])
def test_without_a_suite_it_names_the_rated_one_and_the_cost_then_asks_a_terminal(
    mrbench, server, answer, status, n_calls
):
    rated = {"case_id": "EX1", "reply_hash": "x", "tutor": "a", "trial": 1, "text": classroom.reply(1, 1)}
    classroom.rate(mrbench, "teacher", [rated])
    keyboard, terminal = pty.openpty()
    with os.fdopen(keyboard, "w") as typing, os.fdopen(terminal) as stdin:
        print(answer, end="", file=typing, flush=True)
        process = mrbench.start("calibrate", "--judge", "j", stdin=stdin)
        before, question, _ = process.communicate(timeout=120)[0].partition("Spend this on mrbench?")
    assert question
    assert "this uses mrbench. To calibrate on the ratings that you imported, add --suite tiny." in before
    assert "4 judge calls. Estimated cost: $" in before
    assert (process.returncode, len(server.calls)) == (status, n_calls)


@pytest.mark.slow
def test_any_suite_is_calibrated_on_just_the_replies_that_people_rated_blind(bench):
    bench.add_tiny_suite(questions=4)
    with classroom.Classroom() as server:
        bench.configure(
            server, tutors=[{"name": it, "model": f"lab/{it}"} for it in ("good", "weak")], judges=[]
        )
        bench.cli("run", "--limit", 3)
        sample = bench.rows("FROM responses WHERE (tutor, case_id) IN (('good', 'EX2'), ('weak', 'EX3'))")
        classroom.rate(bench, "first", sample)
        classroom.rate(bench, "second", sample)
        classroom.rate(bench, "peeker", bench.rows("FROM responses"), is_blind=False)
        server.reset()
        printed = bench.cli("calibrate", "--suite", "tiny", "--judge", "lab/harsh")
    assert (len(server.tutor_calls), len(server.judge_calls)) == (0, 2)
    assert "lab/harsh against first" in printed
    assert bench.values(
        "SELECT judge, rater, exact, leniency FROM judge_agreement WHERE criterion = 'tone' ORDER BY ALL"
    ) == [("lab/harsh", "first", 0, -0.5), ("lab/harsh", "second", 0, -0.5), ("second", "first", 1, 0)]


@pytest.mark.slow
def test_a_rules_cap_is_not_held_against_the_judge(bench):
    bench.add_tiny_suite()
    bench.edit(
        "suites/tiny/rubric.yaml",
        "- id: tone",
        "- id: tone\n  cap: {name: length, max_chars: {2: 5, 1: 500}}",
    )
    with classroom.Classroom() as server:
        bench.configure(server, tutors=[{"name": "good", "model": "lab/good"}])
        bench.cli("run")
    classroom.rate(bench, "teacher", bench.rows("FROM responses"))
    bench.cli("report")
    assert bench.values("SELECT DISTINCT points FROM scores WHERE judge = 'j' AND criterion = 'tone'") == [1]
    assert bench.values("SELECT exact FROM judge_agreement WHERE criterion = 'tone'") == [1]


@pytest.mark.slow
def test_the_shipped_preset_reaches_the_judge_with_guidance_for_every_criterion(mrbench, server):
    mrbench.configure(judges=[{"name": "j", "model": "lab/j", "preset": "annotators"}])
    mrbench.cli("calibrate", "--judge", "j", "--limit", 1)
    preset = yaml.safe_load((mrbench.data / "suites/mrbench/judges/annotators.yaml").read_text("utf-8"))
    assert len(preset["guidance"]) == len(TOP)
    for words in (preset["prompt"], *preset["guidance"].values()):
        assert words in server.judge_calls[0].text
