"""Azure, Bedrock and Vertex. Every call has a made-up credential and a loopback address."""

import json
from urllib.parse import unquote

import pytest
from cryptography.hazmat.primitives import serialization
from cryptography.hazmat.primitives.asymmetric import rsa

from tests.support.batch_server import BatchServer
from tests.support.model_server import Raw
from tests.support.provider_calls import (
    KEY,
    KEY_VARIABLE,
    SCHEMA,
    ask,
    ask_in_turn,
    failure,
    request,
    using,
    wire,
)
from tutorbench_pipeline.config.providers import ProviderSettings
from tutorbench_pipeline.providers.base import ProviderError
from tutorbench_pipeline.providers.registry import has_batches, missing_setup

AWS, GOOGLE = {"region": "eu-west-1"}, {"region": "europe-west4", "project": "school-1"}
PLACE = "projects/school-1/locations/europe-west4/publishers"
OLDER = "us.anthropic.claude-sonnet-4-5-20250929-v1:0"
CLOUDS = {
    "openai": ({"dialect": "openai"}, "school-tutor", "/openai/v1/chat/completions"),
    "bedrock": (AWS, "anthropic.claude-opus-5", "/anthropic/v1/messages"),
    "bedrock-runtime": (AWS, OLDER, f"/model/{OLDER}/invoke"),
    "vertex-anthropic": (
        GOOGLE,
        "claude-sonnet-4-5@20250929",
        f"/v1/{PLACE}/anthropic/models/claude-sonnet-4-5@20250929:rawPredict",
    ),
    "vertex-google": (
        GOOGLE,
        "gemini-3.8-flash",
        f"/v1beta1/{PLACE}/google/models/gemini-3.8-flash:generateContent",
    ),
}
VERTEX = ["vertex-anthropic", "vertex-google"]
NOT_AZURE = list(CLOUDS)[1:]


@pytest.fixture(autouse=True)
def no_account(monkeypatch, tmp_path):
    """The accounts of whoever runs the tests stay out of them."""
    for name in (
        *("AWS_REGION", "AWS_DEFAULT_REGION", "AWS_BEARER_TOKEN_BEDROCK", "GOOGLE_APPLICATION_CREDENTIALS"),
        *("CLOUD_ML_REGION", "ANTHROPIC_VERTEX_PROJECT_ID", "GOOGLE_CLOUD_LOCATION", "GOOGLE_CLOUD_PROJECT"),
    ):
        monkeypatch.delenv(name, raising=False)
    monkeypatch.setenv("CLOUDSDK_CONFIG", str(tmp_path))
    # Should a change leave an SDK without its credential, it still asks no metadata server.
    monkeypatch.setenv("AWS_EC2_METADATA_DISABLED", "true")
    monkeypatch.setenv("NO_GCE_CHECK", "true")
    monkeypatch.setenv("NO_PROXY", "127.0.0.1")


def entry(api, server, **changes):
    url = server.root_url + {"openai": "/openai/v1", "bedrock": "/anthropic"}.get(api, "")
    return {"api": api, "base_url": url, "api_key_env": KEY_VARIABLE, **CLOUDS[api][0], **changes}


def settings(api, server, **changes):
    return ProviderSettings(**entry(api, server, **changes))


@pytest.mark.parametrize("api", CLOUDS)
def test_a_call_goes_to_the_accounts_address_with_only_its_own_credential(api, server, monkeypatch):
    for other in ("ANTHROPIC_API_KEY", "ANTHROPIC_AUTH_TOKEN", "GOOGLE_API_KEY", "OPENAI_API_KEY"):
        monkeypatch.setenv(other, "meant-for-another-server")
    _, model, path = CLOUDS[api]
    reply = ask(settings(api, server), model=model, schema=SCHEMA)
    [call] = server.calls
    assert (unquote(call.path), call.headers["authorization"]) == (path, f"Bearer {KEY}")
    assert "meant-for-another-server" not in str(call.headers)
    assert (call.text, json.loads(reply.text)) == ("Be a tutor.\nWhy does it stop?", {"tone_score": 2})
    assert wire(settings(api, server), model=model)["url"] == server.root_url + path


@pytest.mark.slow
def test_a_run_on_every_cloud_is_scored_and_priced_and_stores_no_credential(bench, server):
    def respond(call):
        return None if call.is_judge else f"You sent {call.headers['authorization']}."

    server.respond = respond
    bench.add_tiny_suite(questions=1)
    bench.configure(
        providers={f"my-{api}": entry(api, server) for api in CLOUDS},
        tutors=[{"name": api, "model": f"my-{api}/{CLOUDS[api][1]}"} for api in CLOUDS],
        judges=[{"name": "j", "model": "my-bedrock/anthropic.claude-opus-5"}],
        prices={"my-openai/school-tutor": {"input": 2.5, "output": 15}},
    )
    bench.cli("run", "--batch", "--max-cost", 5)
    assert bench.values("SELECT n_scored FROM leaderboard") == [1] * len(CLOUDS)
    assert bench.values("SELECT count(DISTINCT provider), min(cost_usd) > 0 FROM spending") == [(5, True)]
    assert not [it for it in bench.root.rglob("*") if it.is_file() and KEY.encode() in it.read_bytes()]


@pytest.mark.parametrize(
    ("api", "region", "start"),
    [
        ("bedrock", "us-east-1", "https://bedrock-mantle.us-east-1.api.aws/anthropic/v1/messages"),
        ("bedrock-runtime", "us-east-1", "https://bedrock-runtime.us-east-1.amazonaws.com/model/"),
        ("vertex-anthropic", "us-east5", "https://us-east5-aiplatform.googleapis.com/v1/projects/"),
        ("vertex-anthropic", "eu", "https://aiplatform.eu.rep.googleapis.com/v1/projects/"),
        ("vertex-google", "global", "https://aiplatform.googleapis.com/v1beta1/projects/"),
    ],
)
def test_the_region_decides_the_address(api, region, start, server):
    """The request is only laid out."""
    assert wire(settings(api, server, base_url=None, region=region))["url"].startswith(start)


@pytest.mark.parametrize(
    ("fields", "fix"),
    [
        ({"api": "bedrock", **AWS}, "Set the environment variable AWS_BEARER_TOKEN_BEDROCK"),
        ({"api": "bedrock", "api_key_env": KEY_VARIABLE}, "Add `region:` to its entry, or set AWS_REGION"),
        ({"api": "vertex-google", "region": "global"}, "Add `project:` to its entry, or set GOOGLE_CLOUD_P"),
        ({"api": "vertex-google", **GOOGLE, "project": "My School"}, "such as my-school-123"),
        ({"api": "vertex-google", **GOOGLE, "region": "US East (Ohio)"}, "such as us-east-1"),
        ({"api": "vertex-anthropic", **GOOGLE}, "Run `gcloud auth application-default login`"),
        ({"api": "anthropic", **AWS}, "has a region, which the anthropic API does not take"),
        *(
            (
                {"api": "openai", "base_url": f"https://school.openai.azure.com/{path}"},
                "Use `base_url: https://school.openai.azure.com/openai/v1`",
            )
            for path in ("", "openai/deployments/tutor/chat/completions?api-version=2025-01-01")
        ),
    ],
)
def test_an_incomplete_account_is_named_with_its_fix(fields, fix):
    assert fix in missing_setup("school", ProviderSettings(**fields))


def test_a_missing_region_stops_a_run_before_any_call(bench, server):
    bench.add_tiny_suite(questions=1)
    bench.configure(server, providers={"lab": entry("bedrock", server, region=None)})
    for command in ("check", "run"):
        assert 'provider "lab" needs a region' in bench.cli(command, expect=2)
    assert server.calls == []


def test_the_environment_stands_in_for_region_and_project(server, monkeypatch):
    monkeypatch.setenv("GOOGLE_CLOUD_LOCATION", "us-east5")
    monkeypatch.setenv("GOOGLE_CLOUD_PROJECT", "other-1")
    ask(settings("vertex-anthropic", server, region=None))
    ask(settings("vertex-google", server, project=None))
    assert [it.path.split("/")[3:6:2] for it in server.calls] == [
        ["school-1", "us-east5"],
        ["other-1", "europe-west4"],
    ]


def test_no_cloud_account_takes_batches():
    azure = {"api": "openai", "dialect": "openai", "base_url": "https://school.openai.azure.com/openai/v1"}
    assert missing_setup("azure", ProviderSettings(**azure)) is None
    assert not any(has_batches(ProviderSettings(**it)) for it in [azure, *({"api": a} for a in NOT_AZURE)])


@pytest.mark.parametrize("api", NOT_AZURE)
def test_a_watch_is_told_that_there_is_no_list_of_models(api, server):
    with pytest.raises(ProviderError, match="lists no models"):
        using(settings(api, server), lambda model: model.list_models())


def test_a_schema_that_bedrock_refuses_goes_in_the_prompt(server):
    refusal = Raw(400, {"message": "output_config.format: Extra inputs are not permitted"})
    server.respond = lambda call: refusal if call.schema else '{"tone_score": 1}'
    assert ask(settings("bedrock", server), schema=SCHEMA).adjustments
    assert "tone_score" in server.calls[-1].text


def test_an_id_that_bedrock_does_not_know_stops_that_model(server, answer_with):
    answer_with({"message": "The provided model identifier is invalid."}, 400)
    error = failure(settings("bedrock-runtime", server))
    assert (error.kind, "id and region" in error.message) == ("model", True)


@pytest.fixture(scope="module")
def private_key():
    form = serialization.Encoding.PEM, serialization.PrivateFormat.PKCS8, serialization.NoEncryption()
    return rsa.generate_private_key(65537, 2048).private_bytes(*form).decode()


@pytest.fixture
def token_server(private_key, tmp_path, monkeypatch):
    """It gives the service account of a made-up login file whatever is in its `replies`."""
    with BatchServer() as running:
        running.route = lambda *_: running.replies.pop(0)
        login = {"type": "service_account", "client_email": "a@school.example", "private_key": private_key}
        (file := tmp_path / "key.json").write_text(json.dumps(login | {"token_uri": running.url}))
        monkeypatch.setenv("GOOGLE_APPLICATION_CREDENTIALS", str(file))
        yield running


@pytest.mark.parametrize("api", VERTEX)
def test_a_service_accounts_token_is_renewed_when_it_runs_out_and_never_shown(api, server, token_server):
    token_server.replies = [
        Raw(200, {"access_token": "first-token", "expires_in": 1}),
        Raw(200, {"access_token": "second-token", "expires_in": 3600}),
    ]
    server.respond = lambda call: call.headers["authorization"]
    replies = ask_in_turn(settings(api, server, api_key_env=None), *[request()] * 3)
    sent = [it.headers["authorization"] for it in server.calls]
    assert sent == ["Bearer first-token", "Bearer second-token", "Bearer second-token"]
    assert {it.text for it in replies} == {"Bearer [redacted]"}


@pytest.mark.parametrize("api", VERTEX)
def test_a_login_that_is_refused_stops_the_provider_unbilled(api, server, token_server):
    token_server.replies = [Raw(400, {"error": "invalid_grant", "error_description": "Key deleted"})]
    error = failure(settings(api, server, api_key_env=None))
    assert (error.kind, error.may_have_billed, server.calls) == ("provider", False, [])
    assert "Key deleted" in error.message and "make a new key" in error.message


@pytest.mark.parametrize(
    ("text", "fix"),
    [
        ("", "cannot be read as a Google login"),
        ("[]", "cannot be read as a Google login"),
        ('{"type": "authorized_user"}', "cannot be read as a Google login"),
        ('{"type": "external_account"}', "give an access token in api_key_env"),
    ],
)
def test_a_login_file_that_cannot_be_used_is_named_with_its_fix(text, fix, server, tmp_path):
    (tmp_path / "application_default_credentials.json").write_text(text)
    error = failure(settings("vertex-google", server, api_key_env=None))
    assert (fix in error.message, error.may_have_billed, server.calls) == (True, False, [])
