"""Jinja with limits, so that a slip in a template ends in a message and not in a hang."""

from collections.abc import Iterable, Iterator
from contextvars import ContextVar
from functools import cache
from typing import Any

import jinja2
from jinja2 import StrictUndefined, meta, nodes
from jinja2.runtime import Context
from jinja2.sandbox import ImmutableSandboxedEnvironment

from tutorbench_pipeline.files.limits import MAX_PROMPT_CHARACTERS, MAX_TEMPLATE_STEPS

_steps: ContextVar[int] = ContextVar("steps", default=0)
_TOO_LONG = f"it makes more than {MAX_PROMPT_CHARACTERS:,} characters"


class _Sandbox(ImmutableSandboxedEnvironment):
    intercepted_binops = frozenset(["*", "**"])

    def call(self, context: Context, function: Any, /, *args: Any, **kwargs: Any) -> Any:
        _take_step()
        return super().call(context, function, *args, **kwargs)

    def call_binop(self, context: Context, operator: str, left: Any, right: Any) -> Any:
        if operator == "**" and abs(right) * int(left).bit_length() > 10_000:
            raise OverflowError("a power in it is too large")
        for repeated, times in ((left, right), (right, left)):
            is_repeat = isinstance(repeated, str | list | tuple) and isinstance(times, int)
            if is_repeat and len(repeated) * times > MAX_PROMPT_CHARACTERS:
                raise OverflowError(_TOO_LONG)
        return super().call_binop(context, operator, left, right)


@cache
def _environment() -> _Sandbox:
    environment = _Sandbox(undefined=StrictUndefined, trim_blocks=True, lstrip_blocks=True)
    environment.filters["_counted"] = _counted
    return environment


def compile_template(text: str) -> tuple[jinja2.Template, set[str]]:
    """The template, and the names that it needs."""
    parsed = _environment().parse(text)
    for loop in list(parsed.find_all(nodes.For)):
        loop.iter = nodes.Filter(loop.iter, "_counted", [], [], None, None, lineno=loop.lineno)
    parsed.set_environment(_environment())
    names = meta.find_undeclared_variables(parsed)
    return _environment().from_string(parsed), names


def render(template: jinja2.Template, values: dict[str, Any]) -> str:
    _steps.set(0)
    parts, length = [], 0
    for part in template.generate(values):
        parts.append(part)
        if (length := length + len(part)) > MAX_PROMPT_CHARACTERS:
            raise OverflowError(_TOO_LONG)
    return "".join(parts)


# With the context, Jinja can't run it while compiling.
@jinja2.pass_context
def _counted(_: Context, items: Iterable[Any]) -> Iterator[Any]:
    for item in items:
        _take_step()
        yield item


def _take_step() -> None:
    _steps.set(_steps.get() + 1)
    if _steps.get() > MAX_TEMPLATE_STEPS:
        raise OverflowError(f"its loops and calls take more than {MAX_TEMPLATE_STEPS:,} steps")
