"""Source code under `code:`."""

import json

import pytest

from tutorbench_pipeline.errors import InputError
from tutorbench_pipeline.reports.highlight import highlighted
from tutorbench_pipeline.suites.attachments import read_attachment
from tutorbench_pipeline.suites.load import load_suite

CODE = "\n  def area(r):\n\treturn 3 * \\ \n    r  # ``` </script><b>e\u0301</b>"
BLOCKS = '<xml xmlns="http://www.w3.org/1999/xhtml"><block type="pg_events_when_started"/></xml>'


def read(tmp_path, name, text, encoding="utf-8"):
    (tmp_path / name).write_bytes(text.encode(encoding))
    return read_attachment("code", tmp_path / name, name)


def ask_about(bench, **files):
    for name, text in files.items():
        bench.write(f"suites/tiny/questions/EX1/{name}", text)
    question = {"type": "debugging", "student_message": "Why?", "code": list(files)}
    bench.write("suites/tiny/questions/EX1/question.yaml", question)


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_code_is_verbatim_however_it_was_saved(tmp_path, encoding):
    assert read(tmp_path, "a.py", f"{CODE}\n".replace("\n", "\r\n"), encoding).text == CODE


@pytest.mark.parametrize(
    ("name", "text", "kind"),
    [
        ("program.txt", BLOCKS, "blocks"),
        ("program", f"<?xml version='1.0'?>\n<!-- mine -->{BLOCKS}", "blocks"),
        ("project.json", json.dumps({"workspace": BLOCKS}), "blocks"),
        ("project.vrpython", json.dumps({"workspace": BLOCKS}), "blocks"),
        ("package.json", '{"workspace": "a", ', "code"),
        ("layout.xml", "<LinearLayout><Button></LinearLayout>", "code"),
        ("index.html", "<!DOCTYPE html><p>Hi", "code"),
        ("Makefile", "all:\n\tcc a.c", "code"),
    ],
)
def test_blocks_are_told_from_code_by_what_the_file_holds(tmp_path, name, text, kind):
    assert read(tmp_path, name, text).kind == kind


@pytest.mark.parametrize(
    ("name", "text", "words"),
    [
        ("VEX.xml", BLOCKS[:-3], "not valid XML"),
        ("VEX.xml", '<block type="a"/>', "not a block program"),
        ("VEX.xml", "", "empty"),
        ("maze.vrpython", '{"mode": "Text"}', "textContent"),
        ("a.pyc", "\0\1\2", "not text"),
    ],
)
def test_a_broken_file_is_refused(tmp_path, name, text, words):
    with pytest.raises(InputError, match=f"{name}.*{words}"):
        read(tmp_path, name, text)


def test_a_vrpython_project_gives_its_python(tmp_path):
    code = read(tmp_path, "maze.vrpython", json.dumps({"mode": "Text", "textContent": f"{CODE}\n"}))
    assert (code.kind, code.name, code.text) == ("code", "maze.py", CODE)


@pytest.mark.parametrize("name", ["a.py", "A.JAVA", "a.c", "a.html", "a.rb", "a.sql", "notes"])
def test_highlighting_changes_no_character(name):
    assert "".join(text for _, text in highlighted(name, CODE)) == CODE


def test_renaming_a_file_is_a_new_request_but_lapses_no_rating(bench):
    bench.add_tiny_suite(questions=1)
    views = []
    for name in ("a.py", "b.py"):
        ask_about(bench, **{name: CODE})
        views.append(load_suite(bench.workspace, "tiny").cases[0].tutor_view)
    assert views[0].content_hash != views[1].content_hash
    assert views[0].text_hash == views[1].text_hash


def test_code_reaches_every_reader_unchanged(bench, server):
    bench.add_tiny_suite(questions=1)
    bench.configure(server)
    ask_about(bench, **{"area.py": CODE, "VEX.xml": BLOCKS})
    bench.cli("run")

    assert [call.model for call in server.calls] == ["a", "j"]
    for call in server.calls:
        assert f"area.py:\n````py\n{CODE}\n````" in call.text
    assert f"area.py\n{CODE}\n" in bench.cli("show", "a", "EX1")
    page = next(bench.root.glob("reports/*.html")).read_text(encoding="utf-8")
    assert '["keyword","def"]' in page
    assert "</script><b>" not in page


def test_a_template_that_hides_the_code_is_refused(bench):
    bench.add_tiny_suite(questions=1, user_template="{{ student_message }}")
    ask_about(bench, **{"a.py": CODE})
    with pytest.raises(InputError, match=r"suite\.yaml:1: tutors would not see"):
        load_suite(bench.workspace, "tiny")
