"""From what a model wrote to what is stored: thinking apart, stop strings applied, nothing unsafe."""

import json
import re
from typing import Any

from tutorbench_pipeline.providers.secrets import redact

OPEN, CLOSE = "<think>", "</think>"

_PAIR = re.compile(r"<think>(.*?)</think>", re.DOTALL)
_UNCLOSED = re.compile(r"^[ \t]*<think>", re.MULTILINE)


def storable(text: str) -> str:
    """Without keys, NULs or lone surrogates, which SQLite, DuckDB and UTF-8 files mishandle."""
    if not text.isascii():
        text = text.encode("utf-16", "surrogatepass").decode("utf-16", "replace")
    return redact(text.replace("\0", ""))


def storable_value(value: Any) -> Any:
    if isinstance(value, dict):
        return {storable(key): storable_value(item) for key, item in value.items()}
    if isinstance(value, list):
        return [storable_value(item) for item in value]
    return storable(value) if isinstance(value, str) else value


def split_thinking(text: str) -> tuple[str, str]:
    """The answer and the thinking. Tags inside a JSON answer, as in a judge's quote, are left alone."""
    if "think>" not in text or _is_json_object(text):
        return text, ""
    thoughts = []
    if starts_in_thinking(text) or (text.lstrip().startswith(OPEN) and CLOSE in text):
        thought, _, text = text.partition(CLOSE)
        thoughts.append(thought.lstrip().removeprefix(OPEN))
    if not _is_json_object(text):
        # The pattern only sees text that ends in a closing tag, so it never scans far in vain.
        paired, close, rest = text.rpartition(CLOSE)
        thoughts += _PAIR.findall(paired + close)
        text = _PAIR.sub("", paired + close) + rest
        if unclosed := _UNCLOSED.search(text):
            thoughts.append(text[unclosed.end() :])
            text = text[: unclosed.start()]
    return text, join_thoughts(*thoughts)


def starts_in_thinking(text: str) -> bool:
    """True where thinking closes without opening, because the chat template opened it."""
    before, close, _ = text.partition(CLOSE)
    return bool(close) and OPEN not in before and not _is_json_object(text)


def join_thoughts(*thoughts: str) -> str:
    return "\n\n".join(thought.strip() for thought in thoughts if thought.strip())


def before_stop(text: str, stop: tuple[str, ...]) -> str:
    found = [index for string in stop if string and (index := text.find(string)) >= 0]
    return text[: min(found)] if found else text


def _is_json_object(text: str) -> bool:
    text = text.strip().removeprefix("```json").strip("`\n ")
    if not text.startswith("{"):
        return False
    try:
        json.loads(text)
    except (ValueError, RecursionError):
        return False
    return True
