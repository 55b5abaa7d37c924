import hashlib
import json
import subprocess
import sys
from pathlib import Path
from types import SimpleNamespace

import pytest

from tests.support.provider_calls import CASE, SCHEMA, ask, ask_in_turn, failure, request, settings_for
from tutorbench_pipeline.contrib.tutor_benchmark.generate import execution_packet, generation_spec
from tutorbench_pipeline.providers.base import Message

ROOT = Path(__file__).parents[2]
CAPTURES = ROOT.parent / "shared/data/tutor_eval_captures/respond-requests.jsonl"

DIALOGUE = (
    Message("system", "Be a tutor. 你好"),
    Message("user", "Help?"),
    Message("assistant", "With what?"),
    Message("user", "Fractions."),
)


def request_for(captured):
    state = captured["studentState"]
    context = {
        "case_id": captured["caseId"],
        "case_version": captured["caseVersion"],
        "trial": captured["runIndex"],
        "locale": captured["locale"],
        "learning_objective": captured["learningObjective"],
        "problem_context": captured["initialContext"],
        "student_profile": {"known_concepts": state["knownConcepts"], **state},
    }
    return request(
        context=context, messages=(DIALOGUE[0], Message("user", captured["currentStudentMessage"]))
    )


@pytest.mark.skipif(not CAPTURES.exists(), reason="the captured requests are not beside the checkout")
def test_respond_bodies_equal_the_captured_ones_in_the_same_key_order(server):
    captured = [json.loads(line) for line in CAPTURES.read_text("utf-8").splitlines()]
    ask_in_turn(settings_for("respond", server), *map(request_for, captured))
    assert len(captured) == 48
    assert [json.dumps(call.body) for call in server.calls] == [json.dumps(body) for body in captured]


def test_respond_gets_the_history_and_defaults_but_no_system_prompt(server):
    ask(settings_for("respond", server, api_key_env=None), messages=DIALOGUE)
    [call] = server.calls
    assert call.body == {
        "scenarioId": "EX1",
        "caseId": "EX1",
        "caseVersion": "1",
        "runIndex": 1,
        "locale": "en",
        "initialContext": "",
        "conversation": [{"role": "student", "text": "Help?"}, {"role": "tutor", "text": "With what?"}],
        "currentStudentMessage": "Fractions.",
        "studentState": {
            "knownConcepts": [],
            "misconceptions": [],
            "level": "unspecified",
            "goal": "unspecified",
        },
    }
    assert call.headers["accept"] == call.headers["content-type"] == "application/json"
    assert "authorization" not in call.headers


def test_a_products_own_metrics_are_recorded(server, answer_with):
    answer_with(
        {"text": "Hi", "metrics": {"cost": 0.01, "tokenUsage": {"inputTokens": 5, "outputTokens": 2}}}, 201
    )
    reply = ask(settings_for("respond", server))
    assert (reply.text, reply.cost_usd, reply.input_tokens, reply.output_tokens) == ("Hi", 0.01, 5, 2)


@pytest.mark.parametrize("api", ["respond", "generate"])
def test_an_http_tutor_cannot_judge(api, server):
    assert failure(settings_for(api, server), schema=SCHEMA, context=None).kind == "model"
    assert server.calls == []


def test_a_packet_holds_the_prompt_the_context_and_the_dialogue():
    context = {**CASE, "case_id": "two words|x", "locale": "zh-CN", "problem_context": "a\nb"}
    packet = execution_packet(request(messages=DIALOGUE, context=context))
    [case] = packet["cases"]
    assert list(packet) == ["schemaVersion", "datasetId", "datasetVersion", "generationSpec", "cases"]
    assert (case["caseId"], case["locale"]) == ("two_words_x", "zh-CN")
    assert [message["role"] for message in case["messages"]] == [
        "system",
        "user",
        "user",
        "assistant",
        "user",
    ]
    assert (
        packet["generationSpec"]["prompt"]["sha256"]
        == hashlib.sha256(DIALOGUE[0].content.encode()).hexdigest()
    )
    fields = dict(line.split("=", 1) for line in case["messages"][1]["content"].splitlines()[1:])
    assert list(fields) == ["targetLocale", "learningObjective", "studentProfile", "problemContext"]
    assert json.loads(fields["problemContext"]) == "a\nb"


def test_a_suite_without_a_system_prompt_still_makes_a_valid_packet():
    messages = execution_packet(request(messages=DIALOGUE[-1:]))["cases"][0]["messages"]
    assert len(messages) == 3 and all(message["content"] for message in messages)


def test_the_spec_keeps_a_zero_and_wire_order():
    spec = generation_spec(request(params={"seed": 0, "thinking": False, "temperature": 0, "max_tokens": 9}))
    controls = [("maxOutputTokens", 9), ("temperature", 0), ("reasoningEffort", "none"), ("seed", 0)]
    assert list(spec.items())[4:] == controls


@pytest.mark.parametrize("params", [{"top_p": 0.9}, {"max_tokens": 40_000}, {"temperature": "hot"}])
def test_a_param_that_a_packet_cannot_hold_is_refused(params, server):
    error = failure(settings_for("generate", server), params=params)
    assert error.kind == "model" and next(iter(params)) in str(error)
    assert server.calls == []


def test_the_example_server_serves_both_and_an_unconfirmed_control_fails():
    command = [sys.executable, ROOT / "examples/respond_server.py", "--port", "0"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as process:
        try:
            example = SimpleNamespace(root_url=process.stdout.readline().split()[-1])
            replies = [ask(settings_for(api, example), messages=DIALOGUE) for api in ("respond", "generate")]
            error = failure(settings_for("generate", example), params={"temperature": 0})
        finally:
            process.terminate()
    assert replies[0].text == replies[1].text and "Fractions." in replies[0].text
    assert error.kind == "model" and "did not confirm temperature" in str(error)
