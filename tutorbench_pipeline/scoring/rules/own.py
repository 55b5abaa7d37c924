"""Finds the user's own rules, in the workspace's plug-in files and in installed packages."""

import inspect
import re
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from functools import cache, lru_cache
from pathlib import Path
from typing import Any

from tutorbench_pipeline.config.code import Code, Function, source_hash
from tutorbench_pipeline.errors import InputError, unknown
from tutorbench_pipeline.hashing import short_hash
from tutorbench_pipeline.plugins import ENTRY_POINTS, RULE_NAME, rules
from tutorbench_pipeline.scoring.rules.recorded import RECORDED_RULES_FILE, RecordedRule, recorded_rules
from tutorbench_pipeline.suites.suite import Suite

_INSTALLED = "installed plug-in"


@dataclass(frozen=True)
class OwnRule:
    name: str
    function: Function
    inputs: Mapping[str, str]
    """Hashes of what it is made from, under the words that name each to a user."""


def find_rule(name: str, code: Code) -> OwnRule:
    """Packages are looked in last, so a workspace that needs none loads none."""
    if found := own_rules(code).get(name):
        return found
    installed, broken = _installed()
    if len(offered := [it for it in installed if it.name == name]) > 1:
        packages = " and ".join(next(iter(it.inputs)) for it in offered)
        raise InputError.at(f'{packages} both have a rule "{name}". Uninstall one.')
    if not offered:
        message = unknown("rule", name, [*rules, *own_rules(code), *(it.name for it in installed)])
        fix = "For a @tb.rule of your own, list its file under `plugins:` in models.yaml."
        raise InputError.at(" ".join([message, *([] if message.endswith("?") else [fix]), *broken]))
    return offered[0]


def recorded_rule(name: str, code: Code) -> RecordedRule | None:
    """A bundle's scores stand in for a rule until `models.yaml` names a file that has it."""
    return None if name in own_rules(code) else recorded_rules(code).get(name)


@lru_cache(maxsize=8)
def own_rules(code: Code) -> dict[str, OwnRule]:
    """Those of the files that `models.yaml` names, which this runs."""
    found: dict[str, OwnRule] = {}
    for file in code.plugins:
        inputs = {f"plug-in file {name}": it for name, it in code.folder_hashes(file).items()}
        for rule in _marked(vars(code.module(file)).values(), inputs):
            first = found.setdefault(rule.name, rule).function
            # A file that imports another plug-in holds a second copy of its functions.
            if rule.name in rules or code.place(first) != code.place(rule.function):
                other = "is built in" if rule.name in rules else f"is also at {code.place(first)}"
                raise InputError.at(f'{code.place(rule.function)}: rule "{rule.name}" {other}. Rename yours.')
    return found


def rule_inputs(suite: Suite, code: Code) -> dict[str, str]:
    """What the suite's scores depend on beyond its own hashes. Empty if its rules are all built in."""
    specs = (it.rule or it.cap for wordings in suite.wordings.values() for it in wordings)
    used = sorted({it.name for it in specs if it and it.name not in rules})
    inputs: dict[str, str] = {}
    for name in used:
        if recorded_rule(name, code):
            inputs[RECORDED_RULES_FILE] = source_hash((code.root / RECORDED_RULES_FILE).read_bytes())
        else:
            inputs |= find_rule(name, code).inputs
    # A rule can read tags, which no other hash of a score covers.
    if used and (tags := {case.id: dict(case.tags) for case in suite.cases if case.tags}):
        inputs["the questions' tags"] = short_hash(tags)
    return inputs


def uses_installed(inputs: Iterable[str]) -> bool:
    return any(name.startswith(_INSTALLED) for name in inputs)


@cache
def _installed() -> tuple[list[OwnRule], list[str]]:
    """With why any package could not be loaded. Like any import, each is read once in a process."""
    from importlib.metadata import entry_points

    found: dict[Function, OwnRule] = {}
    broken = []
    for entry in entry_points(group=ENTRY_POINTS):
        name = f"{_INSTALLED} {entry.name}"
        try:
            loaded = entry.load()
            module = Path(inspect.getfile(inspect.getmodule(loaded) or loaded))
            # An editable install changes under one version.
            is_package = module.with_name("__init__.py").exists()
            files = sorted(module.parent.rglob("*.py")) if is_package else [module]
            version = [entry.dist and entry.dist.version, [source_hash(it.read_bytes()) for it in files]]
        except (Exception, SystemExit) as error:
            broken.append(f"The {name} ({entry.value}) fails to load: {type(error).__name__}: {error}.")
            continue
        values = vars(loaded).values() if inspect.ismodule(loaded) else [loaded]
        found |= {it.function: it for it in _marked(values, {name: short_hash(version)})}
    return list(found.values()), broken


def _marked(values: Iterable[Any], inputs: Mapping[str, str]) -> list[OwnRule]:
    marked = [(inspect.getattr_static(it, RULE_NAME, None), it) for it in values]
    # As a rubric spells it.
    return [OwnRule(re.sub(r"[\s-]+", "_", name.strip().lower()), it, inputs) for name, it in marked if name]
