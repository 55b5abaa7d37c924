"""An Ollama tag that comes to point at other weights is a new revision of its model."""

import asyncio
from collections.abc import Iterable
from dataclasses import replace

from tutorbench_pipeline.config.load import Config
from tutorbench_pipeline.config.roles import ModelChoice
from tutorbench_pipeline.ledger import Records
from tutorbench_pipeline.providers.base import ListedModel, ProviderError
from tutorbench_pipeline.providers.registry import capabilities, open_model

_LISTING_TIMEOUT_S = 5


class Revisions:
    def __init__(self, config: Config, records: Records) -> None:
        self._config = config
        self._digests = records.digests()

    def apply(self, model: ModelChoice) -> ModelChoice:
        if model.provider not in self._config.providers:
            return model
        identity = self._config.identity(model.provider)
        seen = self._digests.get((identity, model.id)) or self._digests.get((identity, f"{model.id}:latest"))
        # The first weights seen carry no revision, so calls made before anyone looked stay valid.
        if not seen or seen[-1] == seen[0]:
            return model
        digest = seen[-1].removeprefix("sha256:")[:12]
        return replace(model, revision=f"{model.revision}+{digest}" if model.revision else digest)


def note_digests(config: Config, records: Records, providers: Iterable[str]) -> None:
    """Asks each Ollama server what its tags point at. One that doesn't answer is taken as unchanged."""
    for provider in set(providers):
        if provider in config.providers and capabilities(config.providers[provider]).lists_weights:
            try:
                listed = asyncio.run(list_models(config, provider))
            except ProviderError:
                continue
            records.note_digests(
                config.identity(provider), {item.id: item.digest for item in listed if item.digest}
            )


async def list_models(config: Config, provider: str) -> list[ListedModel]:
    model = open_model(provider, config.providers[provider])
    try:
        async with asyncio.timeout(_LISTING_TIMEOUT_S):
            return await model.list_models()
    except TimeoutError:
        raise ProviderError(f"{provider} did not list its models in time.", "transient") from None
    finally:
        await model.close()
