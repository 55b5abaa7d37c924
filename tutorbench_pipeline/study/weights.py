"""A model's name that comes to point at other weights or code, as an Ollama tag can, is a new revision."""

import asyncio
from collections.abc import Iterable, Sequence
from contextlib import suppress
from dataclasses import replace

from tutorbench_pipeline.config.load import Config
from tutorbench_pipeline.config.roles import ModelChoice
from tutorbench_pipeline.ledger import Records
from tutorbench_pipeline.providers.base import ListedModel, ProviderError
from tutorbench_pipeline.providers.registry import capabilities, open_model

_LISTING_TIMEOUT_S = 5


class Weights:
    def __init__(self, config: Config, records: Records, *, is_saved: bool) -> None:
        """Unless `is_saved`, what is seen lasts only as long as this object."""
        self._config = config
        self._records = records
        self._is_saved = is_saved
        self._digests = records.digests()

    def with_revision(self, model: ModelChoice) -> ModelChoice:
        if model.provider not in self._config.providers:
            return model
        identity = self._config.identity(model.provider)
        seen = self._digests.get((identity, model.id)) or self._digests.get((identity, f"{model.id}:latest"))
        settings = self._config.providers[model.provider]
        if version := capabilities(settings).version:
            # A function that was passed to `tb.run` is known afterwards only by what `note` kept.
            digest = version(settings, model.id) or (seen and seen[-1])
        else:
            # The first weights seen carry no revision, so calls made before anyone looked stay valid.
            digest = seen[-1].removeprefix("sha256:")[:12] if seen and seen[-1] != seen[0] else None
        if not digest:
            return model
        return replace(model, revision=f"{model.revision}+{digest}" if model.revision else digest)

    def look(self, named: Iterable[str]) -> None:
        """Asks the servers of the models in use, and of these. One that is silent is taken as unchanged."""
        config, settings = self._config, self._config.settings
        models = [entry.model for entry in [*settings.tutors, *settings.judges, settings.student] if entry]
        models += [
            it.entry["model"] for it in self._records.enrolments() if it.entry and it.origin == "watch"
        ]
        for provider in {model.split("/")[0] for model in [*models, *named] if "/" in model}:
            if provider in config.providers and capabilities(config.providers[provider]).lists_weights:
                with suppress(ProviderError):
                    self.note(provider, asyncio.run(list_models(config, provider)))

    def note(self, provider: str, listed: Sequence[ListedModel]) -> None:
        identity = self._config.identity(provider)
        digests = {item.id: item.digest for item in listed if item.digest}
        if self._is_saved:
            self._records.note_digests(identity, digests)
        for model, digest in digests.items():
            self._digests.setdefault((identity, model), []).append(digest)


async def list_models(config: Config, provider: str) -> list[ListedModel]:
    model = open_model(provider, config.providers[provider])
    try:
        async with asyncio.timeout(_LISTING_TIMEOUT_S):
            return await model.list_models()
    except TimeoutError:
        raise ProviderError(f"{provider} did not list its models in time.", "transient") from None
    finally:
        await model.close()
