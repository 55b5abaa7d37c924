"""However an editor saved the files, they mean the same and give the same ledger keys."""

import re
import shutil
import unicodedata

import pytest

from tests.support.bench import CHECKOUT, Bench
from tests.support.model_server import ModelServer
from tutorbench_pipeline.config.load import load_config
from tutorbench_pipeline.suites.load import load_suite

FORMS = {
    "byte-order mark": lambda text: text.encode("utf-8-sig"),
    "crlf": lambda text: text.replace("\n", "\r\n").encode(),
    "utf-16": lambda text: text.replace("\n", "\r\n").encode("utf-16"),
    "utf-16 big-endian": lambda text: ("\ufeff" + text).encode("utf-16-be"),
    "trailing blanks": lambda text: (text.replace("\n", "  \n") + "\n\n \n").encode(),
    "trailing tabs": lambda text: text.replace("\n", "\t\n").encode(),
    "no last line ending": lambda text: text.rstrip().encode(),
    "decomposed accents": lambda text: unicodedata.normalize("NFD", text).encode(),
}
SCORES = "SELECT tutor, case_id, judge, criterion, status, points, rubric_hash FROM scores ORDER BY ALL"


@pytest.fixture(scope="module")
def clean(tmp_path_factory):
    """YAML, XML, .vrblocks, prompts, recorded replies and ratings, run once."""
    bench = Bench(tmp_path_factory.mktemp("clean"))
    bench.add_shipped_suite("coral_reef")
    for folder in ("recorded", "ratings"):
        shutil.copytree(CHECKOUT / "data_sources" / folder, bench.data / folder)
    bench.write(
        "suites/coral_reef/questions/EX18/question.yaml", "type: conceptual\nstudent_message: ¿Por qué?\n"
    )
    with ModelServer() as server:
        bench.configure(
            server, tutors=[{"name": "a", "model": "lab/a"}, {"name": "r", "model": "recorded/smollm2-135m"}]
        )
        bench.cli("run")
    return bench


def copy_of(clean, folder):
    shutil.copytree(clean.root, folder)
    return Bench(folder)


@pytest.mark.parametrize("form", FORMS)
def test_every_file_saved_another_way_needs_no_work(clean, tmp_path, form):
    bench = copy_of(clean, tmp_path / "copy")
    for path in bench.data.rglob("*.*"):
        path.write_bytes(FORMS[form](path.read_text(encoding="utf-8")))
    assert bench.plan()["work"] == []
    bench.cli("report")
    assert bench.values(SCORES) == clean.values(SCORES)


def test_accents_spaces_and_litter_change_nothing(clean, tmp_path):
    bench = copy_of(clean, tmp_path / "Zoë's [année] 2")
    suite = bench.data / "suites" / "coral_reef"
    for folder in (bench.data / "suites", bench.data / "ratings", suite / "questions", suite / "prompts"):
        for name in (".DS_Store", "Thumbs.db", "desktop.ini", "._default.txt", "default.txt~", "~$notes.txt"):
            (folder / name).write_bytes(b"\0\xff")
        for name in ("__MACOSX", ".ipynb_checkpoints"):
            (folder / name).mkdir()
    bench.edit("suites/coral_reef/questions/EX1/question.yaml", "type: debugging", "type: Debugging")
    assert bench.plan()["work"] == []
    bench.cli("report")
    assert bench.values(SCORES) == clean.values(SCORES)


def test_yamls_surprises_do_not_change_meaning(bench):
    bench.add_tiny_suite(questions=0)
    bench.write(
        "suites/tiny/rubric.yaml",
        "version: 1.10\ncriteria:\n- {id: 007, description: On, anchors: {0: No, 1: Yes}}",
    )
    messages = ["No", "1.10", "007", "12:30", "2026-01-02", "1e3"]
    for number, message in enumerate(messages):
        bench.write(
            f"suites/tiny/questions/00{number}/question.yaml", f"type: t\nstudent_message: {message}\n"
        )
    suite = load_suite(bench.workspace, "tiny")
    assert [case.tutor_view.student_message for case in suite.cases] == messages
    assert (suite.rubric.version, suite.cases[1].id) == ("1.10", "001")
    [criterion] = suite.rubric.criteria
    assert (criterion.id, criterion.description, criterion.anchors) == ("007", "On", {0: "No", 1: "Yes"})


def test_comments_anchors_and_blanks_that_are_meant_still_read(bench):
    bench.add_tiny_suite(questions=0)
    bench.write("suites/tiny/assignments/Reef.txt", "Clean up.")
    bench.write(
        "suites/tiny/questions/cafe\u0301/question.yaml",
        "type: debugging #old\nturns: 1 #2\nassignment: Reef.txt\nstudent_message: &asked Why & how!\n"
        "evaluator_notes: *asked\nrubric: {tone: {add: 'Zoë is sad,\u2028be kind.', description: }}\n",
    )
    [case] = load_suite(bench.workspace, "tiny").cases
    assert (case.id, case.type, case.tutor_view.assignment.name) == ("café", "debugging", "Reef")
    assert case.tutor_view.student_message == case.scorer_view.notes == "Why & how!"


@pytest.mark.parametrize("form", FORMS)
def test_a_csv_data_set_saved_another_way_has_the_same_cases(bench, form):
    columns = {"problem": "Tâche", "student_message": "Work", "variables.name": "Name"}
    bench.add_tiny_suite(questions=0, dataset={"files": [{"path": "class.csv"}], "columns": columns})
    text = 'Tâche,Work,Name\nCafé sums,"One step\nTwo steps",Zoë\n'
    path = bench.write("suites/tiny/class.csv", text)
    digest = load_suite(bench.workspace, "tiny").content_hash
    path.write_bytes(FORMS[form](text))
    assert load_suite(bench.workspace, "tiny").content_hash == digest


def test_params_keep_their_types(bench, server):
    bench.add_tiny_suite(questions=1)
    params = "{temperature: .5, seed: 7, stop: [No, '12'], logprobs: false}"
    bench.write(
        "models.yaml",
        f"tutors: [{{name: 007, model: lab/1.10, params: {params}}}]\n"
        f"providers: {{lab: {{api: openai, base_url: '{server.url}'}}}}",
    )
    body = bench.plan("--show-requests")["models"][0]["request"]["body"]
    del body["messages"], body["stream"]
    assert body == {"model": "1.10", "temperature": 0.5, "seed": 7, "stop": ["No", "12"], "logprobs": False}


def test_windows_1252_is_read_with_a_note(bench, capsys):
    bench.add_tiny_suite()
    (bench.data / "suites/tiny/prompts/default.txt").write_bytes("It’s 3 × €4, Zoë".encode("cp1252"))
    assert load_suite(bench.workspace, "tiny").tutor_setup.prompts["default"].text == "It’s 3 × €4, Zoë"
    assert "default.txt: read as windows-1252" in capsys.readouterr().err


def test_bytes_that_are_not_text_are_refused(bench):
    bench.add_tiny_suite()
    (bench.data / "suites/tiny/prompts/default.txt").write_bytes(b"PK\x03\x04\0\0")
    assert "default.txt: this is not text" in bench.cli("check", expect=2)


def test_params_in_quotes_or_in_words_mean_what_they_say(bench):
    bench.add_tiny_suite(params={"temperature": "0.5", "max_tokens": "64"})
    bench.write(
        "models.yaml", "tutors: [{name: a, model: ollama/a, params: {max_tokens: '2048', thinking: no}}]"
    )
    assert load_config(bench.workspace).tutors[0].model.params == {"max_tokens": 2048, "thinking": False}
    assert load_suite(bench.workspace, "tiny").settings.params == {"temperature": 0.5, "max_tokens": 64}


def test_a_comment_may_follow_a_title_a_whole_sentence_or_two_spaces(bench):
    bench.add_tiny_suite(questions=0)
    bench.write("suites/tiny/suite.yaml", "title: Class seven # ours")
    question = "type: a # old\nstudent_message: Why? # short\nevaluator_notes: Off by one  # check"
    bench.write("suites/tiny/questions/EX1/question.yaml", question)
    suite = load_suite(bench.workspace, "tiny")
    assert (suite.title, suite.cases[0].scorer_view.notes) == ("Class seven", "Off by one")


def test_check_notes_a_param_and_ids_that_look_mistyped(bench, server):
    bench.add_tiny_suite()
    params = {"max_token": 100, "min_p": 0.1, "min_tokens": 1}
    bench.configure(server, tutors=[{"name": "a", "model": "lab/a", "params": params}])
    for name, case_id in [("one", "ex1"), ("two", "EX3 ")]:
        rows = f'{{"format_version": 1}}\n{{"case_id": "{case_id}", "text": "Hi"}}'
        bench.write(f"recorded/{name}/tiny.jsonl", rows)
    output = " ".join(bench.cli("check").split())
    assert re.findall(r'Did you mean "(\w+)"', output) == ["EX1", "EX3", "max_tokens"]
