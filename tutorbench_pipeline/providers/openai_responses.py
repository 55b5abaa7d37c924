"""OpenAI's Responses API."""

import json
from collections.abc import Iterator, Mapping
from typing import Any

from tutorbench_pipeline.providers.base import Message, Reply, Request, ToolCall
from tutorbench_pipeline.providers.client import completion_as_chat, count, split_params, tool_arguments
from tutorbench_pipeline.providers.failures import unknown_stop
from tutorbench_pipeline.providers.openai import OpenAIStyleClient, function_tool


class ResponsesModel(OpenAIStyleClient):
    def wire_request(self, request: Request) -> dict[str, Any]:
        body, thinking = split_params(request)
        if "max_tokens" in body:
            body["max_output_tokens"] = body.pop("max_tokens")
        switch = None if thinking is None else "medium" if thinking else "none"
        if effort := body.pop("reasoning_effort", switch):
            body["reasoning"] = {"effort": effort, **body.get("reasoning", {})}
        if request.schema is not None:
            form = {"type": "json_schema", "name": "reply", "strict": True, "schema": request.schema}
            body["text"] = {**body.get("text", {}), "format": form}
        if request.tools:
            # Tools are strict by default here, which would reject optional arguments.
            functions = [function_tool(tool)["function"] for tool in request.tools]
            body["tools"] = [{"type": "function", "strict": False, **function} for function in functions]
        items = [item for message in request.messages for item in _items(message)]
        body.update(model=request.model, input=items, store=False)
        return {"url": f"{self._base_url}/responses", "body": body}

    async def _reply(self, request: Request) -> Reply:
        body = await self._http.post(**self.wire_request(request))
        self._raise_embedded_error(body)
        reason = (body.get("incomplete_details") or {}).get("reason") or body["status"]
        if reason not in ("completed", "max_output_tokens", "content_filter"):
            raise unknown_stop(reason)
        output = body["output"] or []
        is_refusal = any(part["type"] == "refusal" for part in _parts(output, "message"))
        usage = body.get("usage") or {}
        return Reply(
            text="".join(p["text"] for p in _parts(output, "message") if p["type"] == "output_text"),
            thinking="\n\n".join(part["text"] for part in _parts(output, "reasoning")),
            is_blocked=is_refusal or reason == "content_filter",
            is_truncated=reason == "max_output_tokens",
            stop_reason="refusal" if is_refusal else reason,
            tool_calls=tuple(
                ToolCall(item["call_id"], item["name"], tool_arguments(item.get("arguments")))
                for item in output
                if item["type"] == "function_call"
            ),
            input_tokens=count(usage.get("input_tokens")),
            output_tokens=count(usage.get("output_tokens")),
            cache_read_tokens=count((usage.get("input_tokens_details") or {}).get("cached_tokens")) or 0,
            adjustments=completion_as_chat(request),
        )


def _items(message: Message) -> Iterator[dict[str, Any]]:
    if message.answers:
        yield {"type": "function_call_output", "call_id": message.answers.id, "output": message.content}
    elif message.content or not message.tool_calls:
        yield {"role": message.role, "content": message.content}
    for call in message.tool_calls:
        arguments = json.dumps(call.arguments)
        yield {"type": "function_call", "call_id": call.id, "name": call.name, "arguments": arguments}


def _parts(output: list[Mapping[str, Any]], kind: str) -> Iterator[Mapping[str, Any]]:
    for item in output:
        if item["type"] == kind:
            yield from item.get("content") or item.get("summary") or ()
