import pytest

from tests.support.model_server import VERSION, Raw
from tests.support.provider_calls import TOOL, ask, failure, settings_for, wire, with_results
from tutorbench_pipeline.providers.base import Message


def test_ollama_is_always_told_not_to_cut_the_prompt(server):
    reply = ask(settings_for("ollama", server))
    body = server.calls[0].body
    assert (body["stream"], body["truncate"], body["shift"]) == (False, False, False)
    assert body["options"] == {"num_ctx": 16384, "num_predict": 8192}
    assert reply.server_version == VERSION


def test_params_become_options(server):
    params = {"max_tokens": 9, "num_ctx": 2048, "seed": 1, "keep_alive": "1h", "thinking": "low"}
    ask(settings_for("ollama", server), params=params)
    body = server.calls[0].body
    assert body["options"] == {"num_ctx": 2048, "num_predict": 9, "seed": 1}
    assert (body["keep_alive"], body["think"]) == ("1h", "low")


def test_completion_mode_skips_the_chat_template(server):
    reply = ask(
        settings_for("ollama", server), mode="completion", messages=(Message("user", "1,"),), stop=("5",)
    )
    [call] = server.calls
    assert (call.path, call.body["raw"], call.body["truncate"]) == ("/api/generate", True, False)
    assert call.body["options"]["stop"] == ["5"]
    assert reply.text


@pytest.mark.parametrize(
    ("host", "url"),
    [
        ("", "http://127.0.0.1:11434"),
        (":8080", "http://127.0.0.1:8080"),
        ("0.0.0.0", "http://127.0.0.1:11434"),
        ("localhost:21434", "http://localhost:21434"),
        ("[::1]", "http://[::1]:11434"),
        ("https://localhost/ollama/", "https://localhost/ollama"),
    ],
)
def test_ollama_host_is_read_as_ollama_reads_it(host, url, server, monkeypatch):
    monkeypatch.setenv("OLLAMA_HOST", host)
    assert wire(settings_for("ollama", server, base_url=None))["url"] == f"{url}/api/chat"


def test_a_server_without_a_version_still_answers(server):
    server.pages["/api/version"] = Raw(404, "")
    reply = ask(settings_for("ollama", server))
    assert reply.text and reply.server_version is None


def test_a_budget_spent_on_thinking_leaves_no_answer(server, answer_with):
    answer_with({"message": {"content": "", "thinking": "Hmm"}, "done": True, "done_reason": "length"})
    reply = ask(settings_for("ollama", server))
    assert (reply.text, reply.thinking, reply.is_truncated) == ("", "Hmm", True)


def test_a_model_that_was_unloaded_is_a_failure(server, answer_with):
    answer_with({"message": {"content": ""}, "done": True, "done_reason": "unload"})
    assert '"unload"' in str(failure(settings_for("ollama", server)))


def test_tool_calls_go_back_with_their_results(server, answer_with):
    calls = [{"function": {"name": "get_page", "arguments": {"page_id": "p1"}}}]
    answer_with({"message": {"content": "", "tool_calls": calls}, "done": True, "done_reason": "stop"})
    reply = ask(settings_for("ollama", server), tools=(TOOL,))
    ask(settings_for("ollama", server), tools=(TOOL,), messages=with_results(reply))
    assert server.calls[1].body["messages"][2:] == [
        {"role": "assistant", "content": "", "tool_calls": calls},
        {"role": "tool", "content": "Result 1", "tool_name": "get_page"},
    ]


def test_a_looping_models_partial_text_is_its_truncated_reply(server, answer_with):
    answer_with({"message": {"content": "ha" * 31}, "done": False})
    reply = ask(settings_for("ollama", server))
    assert (reply.text, reply.is_truncated) == ("ha" * 31, True)
