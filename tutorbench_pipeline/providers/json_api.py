"""`api: http`: a tutor behind any JSON API, reached by a body template and a path into its reply."""

import json
from typing import Any, ClassVar

import jmespath

from tutorbench_pipeline.config.placeholders import fill
from tutorbench_pipeline.config.providers import ProviderSettings
from tutorbench_pipeline.providers.answer import storable_value
from tutorbench_pipeline.providers.base import ProviderError, Reply, Request
from tutorbench_pipeline.providers.client import Client
from tutorbench_pipeline.providers.failures import CAUSES, Causes, quote
from tutorbench_pipeline.providers.http import JsonHttp
from tutorbench_pipeline.providers.own_tutor import tutor_values
from tutorbench_pipeline.providers.secrets import secret


class JsonApiModel(Client):
    causes: ClassVar[Causes] = {
        "not found": CAUSES["bad address"],
        "bad key": ("provider", 'Give it its key, such as `headers: {X-Api-Key: "${PROD_KEY}"}`.'),
        "request": ("request", "Check this provider's body."),
    }

    def __init__(self, name: str, settings: ProviderSettings) -> None:
        super().__init__(name, settings)
        self._http = JsonHttp(self._key, headers=self._headers)

    def _wire(self, request: Request) -> dict[str, Any]:
        """This is stored and shown, so variables of the environment stay as they are written."""
        body = fill(self.settings.body, tutor_values(self.name, request))
        return {"url": self.settings.base_url, "body": body}

    async def _send(self, request: Request, url: str, body: dict[str, Any]) -> Reply:
        output = await self._http.post(
            url, fill(self.settings.body, tutor_values(self.name, request), secret)
        )
        return Reply(self._text(output))

    def _text(self, output: Any) -> str:
        path = self.settings.reply or "@"
        try:
            found = jmespath.search(path, output)
        except jmespath.exceptions.JMESPathError:
            found = None
        if isinstance(found, str):
            return found
        fault = "matches nothing" if found in (None, []) else "is not text"
        raise ProviderError(
            f'the reply path "{path}" {fault} in {quote(json.dumps(_outline(storable_value(output))))}. '
            f"Correct providers.{self.name}.reply in models.yaml.",
            "model",
        )

    async def close(self) -> None:
        await self._http.close()


def _outline(value: Any) -> Any:
    """Short enough that its keys show in a message."""
    if isinstance(value, dict):
        return {key: _outline(item) for key, item in value.items()}
    if isinstance(value, list):
        return [_outline(item) for item in value[:2]]
    return f"{value[:40]}..." if isinstance(value, str) and len(value) > 40 else value
