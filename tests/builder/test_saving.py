"""What saving writes, what it leaves alone, and what it refuses."""

import json
import shutil
from pathlib import Path

import pytest

from tests.builder.helpers import QUESTIONS, SUITE, files_under, new_draft, open_draft, program, save
from tutorbench_pipeline.suites.load import load_suite

BY_HAND = """\
# Seen in period 3.
type: Debugging  # not conceptual
student_message: "Why?"  # her words

# Keep this short.
evaluator_notes: >-
  Two lines,
  folded by hand.
materials: [sheet.txt]
variables: {flag: True, code: 007, price: 1.10}
student_followups:
  - And then?
rubric:
  tone: {add: She is upset.}
criteria:
  - id: asks
    description: Does it ask?
    anchors: {0: No, 1: Yes}
    weight: 2  # matters most
"""


def case(reef, question_id):
    return load_suite(reef.workspace, "coral_reef").by_id[question_id]


def names_in(reef, question_id):
    return set(files_under(reef.data / QUESTIONS / question_id))


@pytest.fixture
def by_hand(reef):
    reef.write(f"{QUESTIONS}/H1/materials/sheet.txt", "The worksheet.")
    return reef.write(f"{QUESTIONS}/H1/question.yaml", BY_HAND)


def test_a_new_question_joins_the_benchmark_and_is_priced(reef, client):
    reef.configure(trials=2, prices={f"lab/{name}": {"input": 1, "output": 1} for name in "aj"})
    saved = save(client, new_draft(assignment="CoralReefRescue", rubric={"tone": {"add": "Be gentle."}}))
    assert names_in(reef, "EX18") == {"question.yaml", "VEX.xml"}
    rows = reef.workspace.benchmark_file("coral_reef").read_text().splitlines()
    assert json.loads(rows[-1])["id"] == "EX18"
    assert saved["calls"] == {"tutor": 2, "student": 0, "judge": 2, "reward": 0}
    assert saved["cost_usd"] == reef.plan("--questions", "18")["cost_usd"] > 0


def test_an_edit_changes_only_its_own_lines(reef, client, by_hand):
    draft = open_draft(client, "H1", student_message="Why not?", category="loops")
    draft["form"]["criteria"][0]["anchors"]["1"] = "Once or more"
    save(client, draft)
    expected = BY_HAND.replace('"Why?"  #', '"Why not?" #').replace("1: Yes", "1: Once or more")
    assert by_hand.read_text() == expected.replace("student_message", "category: loops\nstudent_message")


def test_an_edit_to_a_shipped_question_keeps_the_other_lines(reef, client):
    path = reef.data / QUESTIONS / "EX7/question.yaml"
    before = path.read_text()
    save(client, open_draft(client, "EX7", category="fixed_route"))
    assert path.read_text() == before.replace("dead_reckoning_no_sensing", "fixed_route")


@pytest.mark.parametrize(
    "text",
    [
        "null",
        "No",
        "a: b # c",
        "one\n\n  two\n- three",
        "tab\tand \x1b and \u2028 and 👩‍💻",
        "word  " * 60 + "x" * 150 + " end",
        "# long " * 40 + "end",
    ],
)
def test_any_text_reads_back_as_typed(reef, client, by_hand, text):
    draft = open_draft(client, "H1", student_message=text, evaluator_notes=text)
    draft["form"]["rubric"]["tone"]["add"] = text
    form = save(client, draft)["question"]["form"]
    assert form["student_message"] == form["evaluator_notes"] == form["rubric"]["tone"]["add"] == text
    assert "# Keep this short." in by_hand.read_text()


def test_an_edit_does_not_reach_through_an_alias(reef, client):
    text = "type: debugging\nstudent_message: &why Why?\nstudent_situation: *why\n"
    reef.write(f"{QUESTIONS}/H1/question.yaml", text + "rubric:\n  tone: &x {add: Same.}\n  accuracy: *x\n")
    draft = open_draft(client, "H1", student_message="How?")
    draft["form"]["rubric"]["tone"]["add"] = "New."
    rubric = save(client, draft)["question"]["form"]["rubric"]
    assert (rubric["tone"]["add"], rubric["accuracy"]["add"]) == ("New.", "Same.")
    assert case(reef, "H1").dialogue.situation == "Why?"


@pytest.mark.parametrize(
    "field", ["category: loops  # goes too", "answer_reply: >-\n  Loop.", "rubric:\n  tone:\n    add: Sad."]
)
def test_removing_a_field_keeps_the_comment_above_the_next(reef, client, field):
    kept = "# Ask a colleague.\nstudent_message: Why?\n"
    path = reef.write(f"{QUESTIONS}/H1/question.yaml", f"type: debugging\n{field}\n{kept}")
    save(client, open_draft(client, "H1", category="", answer_reply="", rubric={}))
    assert path.read_text() == f"type: debugging\n{kept}"


def test_replacing_a_long_text_keeps_the_comment_after_it(reef, client):
    text = "type: debugging\nstudent_message: >-\n  Why?\n# Ask a colleague.\nevaluator_notes: None.\n"
    path = reef.write(f"{QUESTIONS}/H1/question.yaml", text)
    for message in ("How?", "How? " * 40 + "Why?", "One.\nTwo."):
        assert save(client, open_draft(client, "H1", student_message=message))["is_changed"]
        assert case(reef, "H1").tutor_view.student_message == message
        assert "\n# Ask a colleague.\nevaluator_notes" in path.read_text()


def test_half_an_emoji_gets_a_message(client):
    body = json.dumps(new_draft(student_message="\ud83d"))
    response = client.post(f"{SUITE}/save", content=body, headers={"content-type": "application/json"})
    assert response.is_client_error
    assert response.json()["message"]


def test_a_duplicate_keeps_the_fields_and_files_that_the_form_lacks(reef, client, by_hand):
    save(client, open_draft(client, "H1") | {"id": "H2", "version": None, "copy_of": "H1"})
    assert case(reef, "H2").tutor_view.record() == case(reef, "H1").tutor_view.record()
    assert case(reef, "H2").scorer_view == case(reef, "H1").scorer_view


def test_a_criterion_keeps_its_hidden_settings_when_one_is_put_before_it(reef, client, by_hand):
    draft = open_draft(client, "H1")
    draft["form"]["criteria"].insert(0, {"id": "brief", "description": "?", "anchors": {0: "a", 1: "b"}})
    save(client, draft)
    assert [(it.id, it.weight) for it in case(reef, "H1").scorer_view.criteria[-2:]] == [
        ("brief", 1),
        ("asks", 2),
    ]


def test_only_the_edited_attempt_is_rewritten(reef, client):
    before = files_under(reef.data / QUESTIONS / "EX14")
    draft = open_draft(client, "EX14")
    draft["programs"][1] = program("pg_events_when_started")
    save(client, draft)
    after = files_under(reef.data / QUESTIONS / "EX14")
    assert set(after) == set(before) - {"attempt2.vrblocks"} | {"attempt2.xml"}
    assert after["attempt3.vrblocks"] == before["attempt3.vrblocks"]
    assert [it.text for it in case(reef, "EX14").tutor_view.programs] == draft["programs"]


def test_a_file_that_the_question_does_not_list_is_not_overwritten(reef, client):
    spare = reef.write(f"{QUESTIONS}/EX1/attempt2.xml", "spare")
    draft = open_draft(client, "EX1")
    draft["programs"].append(program("pg_events_when_started"))
    save(client, draft)
    assert spare.read_text() == "spare"
    assert len(case(reef, "EX1").tutor_view.programs) == 2


@pytest.mark.parametrize(
    ("form", "field", "words"),
    [
        ({"student_message": " "}, "student_message", "Fill this in"),
        ({"type": ""}, "type", "Fill this in"),
        ({"type": "debuging"}, "type", 'Did you mean "debugging"?'),
        ({"assignment": "Maze"}, "assignment", "Unknown assignment"),
        ({"rubric": {"builds_on_success": {"add": "x"}}}, "rubric.builds_on_success", "does not apply"),
        ({"rubric": {"tone": {"anchors": {0: "Cold.", 1: ""}}}}, "rubric.tone", "score of 1"),
        (
            {"criteria": [{"id": "tone", "description": "?", "anchors": {0: "a", 1: "b"}}]},
            "criteria.0",
            "Dup",
        ),
        (
            {"criteria": [{"id": "", "description": "?", "anchors": {0: "a", 1: "b"}}]},
            "criteria.0",
            "Name it",
        ),
    ],
)
def test_an_invalid_question_is_refused_at_its_field(reef, client, form, field, words):
    before = files_under(reef.root)
    [problem] = save(client, new_draft(**form), 422)["problems"]
    assert problem["field"] == field
    assert words in problem["message"]
    assert client.post(f"{SUITE}/check", json=new_draft(**form)).json()["problems"] == [problem]
    assert files_under(reef.root) == before


def test_a_question_that_would_break_the_suites_rules_or_prompt_is_refused(reef, client):
    reef.write("suites/coral_reef/prompts/extra.txt", "Grade {{ grade }}")
    reef.edit("suites/coral_reef/rubric.yaml", "id: tone\n", "id: tone\n    versus_reference: pairwise\n")
    problems = save(client, new_draft(), 422)["problems"]
    assert [problem["field"] for problem in problems] == ["reference_reply", ""]
    assert 'unknown variable "grade"' in problems[1]["message"]


@pytest.mark.parametrize("programs", [["<xml><block></xml>"], [program("a")] * 4])
def test_bad_programs_are_refused(client, programs):
    assert save(client, new_draft() | {"programs": programs}, 422)["problems"][0]["field"] == "code"


@pytest.mark.parametrize("question_id", ["../EX99", "a/b", "a\\b", "..", "", "ex1", "old.bak", "字" * 110])
def test_an_id_that_is_taken_or_leaves_the_folder_is_refused(reef, client, question_id):
    before = files_under(reef.root)
    assert save(client, new_draft(question_id), 422)["problems"][0]["field"] == "id"
    assert files_under(reef.root) == before


@pytest.mark.parametrize("name", ["question.yaml", "VEX.xml"])
def test_a_question_that_changed_on_disk_is_not_overwritten(reef, client, name):
    draft = open_draft(client, "EX1", student_message="Mine.")
    path = reef.data / QUESTIONS / "EX1" / name
    path.write_text(path.read_text() + "\n")
    before = files_under(reef.root)
    assert "changed on disk" in save(client, draft, 409)["message"]
    assert files_under(reef.root) == before


def test_a_question_that_was_removed_is_not_brought_back(reef, client):
    draft = open_draft(client, "EX1")
    shutil.rmtree(reef.data / QUESTIONS / "EX1")
    assert "was removed" in save(client, draft, 409)["message"]


def test_a_save_that_fails_midway_leaves_the_question_as_it_was(reef, client, monkeypatch):
    before = files_under(reef.data / QUESTIONS / "EX9")
    draft = open_draft(client, "EX9", student_message="New.")
    draft["programs"][0] = program("pg_events_when_started")
    replace = Path.replace

    def locked(path, target):
        if target.name == "question.yaml":
            raise PermissionError(13, "Permission denied")
        return replace(path, target)

    monkeypatch.setattr(Path, "replace", locked)
    assert "Permission denied" in save(client, draft, 507)["message"]
    after = files_under(reef.data / QUESTIONS / "EX9")
    assert {name: data for name, (data, _) in after.items()} == {n: data for n, (data, _) in before.items()}


def test_a_broken_question_does_not_stop_work_on_the_others(reef, client):
    reef.write(f"{QUESTIONS}/EX2/question.yaml", "type: [")
    assert client.get(f"{SUITE}/questions").json()["questions"][1]["is_broken"]
    assert "EX2/question.yaml:" in client.get(f"{SUITE}/questions/EX2").json()["message"]
    assert "EX2/question.yaml:" in save(client, new_draft())["notes"][0]
    assert names_in(reef, "EX18") == {"question.yaml", "VEX.xml"}


def test_a_teacher_is_told_when_an_edit_ends_a_recorded_reply(reef, client):
    reply = {"case_id": "EX1", "text": "Look.", "case_hash": case(reef, "EX1").tutor_view.content_hash}
    reef.write("recorded/old/coral_reef.jsonl", json.dumps({"format_version": 1}) + "\n" + json.dumps(reply))
    reef.configure(tutors=[{"name": "old", "model": "recorded/old"}])
    assert save(client, open_draft(client, "EX1", evaluator_notes="New."))["notes"] == []
    assert "replies of old" in save(client, open_draft(client, "EX1", student_message="New."))["notes"][0]


def test_an_excluded_question_costs_nothing(reef, client):
    assert "costs no calls" in save(client, open_draft(client, "EX1", exclude=True))["notes"][0]
    assert [it.id for it in load_suite(reef.workspace, "coral_reef").excluded] == ["EX1"]


def test_a_suite_with_no_questions_yet_takes_its_first(reef, client):
    reef.add_tiny_suite(questions=0)
    assert client.get("/api/suites/tiny/questions").json()["next_id"] == "EX1"
    saved = client.post("/api/suites/tiny/save", json=new_draft("EX1") | {"programs": []}).json()
    assert saved["calls"]["tutor"] == 1
