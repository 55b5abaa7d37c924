"""Reads any provider's error reply, and decides how much is wrong and what the user can do."""

import json
import math
import re
import time
from collections.abc import Mapping
from email.utils import parsedate_to_datetime
from typing import Any

from tutorbench_pipeline.config.providers import ProviderSettings
from tutorbench_pipeline.files.limits import MAX_REPLY_BYTES
from tutorbench_pipeline.providers.answer import storable
from tutorbench_pipeline.providers.base import FailureKind, ProviderError
from tutorbench_pipeline.providers.secrets import key_variables

CONNECT_TIMEOUT_S = 10

_LONGEST_QUOTE = 300
_LONGEST_SEARCH = 8_000

_BAD_KEY = re.compile(r"api[ _-]?key[ _](not valid|invalid|expired)|invalid[ _]api[ _]key")
_NO_CREDIT = re.compile(
    r"insufficient_quota|credit[ _]balance|spend_limit|usage[ _]limit|billing_hard_limit|insufficient balance"
)
_NO_ALLOWANCE = re.compile(r'"quotaid": "[^"]*perday|limit: 0\b(?!\.\d)')
_TOO_LONG = re.compile(
    r"context[ _](length|size|window)|prompt is too long|input token count|too many tokens"
)
_NO_MODEL = re.compile(r"model_not_found|not a valid model|model not exist|invalid model|unknown model")
_BAD_SETTING = re.compile(
    r"unsupported[ _](param|value|generation)|(unknown|unrecognized)[ _](param|request arg|name|field)"
    r"|not support|extra inputs are not|reasoning is mandatory|is not enabled|only works in thinking mode"
    r"|invalid (json )?schema|\b(temperature|top_p|max_tokens|max_completion_tokens)\b"
)
_CANNOT_LOAD = re.compile(r"requires more system memory|unable to load model|invalid json schema")
_FILTERED = re.compile(r'"code": "(content_filter|content_policy_violation|invalid_prompt)"|"flagged_input"')

# An HTTP tutor may name what its own provider did, under any status.
_RELAYED_STATUSES = {
    "provider_unauthorized": 401,
    "provider_forbidden": 403,
    "provider_request_timeout": 408,
    "provider_rate_limited": 429,
    "provider_server_error": 500,
    "provider_response_truncated": 422,
    "unsupported_generation_control": 422,
}


class Blocked(Exception):
    """The provider's filter turned the prompt away with an error status. It counts as a blocked reply."""


def http_failure(
    status: int, body: Any, headers: Mapping[str, str], settings: ProviderSettings
) -> ProviderError | Blocked:
    """`body` is the parsed JSON, or else the text."""
    whole = (body if isinstance(body, str) else json.dumps(body, default=str))[:_LONGEST_SEARCH].lower()
    if status in (400, 403) and _FILTERED.search(whole):
        return Blocked()
    said = quote(_without_html(_server_message(body)))
    meant = _RELAYED_STATUSES.get(said, status)
    kind, fix = _diagnose(meant, whole, settings)
    return ProviderError(
        f"HTTP {status}: {said}. {fix}" if said else f"HTTP {status}. {fix}",
        kind,
        retry_after_s=_retry_after_s(headers, whole) if kind == "transient" else None,
        is_rate_limit=kind == "transient" and meant in (402, 429),
        is_overload=kind == "transient" and (meant in (503, 529) or "overloaded" in whole),
        may_have_billed=meant >= 500 and meant not in (503, 529),
        status=status,
    )


def unreachable(url: str, cause: BaseException, fix: str = "") -> ProviderError:
    fix = fix or "Start the server, or correct base_url."
    reason = quote(str(cause)) or type(cause).__name__
    address = url.partition("?")[0]
    return ProviderError(
        f"cannot connect to {address}: {reason}. {fix}",
        "transient",
        is_unreachable=True,
        may_have_billed=False,
    )


def connection_lost(cause: BaseException) -> ProviderError:
    reason = quote(str(cause)) or type(cause).__name__
    return ProviderError(
        f"the connection broke: {reason}. If it goes on, read the server's log.", "transient"
    )


def too_large() -> ProviderError:
    return ProviderError(f"the reply is over {MAX_REPLY_BYTES:,} bytes. Lower max_tokens.", "request")


def unknown_stop(reason: object) -> ProviderError:
    return ProviderError(
        f'the model stopped with "{quote(str(reason))}", so its reply may not be whole. Run again to retry.',
        "request",
    )


def quote(text: str) -> str:
    """Someone else's words on one short line. Keys go first, since cutting could leave half of one."""
    line = " ".join("".join(c if c.isprintable() else " " for c in storable(text)[:_LONGEST_SEARCH]).split())
    return line[:_LONGEST_QUOTE] + "…" if len(line) > _LONGEST_QUOTE else line.rstrip(".")


def _diagnose(status: int, whole: str, settings: ProviderSettings) -> tuple[FailureKind, str]:
    if "in_flight_budget_exhausted" in whole:
        return "transient", "If it goes on, lower this provider's concurrency."
    if status == 402 or (status < 500 and _NO_CREDIT.search(whole)):
        return "provider", "Add credit or raise the spending limit, then run again."
    if status == 429 and _NO_ALLOWANCE.search(whole):
        # Gemini counts most quotas for each model apart.
        kind: FailureKind = "model" if "permodel" in whole or "model: " in whole else "provider"
        return kind, "The quota is used up. Run again when it resets, or raise it."
    if status == 429:
        return "transient", "If it goes on, lower this provider's concurrency or requests_per_minute."
    if status == 403 and "model" in whole and not _BAD_KEY.search(whole):
        return "model", "Get access to this model for your key, or choose another."
    if status in (401, 403) or (status == 400 and _BAD_KEY.search(whole)):
        variables = " or ".join(key_variables(settings))
        return "provider", f"Check the key in {variables}." if variables else "Set api_key_env for it."
    if status >= 500 and _CANNOT_LOAD.search(whole):
        return "model", "Choose another model, or change its params."
    if status in (408, 409, 425) or status >= 500:
        return "transient", "The server failed. If it goes on, run again later."
    return _diagnose_request(status, whole, settings)


def _diagnose_request(status: int, whole: str, settings: ProviderSettings) -> tuple[FailureKind, str]:
    is_ollama = settings.api == "ollama"
    if status < 400 or status in (405, 407) or (status == 404 and settings.api in ("respond", "generate")):
        return "provider", "Check this provider's base_url."
    if status in (404, 410) or _NO_MODEL.search(whole):
        pull = ", and fetch it with `ollama pull`" if is_ollama and "model" in whole else " and base_url"
        return "model", f"Check the model's id{pull}."
    if status == 413 or _TOO_LONG.search(whole):
        roomier = (
            "Raise params.num_ctx (up to the model's own limit)" if is_ollama else "Use a larger context"
        )
        return "request", f"{roomier}, or shorten the prompt."
    if _BAD_SETTING.search(whole):
        return "model", "Change or remove that setting in the model's params."
    return "request", "Check the model's params and this case's prompt."


def _server_message(body: Any) -> str:
    if isinstance(body, list) and body:
        body = body[0]
    if not isinstance(body, dict):
        return str(body or "")
    error = body.get("error") or body
    if not isinstance(error, dict):
        return str(error)
    message = str(error.get("message") or error.get("detail") or json.dumps(error, default=str))
    metadata = error.get("metadata")
    # OpenRouter's own message is generic, and the cause is in the metadata.
    return f"{message} ({metadata['raw']})" if isinstance(metadata, dict) and "raw" in metadata else message


def _without_html(text: str) -> str:
    return re.sub(r"<[^<>]{0,200}>", " ", text) if text.lstrip().startswith("<") else text


def _retry_after_s(headers: Mapping[str, str], whole: str) -> float | None:
    if retry_info := re.search(r'"retrydelay": "(\d{1,9}(\.\d+)?)s"', whole):
        return float(retry_info[1])
    header = headers.get("retry-after", "")
    try:
        seconds = float(header)
    except ValueError:
        try:
            seconds = parsedate_to_datetime(header).timestamp() - time.time()
        except (ValueError, OverflowError):
            return None
    return max(seconds, 0.0) if math.isfinite(seconds) else None
