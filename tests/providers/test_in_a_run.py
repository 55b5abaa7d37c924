"""What the clients make of odd replies, as a whole run shows it."""

import json

from tests.support.model_server import Raw
from tutorbench_pipeline.automation.watching import watch_providers
from tutorbench_pipeline.study.study import Study

OUT_OF_TOKENS = "Could not finish the message because max_tokens or model output limit was reached."


def test_odd_replies_are_each_paid_for_once(bench, server):
    replies = {
        "step 1": Raw(400, {"error": {"message": OUT_OF_TOKENS}}),
        "step 2": Raw(200, {"choices": [{"message": {"content": "Look."}, "finish_reason": "end_turn"}]}),
        "step 3": "<|im_end|>",
    }
    server.respond = lambda call: next(reply for step, reply in replies.items() if step in call.text)
    bench.add_tiny_suite()
    bench.configure(server, judges=[])
    for _ in range(2):
        bench.cli("run", expect=(0, 1))
    assert bench.values("SELECT status FROM responses ORDER BY case_id") == ["empty", "ok", "empty"]
    assert len(server.calls) == 3


def test_thinking_in_a_recording_is_not_judged(bench, server):
    saved = {"case_id": "EX1", "text": "<thinking>The fix is 90.</thinking>How far does it turn?"}
    bench.write("recorded/old/tiny.jsonl", f'{{"format_version": 1}}\n{json.dumps(saved)}\n')
    bench.add_tiny_suite()
    bench.configure(server, tutors=[{"name": "old", "model": "recorded/old"}])
    bench.cli("run", "--questions", "EX1")
    assert bench.values("SELECT thinking FROM responses") == ["The fix is 90."]
    [call] = server.calls
    assert "How far does it turn?" in call.text and "90" not in call.text


def test_a_watch_enrols_only_models_that_can_chat(bench, server):
    server.models = dict.fromkeys(["gpt-5.5", "gpt-image-1", "gpt-4o-mini-tts"], "")
    bench.add_tiny_suite()
    bench.configure(server, automation={"watch": [{"provider": "lab", "match": "gpt-*"}]})
    with Study(bench.workspace, writable=True) as study:
        assert str(watch_providers(study)) == "Enrolled lab/gpt-5.5 in tiny."
