"""The test panel's calls, counted at the server."""

import pytest

from tests.builder.helpers import SUITE, new_draft, open_draft
from tests.support.model_server import ModelServer, Raw


def try_out(client, draft, tutor="a", judge=None, action="test", expect=200):
    response = client.post(f"{SUITE}/{action}", json={"draft": draft, "tutor": tutor, "judge": judge})
    assert response.status_code == expect, response.text
    return response.json()


def test_the_prompt_shown_is_the_prompt_sent_and_looking_is_free(client, server):
    draft = new_draft(evaluator_notes="SECRET")
    shown = try_out(client, draft, action="prompt")["prompt"]
    assert not server.calls
    assert try_out(client, draft)["prompt"] == shown
    [call] = server.calls
    assert [[it["role"], it["text"]] for it in shown["messages"]] == [
        [it["role"], it["content"]] for it in call.body["messages"]
    ]
    assert "SECRET" not in call.text


@pytest.mark.slow
def test_testing_a_draft_and_then_saving_it_pays_once(reef, client, server):
    draft = new_draft(student_message="  Why does it stop?  \r\nIt was fine. ")
    assert try_out(client, draft, judge="j")["calls_made"] == 2
    assert try_out(client, draft, judge="j")["calls_made"] == 0
    assert not any(client.post(f"{SUITE}/save", json=draft).json()["calls"].values())
    reef.cli("run", "--questions", "18")
    assert len(server.calls) == 2


def test_rule_findings_need_no_judge_and_cap_one_that_is_chosen(client, server):
    server.respond = lambda call: None if call.is_judge else "Look again. " * 50
    result = try_out(client, new_draft())
    assert result["verdict"] is None
    assert (result["findings"][0]["criterion"], result["findings"][0]["points"]) == ("conciseness", 0)
    assert try_out(client, new_draft(), judge="j")["verdict"]["percent"] == 100 * 14 / 16


def test_a_failed_call_is_shown_and_not_scored(client, server):
    server.respond = lambda _: Raw(500, "down")
    result = try_out(client, new_draft(), judge="j")
    assert (result["status"], result["findings"], result["verdict"]) == ("error", [], None)
    assert not server.judge_calls


def test_an_installed_ollama_model_can_be_tried_without_joining_the_results(reef, client, server):
    assert client.get(f"{SUITE}/models").json()["installed"] == ["ollama/test-model"]
    assert try_out(client, new_draft(), "ollama/test-model")["status"] == "ok"
    assert server.calls[0].path == "/api/chat"
    assert reef.plan()["tutor_calls"] == 17


def test_an_ollama_that_is_not_running_is_no_error(client, monkeypatch):
    with ModelServer() as stopped:
        monkeypatch.setenv("OLLAMA_HOST", stopped.root_url)
    choices = client.get(f"{SUITE}/models").json()
    assert (choices["installed"], choices["tutors"][0]["name"]) == ([], "a")


def test_the_teachers_own_reply_can_be_put_to_the_judge(reef, client, server):
    reef.configure(tutors=[{"name": "mine", "model": "control/reference"}])
    result = try_out(client, open_draft(client, "EX1", reference_reply="What runs next?"), "mine", "j")
    assert result["turns"] == [{"role": "tutor", "text": "What runs next?"}]
    assert len(server.calls) == len(server.judge_calls) == 1
    assert "has none for it" in try_out(client, new_draft(), "mine", expect=400)["message"]


@pytest.mark.parametrize(
    ("draft", "tutor", "judge", "status"),
    [
        (new_draft(student_message=""), "a", None, 422),
        (new_draft(), "b", None, 400),
        (new_draft(), "a", "k", 400),
    ],
)
def test_bad_input_is_refused_before_any_call(client, server, draft, tutor, judge, status):
    try_out(client, draft, tutor, judge, expect=status)
    assert not server.calls
