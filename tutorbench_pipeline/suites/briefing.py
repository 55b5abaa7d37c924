"""Variables that reach a tutor in words, even where no template names them."""

import json
from collections.abc import Callable, Container, Mapping
from typing import Any

from tutorbench_pipeline import plugins

Briefing = Callable[[Mapping[str, Any]], Mapping[str, str]]
"""An entry of `plugins.briefings`: from a case's variables, the words for each that it knows."""


def briefing(variables: Mapping[str, Any], shown: Container[str] = ()) -> str:
    """A line for each fact that the case has, but for the variables that a prompt has already `shown`."""
    return "\n".join(words for name, words in described(variables).items() if name not in shown)


def described(variables: Mapping[str, Any]) -> dict[str, str]:
    briefings = plugins.briefings.values() if variables else ()
    return {name: words for describe in briefings for name, words in describe(variables).items() if words}


def labelled_lines(facts: Mapping[str, Any]) -> str:
    return "\n".join(f"{label}: {_in_words(value)}" for label, value in facts.items() if value)


def _in_words(value: Any) -> str:
    if isinstance(value, list):
        return "; ".join(map(str, value))
    return json.dumps(value, ensure_ascii=False) if isinstance(value, dict) else str(value)
