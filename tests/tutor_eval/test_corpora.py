import hashlib
import json

import pytest

from tests.support.bench import Bench
from tests.support.model_server import ModelServer, Raw
from tests.tutor_eval.cases import SECRETS, add_own_suite, case, http_providers
from tutorbench_pipeline.contrib.tutor_benchmark.corpus_file import Header

CASES = [case("first"), case("second", locale="zh-CN")]
TUTORS = [
    {"name": "product", "model": "respond/app", "revision": "build-7"},
    {"name": "spec", "model": "generate/m", "params": {"temperature": 1}},
    {"name": "plain", "model": "lab/m", "params": {"seed": 3}},
]


def respond(call):
    if call.path == "/respond" and call.body["caseId"] == "second":
        return Raw(400, "no") if call.body["runIndex"] == 1 else " "
    return "每一份有多大？"


@pytest.fixture(scope="module")
def collected(tmp_path_factory):
    bench = Bench(tmp_path_factory.mktemp("collected"))
    add_own_suite(bench, CASES)
    with ModelServer(respond) as server:
        providers = http_providers(server.root_url) | {"lab": {"api": "openai", "base_url": server.url}}
        bench.configure(providers=providers, tutors=TUTORS, trials=2)
        bench.cli("run", expect=1)
    return bench, server


def exported(bench, *arguments):
    path = bench.root / "out.json"
    bench.cli("export", *arguments, "--out", path)
    text = path.read_text("utf-8")
    assert not any(secret in text for secret in SECRETS)
    return json.loads(text)


@pytest.fixture(scope="module")
def corpus_text(collected):
    return json.dumps(exported(collected[0], "corpus", "--model", "spec"), indent=1)


@pytest.fixture
def elsewhere(bench):
    add_own_suite(bench, CASES)
    bench.configure()
    return bench


def import_corpus(bench, corpus, *arguments, expect=0):
    path = bench.root / "theirs.json"
    path.write_text(json.dumps(corpus, indent=1))
    return bench.cli("import", "corpus", path, *arguments, expect=expect)


def test_a_products_failed_calls_are_left_out_and_reported(collected):
    corpus = exported(collected[0], "corpus", "--model", "product")
    report = json.loads((collected[0].root / "out.json.report.json").read_text())
    assert (corpus["provenance"], corpus["coverage"], "generationSpec" in corpus) == (
        "external",
        "partial",
        False,
    )
    assert corpus["tutor"] == {
        "provider": "respond",
        "model": "app",
        "modelVersion": "build-7",
        "promptVersion": "build-7",
    }
    assert [(it["caseId"], it["runIndex"]) for it in corpus["responses"]] == [("first", 1), ("first", 2)]
    assert report["failures"] == [
        {"caseId": "second", "caseVersion": "2.0.0", "runIndex": 1, "code": "tutor_call_failed"},
        {"caseId": "second", "caseVersion": "2.0.0", "runIndex": 2, "code": "tutor_output_invalid"},
    ]


def test_a_generate_corpus_carries_the_spec_that_was_sent(collected, corpus_text):
    corpus = json.loads(corpus_text)
    sent = [call.body["generationSpec"] for call in collected[1].calls if call.path == "/generate"]
    assert sent == [corpus["generationSpec"]] * 4
    assert (corpus["provenance"], corpus["coverage"], corpus["runsPerCase"]) == ("recorded_model", "full", 2)
    assert sent[0].keys() & {"temperature", "seed", "reasoningEffort"} == {"temperature"}


def test_a_plain_model_claims_no_spec_and_only_the_settings_that_were_set(collected):
    corpus = exported(collected[0], "corpus", "--model", "plain", "--limit", 1)
    assert (corpus["provenance"], corpus["coverage"], "generationSpec" in corpus) == (
        "external",
        "partial",
        False,
    )
    assert list(corpus["tutor"]) == ["provider", "model", "promptId", "promptVersion", "seed"]


@pytest.mark.parametrize(
    ("temperature", "written"), [(1, "1"), (0, "0"), (0.7, "0.7"), (1e-5, "0.00001"), (1e-7, "1e-7")]
)
def test_a_response_id_hashes_numbers_as_javascript_writes_them(corpus_text, temperature, written):
    tutor = {"provider": "é", "model": "m", "promptVersion": "1", "temperature": temperature}
    fields = {k: v for k, v in json.loads(corpus_text).items() if k not in ("responses", "generationSpec")}
    text = (
        '{"corpusId":"own-spec","corpusVersion":"1","datasetId":"own-set","datasetVersion":"3","caseId":"c",'
        '"caseVersion":"v","tutor":{"provider":"é","model":"m","promptVersion":"1",'
        f'"temperature":{written}}},"runIndex":2}}'
    )
    derived = Header.model_validate(fields | {"tutor": tutor}).response_id("c", "v", 2)
    assert derived == "tutor-response-" + hashlib.sha256(text.encode()).hexdigest()[:32]


def test_packets_hold_what_the_servers_were_sent(collected):
    bench, server = collected
    packet = exported(bench, "execution", "--model", "spec")
    sent = [call.body for call in server.calls if call.path == "/generate"]
    assert len(packet["cases"]) == 2
    assert all(packet | {"cases": [entry]} in sent for entry in packet["cases"])
    assert list(exported(bench, "execution")["generationSpec"])[-1] == "maxOutputTokens"
    assert exported(bench, "cases", "--questions", "second")["cases"] == [
        {
            "caseId": "second",
            "caseVersion": "2.0.0",
            "locale": "zh-CN",
            "learningObjective": "See why thirds and fifths need one unit.",
            "studentProfile": {
                "knownConcepts": ["times tables"],
                "misconceptions": [],
                "level": "year 6",
                "goal": "unspecified",
            },
            "conversationHistory": [],
            "studentMessage": "Is 1/3 + 2/5 just 3/8? (second)",
            "problemContext": "Homework on unlike fractions.",
        }
    ]


def test_an_export_says_what_it_needs(collected, elsewhere):
    assert "Name one of: product, spec, plain" in collected[0].cli("export", "corpus", expect=2)
    assert "has no reply on own" in elsewhere.cli("export", "corpus", "--model", "ollama/new", expect=2)
    elsewhere.write("suites/own/prompts/default.txt", "Reply in {{ locale }}.")
    assert "holds one system prompt" in elsewhere.cli("export", "execution", expect=2)


def test_a_corpus_replays_in_another_workspace_and_comes_back_unchanged(elsewhere, corpus_text):
    corpus = json.loads(corpus_text)
    assert "4 replies read, 4 new" in import_corpus(elsewhere, corpus)
    assert "4 replies read, 0 new" in import_corpus(elsewhere, corpus)
    assert "under the fixed generation spec" in elsewhere.cli("run", "--model", "recorded/theirs")
    assert elsewhere.values("SELECT text FROM responses") == ["每一份有多大？"] * 4
    assert exported(elsewhere, "corpus", "--model", "recorded/theirs") == corpus


def test_a_products_own_ids_are_kept_and_its_name_is_not_shared(collected, elsewhere, corpus_text):
    corpus = exported(collected[0], "corpus", "--model", "product")
    corpus["responses"][0]["responseId"] = "ours-1"
    import_corpus(elsewhere, corpus)
    assert exported(elsewhere, "corpus", "--model", "recorded/theirs") == corpus
    assert "already holds other replies" in import_corpus(elsewhere, json.loads(corpus_text), expect=2)


def without_spec(corpus):
    del corpus["generationSpec"]
    return corpus


@pytest.mark.parametrize(
    ("spoil", "message"),
    [
        (lambda c: c.update(apiKey="x"), 'unknown field "apiKey"'),
        (lambda c: c.update(responses=[]), 'one or more "responses"'),
        (lambda c: c.update(createdAt="today"), "createdAt: give a time"),
        (lambda c: c.update(runsPerCase="2"), "runsPerCase: Input should be a valid integer"),
        (lambda c: c.update(runsPerCase=1), "response 3: its runIndex is 2"),
        (lambda c: c["tutor"].update(model="better"), "responseId does not follow"),
        (lambda c: c["tutor"].update(promptVersion="9"), "tutor.promptVersion must be"),
        (lambda c: c["responses"].pop(), "it has 3 of 4 responses"),
        (lambda c: c["responses"].append(c["responses"][0]), 'run 1 of "first" appears twice'),
        (lambda c: c["responses"][1].update(metrics=None), 'response 2: "metrics" is null'),
        (lambda c: c["responses"][1].update(metrics={"cost": -1}), "metrics.cost"),
        (lambda c: c["responses"][1].update(metrics={"tokenUsage": {"inputTokens": 1.5}}), "inputTokens"),
        (lambda c: c["responses"][1].update(provenance="synthetic"), 'must be "recorded_model"'),
        (lambda c: without_spec(c).update(datasetVersion="4"), "answers own-set@4, but own is own-set@3"),
        (lambda c: without_spec(c).update(datasetId="other"), 'unknown datasetId "other"'),
        (lambda c: without_spec(c)["responses"][0].update(caseId="frist"), 'Did you mean "first"?'),
        (lambda c: without_spec(c)["responses"][0].update(caseVersion="1"), "the suite has 2.0.0"),
        (
            lambda c: without_spec(c)["responses"][0].update(c["responses"][1], caseId="first"),
            "same responseId",
        ),
    ],
)
def test_a_bad_corpus_is_named_and_nothing_is_stored(elsewhere, corpus_text, spoil, message):
    corpus = json.loads(corpus_text)
    spoil(corpus)
    assert message in import_corpus(elsewhere, corpus, expect=2)
    assert not elsewhere.workspace.recorded_dir.exists()
