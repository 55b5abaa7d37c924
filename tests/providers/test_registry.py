import subprocess
import sys

import pytest

from tests.support.provider_calls import ask, settings_for
from tutorbench_pipeline.config.providers import BUILT_IN_PROVIDERS, ProviderSettings
from tutorbench_pipeline.providers.registry import capabilities, missing_setup


def built_in(name):
    return missing_setup(name, ProviderSettings(**BUILT_IN_PROVIDERS[name]))


@pytest.mark.parametrize(
    ("name", "variable"),
    [("openai", "OPENAI_API_KEY"), ("anthropic", "ANTHROPIC_API_KEY"), ("google", "AISTUDIO_API_KEY")],
)
def test_a_missing_key_names_its_variable(name, variable, monkeypatch):
    for other in ("GOOGLE_API_KEY", "GEMINI_API_KEY"):
        monkeypatch.delenv(other, raising=False)
    monkeypatch.setenv(variable, " ")
    assert variable in built_in(name)
    monkeypatch.setenv(variable, "a-key-for-tests")
    assert built_in(name) is None


def test_ollama_needs_no_setup():
    assert built_in("ollama") is None


@pytest.mark.parametrize("api", ["openai", "responses", "respond", "generate"])
def test_a_server_of_ones_own_needs_an_address(api):
    assert "base_url" in missing_setup("lab", ProviderSettings(api=api))


@pytest.mark.parametrize(("name", "package"), [("local", "mistralrs"), ("reward", "torch")])
def test_a_missing_extra_gives_the_command(name, package, monkeypatch):
    monkeypatch.setitem(sys.modules, package, None)
    assert f'pip install ".[{name}]"' in built_in(name)


def test_a_stand_in_key_is_not_blanked_out_of_replies(server, monkeypatch):
    monkeypatch.setenv("STAND_IN", "x")
    server.respond = lambda call: "Solve for x."
    assert ask(settings_for("openai", server, api_key_env="STAND_IN")).text == "Solve for x."


def test_checking_every_provider_and_opening_ollama_imports_no_sdk():
    script = """
import sys
from tutorbench_pipeline.config.providers import BUILT_IN_PROVIDERS, ProviderSettings
from tutorbench_pipeline.providers.registry import missing_setup, open_model
for name, fields in BUILT_IN_PROVIDERS.items():
    missing_setup(name, ProviderSettings(**fields))
open_model("ollama", ProviderSettings(api="ollama"))
print(sorted({"anthropic", "google.genai", "aiohttp", "mistralrs", "torch"} & set(sys.modules)))
"""
    assert subprocess.check_output([sys.executable, "-c", script], text=True).strip() == "[]"


def test_an_unknown_api_gets_a_suggestion():
    with pytest.raises(ValueError, match='Did you mean "ollama"'):
        ProviderSettings(api="olama")


@pytest.mark.parametrize(
    ("name", "vendor"), [("ollama", None), ("openrouter", "openrouter"), ("anthropic", "anthropic")]
)
def test_the_price_vendor_follows_the_api_or_its_dialect(name, vendor):
    assert capabilities(ProviderSettings(**BUILT_IN_PROVIDERS[name])).price_vendor == vendor
