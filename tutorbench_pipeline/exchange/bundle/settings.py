"""A bundle's `models.yaml`: what decides the results, and nothing that reaches a server or runs code."""

import os
import re
from collections.abc import Iterable, Sequence
from fnmatch import filter as matching
from pathlib import Path
from typing import Any
from urllib.parse import urlsplit

from tutorbench_pipeline.config.load import Config
from tutorbench_pipeline.config.providers import PYTHON
from tutorbench_pipeline.config.roles import ModelChoice, tutors_of
from tutorbench_pipeline.config.schema import Automation, JudgeEntry, TutorEntry
from tutorbench_pipeline.errors import InputError
from tutorbench_pipeline.providers.registry import capabilities
from tutorbench_pipeline.providers.secrets import (
    REDACTED,
    api_key,
    hide_likely_secrets,
    redact,
    secret,
    secret_variables,
)
from tutorbench_pipeline.study.participants import Participants
from tutorbench_pipeline.study.study import Study

_PROVIDER_FIELDS = {"api", "dialect", "identity"}
"""An address with a key's name would send the colleague's own key there."""
_SHORTEST_HEADER = 8


def shared_settings(study: Study, suites: Sequence[Participants]) -> dict[str, Any]:
    config, settings = study.config, study.config.settings
    names = [it.name for it in suites]
    tutors = {name for it in suites for name in it.tutors}
    judges = {name for it in suites for name in it.scorers}
    providers = {model.provider for model in models_of(study, suites)}
    found = {
        "suites": [name for name in config.suites if name in names],
        "trials": {name: config.trials(name) for name in names},
        "providers": {name: _provider(config, name) for name in settings.providers if name in providers},
        "tutors": [
            *(_entry(it, names) for it in settings.tutors if tutors & {one.name for one in tutors_of(it)}),
            *_watched(study, suites),
        ],
        "judges": [_judge(it, suites) for it in settings.judges if it.name in judges],
    }
    return found | settings.model_dump(mode="json", include={"student", "reward"}, exclude_defaults=True)


def models_of(study: Study, suites: Iterable[Participants]) -> list[ModelChoice]:
    models = [one.model for it in suites for one in it.tutors.values()]
    models += [one.model for it in suites for one in it.scorers.values() if one.model]
    return [it for it in [*models, study.factory.student] if it and it.makes_calls]


def _entry(entry: TutorEntry | JudgeEntry, suites: Sequence[str]) -> dict[str, Any]:
    fields = entry.model_dump(mode="json", exclude_defaults=True)
    if entry.suites is not None:
        fields["suites"] = [pattern for pattern in entry.suites if matching(suites, pattern)]
    return {"name": entry.name} | fields


def _judge(entry: JudgeEntry, suites: Sequence[Participants]) -> dict[str, Any]:
    """Without the tuning that is for other suites, which would be taken for a slip."""
    fields = _entry(entry, [it.name for it in suites])
    own = [it for it in suites if entry.name in it.scorers]
    tunings = [tuning for it in own if (tuning := it.scorers[entry.name].tuning)]
    guidance = {
        name: text for name, text in entry.guidance.items() if any(name in it.suite.wordings for it in own)
    }
    folders = [it.suite.rubric_source.path.parent for it in own]
    is_used = {
        "guidance": bool(guidance),
        "preset": any(path.stem == entry.preset for it in folders for path in it.glob("judges/*")),
        "examples": any(tuning.rater in it.ratings for tuning in tunings for it in own),
    }
    return {name: it for name, it in (fields | {"guidance": guidance}).items() if is_used.get(name, True)}


def _watched(study: Study, suites: Sequence[Participants]) -> list[dict[str, Any]]:
    """A bundle has no automation, so the tutors that a watch keeps up to date are listed."""
    active = {it.name: it.tutors.keys() - it.inactive for it in suites}
    listed = {tutor.name for tutor in study.config.tutors}
    found: dict[str, dict[str, Any]] = {}
    for it in study.ledger.records.enrolments():
        if it.entry and it.role == "tutor" and it.name in active.get(it.suite, ()) and it.name not in listed:
            found.setdefault(it.name, {**it.entry, "suites": []})["suites"].append(it.suite)
    return list(found.values())


def _provider(config: Config, name: str) -> dict[str, Any]:
    fields = config.settings.providers[name].model_dump(include=_PROVIDER_FIELDS, exclude_unset=True)
    # A body may have a secret typed into it. `python` lays out a request the same way, and needs none.
    return fields | ({"api": PYTHON} if capabilities(config.providers[name]).has_template else {})


def code_files(config: Config, models: Iterable[str]) -> list[str]:
    """The files that hold these tutors' functions. Each model is `provider/id`."""
    parts = [model.partition("/") for model in models]
    own = [name for provider, _, name in parts if (it := config.providers.get(provider)) and it.api == PYTHON]
    return [file for name in own if (file := name.rpartition(":")[0])]


def refuse_unsafe(study: Study) -> None:
    """An export writes none of these, so a bundle that has one was made by other means."""
    config, settings, root = study.config, study.config.settings, study.workspace.data_sources
    models = [it.model for it in [*settings.tutors, *settings.judges, settings.student] if it and it.model]
    models += [it.entry["model"] for it in study.ledger.records.enrolments() if it.entry]
    found = {
        "a plug-in": settings.plugins,
        "a tutor's code": any((root / it).exists() for it in code_files(config, models)),
        "automation": settings.automation != Automation(),
        "a server's address or key": any(
            it.model_fields_set - _PROVIDER_FIELDS for it in settings.providers.values()
        ),
        "a file outside it": not is_inside(root / (settings.reward.system_prompt or ""), root),
    }
    if unsafe := [what for what, is_there in found.items() if is_there]:
        raise InputError.at(f"its models.yaml names {' and '.join(unsafe)}, which no bundle may.")


def is_inside(path: Path, folder: Path) -> bool:
    """By its name alone: a link that its owner put there counts as inside."""
    return Path(os.path.normpath(path)).is_relative_to(folder)


class Secrets:
    """The keys in this environment, and what `models.yaml` says of its servers."""

    def __init__(self, config: Config) -> None:
        hide_likely_secrets()
        private: set[str] = set()
        for provider in config.providers.values():
            api_key(provider)
            for variable in secret_variables(provider):
                secret(variable)
            private |= {
                part
                for it in provider.headers.values()
                for part in it.split()
                if len(part) >= _SHORTEST_HEADER
            }
            if url := provider.base_url:
                private |= {url.rstrip("/"), urlsplit(url).netloc, urlsplit(url).query}
        longest_first = sorted(filter(None, private), key=len, reverse=True)
        self._private = re.compile("|".join(map(re.escape, longest_first)) or "(?!)")

    def redact(self, error: str) -> str:
        return self._private.sub(REDACTED, redact(error))

    def refuse_in(self, name: str, content: bytes) -> None:
        """To take one out of a prompt or a reply would change its results."""
        text = content.decode(errors="replace")
        if redact(text) != text:
            raise InputError.at(
                f"{name} holds the value of a key or secret in your environment, so nothing was written. "
                "Remove it there, or if it is no secret, unset its variable for this command."
            )
