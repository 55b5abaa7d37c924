"""API keys: where they are read from, and keeping them out of everything that is stored."""

import os

from tutorbench_pipeline import plugins
from tutorbench_pipeline.config.providers import ProviderSettings

REDACTED = "[redacted]"

# Local servers take stand-ins such as "x" or "EMPTY". Hiding those would garble replies.
_SHORTEST_SECRET = 8

# Longest first, in case one key contains another.
_known_keys: tuple[str, ...] = ()


def key_variables(settings: ProviderSettings) -> tuple[str, ...]:
    """The environment variables that may hold this provider's key. The first that is set wins."""
    if settings.api_key_env:
        return (settings.api_key_env,)
    return plugins.providers[settings.api or ""].key_variables


def api_key(settings: ProviderSettings) -> str | None:
    """The provider's key, which `redact` hides from then on."""
    global _known_keys
    for variable in key_variables(settings):
        if key := os.environ.get(variable, "").strip():
            if len(key) >= _SHORTEST_SECRET:
                _known_keys = tuple(sorted({*_known_keys, key}, key=len, reverse=True))
            return key
    return None


def malformed_key(settings: ProviderSettings, key: str | None) -> str | None:
    """An HTTP library would refuse such a key, and quote it in a form that `redact` can't match."""
    if key and not (key.isascii() and key.isprintable()):
        variables = " or ".join(key_variables(settings))
        return f"the key in {variables} has characters that no key has. Copy it again."
    return None


def redact(text: str) -> str:
    """Hides every key that this process has read, as opening a provider or checking its set-up does."""
    for key in _known_keys:
        text = text.replace(key, REDACTED)
    return text
