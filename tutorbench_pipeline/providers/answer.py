"""From what a model wrote to what is stored: thinking apart, stop strings applied, nothing unsafe."""

import json
import re
import unicodedata
from collections.abc import Iterator
from typing import Any

from tutorbench_pipeline.providers.secrets import redact

_NAMES = "think|thinking|thought|seed:think"
_OPEN = (
    rf"<(?:{_NAMES})>|\[THINK\]|◁think▷|<\|channel>thought"
    r"|(?:<\|start\|>assistant)?<\|channel\|>analysis<\|message\|>"
)
_CLOSE = (
    rf"</(?:{_NAMES})>|\[/THINK\]|◁/think▷|<channel\|>"
    r"|(?:<\|end\|>)?(?:<\|start\|>assistant)?<\|channel\|>final<\|message\|>"
)
# Most replies have no tag, and these are far quicker to look for.
_SIGNS_OF_A_TAG = ("think>", "think]", "think▷", "thinking>", "thought>", "channel>", "channel|")
_CODE = r"```.*?(?:```|\Z)|~~~.*?(?:~~~|\Z)|`[^`\n]*`"
_ANY_CLOSE = re.compile(_CLOSE, re.IGNORECASE)
_TAG_OR_CODE = re.compile(f"{_CODE}|(?P<open>{_OPEN})|(?P<close>{_CLOSE})", re.DOTALL | re.IGNORECASE)
# Each block costs a pass over the text, and a looping model can write thousands.
_MOST_BLOCKS = 20

_MARKER = r"<[|｜][\w▁]{1,30}[|｜]>|</?s>|<(?:eos|bos|pad|end_of_turn)>|<turn\|>"
_END_MARKER = re.compile(r"(?<! )(?:<\|(?:im_end|end|return|eot_id|endoftext)\|>|<end_of_turn>)\s*\Z")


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


def is_blank(text: str) -> bool:
    """True if a student would see nothing: white space, invisible characters and a template's markers."""
    shown = re.sub(_MARKER, "", text) if "<" in text else text
    return all(c.isspace() or unicodedata.category(c) in ("Cc", "Cf") for c in shown)


def without_end_marker(text: str) -> str:
    """A server that doesn't know a model's end-of-turn token leaves it in the text."""
    return _END_MARKER.sub("", text) if ">" in text else text


def split_thinking(text: str) -> tuple[str, str]:
    """The answer and the thinking. A tag in code, in a JSON answer or within a sentence is only mentioned."""
    answer, thoughts = "", []
    if close := _close_without_open(text):
        thoughts, text = [text[: close.start()]], text[close.end() :]
    while len(thoughts) < _MOST_BLOCKS and (tag := next((it for it in _tags(text) if it["open"]), None)):
        before, rest = text[: tag.start()], text[tag.end() :]
        close = next((it for it in _tags(rest) if it["close"]), None) or _ANY_CLOSE.search(rest)
        if not close and before.rpartition("\n")[2].strip():
            break
        answer += before
        thoughts.append(rest[: close.start()] if close else rest)
        text = rest[close.end() :] if close else ""
    return answer + text, join_thoughts(*thoughts)


def starts_in_thinking(text: str) -> bool:
    """True where thinking closes without opening, because the chat template opened it."""
    return _close_without_open(text) is not None


def join_thoughts(*thoughts: str) -> str:
    return "\n\n".join(thought.strip() for thought in thoughts if thought.strip())


def before_stop(text: str, stop: tuple[str, ...]) -> str:
    found = [index for string in stop if string and (index := text.find(string)) >= 0]
    return text[: min(found)] if found else text


def _close_without_open(text: str) -> re.Match[str] | None:
    tag = next(_tags(text), None)
    return tag if tag and tag["close"] else None


def _tags(text: str) -> Iterator[re.Match[str]]:
    lowered = text.lower()
    if any(sign in lowered for sign in _SIGNS_OF_A_TAG) and not _is_json_object(text):
        yield from (tag for tag in _TAG_OR_CODE.finditer(text) if tag.lastgroup and not _is_mention(tag))


def _is_mention(tag: re.Match[str]) -> bool:
    before, after = tag.string[max(tag.start() - 5, 0) : tag.start()], tag.string[tag.end() : tag.end() + 2]
    follows_a_word = re.search(r"[\w,:] \Z|\n(    |\t)\Z", before)
    is_quoted = re.search(r"[\"'“‘(*]\Z", before) and (tag["open"] or re.match(r"[\"'”’)*]", after))
    is_before_a_word = tag["close"] and re.match(r" [a-z]|[.,] ", after) and not before.endswith("\n")
    return bool(follows_a_word or is_quoted or is_before_a_word)


def _is_json_object(text: str) -> bool:
    text = text.strip()
    if not text.startswith("{"):
        return False
    try:
        json.loads(text)
    except (ValueError, RecursionError):
        return False
    return True
