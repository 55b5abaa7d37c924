from tests.support.provider_calls import TOOL, ask, failure, settings_for, with_results

THINKING = {"type": "reasoning", "summary": [{"type": "summary_text", "text": "Hmm"}]}


def test_requests_are_not_stored(server):
    ask(settings_for("responses", server), params={"max_tokens": 9, "store": True})
    body = server.calls[0].body
    assert (body["store"], body["max_output_tokens"]) == (False, 9)
    assert [item["role"] for item in body["input"]] == ["system", "user"]


def test_a_budget_spent_on_thinking_leaves_no_answer(server, answer_with):
    usage = {"input_tokens": 20, "output_tokens": 9, "input_tokens_details": {"cached_tokens": 8}}
    cut = {"status": "incomplete", "incomplete_details": {"reason": "max_output_tokens"}}
    answer_with({**cut, "output": [THINKING], "usage": usage})
    reply = ask(settings_for("responses", server))
    assert (reply.text, reply.thinking, reply.is_truncated) == ("", "Hmm", True)
    assert (reply.input_tokens, reply.output_tokens, reply.cache_read_tokens) == (20, 9, 8)


def test_refusals_and_filters_are_blocked(server, answer_with):
    refusal = {"type": "message", "content": [{"type": "refusal", "refusal": "No."}]}
    answer_with({"status": "completed", "output": [refusal]})
    assert ask(settings_for("responses", server)).is_blocked
    answer_with({"status": "incomplete", "incomplete_details": {"reason": "content_filter"}, "output": []})
    assert ask(settings_for("responses", server)).is_blocked


def test_a_cancelled_response_is_a_failure(server, answer_with):
    answer_with({"status": "cancelled", "output": []})
    assert '"cancelled"' in str(failure(settings_for("responses", server)))


def test_tool_calls_go_back_with_their_results(server, answer_with):
    call = {"type": "function_call", "call_id": "a", "name": "get_page", "arguments": '{"page_id": "p1"}'}
    answer_with({"status": "completed", "output": [THINKING, call]})
    reply = ask(settings_for("responses", server), tools=(TOOL,))
    ask(settings_for("responses", server), tools=(TOOL,), messages=with_results(reply))
    body = server.calls[1].body
    assert body["tools"][0]["name"] == "get_page"
    assert body["input"][2:] == [call, {"type": "function_call_output", "call_id": "a", "output": "Result 1"}]


def test_commentary_is_kept_apart_from_the_final_answer(server, answer_with):
    output = [
        {"type": "message", "phase": phase, "content": [{"type": "output_text", "text": text}]}
        for phase, text in [("commentary", "The answer is 18."), ("final_answer", "What is 16 minus 7?")]
    ]
    answer_with({"status": "completed", "output": output})
    reply = ask(settings_for("responses", server))
    assert (reply.text, reply.thinking) == ("What is 16 minus 7?", "The answer is 18.")
