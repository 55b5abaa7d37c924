"""The Gemini API's batches, by file: the SDK drops most of an inline request."""

import io
import json
from collections.abc import AsyncIterator, Collection, Mapping, Sequence
from dataclasses import replace
from datetime import datetime
from functools import cached_property
from typing import Any

from google.genai import types
from google.genai.client import AsyncClient

from tutorbench_pipeline.providers.base import ProviderError, Reply, Request
from tutorbench_pipeline.providers.batches.base import BatchClient, BatchStatus, Line, as_json_lines
from tutorbench_pipeline.providers.failures import ErrorReply
from tutorbench_pipeline.providers.google import GoogleModel, read_content, translated_errors
from tutorbench_pipeline.providers.wire import completion_as_chat

# A result's error may carry a gRPC code in place of an HTTP status.
_STATUSES = {3: 400, 5: 404, 7: 403, 8: 429, 9: 400, 14: 503}
_CANCELLED, _EXHAUSTED = 1, 8


class GoogleBatches(GoogleModel, BatchClient):
    most_calls = 50_000

    @cached_property
    def _beta_sdk(self) -> AsyncClient:
        """Batches and files are known to work only on this version."""
        self._beta_client = self._open_sdk("v1beta")
        return self._beta_client.aio

    async def create(self, label: str, model: str, url: str, lines: Sequence[Line]) -> str:
        data = io.BytesIO(as_json_lines([{"key": key, "request": body} for key, body in lines]))
        with translated_errors():
            try:
                file = await self._beta_sdk.files.upload(file=data, config={"mime_type": "application/jsonl"})
            except ProviderError as error:
                raise replace(error, may_have_billed=False) from None
            job = await self._beta_sdk.batches.create(
                model=model, src=str(file.name), config={"display_name": label}
            )
        return str(job.name)

    async def find(
        self, label: str, keys: Collection[str], since: datetime, known: Collection[str]
    ) -> str | None:
        with translated_errors():
            async for job in await self._beta_sdk.batches.list(config={"page_size": 100}):
                if job.display_name == label:
                    return job.name
        return None

    async def status(self, remote_id: str) -> BatchStatus:
        with translated_errors():
            job = await self._beta_sdk.batches.get(name=remote_id)
        word = (job.state.value if job.state else "").removeprefix("JOB_STATE_").lower()
        files = [job.dest.file_name] if job.dest and job.dest.file_name else []
        detail = f"{word} {job.error.message}" if job.error else word
        if word == "failed" and job.error and job.error.code in (_EXHAUSTED, 429):
            return BatchStatus("queue_full", detail, files)
        if word in ("succeeded", "cancelled"):
            return BatchStatus("complete" if word == "succeeded" else "cancelled", detail, files)
        return BatchStatus(
            "cut_short" if word in ("failed", "expired", "partially_succeeded") else "running", detail, files
        )

    async def cancel(self, remote_id: str) -> None:
        with translated_errors():
            await self._beta_sdk.batches.cancel(name=remote_id)

    async def _lines(self, file: str) -> AsyncIterator[bytes]:
        with translated_errors():
            yield await self._beta_sdk.files.download(file=file)

    def _read_line(self, line: Mapping[str, Any], request: Request) -> Reply | None:
        if error := line.get("error"):
            code = error.get("code") or 500
            if code == _CANCELLED:
                return None
            raise ErrorReply(code if code >= 400 else _STATUSES.get(code, 500), {"error": error})
        response = types.GenerateContentResponse.model_validate_json(
            json.dumps(line["response"]), extra="ignore"
        )
        return replace(read_content(response), adjustments=completion_as_chat(request))
