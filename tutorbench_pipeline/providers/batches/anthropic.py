"""Anthropic's Message Batches."""

from collections.abc import AsyncIterator, Collection, Mapping, Sequence
from dataclasses import replace
from datetime import datetime
from typing import Any
from urllib.parse import quote

import httpx2
from anthropic.types import Message
from anthropic.types.messages import MessageBatch

from tutorbench_pipeline.providers.anthropic import AnthropicModel, read_message, translated_errors
from tutorbench_pipeline.providers.base import Reply, Request
from tutorbench_pipeline.providers.batches.base import (
    CLOCK_DIFFERENCE,
    BatchClient,
    BatchStatus,
    Line,
    UndecidedError,
    as_json_rows,
)
from tutorbench_pipeline.providers.failures import ErrorReply
from tutorbench_pipeline.providers.wire import completion_as_chat

# A result names its error's type, and has no status.
_STATUSES = {"invalid_request_error": 400, "authentication_error": 401, "billing_error": 402}
_STATUSES |= {
    "permission_error": 403,
    "not_found_error": 404,
    "rate_limit_error": 429,
    "overloaded_error": 529,
}
_AS_BYTES = {"headers": {"Accept": "application/binary"}}


class AnthropicBatches(AnthropicModel, BatchClient):
    most_calls = 100_000
    only_live = (*BatchClient.only_live, "speed")

    async def create(self, label: str, model: str, url: str, lines: Sequence[Line]) -> str:
        requests = ({"custom_id": key, "params": body} for key, body in lines)
        content = as_json_rows(requests, b'{"requests":[', b",", b"]}")
        with translated_errors():
            # `batches.create` would walk through every request to check its types, and copy them all.
            batch = await self._sdk.post("/v1/messages/batches", cast_to=MessageBatch, content=content)
        return str(batch.id)

    async def find(
        self, label: str, keys: Collection[str], since: datetime, known: Collection[str]
    ) -> str | None:
        """These batches carry no label, so one of the right age and size is ours only if its results are."""
        running = []
        with translated_errors():
            async for batch in self._sdk.messages.batches.list(limit=100):
                if batch.created_at < since - CLOCK_DIFFERENCE:
                    break
                if batch.id in known or sum(batch.request_counts.model_dump().values()) != len(keys):
                    continue
                if batch.processing_status != "ended":
                    running.append(batch.id)
                elif {it.get("custom_id") async for it in self._json_lines(batch.id)} & set(keys):
                    return str(batch.id)
        if running:
            raise UndecidedError(f"it may be {' or '.join(running)}, whose results will tell")
        return None

    async def status(self, remote_id: str) -> BatchStatus:
        with translated_errors():
            batch = await self._sdk.messages.batches.retrieve(remote_id)
        if batch.processing_status != "ended":
            return BatchStatus("running", batch.processing_status)
        detail = "expired" if batch.request_counts.expired else "ended"
        # Expired and cancelled requests have lines of their own, so a missing line is a damaged one.
        return BatchStatus("cancelled" if batch.cancel_initiated_at else "complete", detail, [remote_id])

    async def cancel(self, remote_id: str) -> None:
        with translated_errors():
            await self._sdk.messages.batches.cancel(remote_id)

    async def _lines(self, file: str) -> AsyncIterator[bytes]:
        # The SDK's own reader stops at the first damaged line. It also sends the key to the batch's
        # `results_url`, which behind a gateway is another host.
        with translated_errors():
            path = f"/v1/messages/batches/{quote(file)}/results"
            response = await self._sdk.get(path, cast_to=httpx2.Response, stream=True, options=_AS_BYTES)
        try:
            async for chunk in response.aiter_bytes():
                yield chunk
        finally:
            await response.aclose()

    def _read_line(self, line: Mapping[str, Any], request: Request) -> Reply | None:
        result = line["result"]
        if result["type"] in ("canceled", "expired"):
            return None
        if result["type"] == "errored":
            raise ErrorReply(_STATUSES.get(result["error"]["error"]["type"], 500), result["error"])
        return replace(
            read_message(Message.construct(**result["message"])), adjustments=completion_as_chat(request)
        )
