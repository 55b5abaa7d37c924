"""The model under training, reached through the endpoint where Verifiers records its turns."""

import asyncio
from dataclasses import replace

from tutorbench_pipeline.calls.call import Attempt
from tutorbench_pipeline.calls.pacing import retry_delay
from tutorbench_pipeline.config.providers import ProviderSettings
from tutorbench_pipeline.providers.base import ProviderError, Request
from tutorbench_pipeline.providers.http import JsonHttp
from tutorbench_pipeline.providers.openai import OpenAIModel

# Verifiers has its own deadlines and retries for a whole rollout.
_TIMEOUT_S = 86_400
_MAX_RETRIES = 2


class PolicyClient(OpenAIModel):
    def __init__(self, endpoint: str, secret: str, model: str) -> None:
        super().__init__("policy", ProviderSettings(api="openai", base_url=endpoint, timeout_s=_TIMEOUT_S))
        self._http = JsonHttp(secret, OpenAIModel.join)
        self._model = model

    async def attempt(self, request: Request) -> Attempt:
        tries = 0
        while True:
            tries += 1
            try:
                return Attempt(await self.reply(replace(request, model=self._model)))
            except ProviderError as error:
                if error.kind != "transient" or tries > _MAX_RETRIES:
                    return Attempt(None, str(error))
                await asyncio.sleep(retry_delay(error, tries))
