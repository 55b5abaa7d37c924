"""The registries of everything that can be added by name. The built-ins use them as any plug-in does."""

from collections.abc import Callable, Iterator, Mapping
from functools import cache
from importlib import import_module
from pkgutil import resolve_name
from types import ModuleType
from typing import TYPE_CHECKING, Any, TypeVar, overload

if TYPE_CHECKING:
    from tutorbench_pipeline.providers.registry import Api
    from tutorbench_pipeline.scoring.rules.base import Rule
    from tutorbench_pipeline.scoring.scorers.base import Scorer
    from tutorbench_pipeline.suites.attachments import Attachment
    from tutorbench_pipeline.suites.briefing import Briefing
    from tutorbench_pipeline.suites.datasets import DataFormat
    from tutorbench_pipeline.suites.extensions import Extension
    from tutorbench_pipeline.suites.outcomes import OutcomeTest

T = TypeVar("T")
F = TypeVar("F", bound=Callable[..., Any])

ENTRY_POINTS = "tutorbench"
RULE_NAME = "__tutorbench_rule__"

# Importing one of these registers its entries. They name their code without importing it, to start quickly.
_BUILT_IN: tuple[str, ...] = (
    "cli.formats.plugin",
    "contrib.mathdial.plugin",
    "contrib.mathtutorbench.plugin",
    "contrib.mrbench.plugin",
    "contrib.socratic_debugging.plugin",
    "contrib.tutor_benchmark.plugin",
    "contrib.vex.plugin",
    "providers.plugin",
    "scoring.plugin",
    "suites.plugin",
)


class Registry(Mapping[str, T]):
    def __init__(self, kind: str) -> None:
        self.kind = kind
        self._entries: dict[str, T | str] = {}

    def add(self, name: str, entry: T | str) -> None:
        """The entry may be given as `module:attribute`, which is imported when it is first used."""
        self._entries[name] = entry

    def __getitem__(self, name: str) -> T:
        _load_built_ins()
        entry = self._entries[name]
        loaded: T = resolve_name(entry) if isinstance(entry, str) else entry
        self._entries[name] = loaded
        return loaded

    def __contains__(self, name: object) -> bool:
        _load_built_ins()
        return name in self._entries

    def __iter__(self) -> Iterator[str]:
        _load_built_ins()
        return iter(self._entries)

    def __len__(self) -> int:
        _load_built_ins()
        return len(self._entries)


rules: Registry[type["Rule"]] = Registry("rule")

scorers: Registry[type["Scorer"]] = Registry("scorer")

providers: "Registry[Api]" = Registry("api")

attachments: Registry[type["Attachment"]] = Registry("attachment")

data_formats: "Registry[DataFormat]" = Registry("format")

briefings: "Registry[Briefing]" = Registry("briefing")

exchange_formats: Registry[ModuleType] = Registry("format")

question_fields: Registry[type["Extension"]] = Registry("field")

outcome_tests: Registry[type["OutcomeTest"]] = Registry("test")

commands: Registry[tuple[str, str]] = Registry("command")
"""Each command's module, which defines it as `<name>_command`, and its summary."""


@overload
def rule(name: str | None = None) -> Callable[[F], F]: ...
@overload
def rule(name: F) -> F: ...
def rule(name: Any = None) -> Any:
    """Makes a function a rule, under this name or its own. docs/reference/rules.md says how to write one."""

    # It only marks the function, since a registry would carry one workspace's rules into the next.
    def mark(function: F) -> F:
        setattr(function, RULE_NAME, name if isinstance(name, str) else function.__name__)
        return function

    return mark(name) if callable(name) else mark


@cache
def _load_built_ins() -> None:
    for name in _BUILT_IN:
        import_module(f"{__package__}.{name}")
