"""The three batch APIs on a loopback `ModelServer`, whose `calls` are then the requests that were billed."""

import json
import random
import re
import time
from dataclasses import dataclass, field
from datetime import UTC, datetime
from email import message_from_bytes

from tests.support import model_server
from tests.support.model_server import ModelServer, Raw

PROVIDERS = {
    "anthropic": lambda server: {"api": "anthropic", "base_url": server.root_url},
    "openai": lambda server: {"api": "openai", "dialect": "openai", "base_url": server.url},
    "responses": lambda server: {"api": "responses", "dialect": "openai", "base_url": server.url},
    "google": lambda server: {"api": "google", "base_url": server.root_url, "api_key_env": "LAB_KEY"},
}


@dataclass
class Job:
    id: str
    path: str
    """Where its requests would go live."""
    requests: list
    label: str | None = None
    created: float = field(default_factory=time.time)
    ending: str | None = None
    results: list = field(default_factory=list)
    """Each key with its reply, or with None if it was not run."""


class BatchServer(ModelServer):
    """A batch ends when it is first looked at, unless `is_holding`. `plan(job)` may name another ending."""

    def __init__(self, respond=None):
        super().__init__(respond)
        self._http.RequestHandlerClass = _Handler
        self.jobs, self.files = {}, {}
        self.is_holding = False
        self.public_url = self.root_url
        """The address that it gives for itself, which behind a gateway is another."""
        self.most_queued = None
        self.plan = lambda job: "complete"
        self.spoil = lambda lines: lines
        self.on_step = lambda step: None
        """Called with `receiving`, `created` and `downloading`. It may return the reply to send."""

    def end(self, job, ending=None):
        job.ending = ending or self.plan(job)
        # Gemini gives nothing for a job that did not succeed, and is taken not to bill it.
        n_run = (
            len(job.requests)
            if job.ending == "complete"
            else 0
            if "generate" in job.path
            else len(job.requests) // 2
        )
        job.results = [
            (key, self._post(job.path, body, {}) if index < n_run else None)
            for index, (key, body) in enumerate(job.requests)
        ]
        random.Random(0).shuffle(job.results)

    def route(self, method, path, data, headers):
        for pattern, handle in _ROUTES.items():
            if match := re.fullmatch(pattern, f"{method} {path}"):
                reply = handle(self, data, headers, *match.groups())
                return reply if isinstance(reply, Raw) else Raw(200, reply)
        return self._get(path) if method == "GET" else self._post(path, json.loads(data), headers)

    def create(self, path, requests, label, describe):
        if refusal := self.on_step("receiving"):
            return refusal
        assert len({key for key, _ in requests}) == len(requests) and not any(
            {"stream", "speed"} & set(it) for _, it in requests
        )
        queued = sum(len(job.requests) for job in self.jobs.values() if not job.ending)
        is_full = self.most_queued is not None and queued + len(requests) > self.most_queued
        if is_full and not path.endswith(("completions", "responses")):
            error = {"type": "rate_limit_error", "code": 429, "message": "Too many requests are queued."}
            return Raw(429, {"error": error})
        job = Job(f"job{len(self.jobs)}", path, requests, label, ending="queue_full" if is_full else None)
        self.jobs[job.id] = job
        return self.on_step("created") or describe(self, job)

    def looked_at(self, name, cancel=None):
        job = self.jobs[name]
        if not job.ending and (cancel or not self.is_holding):
            self.end(job, "cancelled" if cancel else None)
        return job

    def download(self, lines):
        text = "".join(f"{line}\n" for line in self.spoil([json.dumps(it) for it in lines]))
        return self.on_step("downloading") or Raw(200, text, {"content-type": "application/binary"})

    def keep_file(self, content):
        self.files[name := f"file{next(self._numbers)}"] = content
        return name

    def rows(self, name):
        return map(json.loads, self.files.pop(name, b"").splitlines())


def _anthropic(server, job):
    counts = dict.fromkeys(["processing", "succeeded", "errored", "canceled", "expired"], 0)
    moment = datetime.fromtimestamp(job.created, UTC).isoformat()
    return {
        "id": job.id,
        "created_at": moment,
        "cancel_initiated_at": moment if job.ending == "cancelled" else None,
        "processing_status": "ended" if job.ending else "in_progress",
        "request_counts": counts | {"succeeded" if job.ending else "processing": len(job.requests)},
        "results_url": job.ending and f"{server.public_url}/v1/messages/batches/{job.id}/results",
    }


def _anthropic_create(server, data, headers):
    assert headers["content-type"] == "application/json" and headers["anthropic-version"]
    requests = [(it["custom_id"], it["params"]) for it in json.loads(data)["requests"]]
    return server.create("/v1/messages", requests, None, _anthropic)


def _anthropic_result(job, reply):
    if reply is None:
        return {"type": "canceled" if job.ending == "cancelled" else "expired"}
    kind = "invalid_request_error" if reply.status == 400 else "api_error"
    error = {"type": "error", "error": {"type": kind, **reply.body.get("error", {})}}
    return (
        {"type": "succeeded", "message": reply.body}
        if reply.status == 200
        else {"type": "errored", "error": error}
    )


def _openai(_, job):
    words = {None: "in_progress", "complete": "completed", "queue_full": "failed"}
    errors = [{"code": "token_limit_exceeded", "message": "Enqueued token limit reached."}]
    return {
        "id": job.id,
        "created_at": int(job.created),
        "metadata": {"tutorbench": job.label},
        "status": words.get(job.ending, job.ending),
        "errors": {"data": errors} if job.ending == "queue_full" else None,
        "output_file_id": f"{job.id}-good" if any(_is_good(it) for _, it in job.results) else None,
        "error_file_id": f"{job.id}-bad" if not all(_is_good(it) for _, it in job.results) else None,
    }


def _is_good(reply):
    return reply is not None and reply.status == 200


def _openai_line(key, reply):
    if reply is None:
        return {"custom_id": key, "response": None, "error": {"code": "batch_expired", "message": "Expired."}}
    return {"custom_id": key, "response": {"status_code": reply.status, "body": reply.body}, "error": None}


def _openai_upload(server, data, headers):
    form = message_from_bytes(f"content-type: {headers['content-type']}\r\n\r\n".encode() + data)
    purpose, file = (part.get_payload(decode=True) for part in form.get_payload())
    assert purpose == b"batch"
    return {"id": server.keep_file(file)}


def _openai_create(server, data, _):
    body = json.loads(data)
    rows = list(server.rows(body["input_file_id"]))
    assert {(it["method"], it["url"]) for it in rows} == {("POST", body["endpoint"])}
    requests = [(it["custom_id"], it["body"]) for it in rows]
    return server.create(body["endpoint"], requests, body["metadata"]["tutorbench"], _openai)


def _google(_, job):
    state = {None: "RUNNING", "complete": "SUCCEEDED"}.get(job.ending) or job.ending.upper()
    output = {"output": {"responsesFile": f"files/{job.id}"}} if job.ending == "complete" else {}
    return {
        "name": f"batches/{job.id}",
        "metadata": {"displayName": job.label, "state": f"BATCH_STATE_{state}", **output},
    }


def _google_create(server, data, _, model):
    batch = json.loads(data)["batch"]
    rows = server.rows(batch["inputConfig"]["fileName"].removeprefix("files/"))
    requests = [(it["key"], it["request"]) for it in rows]
    return server.create(f"/v1/models/{model}:generateContent", requests, batch["displayName"], _google)


def _google_line(key, reply):
    if reply.status == 200:
        return {"key": key, "response": reply.body | {"aNewField": 1}}
    return {"key": key, "error": {"code": 3 if reply.status == 400 else 13, **reply.body["error"]}}


def _newest(server, describe):
    return [describe(server, job) for job in reversed(server.jobs.values())]


_ROUTES = {
    "POST /v1/messages/batches": _anthropic_create,
    "GET /v1/messages/batches": lambda s, *_: {
        "data": [_anthropic(s, s.looked_at(name)) for name in reversed(s.jobs)],
        "has_more": False,
    },
    r"\w+ /v1/messages/batches/(\w+)(/cancel)?": lambda s, _, __, *it: _anthropic(s, s.looked_at(*it)),
    r"GET /v1/messages/batches/(\w+)/results": lambda s, _, __, name: s.download(
        {"custom_id": key, "result": _anthropic_result(s.jobs[name], it)} for key, it in s.jobs[name].results
    ),
    "POST /v1/files": _openai_upload,
    "POST /v1/batches": _openai_create,
    "GET /v1/batches": lambda s, *_: {"data": _newest(s, _openai), "has_more": False},
    r"\w+ /v1/batches/(\w+)(/cancel)?": lambda s, _, __, *it: _openai(s, s.looked_at(*it)),
    r"GET /v1/files/(\w+)-(\w+)/content": lambda s, _, __, name, kind: s.download(
        _openai_line(key, it) for key, it in s.jobs[name].results if _is_good(it) == (kind == "good")
    ),
    "POST /upload/v1beta/files": lambda s, *_: Raw(
        200, {}, {"x-goog-upload-url": f"{s.root_url}/upload/{s.keep_file(b'')}"}
    ),
    r"POST /upload/(\w+)": lambda s, data, headers, name: (
        s.files.update({name: s.files[name] + data})
        or Raw(
            200,
            {"file": {"name": f"files/{name}"}},
            {"x-goog-upload-status": "final" if "finalize" in headers["x-goog-upload-command"] else "active"},
        )
    ),
    r"POST /v1beta/models/([\w.-]+):batchGenerateContent": _google_create,
    "GET /v1beta/batches": lambda s, *_: {"operations": _newest(s, _google)},
    r"\w+ /v1beta/batches/(\w+)(:cancel)?": lambda s, _, __, *it: _google(s, s.looked_at(*it)),
    r"GET (/v1beta/files/\w+:download)": lambda s, _, __, path: Raw(
        302, "", {"location": f"{s.public_url}/download{path}?alt=media"}
    ),
    r"GET /download/v1beta/files/(\w+):download": lambda s, _, __, name: s.download(
        _google_line(*it) for it in s.jobs[name].results
    ),
}


class _Handler(model_server._Handler):
    def do_GET(self):
        length = int(self.headers.get("content-length") or 0)
        if len(data := self.rfile.read(length)) < length:
            raise ConnectionResetError
        headers = {name.lower(): value for name, value in self.headers.items()}
        self._send(self.server.owner.route(self.command, self.path.partition("?")[0], data, headers))

    do_POST = do_GET
