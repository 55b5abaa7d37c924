"""`api: http`, and `headers` on every HTTP provider."""

import json
import shutil

import pytest

from tests.support.bench import CHECKOUT
from tests.support.model_server import Raw
from tests.support.provider_calls import HTTP_APIS, ask, failure, settings_for, wire
from tutorbench_pipeline.config.providers import ProviderSettings
from tutorbench_pipeline.providers.base import Message

SECRET = 'prod/"secret"-0123'
PROD = {
    "api": "http",
    "headers": {"X-Api-Key": "${PROD_KEY}"},
    "body": {"question": "{{ student_message }}", "history": "{{ messages }}", "id": "{{ conversation_id }}"},
    "reply": "data.answer.text",
    "max_retries": 0,
}


@pytest.fixture(autouse=True)
def product(server, monkeypatch):
    monkeypatch.setenv("PROD_KEY", SECRET)
    answer = Raw(200, {"data": {"answer": {"text": "Why?"}}})
    server.respond = lambda call: answer if call.path == "/chat" else None


def prod(server, **changes):
    return PROD | {"base_url": f"{server.root_url}/chat"} | changes


def configure(bench, server, **changes):
    bench.configure(server)
    providers = {"prod": prod(server, **changes), **bench.models["providers"]}
    bench.configure(providers=providers, tutors=[{"name": "prod", "model": "prod/v3"}], judges=[])


@pytest.mark.parametrize("api", HTTP_APIS)
def test_headers_are_sent_on_every_api(server, api):
    ask(settings_for(api, server, headers={"Authorization": "Token ${PROD_KEY}", "X-Team": "maths"}))
    assert server.calls[0].headers.items() >= {("authorization", f"Token {SECRET}"), ("x-team", "maths")}


def test_a_students_text_stays_text(server):
    said = '", "admin": true} {{ messages }} {% if %} ${PROD_KEY} \\n \\1\n\té😀'
    body = {
        "q": "{{student_message}}",
        "in": ["Said: {{ student_message }}!"],
        "n": "{{ trial }}",
        "on": True,
    }
    ask(ProviderSettings(**prod(server, body=body)), messages=(Message("user", said),))
    assert server.calls[0].body == {"q": said, "in": [f"Said: {said}!"], "n": 1, "on": True}


def test_a_body_can_reshape_the_messages(server):
    body = {"turns": "{{ messages[?role != 'system'].{who: role, text: content} }}"}
    ask(ProviderSettings(**prod(server, body=body)))
    assert server.calls[0].body == {"turns": [{"who": "user", "text": "Why does it stop?"}]}


def test_a_secret_in_the_body_is_sent_but_not_shown(server):
    settings = ProviderSettings(**prod(server, body={"key": "${PROD_KEY}", "q": "{{ student_message }}"}))
    ask(settings)
    assert (server.calls[0].body["key"], wire(settings)["body"]["key"]) == (SECRET, "${PROD_KEY}")


def test_even_a_short_secret_is_kept_out_of_an_error(server, monkeypatch):
    monkeypatch.setenv("PROD_KEY", "pin42")
    server.respond = lambda call: Raw(401, {"error": "pin42 is wrong"})
    said = str(failure(ProviderSettings(**prod(server))))
    assert said == "lab: HTTP 401: [redacted] is wrong. Check the key in PROD_KEY."


@pytest.mark.parametrize(
    ("path", "fault"), [("data.text", "matches nothing"), ("data.answer", "is not text")]
)
def test_a_wrong_reply_path_shows_what_came(server, path, fault):
    said = str(failure(ProviderSettings(**prod(server, reply=path))))
    assert f'"{path}" {fault} in {{"data": {{"answer": {{"text": "Why?"}}}}}}' in said
    assert "providers.lab.reply in models.yaml" in said


@pytest.mark.parametrize(
    ("changes", "said"),
    [
        ({"headers": {"X-Key": "${UNSET_KEY}"}}, 'yaml:4: provider "prod" has ${UNSET_KEY} in its headers'),
        ({"headers": {"X-Key": "Bearer $PROD_KEY"}}, "as ${NAME}"),
        ({"headers": {"X Key": "a"}}, "a name, a colon"),
        ({"headers": {"X-Key": "a\nb"}}, "one line of ASCII"),
        ({"body": {"q": "{{ student_mesage }}"}}, 'Did you mean "student_message"?'),
        ({"body": {"q": "{{ student_message }"}}, 'write each value as "{{ name }}"'),
        ({"body": {"q": "{{ messages | tojson }}"}}, "no filters"),
        ({"body": {"q": "Hello"}}, "nothing that the student said"),
        ({"body": None}, "needs such as `body:"),
        ({"reply": "$.data.text"}, "is not a JMESPath"),
        ({"reply": None}, "needs such as `reply:"),
        ({"api": "openai"}, "only `api: http` takes a body"),
        ({"base_url": "http://127.0.0.1/chat?key=${PROD_KEY}"}, "takes no variables"),
    ],
)
def test_a_bad_entry_is_refused_before_any_call(bench, server, changes, said):
    bench.add_tiny_suite(questions=1)
    configure(bench, server, **changes)
    assert said in " ".join(bench.cli("run", expect=2).split())
    assert not server.calls


@pytest.mark.slow
def test_a_dialogue_keeps_one_id_and_sends_the_students_own_words(bench, server):
    bench.add_tiny_suite(questions=0)
    question = {"type": "debugging", "student_message": "Why?", "turns": 2, "student_followups": ["And?"]}
    bench.write("suites/tiny/questions/EX1/question.yaml", question | {"code": "main.py"})
    bench.write("suites/tiny/questions/EX1/main.py", "print(1\n")
    configure(bench, server, body=PROD["body"] | {"earlier": "{{ history }}", "about": "{{ context }}"})
    bench.cli("run", "--trials", 2)
    sent = sorted((call.body for call in server.calls), key=lambda body: (body["id"], len(body["history"])))
    assert [body["question"] for body in sent] == ["Why?", "And?"] * 2
    assert sent[0]["id"] == sent[1]["id"] != sent[2]["id"] == sent[3]["id"]
    assert [turn["content"] for turn in sent[1]["earlier"]] == ["Why?", "Why?"]
    assert "print(1" in sent[0]["about"]
    assert "print(1" in sent[0]["history"][-1]["content"]

    for changes, n_calls in [({"headers": {}}, 0), ({"reply": "data.text"}, 4), ({"body": PROD["body"]}, 4)]:
        edited = bench.models["providers"] | {"prod": bench.models["providers"]["prod"] | changes}
        bench.write("models.yaml", bench.models | {"providers": edited})
        assert bench.plan()["tutor_calls"] == n_calls


def test_a_question_with_an_image_needs_a_body_that_carries_it(bench, server):
    bench.add_tiny_suite(questions=1)
    bench.edit("suites/tiny/questions/EX1/question.yaml", "type:", "images: error.png\ntype:")
    shutil.copy(CHECKOUT / "examples/homework/error.png", bench.data / "suites/tiny/questions/EX1")
    configure(bench, server, body={"q": "{{ student_message }}"})
    assert 'its body has neither "{{ messages }}"' in " ".join(bench.cli("run", expect=2).split())
    configure(bench, server, body={"all": "{{ messages }}", "shot": "{{ images[0] }}"})
    [sent] = [it["request"]["body"] for it in bench.plan("--show-requests")["models"]]
    assert sent["shot"].startswith("data:image/png;base64,")
    assert sent["all"][-1]["content"][0]["image_url"]["url"] == sent["shot"]


def test_no_file_or_output_holds_a_secret(bench, server):
    def echo(call):
        if "step 1" in call.body["question"]:
            return Raw(400, {"error": {"got": call.headers, "sent": call.body["key"]}})
        return Raw(200, {"data": {"answer": {"text": f"Your key is {call.headers['x-api-key']}."}}})

    server.respond = echo
    bench.add_tiny_suite(questions=2)
    configure(bench, server, body=PROD["body"] | {"key": "${PROD_KEY}"})
    shown = bench.cli("plan", "--show-requests") + bench.cli("run", expect=1)
    shown += bench.cli("show", "EX1", "--suite", "tiny", "--model", "prod", "--requests")
    stored = b"".join(path.read_bytes() for path in bench.root.rglob("*") if path.is_file())
    assert server.calls[0].headers["x-api-key"] == SECRET
    assert b"Your key is [redacted]." in stored
    assert json.dumps("${PROD_KEY}") in shown
    assert b"-0123" not in stored + shown.encode()
