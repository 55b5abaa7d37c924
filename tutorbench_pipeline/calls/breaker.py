"""When to give up on a call, a model or a provider."""

import time
from collections import defaultdict
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass

from tutorbench_pipeline.calls.call import Call
from tutorbench_pipeline.providers.base import ProviderError

LONGEST_RETRY_AFTER_S = 300
LONGEST_OVERLOAD_S = 900
UNREACHABLE_FOR_S = 3
FAILURES_IN_A_ROW = 12
REFUSALS_IN_A_ROW = 3
# These statuses seldom depend on what was asked, so one more request is proof enough.
_PLAIN_REFUSALS = (401, 402, 404, 429)


@dataclass(slots=True)
class _SinceLastReply:
    n_failed: int = 0
    """Calls that failed after their retries."""
    n_refused: int = 0
    """Errors whose words suggest that every call will fail."""
    refusal: ProviderError | None = None
    overloaded_at: float | None = None


class Breaker:
    """Remembers which providers and models are not worth calling for the rest of a run.

    How much an error means is a guess from its words: a firewall may refuse one student's text as it would a
    bad key. So after such an error a model gets one request at a time, until a reply or more errors decide.
    """

    def __init__(self, stopped: dict[str, str]) -> None:
        self.stopped = stopped
        """The reason, by `provider` or `provider/model`."""
        self._unreachable_since: dict[str, float] = {}
        self._have_replied: set[str] = set()
        self._models: defaultdict[str, _SinceLastReply] = defaultdict(_SinceLastReply)
        self._in_flight: defaultdict[str, int] = defaultdict(int)

    def reset(self) -> None:
        self.stopped.clear()
        self._unreachable_since.clear()
        self._models.clear()

    def reason(self, call: Call) -> str | None:
        return self.stopped.get(call.provider) or self.stopped.get(_name(call))

    def is_deciding(self, call: Call) -> bool:
        """Whether the call should wait for the requests that are out."""
        return bool(self._models[_name(call)].refusal and self._in_flight[_name(call)])

    @contextmanager
    def sending(self, call: Call) -> Iterator[None]:
        self._in_flight[_name(call)] += 1
        try:
            yield
        finally:
            self._in_flight[_name(call)] -= 1

    def note_reply(self, call: Call) -> None:
        self._unreachable_since.pop(call.provider, None)
        self._have_replied.add(call.provider)
        self._models.pop(_name(call), None)

    def note_error(self, call: Call, error: ProviderError, tries: int, max_retries: int) -> bool:
        """Says whether to try this call again."""
        name, model = _name(call), self._models[_name(call)]
        self._note_reachable(call.provider, error)
        if (error.retry_after_s or 0) > LONGEST_RETRY_AFTER_S:
            message = f"{error} It asks for a wait of {error.retry_after_s:.0f} s."
            error = ProviderError(message, "model", status=429)
        if error.kind in ("provider", "model"):
            model.n_refused, model.refusal = model.n_refused + 1, error
        if model.refusal and model.n_refused >= _refusals_needed(model.refusal) and not self._in_flight[name]:
            is_everything = model.refusal.kind == "provider" and call.provider not in self._have_replied
            self.stopped.setdefault(call.provider if is_everything else name, str(model.refusal))
        if error.kind != "transient":
            return False
        if (error.is_overload and _may_outlast(model, max_retries)) or tries <= max_retries:
            return True
        model.n_failed += 1
        if model.n_failed >= FAILURES_IN_A_ROW:
            self.stopped.setdefault(name, f"{FAILURES_IN_A_ROW} calls in a row failed. The last: {error}")
        return False

    def _note_reachable(self, provider: str, error: ProviderError) -> None:
        if not error.is_unreachable:
            self._unreachable_since.pop(provider, None)
        elif (
            time.monotonic() - self._unreachable_since.setdefault(provider, time.monotonic())
            > UNREACHABLE_FOR_S
        ):
            self.stopped.setdefault(provider, str(error))


def _name(call: Call) -> str:
    return f"{call.provider}/{call.request.model}"


def _refusals_needed(error: ProviderError) -> int:
    if error.status is None and not error.may_have_billed:
        # It was never sent, so the fault is in the set-up.
        return 1
    return 2 if error.status in _PLAIN_REFUSALS else REFUSALS_IN_A_ROW


def _may_outlast(model: _SinceLastReply, max_retries: int) -> bool:
    """Each retry allowed triples the wait for an overload to end: the usual five make it four minutes."""
    model.overloaded_at = model.overloaded_at or time.monotonic()
    patience_s = min(3 ** min(max_retries, 10), LONGEST_OVERLOAD_S) if max_retries else 0
    return bool(time.monotonic() - model.overloaded_at < patience_s)
