"""API keys and other secrets: where they are read from, and keeping them out of everything that is stored."""

import json
import os
import re
from urllib.parse import quote

from tutorbench_pipeline import plugins
from tutorbench_pipeline.config.placeholders import variables_in, with_variables
from tutorbench_pipeline.config.providers import ProviderSettings

REDACTED = "[redacted]"

# Local servers take stand-ins such as "x" or "EMPTY". Hiding those would garble replies.
_SHORTEST_SECRET = 8

_LIKELY_SECRET = re.compile(r"(KEY|TOKEN|SECRET|PASSWORD)(_\d+)?$", re.IGNORECASE)

# Longest first, in case one key contains another.
_known_keys: tuple[str, ...] = ()


def key_variables(settings: ProviderSettings) -> tuple[str, ...]:
    """The environment variables that may hold this provider's key. The first that is set wins."""
    if settings.api_key_env:
        return (settings.api_key_env,)
    return plugins.providers[settings.api or ""].key_variables


def api_key(settings: ProviderSettings) -> str | None:
    """The provider's key, which `redact` hides from then on."""
    return next(filter(None, map(secret, key_variables(settings))), None)


def secret(variable: str) -> str:
    """A variable of the environment, which `redact` hides from then on. Empty if it is not set."""
    return hide(os.environ.get(variable, "").strip())


def hide(value: str) -> str:
    """Gives the value back. `redact` hides it from then on."""
    global _known_keys
    if len(value) >= _SHORTEST_SECRET and value not in _known_keys:
        # A server may echo it within JSON or an address, or without the "Bearer" that it was set with.
        forms = {value, json.dumps(value)[1:-1], quote(value, safe="", errors="replace"), value.split()[-1]}
        long_enough = (it for it in forms if len(it) >= _SHORTEST_SECRET)
        _known_keys = tuple(sorted({*_known_keys, *long_enough}, key=len, reverse=True))
    return value


def hide_likely_secrets() -> None:
    """The user's own code reads keys that no setting names, and its errors may quote them."""
    for variable in filter(_LIKELY_SECRET.search, list(os.environ)):
        secret(variable)


def secret_variables(settings: ProviderSettings) -> list[str]:
    """Those in the provider's headers and body."""
    return variables_in([settings.headers, settings.body])


def headers(settings: ProviderSettings) -> dict[str, str]:
    """Empty if they can't be sent, which `variable_problem` reports."""
    if variable_problem(settings):
        return {}
    return {name: with_variables(value, secret).strip() for name, value in settings.headers.items()}


def variable_problem(settings: ProviderSettings) -> str | None:
    for field in ("headers", "body"):
        for variable in variables_in(getattr(settings, field)):
            value, start = secret(variable), f"has ${{{variable}}} in its {field}"
            if not value:
                return f"{start}, which is not set. Set the environment variable {variable}."
            if field == "headers" and not (value.isascii() and value.isprintable()):
                return f"{start}, whose value has characters that no header takes. Copy it again."
    return None


def redact_short(text: str, settings: ProviderSettings) -> str:
    """For errors, where hiding a short value garbles no reply."""
    for value in filter(None, map(secret, secret_variables(settings))):
        text = re.sub(rf"(?<!\w){re.escape(value)}(?!\w)", REDACTED, text)
    return text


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
