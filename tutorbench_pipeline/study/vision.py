"""Whether a model can see images. One that can't would answer a question that it never saw whole."""

import asyncio
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from fnmatch import fnmatchcase

from tutorbench_pipeline.config.load import Config
from tutorbench_pipeline.providers.base import ProviderError, Request
from tutorbench_pipeline.providers.registry import missing_setup, open_model, unsupported_images

_ASKING_TIMEOUT_S = 10


def image_problem(config: Config, provider: str, request: Request) -> str | None:
    """A sentence with the fix, if this request has images that its model would not see."""
    if request.images and (reason := _why_unseen(config, provider, request)):
        return (
            f"{provider}/{request.model} would be sent questions with images, but {reason} Choose another "
            "model, keep this one from that suite with `suites:`, or pick other --questions."
        )
    return None


def _why_unseen(config: Config, provider: str, request: Request) -> str | None:
    settings, name, said = config.providers[provider], f"{provider}/{request.model}", config.settings.vision
    if reason := unsupported_images(settings, request):
        return reason
    patterned = (sees for pattern, sees in said.items() if fnmatchcase(name, pattern))
    if (sees := said.get(name, next(patterned, None))) is not None:
        return None if sees else "`vision` says that it cannot see them."
    if settings.dialect == "deepseek" or (
        not missing_setup(provider, settings) and _server_says(config, provider, request.model) is False
    ):
        return f'it reads only text. (If it does see them, add `vision: {{"{name}": true}}`.)'
    return None


def _server_says(config: Config, provider: str, model: str) -> bool | None:
    # A notebook's own thread already runs an event loop.
    with ThreadPoolExecutor(1) as pool:
        return pool.submit(asyncio.run, _ask(config, provider, model)).result()


async def _ask(config: Config, provider: str, model: str) -> bool | None:
    client = open_model(provider, config.providers[provider])
    try:
        with suppress(ProviderError, TimeoutError):
            async with asyncio.timeout(_ASKING_TIMEOUT_S):
                return await client.sees_images(model)
        return None
    finally:
        await client.close()
