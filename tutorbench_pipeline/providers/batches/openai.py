"""OpenAI's Batch API, for chat completions, text completions and Responses."""

from collections.abc import AsyncIterator, Collection, Mapping, Sequence
from dataclasses import replace
from datetime import datetime
from typing import Any
from urllib.parse import quote

from tutorbench_pipeline.providers.base import ProviderError, Reply, Request
from tutorbench_pipeline.providers.batches.base import (
    CLOCK_DIFFERENCE,
    BatchClient,
    BatchStatus,
    Line,
    as_json_lines,
)
from tutorbench_pipeline.providers.failures import ErrorReply
from tutorbench_pipeline.providers.openai import OpenAIModel, OpenAIStyleClient, read_reply
from tutorbench_pipeline.providers.openai_responses import ResponsesModel, read_response
from tutorbench_pipeline.providers.wire import completion_as_chat, part

_LABEL = "tutorbench"


class _Batches(OpenAIStyleClient, BatchClient):
    most_calls = 50_000

    async def create(self, label: str, model: str, url: str, lines: Sequence[Line]) -> str:
        endpoint = "/v1" + url.removeprefix(self._base_url)
        rows = [{"custom_id": key, "method": "POST", "url": endpoint, "body": body} for key, body in lines]
        try:
            file = await self._http.upload(
                f"{self._base_url}/files", f"{label}.jsonl", as_json_lines(rows), "batch"
            )
        except ProviderError as error:
            raise replace(error, may_have_billed=False) from None
        settings = {"endpoint": endpoint, "completion_window": "24h", "metadata": {_LABEL: label}}
        return str(
            (await self._http.post(f"{self._base_url}/batches", {"input_file_id": file["id"], **settings}))[
                "id"
            ]
        )

    async def find(
        self, label: str, keys: Collection[str], since: datetime, known: Collection[str]
    ) -> str | None:
        after = ""
        while True:
            page = await self._http.get(f"{self._base_url}/batches?limit=100{after}")
            for batch in page["data"]:
                if part(batch, "metadata").get(_LABEL) == label:
                    return str(batch["id"])
                if batch["created_at"] < (since - CLOCK_DIFFERENCE).timestamp():
                    return None
            if not page.get("has_more"):
                return None
            after = f"&after={quote(page['data'][-1]['id'])}"

    async def status(self, remote_id: str) -> BatchStatus:
        batch = await self._http.get(f"{self._base_url}/batches/{quote(remote_id)}")
        word, errors = batch["status"], part(batch, "errors").get("data") or []
        files = [batch[name] for name in ("output_file_id", "error_file_id") if batch.get(name)]
        detail = " ".join([word, *(str(it.get("message")) for it in errors[:1])])
        if any(it.get("code") == "token_limit_exceeded" for it in errors):
            return BatchStatus("queue_full", detail, files)
        if word in ("completed", "cancelled"):
            return BatchStatus("complete" if word == "completed" else "cancelled", detail, files)
        return BatchStatus("cut_short" if word in ("failed", "expired") else "running", detail, files)

    async def cancel(self, remote_id: str) -> None:
        await self._http.post(f"{self._base_url}/batches/{quote(remote_id)}/cancel", {})

    def _lines(self, file: str) -> AsyncIterator[bytes]:
        return self._http.download(f"{self._base_url}/files/{quote(file)}/content")


class ChatBatches(_Batches, OpenAIModel):
    def _read_line(self, line: Mapping[str, Any], request: Request) -> Reply | None:
        body = _body(line)
        return (
            None if body is None else replace(read_reply(body), server_version=body.get("system_fingerprint"))
        )


class ResponsesBatches(_Batches, ResponsesModel):
    def _read_line(self, line: Mapping[str, Any], request: Request) -> Reply | None:
        body = _body(line)
        return None if body is None else replace(read_response(body), adjustments=completion_as_chat(request))


def _body(line: Mapping[str, Any]) -> Mapping[str, Any] | None:
    if not (response := line.get("response")):
        if line["error"]["code"] in ("batch_expired", "batch_cancelled"):
            return None
        raise ErrorReply(400, {"error": line["error"]})
    if response["status_code"] != 200:
        raise ErrorReply(response["status_code"], response["body"])
    body: Mapping[str, Any] = response["body"]
    return body
