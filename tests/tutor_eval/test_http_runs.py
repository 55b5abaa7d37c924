"""HTTP tutors, and the judges that Tutor Benchmark offers, through whole runs."""

import json
import subprocess
import sys

import pytest

from tests.support.bench import CHECKOUT, needs_shared
from tests.support.model_server import example_of
from tests.tutor_eval.cases import SECRETS, add_own_suite, case, http_providers
from tutorbench_pipeline.scoring.judge_prompt import judged_criteria, verdict_schema
from tutorbench_pipeline.suites.load import load_suite

HTTP_TUTORS = [{"name": api, "model": f"{api}/example", "revision": "1"} for api in ("respond", "generate")]
ANSWERED = "SELECT tutor, count(*) FROM responses WHERE status = 'ok' GROUP BY 1 ORDER BY 1"


@pytest.fixture(scope="module")
def example_url():
    command = [sys.executable, CHECKOUT / "examples/respond_server.py", "--port", "0"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL, text=True) as process:
        try:
            yield process.stdout.readline().split()[-1]
        finally:
            process.terminate()


def shown_requests(bench):
    return {(it["role"], it["provider"]): it["request"] for it in bench.plan("--show-requests")["models"]}


@pytest.mark.slow
def test_the_example_server_answers_coral_reef(bench, example_url):
    bench.add_shipped_suite("coral_reef")
    bench.configure(providers=http_providers(example_url), tutors=HTTP_TUTORS)
    bench.cli("run")
    assert bench.values(ANSWERED) == [("generate", 17), ("respond", 17)]


@pytest.mark.slow
@needs_shared
def test_the_example_server_answers_tutor_eval(published, example_url):
    published.configure(providers=http_providers(example_url), tutors=HTTP_TUTORS, suites=["tutor_eval"])
    published.cli("run")
    assert published.values(ANSWERED) == [("generate", 48), ("respond", 48)]


@pytest.mark.slow
def test_servers_get_what_plan_shows_and_a_new_revision_asks_again(bench, server):
    entry = case()
    entry["tutorInput"]["conversationHistory"] = [{"role": "tutor", "text": "Ready?"}]
    entry["tutorInput"]["studentProfile"]["learnerModel"] = {"engagement": "low"}
    add_own_suite(bench, [entry])
    bench.configure(providers=http_providers(server.root_url), tutors=HTTP_TUTORS)
    shown = shown_requests(bench)
    bench.cli("run")
    received = {
        call.path[1:]: {"url": server.root_url + call.path, "body": call.body} for call in server.calls
    }
    assert shown == {("tutor", api): request for api, request in received.items()}
    assert not any(secret in json.dumps(received) for secret in SECRETS)
    assert received["respond"]["body"]["conversation"] == [{"role": "tutor", "text": "Ready?"}]
    assert received["respond"]["body"]["studentState"]["learnerModel"] == {"engagement": "low"}
    assert json.dumps(received["generate"]).count("need one unit") == 1

    server.reset()
    bench.configure(tutors=[HTTP_TUTORS[0] | {"revision": "2"}, HTTP_TUTORS[1]])
    bench.cli("run")
    assert [call.path for call in server.calls] == ["/respond"]


@pytest.mark.slow
def test_http_tutors_hold_a_dialogue_in_a_suite_with_no_prompt(bench, server):
    bench.add_tiny_suite(questions=1)
    bench.write("suites/tiny/prompts/default.txt", "")
    question = {"type": "t", "student_message": "Why?", "turns": 2, "student_followups": ["And then?"]}
    bench.write("suites/tiny/questions/EX2/question.yaml", question)
    server.respond = lambda _: "Look again."
    bench.configure(providers=http_providers(server.root_url), tutors=HTTP_TUTORS)
    bench.cli("run")
    assert bench.values(ANSWERED) == [("generate", 2), ("respond", 2)]
    product, model = sorted(
        (c for c in server.calls if "And then?" in c.text), key=lambda c: c.path, reverse=True
    )
    assert [turn["text"] for turn in product.body["conversation"]] == ["Why?", "Look again."]
    roles = [message["role"] for message in model.body["cases"][0]["messages"]]
    assert roles == ["system", "user", "user", "assistant", "user"]
    assert "Left out 1 dialogue" in bench.cli("export", "corpus", "--model", "generate")


@pytest.mark.slow
def test_judges_on_responses_and_deepseek_get_what_plan_shows(bench, server, monkeypatch):
    for variable in ("OPENAI_API_KEY", "DEEPSEEK_API_KEY"):
        monkeypatch.setenv(variable, "a-key-for-the-test")
    add_own_suite(bench, [case()])
    [loaded] = load_suite(bench.workspace, "own").cases
    server.respond = lambda _: json.dumps(example_of(verdict_schema(judged_criteria(loaded))))
    names = ("openai-responses", "deepseek")
    bench.configure(
        providers={name: {"base_url": server.url} for name in names},
        tutors=[{"name": "generic", "model": "control/generic"}],
        judges=[{"name": name, "model": f"{name}/judge"} for name in names],
    )
    shown = shown_requests(bench)
    assert "a-key-for-the-test" not in str(shown)
    bench.cli("run")
    deepseek, responses = sorted(server.calls, key=lambda call: call.path)
    for name, call in zip(names, (responses, deepseek), strict=True):
        assert shown["judge", name] == {"url": server.root_url + call.path, "body": call.body}
    assert deepseek.body["response_format"] == {"type": "json_object"}
    assert (responses.path, responses.body["store"], responses.is_judge) == ("/v1/responses", False, True)
    assert dict(bench.values("SELECT judge, percent FROM leaderboard")) == dict.fromkeys(names, 100)
