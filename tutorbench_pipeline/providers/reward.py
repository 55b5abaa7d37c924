"""A reward model run in this process. A reply's text is the conversation's score."""

import asyncio
import math
import threading
import time
from collections.abc import Sequence
from concurrent.futures import Future
from typing import Any

from tutorbench_pipeline.config.providers import ProviderSettings
from tutorbench_pipeline.providers.base import ProviderError, Reply, Request
from tutorbench_pipeline.providers.client import Client
from tutorbench_pipeline.providers.failures import quote
from tutorbench_pipeline.providers.reward_classifier import Classifier, Tokens

_QUIET_S = 0.02
"""A round of batches starts once no request has arrived for this long."""

_Waiting = tuple[Request, Future[Reply]]


class RewardModel(Client):
    """Gathers the calls in flight, and scores them in batches on a thread of its own."""

    def __init__(self, name: str, settings: ProviderSettings) -> None:
        super().__init__(name, settings)
        self._lock = threading.Lock()
        self._waiting: list[_Waiting] = []
        self._is_working = False
        self._classifiers: dict[str, Classifier | ProviderError] = {}

    def _wire(self, request: Request) -> dict[str, Any]:
        messages = [{"role": message.role, "content": message.content} for message in request.messages]
        return {"url": f"reward:{request.model}", "body": {"messages": messages}}

    async def _send(self, request: Request, url: str, body: dict[str, Any]) -> Reply:
        outcome: Future[Reply] = Future()
        with self._lock:
            self._waiting.append((request, outcome))
            if not self._is_working:
                self._is_working = True
                # A daemon, so that Ctrl-C need not wait for a download.
                threading.Thread(target=self._work, daemon=True).start()
        return await asyncio.wrap_future(outcome)

    async def close(self) -> None:
        self._classifiers.clear()

    def _work(self) -> None:
        while waiting := self._gather():
            for model in {request.model for request, _ in waiting}:
                group = [item for item in waiting if item[0].model == model]
                try:
                    _score(self._classifier(model), group)
                except Exception as error:  # No caller may be left waiting.
                    _fail([outcome for _, outcome in group], error)

    def _gather(self) -> list[_Waiting]:
        seen = -1
        while seen != (seen := len(self._waiting)):
            time.sleep(_QUIET_S)
        with self._lock:
            waiting, self._waiting = self._waiting, []
            self._is_working = bool(waiting)
        return waiting

    def _classifier(self, model: str) -> Classifier:
        if model not in self._classifiers:
            try:
                self._classifiers[model] = Classifier(model)
            except ProviderError as error:
                self._classifiers[model] = error
        loaded = self._classifiers[model]
        if isinstance(loaded, ProviderError):
            raise loaded
        return loaded


def _score(classifier: Classifier, waiting: Sequence[_Waiting]) -> None:
    """Each batch's callers are answered as it ends, so a crash loses one batch at most."""
    ready: list[tuple[Tokens, Future[Reply]]] = []
    for request, outcome in waiting:
        try:
            ready.append((classifier.tokens(request.messages), outcome))
        except ProviderError as error:
            _fail([outcome], error)
    for indexes in classifier.batches([tokens for tokens, _ in ready]):
        batch = [ready[index] for index in indexes if ready[index][1].set_running_or_notify_cancel()]
        logits = classifier.scores([tokens for tokens, _ in batch]) if batch else []
        for (tokens, outcome), logit in zip(batch, logits, strict=True):
            if math.isfinite(logit):
                outcome.set_result(
                    Reply(
                        repr(logit),
                        input_tokens=len(tokens),
                        output_tokens=0,
                        cost_usd=0.0,
                        server_version=classifier.version,
                    )
                )
            else:
                outcome.set_exception(
                    ProviderError(f"the model scored {logit}. Check its weights.", "request")
                )


def _fail(outcomes: Sequence[Future[Reply]], error: Exception) -> None:
    if not isinstance(error, ProviderError):
        cause = f"{type(error).__name__}: {quote(str(error))}"
        error = ProviderError(f"the model failed ({cause}). Check reward.model and the free memory.", "model")
    for outcome in outcomes:
        if not outcome.done() and (outcome.running() or outcome.set_running_or_notify_cancel()):
            outcome.set_exception(error)
