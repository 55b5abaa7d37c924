"""Who may use the server, and what it will take in."""

import socket

import pytest

from tests.builder.helpers import SUITE, files_under, new_draft
from tutorbench_pipeline.builder.form import MAX_PROGRAM_BYTES
from tutorbench_pipeline.files.limits import MAX_SOURCE_BYTES


@pytest.mark.parametrize("path", ["/", "/js/main.js", "/api/start"])
def test_every_request_must_name_this_computer(client, path):
    assert client.get(path, headers={"host": "localhost:9000"}).status_code == 200
    assert client.get(path, headers={"host": "127.0.0.1.other.example"}).status_code == 403


@pytest.mark.parametrize("origin", ["http://other.example", "http://127.0.0.1:3000", "null", None])
def test_a_write_must_come_from_the_builders_own_page(reef, client, server, origin):
    before = files_under(reef.root)
    del client.headers["origin"]
    headers = {"origin": origin} if origin else {}
    assert client.post(f"{SUITE}/save", json=new_draft(), headers=headers).status_code == 403
    tryout = {"draft": new_draft(), "tutor": "a"}
    assert client.post(f"{SUITE}/test", json=tryout, headers=headers).status_code == 403
    assert files_under(reef.root) == before
    assert not server.calls


def test_the_page_cannot_be_framed_or_load_from_elsewhere(client):
    policy = client.get("/").headers["content-security-policy"]
    assert "default-src 'self'" in policy
    assert "frame-ancestors 'none'" in policy


@pytest.mark.parametrize("path", ["/api/suites/%2E%2E/questions", f"{SUITE}/questions/%2E%2E"])
def test_names_in_the_address_stay_inside_the_suites(client, path):
    assert client.get(path).json()["message"].startswith("unknown ")


def test_a_copy_cannot_be_taken_from_outside_the_questions(reef, client):
    reef.write("private/question.yaml", {"type": "debugging", "student_message": "?", "group": "private"})
    saved = client.post(f"{SUITE}/save", json=new_draft() | {"copy_of": "../../../private"}).json()
    assert saved["question"]["other_fields"] == []


@pytest.mark.parametrize(
    ("data", "words"),
    [
        (b"", "empty"),
        (b"\x89PNG\r\n\x1a\n\0\0", "not text"),
        (b'{"mode": "Text"}', "not a VEXcode Blocks project"),
        (b'<!DOCTYPE xml [<!ENTITY a "b">]><xml/>', "DOCTYPE"),
        pytest.param(b" " * (MAX_PROGRAM_BYTES + 1), "limit of 2 MB", id="large"),
        pytest.param(b" " * (MAX_SOURCE_BYTES + 1), "up to 8 MB", id="larger"),
    ],
)
def test_a_bad_upload_gets_a_message(client, data, words):
    response = client.post("/api/program", content=data)
    assert response.is_client_error
    assert words in response.json()["message"]


def test_an_upload_of_unstated_size_is_refused(client):
    assert client.post("/api/program", content=iter([b"<xml/>"])).status_code == 411


def test_a_request_of_the_wrong_shape_gets_a_message(client):
    assert "form" in client.post(f"{SUITE}/save", json={"id": "EX18"}).json()["message"]


def test_a_suite_made_from_a_data_set_is_not_offered(reef, client):
    reef.add_tiny_suite(questions=0, dataset={"files": [{"path": "rows.csv"}]})
    assert client.get("/api/start").json()["suites"] == ["coral_reef"]


def test_a_port_in_use_is_explained(reef):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        assert "--port" in reef.cli("builder", "--port", taken.getsockname()[1], expect=2)
