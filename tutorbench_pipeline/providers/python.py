"""`python/`: a tutor that is a function. It runs outside the run's own thread, which it could hold up."""

import asyncio
import inspect
import threading
from collections.abc import Awaitable, Mapping
from concurrent.futures import Future
from contextlib import suppress
from copy import deepcopy
from functools import cache
from typing import Any

from tutorbench_pipeline.config.code import Code, Function
from tutorbench_pipeline.config.placeholders import TUTOR_VALUES
from tutorbench_pipeline.config.providers import ProviderSettings
from tutorbench_pipeline.errors import InputError, unknown
from tutorbench_pipeline.providers.base import ProviderError, Reply, Request
from tutorbench_pipeline.providers.client import Client
from tutorbench_pipeline.providers.failures import quote
from tutorbench_pipeline.providers.own_tutor import tutor_values
from tutorbench_pipeline.providers.secrets import hide_likely_secrets, redact
from tutorbench_pipeline.providers.wire import amount, count

Ending = tuple[Any, BaseException | None]
"""What a function returned, or what it raised."""

_STUCK_AFTER_S = 1


class PythonModel(Client):
    def __init__(self, name: str, settings: ProviderSettings) -> None:
        super().__init__(name, settings)
        self._code = settings.code
        self._has_awaited = False
        hide_likely_secrets()

    def _wire(self, request: Request) -> dict[str, Any]:
        values = tutor_values(self.name, request)
        body = {"messages": values["messages"]}
        # A plan shows the request of a function that is missing, too.
        with suppress(InputError):
            body |= _keywords(_function(self._code, request.model), values)
        return {"url": f"{self.name}/{request.model}", "body": body}

    async def _send(self, request: Request, url: str, body: dict[str, Any]) -> Reply:
        try:
            function, values = (
                _function(self._code, request.model),
                deepcopy(tutor_values(self.name, request)),
            )
            keywords = _keywords(function, values)
        except InputError as problem:
            raise ProviderError(str(problem), "model", may_have_billed=False) from None
        result, error = await _in_thread(function, values["messages"], keywords)
        if inspect.isawaitable(result):
            self._has_awaited = True
            ending = asyncio.run_coroutine_threadsafe(_awaited(result), _tutors_loop())
            result, error = await asyncio.wrap_future(ending)
        if error:
            # It may have set some since, as from a .env file.
            hide_likely_secrets()
            raise ProviderError(quote(self._code.describe(error, function)), "request")
        output = result if isinstance(result, Mapping) else {"text": result}
        if not isinstance(output.get("text"), str):
            kind = "None" if result is None else type(result).__name__
            message = f'{self._code.place(function)} returned {kind}. Return text, or a dict with "text".'
            raise ProviderError(message, "request")
        unused = ", ".join(name for name in request.params if name not in keywords)
        return Reply(
            output["text"],
            input_tokens=count(output.get("input_tokens")),
            output_tokens=count(output.get("output_tokens")),
            cost_usd=amount(output.get("cost_usd")),
            adjustments=(f"params not taken: {unused}",) if unused and "params" not in keywords else (),
        )

    async def close(self) -> None:
        """A function that blocks without awaiting keeps its loop for good, so later runs get another."""
        if self._has_awaited:
            ping = asyncio.run_coroutine_threadsafe(asyncio.sleep(0), _tutors_loop())
            try:
                await asyncio.wait_for(asyncio.wrap_future(ping), _STUCK_AFTER_S)
            except TimeoutError:
                _tutors_loop.cache_clear()


def unusable_model(settings: ProviderSettings, model: str, params: Mapping[str, Any]) -> str | None:
    try:
        _keywords(_function(settings.code, model), dict.fromkeys(TUTOR_VALUES) | {"params": params})
    except InputError as error:
        hide_likely_secrets()
        return redact(str(error))
    return None


def _function(code: Code, model: str) -> Function:
    if model in code.functions:
        return code.functions[model]
    file, _, name = model.rpartition(":")
    if not file:
        raise InputError.at(
            f"python/{model} names no function. Write it like python/plugins/tutor.py:reply, "
            "or pass the function itself to tb.run."
        )
    module = code.module(file)
    if not callable(function := getattr(module, name, None)):
        own = [key for key, it in vars(module).items() if getattr(it, "__module__", "") == module.__name__]
        raise InputError.at(f"{file}: {unknown('function', name, own)}")
    found: Function = function
    return found


def _keywords(function: Function, values: Mapping[str, Any]) -> dict[str, Any]:
    """What it asks for by name, after the messages. Only a param replaces a default of its own."""
    name, params = getattr(function, "__name__", "the function"), values["params"]
    try:
        first, *parameters = inspect.signature(function).parameters.values()
    except (TypeError, ValueError):
        first = None
    if first is None or first.kind in (first.KEYWORD_ONLY, first.VAR_KEYWORD):
        raise InputError.at(f"{name} must take the messages first, as in `def reply(messages):`.")
    found: dict[str, Any] = {}
    for it in parameters:
        if it.kind == it.VAR_KEYWORD:
            found |= params
        elif it.name in params:
            found[it.name] = params[it.name]
        elif it.name in values and (it.default is it.empty or it.default is None):
            found[it.name] = values[it.name]
        elif it.default is it.empty and it.kind != it.VAR_POSITIONAL:
            problem = unknown("value", it.name, values)
            raise InputError.at(f"{name} asks for an {problem} Or set it in the tutor's params.")
    return found


async def _in_thread(function: Function, messages: Any, keywords: Mapping[str, Any]) -> Ending:
    """A pool's threads are waited for at exit, so one that hangs would keep the process alive."""
    ending: Future[Ending] = Future()
    ending.set_running_or_notify_cancel()

    def work() -> None:
        try:
            ending.set_result((function(messages, **keywords), None))
        except BaseException as error:  # Even `sys.exit()` is only this response's error.
            ending.set_result((None, error))

    threading.Thread(target=work, daemon=True).start()
    return await asyncio.wrap_future(ending)


async def _awaited(result: Awaitable[Any]) -> Ending:
    try:
        return await result, None
    except BaseException as error:
        return None, error


@cache
def _tutors_loop() -> asyncio.AbstractEventLoop:
    """One for the process, since a client that a module keeps belongs to the loop that first used it."""
    loop = asyncio.new_event_loop()
    threading.Thread(target=loop.run_forever, daemon=True).start()
    return loop
