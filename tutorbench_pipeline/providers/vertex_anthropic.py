"""Claude on Vertex, through Anthropic's SDK."""

from typing import Any

import anthropic

from tutorbench_pipeline.providers import vertex
from tutorbench_pipeline.providers.accounts import account_value
from tutorbench_pipeline.providers.anthropic import AnthropicModel
from tutorbench_pipeline.providers.base import Reply, Request


class VertexAnthropicModel(AnthropicModel):
    lists_models = can_stream = False
    causes = vertex.CAUSES

    def _default_url(self) -> str:
        return vertex.default_url(self.settings)

    def _open_sdk(self, **options: Any) -> Any:
        self._tokens = vertex.AccessTokens(self.settings)
        options["base_url"] = f"{self._base_url}/v1"
        return anthropic.AsyncAnthropicVertex(
            region=account_value(self.settings, "region") or "none",
            project_id=account_value(self.settings, "project"),
            **options,
        )

    def _url(self, model: str) -> str:
        return f"{self._base_url}/v1/{vertex.model_path(self.settings, 'anthropic', model)}:rawPredict"

    async def _send(self, request: Request, url: str, body: dict[str, Any]) -> Reply:
        self._sdk.access_token = await self._tokens.current()
        return await super()._send(request, url, body)
