"""Finds how a model's thinking is switched, where one API's models differ.

A refused request costs nothing, so asking the model is free, and no list of names goes stale.
"""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any

from tutorbench_pipeline.providers.base import ProviderError, Request


@dataclass(frozen=True)
class Way:
    fields: Mapping[str, Any]
    adjustments: tuple[str, ...] = ()


UNSWITCHED = Way({})
TURNED_DOWN = ("thinking cannot be switched off on this model, so it was set to its lowest level",)


class ThinkingSwitch:
    def __init__(self) -> None:
        self._refused: dict[str, list[Way]] = {}

    def choose(self, request: Request, ways: Sequence[Way]) -> Way:
        """The first way that this model has not refused."""
        refused = self._refused.get(request.model, [])
        return next((way for way in ways if way not in refused), UNSWITCHED)

    def move_on(self, request: Request, ways: Sequence[Way], tried: Way, error: ProviderError) -> bool:
        """True if the error refuses the way that was tried and another is left."""
        is_refusal = str(error).startswith("HTTP 400") and "thinking" in str(error).lower()
        if not is_refusal or tried not in ways[:-1]:
            return False
        self._refused.setdefault(request.model, []).append(tried)
        return True
