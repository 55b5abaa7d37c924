"""What stands for a file's hash when a tutor is a function in memory, as a notebook's is."""

import dis
import inspect
from collections.abc import Iterator
from contextlib import suppress
from functools import partial
from pathlib import Path
from types import CodeType, FunctionType, MethodType
from typing import Any

from tutorbench_pipeline.config.code import Function, source_hash

_CONSTANTS = (str, bytes, int, float, tuple, frozenset, type(None))
_STORES = ("STORE_GLOBAL", "STORE_DEREF", "STORE_ATTR")


def function_hash(function: Function) -> str:
    """Covers its file, if it has one, its code, and the constants and neighbouring functions that it uses.

    Lists, dicts and whatever it assigns to are left out: they hold logs and counters, which a run changes.
    """
    found = _Parts()
    found.add("", function)
    parts = [(name, part) for name, part in found.parts if name not in found.assigned]
    return source_hash(repr(parts).encode(errors="replace"))


class _Parts:
    def __init__(self) -> None:
        self.parts: list[tuple[str, Any]] = []
        self.assigned: set[str] = set()
        self._seen: set[int] = set()
        self._modules: set[str] = set()

    def add(self, name: str, value: Any) -> None:
        """What has no name is the tutor itself, or wraps it."""
        if isinstance(value, _CONSTANTS):
            self.parts.append((name, _plain(value)))
        elif id(value) not in self._seen:
            self._seen.add(id(value))
            self._add_object(name, value)

    def _add_object(self, name: str, value: Any) -> None:
        if not name or name == "__wrapped__":
            self._modules.add(getattr(value, "__module__", ""))
        if isinstance(value, partial):
            self.add("", value.func)
            self._add_all({**dict(enumerate(value.args)), **value.keywords})
        elif isinstance(value, MethodType):
            self.add(name, value.__func__)
            self.add(name, value.__self__)
        elif isinstance(value, FunctionType):
            if value.__module__ in self._modules:
                self._add_function(value)
        elif isinstance(value, type):
            if value.__module__ in self._modules:
                self._add_all({key: it for key, it in vars(value).items() if not key.endswith("lineno__")})
        elif type(value).__module__ in self._modules:
            self._add_all({"__class__": type(value), **getattr(value, "__dict__", {})})

    def _add_function(self, function: FunctionType) -> None:
        with suppress(OSError):
            self.parts.append(("", source_hash(Path(function.__code__.co_filename).read_bytes())))
        for code in _nested(function.__code__):
            self.parts.append(("", [code.co_code, code.co_names, _plain(code.co_consts)]))
            if code.co_name != "__init__":
                self.assigned |= {
                    it.argval
                    for it in dis.get_instructions(code)
                    if it.opname in _STORES and it.argval not in code.co_cellvars
                }
            self._add_all(
                {it: function.__globals__[it] for it in code.co_names if it in function.__globals__}
            )
        for name, cell in zip(function.__code__.co_freevars, function.__closure__ or (), strict=True):
            with suppress(ValueError):
                self.add(name, cell.cell_contents)
        self._add_all({"": function.__defaults__, **(function.__kwdefaults__ or {})})
        if (wrapped := inspect.unwrap(function)) is not function:
            self.add("", wrapped)

    def _add_all(self, values: dict[Any, Any]) -> None:
        for name, value in values.items():
            self.add(str(name), value)


def _nested(code: CodeType) -> Iterator[CodeType]:
    yield code
    for constant in code.co_consts:
        if isinstance(constant, CodeType):
            yield from _nested(constant)


def _plain(value: Any) -> Any:
    """Without what differs between processes: an address, or the order of a set."""
    if isinstance(value, tuple):
        return [_plain(item) for item in value]
    if isinstance(value, frozenset):
        return sorted(repr(_plain(item)) for item in value)
    return value if isinstance(value, _CONSTANTS) else type(value).__name__
