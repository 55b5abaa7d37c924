"""Makes one reply of a stream, for servers that stream though asked not to, or that insist on it."""

import json
import re
from collections.abc import Mapping
from typing import Any

from tutorbench_pipeline.providers.base import ProviderError

Event = dict[str, Any]

_DONE = "data: [DONE]"
_STREAM = re.compile(r"\s*(data:|event:|id:|retry:|:|\{.*\}\r?\n\{)")
_EVENT = re.compile(r"^(?:data: ?)?(\{.*\})\r?$", re.MULTILINE)

# The fields that come in pieces. Any other is repeated whole.
_PIECES = {"content", "text", "response", "refusal", "arguments", "partial_json"}
_PIECES |= {"thinking", "reasoning", "reasoning_content", "signature"}


def read_events(text: str) -> list[Event]:
    """Server-sent events or JSON lines; none if the text is not a stream. Gateways often mislabel it."""
    body, is_done = text.rstrip().removesuffix(_DONE), text.rstrip().endswith(_DONE)
    try:
        if _STREAM.match(body):
            events = [json.loads(data) for data in _EVENT.findall(body)]
            return [*events, {"done": is_done}] if events else []
        # Some gateways send the whole reply, and then the end of a stream.
        return [json.loads(body)] if is_done else []
    except (ValueError, RecursionError):
        return []


def join_chat(events: list[Event]) -> Event:
    """OpenAI-style chat and text completions."""
    whole: Event = {}
    choice: Event = {}
    calls: dict[Any, Event] = {}
    for event in events:
        _extend(whole, event)
        for part in event.get("choices") or ():
            for call in (part.get("delta") or {}).get("tool_calls") or ():
                _extend(calls.setdefault(call.get("index", call.get("id")), {}), call)
            _extend(choice, part)
    _require_end(choice.get("finish_reason") or whole.get("done") or whole.get("error"))
    if "delta" in choice:
        choice["message"] = {**choice["delta"], "tool_calls": list(calls.values())}
    return {**whole, "choices": [choice] if choice else []}


def join_response(events: list[Event]) -> Event:
    """The Responses API, whose last event holds the whole response. Some servers leave its output out."""
    items = [event["item"] for event in events if event.get("type") == "response.output_item.done"]
    for event in events:
        if event.get("type") in ("response.completed", "response.incomplete", "response.failed"):
            return {**event["response"], "output": event["response"].get("output") or items}
        if event.get("type") == "error":
            return {"error": event.get("error") or event}
    raise _ended_early()


def join_message(events: list[Event]) -> Event:
    """Anthropic's Messages API."""
    message: Event = {}
    blocks: dict[int, Event] = {}
    for event in events:
        if event.get("type") == "error":
            return event
        if "content_block" in event:
            blocks[event["index"]] = event["content_block"]
        elif "index" in event and "delta" in event:
            _extend(blocks[event["index"]], {**event["delta"], "type": None})
        else:
            _extend(message, event.get("message") or {**event.get("delta", {}), "usage": event.get("usage")})
    _require_end(message.get("stop_reason"))
    content = [{**b, "input": b["partial_json"]} if b.get("partial_json") else b for b in blocks.values()]
    return {**message, "content": content or message.get("content")}


def join_ollama(events: list[Event]) -> Event:
    whole: Event = {}
    for event in events:
        _extend(whole, event)
    return whole


def _extend(whole: Event, part: Mapping[str, Any]) -> None:
    for key, value in part.items():
        if isinstance(value, dict):
            _extend(whole.setdefault(key, {}), value)
        elif key in _PIECES and isinstance(value, str):
            whole[key] = whole.get(key, "") + value
        elif value or (value is not None and key not in whole):
            whole[key] = value


def _require_end(has_ended: object) -> None:
    if not has_ended:
        raise _ended_early()


def _ended_early() -> ProviderError:
    return ProviderError(
        "the stream ended before the reply did. If it goes on, run again later.", "transient"
    )
