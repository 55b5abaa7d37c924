"""Claude on Amazon Bedrock, through Anthropic's SDK and with a Bedrock API key."""

from typing import Any, ClassVar

import anthropic

from tutorbench_pipeline.providers.accounts import account_value
from tutorbench_pipeline.providers.anthropic import AnthropicModel
from tutorbench_pipeline.providers.failures import Causes


class BedrockModel(AnthropicModel):
    """The Messages endpoint, which takes ids such as `anthropic.claude-opus-5`."""

    lists_models = False
    causes: ClassVar[Causes] = dict.fromkeys(
        ("not found", "no model"),
        ("model", "Check the model's id and region. An id such as `…-v1:0` needs `api: bedrock-runtime`."),
    )

    def _default_url(self) -> str:
        return f"https://bedrock-mantle.{account_value(self.settings, 'region')}.api.aws/anthropic"

    def _open_sdk(self, **options: Any) -> Any:
        return anthropic.AsyncAnthropicBedrockMantle(**self._account(), **options)

    def _account(self) -> dict[str, Any]:
        # Given no key, the SDK would sign with whatever AWS credentials it could find.
        return {"api_key": self._key or "none", "aws_region": account_value(self.settings, "region")}


class BedrockRuntimeModel(BedrockModel):
    """The older endpoint, which takes a versioned id, an inference profile or an ARN."""

    can_stream = False
    causes: ClassVar[Causes] = dict.fromkeys(
        ("not found", "no model"), ("model", "Check the model's id and region.")
    )

    def _default_url(self) -> str:
        return f"https://bedrock-runtime.{account_value(self.settings, 'region')}.amazonaws.com"

    def _open_sdk(self, **options: Any) -> Any:
        return anthropic.AsyncAnthropicBedrock(**self._account(), **options)

    def _url(self, model: str) -> str:
        return f"{self._base_url}/model/{model}/invoke"
