"""Gemini on Vertex, through Google's SDK."""

from typing import Any

from google.oauth2.credentials import Credentials

from tutorbench_pipeline.providers import vertex
from tutorbench_pipeline.providers.accounts import account_value
from tutorbench_pipeline.providers.base import Reply, Request
from tutorbench_pipeline.providers.google import GoogleModel


class VertexGoogleModel(GoogleModel):
    lists_models = False
    causes = vertex.CAUSES

    def _default_url(self) -> str:
        return vertex.default_url(self.settings)

    def _account(self) -> dict[str, Any]:
        self._tokens = vertex.AccessTokens(self.settings)
        self._credentials = Credentials("none")  # type: ignore[no-untyped-call]
        return {
            "vertexai": True,
            "project": account_value(self.settings, "project") or "none",
            "location": account_value(self.settings, "region") or "none",
            "credentials": self._credentials,
        }

    def _path(self, model: str) -> str:
        """A tuned model's endpoint is named in full."""
        return model if model.startswith("projects/") else vertex.model_path(self.settings, "google", model)

    def _version(self, model: str) -> str:
        """The variable of the environment names a version of AI Studio's."""
        return self.settings.api_version or "v1beta1"

    async def _send(self, request: Request, url: str, body: dict[str, Any]) -> Reply:
        self._credentials.token = await self._tokens.current()
        return await super()._send(request, url, body)
