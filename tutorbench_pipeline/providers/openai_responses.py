"""OpenAI's Responses API."""

import json
from collections.abc import Iterator, Mapping
from dataclasses import replace
from typing import Any

from tutorbench_pipeline.providers.adapting import (
    Choice,
    prompt_choices,
    streaming,
)
from tutorbench_pipeline.providers.base import Message, Reply, Request, ToolCall
from tutorbench_pipeline.providers.client import usage_of
from tutorbench_pipeline.providers.failures import raise_embedded_error
from tutorbench_pipeline.providers.openai import (
    OpenAIStyleClient,
    effort_choice,
    mark_for_caching,
    read_usage,
)
from tutorbench_pipeline.providers.streams import join_response
from tutorbench_pipeline.providers.wire import (
    completion_as_chat,
    function_tool,
    part,
    split_params,
    tool_arguments,
    with_images,
)

_STREAMING = streaming()


class ResponsesModel(OpenAIStyleClient):
    join = join_response

    def _choices(self, request: Request) -> list[Choice]:
        thinking = effort_choice(request, lambda effort: {"reasoning": {"effort": effort}})
        return [*prompt_choices(request), *self._caching(request), *thinking, _STREAMING]

    def _wire(self, request: Request) -> dict[str, Any]:
        body, _ = split_params(request)
        if "max_tokens" in body:
            body["max_output_tokens"] = body.pop("max_tokens")
        if effort := body.pop("reasoning_effort", None):
            body["reasoning"] = {"effort": effort, **body.get("reasoning", {})}
        if request.schema is not None:
            form = {"type": "json_schema", "name": "reply", "strict": True, "schema": request.schema}
            body["text"] = {**body.get("text", {}), "format": form}
        if request.tools:
            # Tools are strict by default here, which would reject optional arguments.
            functions = [function_tool(tool)["function"] for tool in request.tools]
            body["tools"] = [{"type": "function", "strict": False, **function} for function in functions]
        items = [item for message in request.messages for item in _items(message)]
        mark_for_caching(body, items[0], "input_text")
        body.update(model=request.model, input=items, store=False)
        return {"url": f"{self._base_url}/responses", "body": body}

    async def _send(self, request: Request, url: str, body: dict[str, Any]) -> Reply:
        return replace(
            read_response(await self._http.post(url, body)), adjustments=completion_as_chat(request)
        )


def read_response(body: Mapping[str, Any]) -> Reply:
    usage = read_usage(body, "input_tokens", "output_tokens")
    raise_embedded_error(body, usage_of(usage))
    output, status = body["output"] or [], body.get("status")
    reason = part(body, "incomplete_details").get("reason") or status
    messages = [item for item in output if item["type"] == "message" and item.get("phase") != "commentary"]
    # Commentary is what the model says on its way to the answer.
    asides = [item for item in output if item["type"] == "reasoning" or item.get("phase") == "commentary"]
    is_refusal = any(it["type"] == "refusal" for item in messages for it in _parts(item))
    return replace(
        usage,
        text="\n\n".join("".join(it.get("text", "") for it in _parts(item)) for item in messages),
        thinking="\n\n".join(it.get("text", "") for item in asides for it in _parts(item)),
        is_truncated=status == "incomplete" and reason != "content_filter",
        stop_reason="refusal" if is_refusal else reason,
        tool_calls=tuple(
            ToolCall(item["call_id"], item["name"], tool_arguments(item.get("arguments")))
            for item in output
            if item["type"] == "function_call"
        ),
    )


def _items(message: Message) -> Iterator[dict[str, Any]]:
    if message.answers:
        yield {"type": "function_call_output", "call_id": message.answers.id, "output": message.content}
    elif message.content or not message.tool_calls:
        urls = (it.sent().data_url for it in message.images)
        images = [{"type": "input_image", "image_url": url, "detail": "auto"} for url in urls]
        yield {"role": message.role, "content": with_images(message, images, "input_text")}
    for call in message.tool_calls:
        arguments = json.dumps(call.arguments)
        yield {"type": "function_call", "call_id": call.id, "name": call.name, "arguments": arguments}


def _parts(item: Mapping[str, Any]) -> list[Mapping[str, Any]]:
    return item.get("content") or item.get("summary") or []
