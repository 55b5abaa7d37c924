"""Reads any provider's error reply, and decides how much is wrong and what the user can do."""

import json
import math
import re
import time
from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from email.utils import parsedate_to_datetime
from functools import cached_property
from typing import Any

from tutorbench_pipeline.providers.answer import storable
from tutorbench_pipeline.providers.base import FailureKind, ProviderError, Reply

_LONGEST_QUOTE = 300
_LONGEST_SEARCH = 8_000

Causes = Mapping[str, tuple[FailureKind, str]]

CAUSES: Causes = {
    "no credit": ("provider", "Add credit or raise the spending limit, then run again."),
    "account": ("provider", "Put that right in the account's own settings, then run again."),
    "quota": ("provider", "The quota is used up. Run again when it resets, or raise it."),
    "model quota": ("model", "The quota is used up. Run again when it resets, or raise it."),
    "rate limit": ("transient", "If it goes on, lower this provider's concurrency or requests_per_minute."),
    "no access": ("model", "Get access to this model for your key, or choose another."),
    "bad key": ("provider", "Set api_key_env for it."),
    "cannot load": ("model", "Choose another model, or change its params."),
    "overload": ("transient", "The server is overloaded. If it goes on, run again later."),
    "server": ("transient", "The server failed. If it goes on, run again later."),
    "bad address": ("provider", "Check this provider's base_url."),
    "no model": ("model", "Check the model's id and base_url."),
    "not found": ("model", "Check the model's id and base_url."),
    "too long": ("request", "Use a larger context, or shorten the prompt."),
    "other API": (
        "model",
        "Name the model as openai-responses/MODEL, or give its provider `api: responses`.",
    ),
    "bad setting": ("model", "Change or remove that setting in the model's params."),
    "request": ("request", "Check the model's params and this case's prompt."),
}
"""How much each cause stops, and its fix. A client may know better for its own API."""

_FILTERED = re.compile(
    r'"code": "(content_filter|invalid_prompt|\w+_policy(_violation)?)"'
    r'|"flagged_input"|content filtering policy'
)
_OUT_OF_TOKENS = re.compile(r"could not finish the (message|tool call) because max_tokens")
_BAD_KEY = re.compile(r"api[ _-]?key[ _](not valid|invalid|expired)|invalid[ _]api[ _]key")
_NO_CREDIT = re.compile(
    r"insufficient[ _](quota|balance)|credit[ _]balance|spend(ing)?[ _](limit|cap)|usage[ _]limit"
    r"|billing_hard_limit|credits are depleted"
)
_ACCOUNT = re.compile(
    r"organization_on_hold|inference_geo_required|cmek_key_disabled|data_residency|unsupported_country"
    r"|organization (has been disabled|is on hold)|user location is not supported|available in your country"
)
_NO_ALLOWANCE = re.compile(r'"quotaid": "[^"]*perday|limit: 0\b(?!\.\d)')
_TOO_LONG = re.compile(
    r"context[ _](length|size|window|limit)|prompt is too long|input token count|too many tokens"
    r"|max_model_len|max_tokens must be at least 1, got -|`inputs` tokens \+"
)
_NO_MODEL = re.compile(
    r"model_not_found|not a valid model|model not exist|(invalid|unknown) model|model \S+ not found"
    r"|model identifier is invalid|on-demand throughput isn"
)
_BAD_SETTING = re.compile(
    r"unsupported[ _](param|value|generation)|(unknown|unrecognized)[ _](param|request arg|name|field)"
    r"|not support|extra inputs are not|reasoning is mandatory|is not enabled|only works in thinking mode"
    r"|invalid (json )?schema|\b(temperature|top_p|max_tokens|max_completion_tokens)\b"
)
_CANNOT_LOAD = re.compile(
    r"requires more system memory|unable to load model|invalid json schema|json schema conversion failed"
)


@dataclass(eq=False)
class ErrorReply(Exception):
    """An error as a server gave it. The client turns it into a ProviderError or, rarely, a Reply."""

    status: int
    body: Any
    """The parsed JSON, or else the text."""
    headers: Mapping[str, str] = field(default_factory=dict)
    means: int | None = None
    """The status that it stands for, where a gateway passes on another server's error."""
    usage: Reply | None = None

    def as_reply(self) -> Reply | None:
        """Some errors are the model's answer to this request, and asking again would be resampling."""
        if (self.means or self.status) not in (400, 403):
            return None
        if _FILTERED.search(self._whole):
            return replace(self.usage or Reply(), is_blocked=True, stop_reason="content_filter")
        if _OUT_OF_TOKENS.search(self._whole):
            return replace(self.usage or Reply(), is_truncated=True, stop_reason="length")
        return None

    def as_failure(self, causes: Causes) -> ProviderError:
        status = self.means or self.status
        cause = _cause(status, self._whole)
        kind, fix = causes[cause]
        heading = "the server reports an error" if self.status == 200 else f"HTTP {self.status}"
        has_worked = self.usage is not None and bool(self.usage.output_tokens or self.usage.cost_usd)
        return ProviderError(
            f"{heading}: {self.said}. {fix}" if self.said else f"{heading}. {fix}",
            kind,
            status=self.status,
            retry_after_s=_retry_after_s(self.headers, self._whole) if kind == "transient" else None,
            is_rate_limit=cause == "rate limit",
            is_overload=cause == "overload",
            may_have_billed=has_worked or (cause == "server" and status >= 500),
            usage=self.usage,
        )

    @cached_property
    def said(self) -> str:
        text = _server_message(self.body)
        return quote(re.sub(r"<[^<>]{0,200}>", " ", text) if text.lstrip().startswith("<") else text)

    @cached_property
    def _whole(self) -> str:
        text = self.body if isinstance(self.body, str) else json.dumps(self.body, default=str)
        return text[:_LONGEST_SEARCH].lower()


def raise_embedded_error(part: Mapping[str, Any], usage: Reply | None = None) -> None:
    """Gateways send the status line before the model has run, so a 200 can hold an error."""
    if not (error := part.get("error")):
        return
    code = str(error.get("code") or error.get("type")) if isinstance(error, dict) else ""
    if code.isdigit():
        means = int(code)
    elif re.search("invalid|policy|filter|image|mismatch|length", code):
        means = 400
    else:
        means = 429 if "rate_limit" in code else 502
    raise ErrorReply(200, {"error": error}, means=means, usage=usage)


def quote(text: str) -> str:
    """Someone else's words on one short line. Keys go first, since cutting could leave half of one."""
    line = " ".join("".join(c if c.isprintable() else " " for c in storable(text)[:_LONGEST_SEARCH]).split())
    return line[:_LONGEST_QUOTE] + "…" if len(line) > _LONGEST_QUOTE else line.rstrip(".")


def _cause(status: int, whole: str) -> str:
    """The first cause that fits."""
    is_bad_key = bool(_BAD_KEY.search(whole))
    is_quota = status == 429 and _NO_ALLOWANCE.search(whole)
    fits = {
        "no credit": "in_flight_budget_exhausted" not in whole
        and (status == 402 or (status < 500 and _NO_CREDIT.search(whole))),
        "account": status < 500 and _ACCOUNT.search(whole),
        # Gemini counts most quotas for each model apart.
        "model quota": is_quota and ("permodel" in whole or "model: " in whole),
        "quota": is_quota,
        "rate limit": status in (402, 429),
        "no access": status == 403 and "model" in whole and not is_bad_key,
        "bad key": status in (401, 403) or (status == 400 and is_bad_key),
        "cannot load": status >= 500 and _CANNOT_LOAD.search(whole),
        "overload": status in (503, 529) or (status >= 500 and "overloaded" in whole),
        "server": status in (408, 409, 425) or status >= 500,
        "bad address": status < 400 or status in (405, 407),
        "other API": "v1/responses" in whole and "v1/chat/completions" in whole,
        "no model": _NO_MODEL.search(whole),
        "not found": status in (404, 410),
        "too long": status == 413 or _TOO_LONG.search(whole),
        "bad setting": _BAD_SETTING.search(whole),
    }
    return next((cause for cause, is_fit in fits.items() if is_fit), "request")


def _server_message(body: Any) -> str:
    if isinstance(body, list) and body:
        body = body[0]
    if not isinstance(body, dict):
        return str(body or "")
    error = body.get("error") or body
    if not isinstance(error, dict):
        return str(error)
    message = str(error.get("message") or error.get("detail") or json.dumps(error, default=str))
    if error.get("param") and str(error["param"]) not in message:
        message = f"{error['param']}: {message}"
    metadata = error.get("metadata")
    # OpenRouter's own message is generic, and the cause is in the metadata.
    return f"{message} ({metadata['raw']})" if isinstance(metadata, dict) and "raw" in metadata else message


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
