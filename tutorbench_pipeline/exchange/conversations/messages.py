"""One entry of a log, read into alternating turns. No message here quotes a student."""

import json
import re
from collections import Counter
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from typing import Any, Literal

from tutorbench_pipeline.errors import InputError
from tutorbench_pipeline.files.text import tidy, trim_code
from tutorbench_pipeline.suites.recordings import RecordedTurn

EXAMPLE = (
    '{"id": "c1", "messages": [{"role": "user", "content": "…"}, {"role": "assistant", "content": "…"}]}'
)
NOT_TEXT = "images, sounds or files, each shown as its kind in brackets"

_ROLES = {
    **dict.fromkeys(("user", "student", "human"), "student"),
    **dict.fromkeys(("assistant", "tutor", "teacher", "ai", "model"), "tutor"),
    **dict.fromkeys(("tool", "function"), "tool"),
    **dict.fromkeys(("system", "developer"), "system"),
}
_ID_FIELDS = ("conversation_id", "session_id", "thread_id")
_THINKING = ("thinking", "redacted_thinking", "reasoning")


@dataclass(frozen=True)
class Entry:
    id: str | None
    turns: list[RecordedTurn]
    """Empty if the tutor never spoke."""
    tags: dict[str, str]
    is_request: bool
    """Whether the log has a line for each reply, which repeats the turns before it."""


def read_entry(data: Any, left_out: Counter[str]) -> Entry:
    """Counts what no judge will see. Raises InputError with no place: the caller knows the line."""
    row = {"messages": data} if isinstance(data, list) else data
    request = row.get("request", row) if isinstance(row, dict) else None
    if not isinstance(request, dict) or not isinstance(request.get("messages"), list):
        raise InputError.at(
            f'this is not a conversation: it has no list of "messages". Write it as {EXAMPLE}.'
        )
    reader = _Turns(left_out)
    for number, message in enumerate([*request["messages"], *_completion(row)], start=1):
        try:
            reader.add(message)
        except ValueError as error:
            raise InputError.at(f"message {number} {error}.") from None
    metadata = row.get("metadata") or request.get("metadata") or {}
    if not isinstance(metadata, dict):
        raise InputError.at('"metadata" should be an object, such as {"topic": "loops"}.')
    is_request = "choices" in row or isinstance(row.get("response"), dict)
    return Entry(_id(row, metadata, is_request), reader.finished(), dict(_tags(metadata)), is_request)


def _id(row: Mapping[str, Any], metadata: Mapping[str, Any], is_request: bool) -> str | None:
    # In a log of requests, `id` is new on each line, and would count the earlier turns again each time.
    ids = [*map(row.get, _ID_FIELDS), None if is_request else row.get("id"), *map(metadata.get, _ID_FIELDS)]
    given = next((it for it in ids if it not in (None, "")), None)
    if isinstance(given, dict | list):
        raise InputError.at('its id should be text or a number, such as "c1".')
    return None if given is None else _as_text(given)


def _as_text(value: Any) -> str:
    """pandas writes 17 as 17.0 in a column that has a gap, and that is the same student."""
    if isinstance(value, float) and value.is_integer():
        return str(int(value))
    return value if isinstance(value, str) else json.dumps(value)


def _completion(row: Mapping[str, Any]) -> list[Any]:
    """A log of requests holds the last reply apart from the messages that were sent."""
    match row.get("response", row):
        case {"choices": [{"message": message}, *_]} | ({"role": _} as message):
            return [message]
        case str(text):
            return [{"role": "assistant", "content": text}]
    return []


class _Turns:
    def __init__(self, left_out: Counter[str]) -> None:
        self._left_out = left_out
        self._turns: list[RecordedTurn] = []
        self._open_calls: dict[str, str] = {}

    def add(self, message: Any) -> None:
        role = _ROLES.get(str(message.get("role")).strip().lower()) if isinstance(message, dict) else None
        if role is None:
            raise ValueError('needs a "role": user, assistant, system or tool')
        if not message.keys() & {"content", "text", "tool_calls", "function_call", "refusal"}:
            raise ValueError('needs a "content", which is text or a list of parts')
        content = message.get("content", message.get("text"))
        if role == "tool":
            is_data = isinstance(content, dict)
            self._result(message.get("tool_call_id"), json.dumps(content) if is_data else self._text(content))
        elif role != "system":
            self._say(
                "student" if role == "student" else "tutor", self._text(content or message.get("refusal"))
            )
            calls = message.get("tool_calls") or [message.get("function_call") or {}]
            if not isinstance(calls, list) or not all(isinstance(call, dict) for call in calls):
                raise ValueError('has "tool_calls" that are not a list of objects. Correct or remove them')
            for call in filter(None, calls):
                function = call["function"] if isinstance(call.get("function"), dict) else call
                self._call(call.get("id"), function.get("name"), function.get("arguments"))

    def finished(self) -> list[RecordedTurn]:
        """Up to the tutor's last words. What follows them was never answered, so nothing is judged on it."""
        while self._turns and self._turns[-1].role != "tutor":
            self._turns.pop()
        return self._turns

    def _say(self, role: Literal["student", "tutor"], text: str) -> None:
        if not (text := trim_code(text.replace("\r\n", "\n"))):
            return
        turns = self._turns
        last = next((at for at in reversed(range(len(turns))) if turns[at].role != "tool"), None)
        if last is not None and turns[last].role == role:
            text = f"{turns.pop(last).text}\n\n{text}"
        turns.append(RecordedTurn(role=role, text=text))

    def _call(self, call_id: Any, name: Any, arguments: Any) -> None:
        written = arguments if isinstance(arguments, str) else json.dumps(arguments or {}, ensure_ascii=False)
        self._open_calls[str(call_id)] = f"{name}({written})"

    def _result(self, call_id: Any, text: str) -> None:
        call = self._open_calls.pop(str(call_id), "a tool")
        self._turns.append(RecordedTurn(role="tool", text=text, call=call))

    def _text(self, content: Any) -> str:
        parts = content if isinstance(content, list) else [content]
        return "\n\n".join(filter(None, map(self._part, parts)))

    def _part(self, part: Any) -> str:
        match part:
            case None:
                return ""
            case str() | int() | float():
                return str(part)
            case {"type": kind} if kind in _THINKING:
                return ""
            case {"text": str(text)} | {"text": {"value": str(text)}} | {"refusal": str(text)}:
                return text
            case {"type": "tool_use"}:
                self._call(part.get("id"), part.get("name"), part.get("input"))
                return ""
            case {"type": "tool_result"}:
                self._result(part.get("tool_use_id"), self._text(part.get("content")))
                return ""
            case {"type": str(kind)} if "text" not in kind:
                self._left_out[NOT_TEXT] += 1
                return f"[{kind.removeprefix('input_').removesuffix('_url')}]"
        raise ValueError('has content that is not text. Write each part as {"type": "text", "text": "…"}')


def _tags(metadata: Mapping[str, Any], prefix: str = "") -> Iterator[tuple[str, str]]:
    for key, value in metadata.items():
        name = prefix + re.sub(r"[\s-]+", "_", key.strip().lower())
        if isinstance(value, dict):
            yield from _tags(value, f"{name}_")
        elif name and value is not None:
            items = value if isinstance(value, list) else [value]
            if text := tidy(", ".join(map(_as_text, items))):
                yield name, text
