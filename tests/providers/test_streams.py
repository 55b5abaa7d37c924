"""A gateway that streams though it was asked not to."""

import json

import pytest

from tests.support.provider_calls import ask, failure, settings_for


def delta(reason=None, **fields):
    return {"choices": [{"index": 0, "delta": fields, "finish_reason": reason}], "usage": None}


def block(index, **fields):
    return {"type": "content_block_delta", "index": index, "delta": fields}


USAGE = {"input_tokens": 7, "output_tokens": 3}
SAID = {"type": "message", "content": [{"type": "output_text", "text": "Which\u2028way?"}]}
STREAMS = {
    "openai": [
        delta(role="assistant", content=None),
        delta(content="Which\u2028"),
        delta(content="way?"),
        delta("stop"),
        {"choices": [], "usage": {"prompt_tokens": 7, "completion_tokens": 3}},
    ],
    "responses": [
        {"type": "response.created", "response": {"status": "in_progress", "output": []}},
        {"type": "response.output_text.delta", "delta": "Which"},
        {"type": "response.output_item.done", "item": SAID},
        {"type": "response.completed", "response": {"status": "completed", "output": [], "usage": USAGE}},
    ],
    "anthropic": [
        {"type": "message_start", "message": {"content": [], "usage": {**USAGE, "output_tokens": 1}}},
        {"type": "content_block_start", "index": 0, "content_block": {"type": "text", "text": ""}},
        block(0, type="text_delta", text="Which\u2028"),
        block(0, type="text_delta", text="way?"),
        {"type": "content_block_stop", "index": 0},
        {"type": "message_delta", "delta": {"stop_reason": "end_turn"}, "usage": {"output_tokens": 3}},
        {"type": "message_stop"},
    ],
}


def sse(events):
    return ": waiting\r\n\r\n" + "".join(
        f"data: {json.dumps(it, ensure_ascii=False)}\r\n\r\n" for it in events
    )


@pytest.mark.parametrize("api", STREAMS)
def test_a_stream_gives_the_whole_reply_with_its_usage(api, server, answer_with):
    answer_with(sse(STREAMS[api]), headers={"content-type": "text/event-stream"})
    reply = ask(settings_for(api, server))
    assert (reply.text, reply.input_tokens, reply.output_tokens) == ("Which\u2028way?", 7, 3)


@pytest.mark.parametrize("api", STREAMS)
def test_a_stream_that_stops_short_is_not_a_reply(api, server, answer_with):
    answer_with(sse(STREAMS[api][:3]))
    error = failure(settings_for(api, server))
    assert (error.kind, error.may_have_billed) == ("transient", True)


@pytest.mark.parametrize("api", STREAMS)
def test_an_error_in_a_stream_is_a_failure(api, server, answer_with):
    answer_with(sse([*STREAMS[api][:3], {"type": "error", "error": {"message": "Overloaded"}}]))
    assert failure(settings_for(api, server)).is_overload


def test_streamed_tool_calls_are_joined(server, answer_with):
    pieces = [{"id": "a", "function": {"name": "get_page", "arguments": '{"page'}}]
    pieces += [{"function": {"arguments": '_id": "p1"}'}}]
    answer_with(sse([*(delta(tool_calls=[{"index": 0, **it}]) for it in pieces), delta("tool_calls")]))
    [call] = ask(settings_for("openai", server)).tool_calls
    assert (call.id, call.name, call.arguments) == ("a", "get_page", {"page_id": "p1"})


def test_ollamas_json_lines_are_joined(server, answer_with):
    lines = [{"message": {"content": text}, "done": text == "way?"} for text in ("Which ", "way?")]
    answer_with("".join(f"{json.dumps(line)}\n" for line in lines))
    reply = ask(settings_for("ollama", server))
    assert (reply.text, reply.is_truncated) == ("Which way?", False)
