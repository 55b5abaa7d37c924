"""Params that an API is known not to take, so that they can be refused before any call."""

from collections.abc import Mapping
from typing import Any

from tutorbench_pipeline.config.providers import ProviderSettings

_REJECTED = {"anthropic": ("temperature", "top_p", "top_k", "seed"), "responses": ("seed",)}
_GENERATE_RANGES = {"max_tokens": (1, 32_768), "temperature": (0, 2), "seed": (0, 2**31 - 1)}
_GENERATE_PARAMS = (*_GENERATE_RANGES, "reasoning_effort", "thinking")


def unsupported_params(settings: ProviderSettings, params: Mapping[str, Any]) -> str | None:
    """A sentence with the fix, if every call with these params would fail. Imports no SDK."""
    given = {name: value for name, value in params.items() if value is not None}
    if settings.api == "generate":
        rejected = [name for name in given if name not in _GENERATE_PARAMS]
    else:
        rejected = [name for name in given if name in _REJECTED.get(settings.api or "", ())]
    if rejected:
        return f"the {settings.api} API does not take {' or '.join(rejected)}. Remove that from params."
    if settings.api == "generate":
        for name, (low, high) in _GENERATE_RANGES.items():
            value = given.get(name, low)
            if not isinstance(value, int | float) or not low <= value <= high:
                return f"the generate API takes a {name} from {low} to {high:,}. Change it in params."
    return None
