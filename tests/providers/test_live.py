"""Real servers and a real model. The model is tiny, so these check plumbing and not answers."""

import json

import httpx
import pytest

from tests.support.live_servers import MODEL, llama_server, model_folder, ollama_server
from tests.support.provider_calls import SCHEMA, ask, ask_in_turn, failure, request, using
from tutorbench_pipeline.config.providers import ProviderSettings
from tutorbench_pipeline.providers.base import Message

pytestmark = pytest.mark.slow

SHORT = {"max_tokens": 4, "temperature": 0}
LONG_PROMPT = (Message("user", "Count these words. " * 3000),)


@pytest.fixture(scope="module")
def ollama():
    with ollama_server() as url:
        yield ProviderSettings(api="ollama", base_url=url)


@pytest.fixture(scope="module")
def llama():
    with llama_server() as url:
        yield ProviderSettings(api="openai", base_url=url)


@pytest.fixture(params=["ollama", "llama", "local"])
def real(request):
    if request.param == "local":
        return ProviderSettings(api="local"), str(model_folder())
    return request.getfixturevalue(request.param), MODEL


def test_a_real_model_chats_completes_and_keeps_to_a_schema(real):
    settings, model = real
    counting = (Message("user", "1, 2, 3, 4,"),)
    chat, completion, verdict = ask_in_turn(
        settings,
        request(model=model, params={**SHORT, "thinking": False}),
        request(
            model=model, params={**SHORT, "max_tokens": 12}, mode="completion", messages=counting, stop=("7",)
        ),
        request(model=model, params={**SHORT, "max_tokens": 40}, schema=SCHEMA),
    )
    assert chat.text and chat.is_truncated and chat.server_version
    assert chat.input_tokens > 10 and chat.output_tokens == 4
    assert completion.text.startswith("5") and "7" not in completion.text
    assert json.loads(verdict.text)["tone_score"] in (0, 1, 2)


@pytest.mark.parametrize("mode", ["chat", "completion"])
def test_a_prompt_that_is_too_long_fails_and_is_never_cut(real, mode):
    settings, model = real
    error = failure(settings, model=model, messages=LONG_PROMPT, params=SHORT, mode=mode)
    assert error.kind == "request" and "context" in str(error)


def test_ollama_does_not_drop_earlier_turns_to_make_room(ollama):
    messages = (*LONG_PROMPT, Message("assistant", "Done."), Message("user", "Thanks."))
    assert "num_ctx" in str(failure(ollama, model=MODEL, messages=messages, params=SHORT))


def test_a_real_model_that_loops_gives_a_truncated_reply(ollama):
    params = {"max_tokens": 80, "temperature": 0, "repeat_penalty": 1}
    reply = ask(
        ollama, model=MODEL, mode="completion", messages=(Message("user", "ha " * 61),), params=params
    )
    assert reply.text and (reply.is_truncated, reply.stop_reason) == (True, "repetition")


def test_ollama_lists_digests_and_names_an_unknown_model(ollama):
    listed = {model.id: model.digest for model in using(ollama, lambda model: model.list_models())}
    assert len(listed[f"{MODEL}:latest"]) == 64
    error = failure(ollama, model="nope")
    assert error.kind == "model" and "ollama pull" in str(error)


def test_a_real_budget_spent_on_thinking_leaves_no_answer(ollama):
    template = (
        "{{- range .Messages }}<|im_start|>{{ .Role }}\n"
        "{{ if .Thinking }}<think>{{ .Thinking }}</think>{{ end }}{{ .Content }}<|im_end|>\n"
        "{{ end }}<|im_start|>assistant\n{{ if .Think }}<think>{{ end }}"
    )
    thinker = {"model": "thinker", "from": MODEL, "template": template, "stream": False}
    httpx.post(f"{ollama.base_url}/api/create", json=thinker, timeout=120, trust_env=False).raise_for_status()
    on, off = ask_in_turn(
        ollama,
        request(model="thinker", params=SHORT),
        request(model="thinker", params={**SHORT, "thinking": False}),
    )
    assert (on.text, bool(on.thinking), on.is_truncated) == ("", True, True)
    assert (bool(off.text), off.thinking) == (True, "")


@pytest.mark.parametrize("api", ["anthropic", "responses"])
def test_other_clients_read_a_real_servers_replies(api, llama):
    reply = ask(llama.model_copy(update={"api": api}), model=MODEL, params={"max_tokens": 4})
    assert reply.text and reply.input_tokens > 10


def test_local_says_what_is_wrong_with_a_folder_or_a_param(tmp_path):
    local, folder = ProviderSettings(api="local"), str(model_folder())
    assert "no config.json" in str(failure(local, model=str(tmp_path)))
    (tmp_path / "config.json").write_text("{}")
    assert "cannot load" in str(failure(local, model=str(tmp_path)))
    error = failure(local, model=folder, params={"tempreture": 0})
    assert error.kind == "model" and "tempreture" in str(error)
