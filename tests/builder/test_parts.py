"""Every part of a question, in suites with and without blocks."""

import io
import shutil

import pytest
from PIL import Image

from tests.builder.helpers import (
    QUESTIONS,
    SHIPPED_SUITES,
    SUITE,
    files_under,
    new_draft,
    open_draft,
    picture,
    save,
)
from tests.support.bench import CHECKOUT
from tutorbench_pipeline.builder.form import Form
from tutorbench_pipeline.suites.load import load_suite
from tutorbench_pipeline.suites.questions import question_model

CODE = "\ndef half(n):\n\treturn n // 2  "


def case(bench, question_id, suite="coral_reef"):
    return load_suite(bench.workspace, suite).by_id[question_id]


def add_image(client, data):
    return {"name": "shot.png", "hash": client.post("/api/images", content=data).json()["hash"]}


def test_the_form_has_every_field_of_a_question():
    assert question_model().model_fields.keys() - Form.model_fields.keys() == {"code", "format_version"}


@pytest.mark.parametrize(
    "suite", [pytest.param(it, marks=[pytest.mark.slow] * (it == "vex_lab")) for it in SHIPPED_SUITES]
)
def test_saving_each_shipped_question_unchanged_writes_nothing(bench, client, suite):
    if suite != "coral_reef":
        bench.add_shipped_suite(suite)
    before = files_under(bench.root)
    for folder in (CHECKOUT / "data_sources/suites" / suite / "questions").iterdir():
        draft = open_draft(client, folder.name, suite=suite)
        assert save(client, draft, suite=suite)["is_changed"] is False, folder.name
    assert files_under(bench.root) == before


@pytest.mark.parametrize(
    ("suite", "used", "unused"),
    [
        ("coral_reef", {"blocks", "assignment"}, {"materials", "turns", "expected", "code_files"}),
        ("course_safety", {"materials", "student_followups", "expected"}, {"blocks", "assignment"}),
        ("teaching_dialogues", {"turns", "student_situation"}, {"blocks", "images"}),
    ],
)
def test_a_suite_says_which_parts_it_uses(bench, client, suite, used, unused):
    if suite != "coral_reef":
        bench.add_shipped_suite(suite)
    uses = set(client.get(f"/api/suites/{suite}/questions").json()["uses"])
    assert uses & (used | unused) == used


def test_a_suite_with_no_question_yet_offers_what_its_prompt_names(reef, client):
    reef.add_tiny_suite(questions=0)
    reef.write("suites/tiny/prompts/default.txt", "Grade {{ grade }}. {{ materials }}")
    overview = client.get("/api/suites/tiny/questions").json()
    assert (overview["uses"], overview["variables"]) == (["materials", "variables"], ["grade"])


def test_every_part_reaches_the_case(reef, client):
    reef.add_tiny_suite()
    reef.write("suites/tiny/materials/shared.txt", "For all.")
    form = {
        "history": [{"role": "student", "text": "Hello"}, {"role": "tutor", "text": "Hi"}],
        "materials": [{"name": "shared.txt"}, {"name": "own.txt", "text": "  Indented."}],
        "code_files": [{"name": "main.py", "text": CODE}],
        "images": [add_image(client, picture())],
        "turns": "3",
        "student_followups": ["And then?"],
        "student_situation": "You are ten.",
        "expected": [{"name": "protected", "value": ["007", "1.10"]}],
        "tags": [{"name": "Grade", "value": "7"}],
        "group": "halves",
    }
    save(client, new_draft("EX4", **form) | {"programs": []}, suite="tiny")
    saved = case(reef, "EX4", "tiny")
    texts = {it.name: getattr(it, "text", None) for it in saved.tutor_view.attachments}
    assert [texts[name] for name in ("shared.txt", "own.txt", "main.py")] == ["For all.", "  Indented.", CODE]
    assert saved.path.with_name("shot.png").read_bytes() == picture()
    assert [turn.text for turn in saved.tutor_view.history] == ["Hello", "Hi"]
    assert (saved.dialogue.turns, saved.dialogue.situation) == (3, "You are ten.")
    assert list(saved.dialogue.followups) == ["And then?"]
    assert saved.scorer_view.expected == {"protected": ["007", "1.10"]}
    assert (saved.tags, saved.group) == ({"grade": "7"}, "halves")


def test_a_duplicate_can_have_another_worksheet_and_student(reef, client):
    reef.add_shipped_suite("teaching_dialogues")
    folder = reef.data / "suites/teaching_dialogues/questions"
    before = files_under(folder / "adding_fractions")
    changes = {"materials": [{"name": "decimals.md", "text": "0.5"}], "student_situation": "You are 12."}
    draft = open_draft(client, "adding_fractions", suite="teaching_dialogues", **changes)
    copy = draft | {"id": "decimals", "version": None, "copy_of": "adding_fractions"}
    save(client, copy, suite="teaching_dialogues")
    assert set(files_under(folder / "decimals")) == {"question.yaml", "materials/decimals.md"}
    assert case(reef, "decimals", "teaching_dialogues").dialogue.situation == "You are 12."
    assert files_under(folder / "adding_fractions") == before


def test_a_request_with_only_the_first_releases_fields_keeps_the_others(reef, client):
    save(client, new_draft(student_followups=["And?"], materials=[{"name": "a.txt", "text": "A."}]))
    draft = open_draft(client, "EX18") | {"form": {"type": "debugging", "student_message": "New."}}
    form = save(client, draft)["question"]["form"]
    assert (form["student_followups"], form["materials"]) == (["And?"], [{"name": "a.txt", "text": "A."}])


def test_a_removed_file_leaves_the_folder(reef, client):
    files = {"materials": [{"name": "a.txt", "text": "A pupil"}], "images": [add_image(client, picture())]}
    save(client, new_draft(**files))
    save(client, open_draft(client, "EX18", materials=[], images=[]))
    assert set(files_under(reef.data / QUESTIONS / "EX18")) == {"question.yaml", "VEX.xml"}


@pytest.mark.parametrize(
    ("form", "field", "words"),
    [
        ({"turns": "many"}, "turns", "Write a number"),
        ({"turns": "1", "student_followups": ["And?"]}, "turns", "need 2 replies"),
        ({"materials": [{"name": "../a.txt", "text": "A."}]}, "materials", "can't be a file's name"),
        ({"materials": [{"name": "a.txt", "text": " "}]}, "materials", "is empty"),
        ({"materials": [{"name": "gone.txt"}]}, "materials", "gone.txt"),
        ({"code_files": [{"name": "Question.yaml", "text": "x"}]}, "code_files", "already has a file"),
        ({"tags": [{"name": "a", "value": "1"}, {"name": "A", "value": "2"}]}, "tags", "here twice"),
        ({"expected": [{"name": "", "value": "1"}]}, "expected", "a name"),
        ({"tags": [{"name": "topic", "value": ""}]}, "tags", 'Give "topic" a value'),
    ],
)
def test_a_bad_part_is_refused_at_its_field(reef, client, form, field, words):
    before = files_under(reef.root)
    [problem] = save(client, new_draft(**form), 422)["problems"]
    assert problem["field"] == field
    assert words in problem["message"]
    assert files_under(reef.root) == before


def test_an_unsaved_image_is_shown_and_sent_to_the_tutor(client, server):
    image = add_image(client, picture())
    assert Image.open(io.BytesIO(client.get(f"/api/images/{image['hash']}").content)).size == (60, 40)
    client.post(f"{SUITE}/test", json={"draft": new_draft(images=[image]), "tutor": "a"}).raise_for_status()
    assert "data:image/png;base64," in str(server.calls[0].body)


@pytest.mark.parametrize("route", ["program", "text"])
@pytest.mark.parametrize("kind", ["JPEG", "PNG", "WEBP"])
def test_a_photo_is_not_told_to_change_its_encoding(client, route, kind):
    message = client.post(f"/api/{route}?name=a.txt", content=picture(kind)).json()["message"]
    assert "an image" in message
    assert "UTF-8" not in message


def test_a_cut_off_project_is_explained_without_a_doubled_word(client):
    message = client.post("/api/program", content='{"workspace": "<x').json()["message"]
    assert "string starting at column 15" in message


@pytest.mark.parametrize("fate", ["renamed", "removed"])
def test_a_copy_keeps_what_the_form_lacks_after_the_original_has_gone(reef, client, fate):
    path = reef.data / QUESTIONS / "EX1/question.yaml"
    path.write_text(f"# From period 3.\n{path.read_text()}")
    before, draft = path.read_text(), open_draft(client, "EX1")
    shutil.rmtree(path.parent) if fate == "removed" else path.parent.rename(path.parent.with_name("OLD"))
    save(client, draft | {"id": "EX18", "version": None, "copy_of": "EX1", "copy_version": draft["version"]})
    assert (reef.data / QUESTIONS / "EX18/question.yaml").read_text() == before


def test_a_copy_whose_original_cannot_be_found_says_what_is_lost(client):
    saved = save(client, new_draft() | {"copy_of": "GONE", "copy_version": "0"})
    assert "not its comments" in saved["warnings"][0]["message"]
