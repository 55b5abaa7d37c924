"""Opens a provider's client, and says beforehand what it still needs."""

from importlib import import_module
from importlib.util import find_spec
from urllib.parse import urlsplit

from tutorbench_pipeline.config.providers import ProviderSettings
from tutorbench_pipeline.providers.base import Model
from tutorbench_pipeline.providers.secrets import api_key, key_variables, malformed_key

# Names, not classes, so that a run imports only the SDKs that it uses.
_CLIENTS = {
    "ollama": ("ollama", "OllamaModel"),
    "openai": ("openai", "OpenAIModel"),
    "responses": ("openai_responses", "ResponsesModel"),
    "anthropic": ("anthropic", "AnthropicModel"),
    "google": ("google", "GoogleModel"),
    "respond": ("tutor_http", "RespondModel"),
    "generate": ("generate", "GenerateModel"),
    "local": ("local", "LocalModel"),
    "reward": ("reward", "RewardModel"),
}
_EXTRAS = {"local": ("mistralrs", "huggingface_hub"), "reward": ("torch", "transformers")}
_EXAMPLE_PATHS = {"openai": "v1", "responses": "v1", "respond": "respond", "generate": "generate"}


def open_model(name: str, settings: ProviderSettings) -> Model:
    """Makes no traffic. Use and close the client inside one event loop."""
    if settings.api is None:
        raise ValueError(_missing_api(name))
    module, client = _CLIENTS[settings.api]
    model: Model = getattr(import_module(f"{__package__}.{module}"), client)(name, settings)
    return model


def missing_setup(name: str, settings: ProviderSettings) -> str | None:
    """What stops this provider from being called, with the fix. Imports no SDK."""
    if settings.api is None:
        return _missing_api(name)
    return _missing_extra(name, settings.api) or _missing_url(name, settings) or _missing_key(name, settings)


def _missing_api(name: str) -> str:
    return f'provider "{name}" has no api. Add one of: {", ".join(_CLIENTS)}.'


def _missing_extra(name: str, api: str) -> str | None:
    if absent := [package for package in _EXTRAS.get(api, ()) if find_spec(package) is None]:
        packages = " and ".join(absent)
        return f'provider "{name}" needs {packages}. Run `pip install ".[{api}]"` in the checkout.'
    return None


def _missing_url(name: str, settings: ProviderSettings) -> str | None:
    if settings.base_url and not _is_address(settings.base_url):
        return f'provider "{name}" has a base_url with no usable host or port. Correct it.'
    has_default = settings.dialect == "openai" and settings.api in ("openai", "responses")
    if settings.base_url or has_default or settings.api not in _EXAMPLE_PATHS:
        return None
    example = f"http://127.0.0.1:8000/{_EXAMPLE_PATHS[settings.api]}"
    return f'provider "{name}" has no address. Add one to its entry, such as `base_url: {example}`.'


def _is_address(url: str) -> bool:
    try:
        parts = urlsplit(url)
        return bool(parts.hostname) and parts.port != 0
    except ValueError:
        return False


def _missing_key(name: str, settings: ProviderSettings) -> str | None:
    variables, key = key_variables(settings), api_key(settings)
    if variables and key is None:
        others = f" ({' or '.join(variables[1:])} works too)" if variables[1:] else ""
        return f'provider "{name}" needs an API key. Set the environment variable {variables[0]}{others}.'
    return malformed_key(settings, key)
