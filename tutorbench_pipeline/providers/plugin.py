"""Registers the built-in wire APIs."""

from dataclasses import replace

from tutorbench_pipeline.config.providers import ProviderSettings
from tutorbench_pipeline.hashing import short_hash
from tutorbench_pipeline.plugins import providers
from tutorbench_pipeline.providers.registry import Api

_OWN_REQUEST = "tutorbench_pipeline.tutoring.own_request:own_request"


def _template_hash(settings: ProviderSettings, _: str) -> str:
    return short_hash([settings.body, settings.reply])[:12]


def _file_hash(settings: ProviderSettings, model: str) -> str | None:
    return settings.code.file_hash(model.rpartition(":")[0])


providers.add(
    "ollama",
    Api(
        client=f"{__package__}.ollama:OllamaModel",
        takes_images=True,
        one_model_at_a_time=True,
        lists_weights=True,
    ),
)
providers.add(
    "openai",
    Api(
        client=f"{__package__}.openai:OpenAIModel",
        takes_images=True,
        batch_client=f"{__package__}.batches.openai:ChatBatches",
        writes_without_limit=True,
        example_path="v1",
    ),
)
providers.add(
    "responses",
    Api(
        client=f"{__package__}.openai_responses:ResponsesModel",
        takes_images=True,
        batch_client=f"{__package__}.batches.openai:ResponsesBatches",
        writes_without_limit=True,
        example_path="v1",
        rejected_params=("seed",),
    ),
)
providers.add(
    "anthropic",
    Api(
        client=f"{__package__}.anthropic:AnthropicModel",
        takes_images=True,
        batch_client=f"{__package__}.batches.anthropic:AnthropicBatches",
        price_vendor="anthropic",
        rejected_params=("temperature", "top_p", "top_k", "seed"),
    ),
)
providers.add(
    "google",
    Api(
        client=f"{__package__}.google:GoogleModel",
        takes_images=True,
        batch_client=f"{__package__}.batches.google:GoogleBatches",
        halves_cached_tokens=False,
        writes_without_limit=True,
        price_vendor="google",
        key_variables=("AISTUDIO_API_KEY", "GOOGLE_API_KEY", "GEMINI_API_KEY"),
    ),
)
# The same models behind cloud accounts, whose batches are other APIs.
providers.add(
    "bedrock",
    replace(
        providers["anthropic"],
        client=f"{__package__}.bedrock:BedrockModel",
        batch_client=None,
        price_vendor="aws",
        key_variables=("AWS_BEARER_TOKEN_BEDROCK",),
        account={"region": ("AWS_REGION", "AWS_DEFAULT_REGION")},
    ),
)
providers.add(
    "bedrock-runtime", replace(providers["bedrock"], client=f"{__package__}.bedrock:BedrockRuntimeModel")
)
providers.add(
    "vertex-anthropic",
    replace(
        providers["anthropic"],
        client=f"{__package__}.vertex_anthropic:VertexAnthropicModel",
        batch_client=None,
        price_vendor="google",
        has_google_login=True,
        account={
            "region": ("CLOUD_ML_REGION", "GOOGLE_CLOUD_LOCATION"),
            "project": ("ANTHROPIC_VERTEX_PROJECT_ID", "GOOGLE_CLOUD_PROJECT"),
        },
    ),
)
providers.add(
    "vertex-google",
    replace(
        providers["google"],
        client=f"{__package__}.vertex_google:VertexGoogleModel",
        batch_client=None,
        key_variables=(),
        has_google_login=True,
        account={"region": ("GOOGLE_CLOUD_LOCATION",), "project": ("GOOGLE_CLOUD_PROJECT",)},
    ),
)
providers.add(
    "http",
    Api(
        client=f"{__package__}.json_api:JsonApiModel",
        tutor_request=_OWN_REQUEST,
        roles=("tutor",),
        example_path="chat",
        has_template=True,
        takes_images=True,
        version=_template_hash,
    ),
)
providers.add(
    "python",
    Api(
        client=f"{__package__}.python:PythonModel",
        tutor_request=_OWN_REQUEST,
        roles=("tutor",),
        is_http=False,
        takes_images=True,
        version=_file_hash,
        check_model=f"{__package__}.python:unusable_model",
    ),
)
providers.add(
    "local",
    Api(
        client=f"{__package__}.local:LocalModel",
        takes_images=True,
        one_model_at_a_time=True,
        is_free=True,
        is_http=False,
        packages=("mistralrs", "huggingface_hub"),
    ),
)
providers.add(
    "reward",
    Api(
        client=f"{__package__}.reward:RewardModel",
        roles=(),
        is_free=True,
        is_http=False,
        packages=("torch", "transformers"),
    ),
)
