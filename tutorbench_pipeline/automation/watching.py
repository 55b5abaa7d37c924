"""Enrols the models that `automation.watch` matches, and notes new weights."""

import asyncio
from collections.abc import Sequence
from dataclasses import dataclass, field

from tutorbench_pipeline.calls.prices import PriceList
from tutorbench_pipeline.config.load import model_problem
from tutorbench_pipeline.config.schema import WatchEntry, check_name
from tutorbench_pipeline.errors import InputError, unknown
from tutorbench_pipeline.files.text import visible_entries
from tutorbench_pipeline.ledger import Enrolment
from tutorbench_pipeline.providers.base import ProviderError
from tutorbench_pipeline.providers.registry import capabilities, missing_setup, unsupported_params
from tutorbench_pipeline.study.study import Study
from tutorbench_pipeline.study.weights import list_models


@dataclass
class Sightings:
    enrolled: list[Enrolment] = field(default_factory=list)
    revised: list[str] = field(default_factory=list)
    """Models whose tag now points at other weights."""
    problems: list[str] = field(default_factory=list)

    def __str__(self) -> str:
        lines = [f"Enrolled {it.name} in {it.suite}." for it in self.enrolled]
        lines += [f"{model} has new weights." for model in self.revised]
        return " ".join(dict.fromkeys([*lines, *self.problems])) or "No new models or weights."


def watch_providers(study: Study) -> Sightings:
    """It only lists models, which costs nothing. A provider that fails doesn't hold up the others."""
    records, sightings = study.ledger.records, Sightings()
    before = records.digests()
    study.look_for_new_weights()
    watches = study.config.settings.automation.watch
    for provider in dict.fromkeys(watch.provider for watch in watches):
        try:
            _enrol_matches(study, _listed(study, provider), sightings)
        except (ProviderError, InputError) as error:
            sightings.problems.append(str(error))
    changed = (key for key, seen in records.digests().items() if seen != before.get(key, seen))
    sightings.revised = ["/".join(key) for key in changed]
    return sightings


def _listed(study: Study, provider: str) -> list[str]:
    config = study.config
    if problem := missing_setup(provider, config.providers[provider]):
        raise InputError.at(problem)
    listed = asyncio.run(list_models(config, provider))
    if capabilities(config.providers[provider]).lists_weights:
        digests = {item.id: item.digest for item in listed if item.digest}
        study.ledger.records.note_digests(config.identity(provider), digests)
    return [f"{provider}/{item.id}" for item in listed if item.can_chat]


def _enrol_matches(study: Study, models: Sequence[str], sightings: Sightings) -> None:
    config, records = study.config, study.ledger.records
    standing = {
        (it.suite, it.name) for it in records.enrolments() if it.role == "tutor" and it.origin == "watch"
    }
    configured = {name.removesuffix(":latest") for it in config.tutors for name in (it.name, str(it.model))}
    found = []
    for model in (model for model in models if model.removesuffix(":latest") not in configured):
        for suite in (suite for suite in config.suites if (suite, model) not in standing):
            watch = next((it for it in config.settings.automation.watch if it.covers(model, suite)), None)
            if watch is None:
                continue
            if problem := _obstacle(study, watch, model, suite):
                sightings.problems.append(f"{model} is not enrolled: {problem}")
                continue
            given = watch.model_dump(include={"prompt", "params"}, exclude_defaults=True)
            entry = {"name": model, "model": model, **given}
            found.append(Enrolment(suite, "tutor", model, entry, origin="watch"))
    records.enrol(found)
    sightings.enrolled += found


def _obstacle(study: Study, watch: WatchEntry, model: str, suite: str) -> str | None:
    """An enrolment lasts, so one that could not run would stop every later run."""
    config = study.config
    try:
        check_name(model)
    except ValueError as error:
        return f"{error}."
    prompts = [path.stem for path in visible_entries(study.workspace.suites_dir / suite / "prompts")]
    if watch.prompt and watch.prompt not in prompts:
        return f"suite {suite}: {unknown('prompt', watch.prompt, prompts)}"
    is_capped = config.settings.automation.daily_cost_cap_usd is not None
    if is_capped and PriceList(config).cost(watch.provider, model.partition("/")[2], 1, 1) is None:
        return "its price is unknown, so the daily cap cannot hold. Add it under `prices:`."
    settings = config.providers[watch.provider]
    return model_problem(model, "tutor", config.providers) or unsupported_params(settings, watch.params)
