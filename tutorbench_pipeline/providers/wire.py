"""The small readings of a request and of a reply that the wire APIs share."""

import json
from collections.abc import Mapping
from typing import Any

from tutorbench_pipeline.providers.base import Message, Request, Tool
from tutorbench_pipeline.providers.failures import quote


def split_params(request: Request) -> tuple[dict[str, Any], bool | None]:
    """The params to pass on, and the thinking switch. Any other value of `thinking` is the API's own."""
    params = {key: value for key, value in request.params.items() if value is not None}
    # Every client reads one whole reply.
    params.pop("stream", None)
    return params, params.pop("thinking") if isinstance(params.get("thinking"), bool) else None


def stop_for_server(request: Request) -> list[str]:
    """A stop string could fire inside thinking, so the server gets them only where none is expected."""
    thinking = request.params.get("thinking")
    return list(request.stop) if thinking is False or (request.mode == "completion" and not thinking) else []


def system_text(request: Request) -> str:
    return "\n\n".join(m.content for m in request.messages if m.role == "system" and m.content.strip())


def completion_as_chat(request: Request) -> tuple[str, ...]:
    """The adjustment to note on an API that has no raw completion."""
    return ("completion prompt sent as one user message",) if request.mode == "completion" else ()


def chat_content(message: Message) -> str | list[dict[str, Any]]:
    """A message's content as OpenAI's chat API takes it, which many others follow."""
    images = [{"type": "image_url", "image_url": {"url": it.sent().data_url}} for it in message.images]
    return with_images(message, images)


def with_images(
    message: Message, images: list[dict[str, Any]], text_type: str = "text"
) -> str | list[dict[str, Any]]:
    return [*images, {"type": text_type, "text": message.content}] if images else message.content


def function_tool(tool: Tool) -> dict[str, Any]:
    function = {"name": tool.name, "description": tool.description, "parameters": tool.parameters}
    return {"type": "function", "function": function}


def tool_arguments(arguments: Any) -> dict[str, Any]:
    """Broken arguments are the model's own doing, so they are kept for the transcript."""
    try:
        parsed = json.loads(arguments or "{}") if isinstance(arguments, str | None) else arguments
    except ValueError:
        parsed = None
    return parsed if isinstance(parsed, dict) else {"unparsed": arguments}


def count(value: Any) -> int | None:
    """A token count. A malformed one is dropped, since it is no reason to lose a paid reply."""
    number = amount(value)
    return None if number is None else round(number)


def amount(value: Any) -> float | None:
    is_number = isinstance(value, int | float) and not isinstance(value, bool)
    return float(value) if is_number and 0 <= value < 2**31 else None


def word(value: Any) -> str | None:
    """A label, such as a service tier."""
    return quote(value).lower() or None if isinstance(value, str) else None


def part(parent: Mapping[str, Any], key: str) -> dict[str, Any]:
    """An object that a reply can do without."""
    value = parent.get(key)
    return value if isinstance(value, dict) else {}
