"""Registers the built-in wire APIs."""

from tutorbench_pipeline.plugins import providers
from tutorbench_pipeline.providers.registry import Api

providers.add(
    "ollama", Api(client=f"{__package__}.ollama:OllamaModel", one_model_at_a_time=True, lists_weights=True)
)
providers.add(
    "openai", Api(client=f"{__package__}.openai:OpenAIModel", writes_without_limit=True, example_path="v1")
)
providers.add(
    "responses",
    Api(
        client=f"{__package__}.openai_responses:ResponsesModel",
        writes_without_limit=True,
        example_path="v1",
        rejected_params=("seed",),
    ),
)
providers.add(
    "anthropic",
    Api(
        client=f"{__package__}.anthropic:AnthropicModel",
        price_vendor="anthropic",
        rejected_params=("temperature", "top_p", "top_k", "seed"),
    ),
)
providers.add(
    "google",
    Api(
        client=f"{__package__}.google:GoogleModel",
        writes_without_limit=True,
        price_vendor="google",
        key_variables=("AISTUDIO_API_KEY", "GOOGLE_API_KEY", "GEMINI_API_KEY"),
    ),
)
providers.add(
    "local",
    Api(
        client=f"{__package__}.local:LocalModel",
        one_model_at_a_time=True,
        is_free=True,
        packages=("mistralrs", "huggingface_hub"),
    ),
)
providers.add(
    "reward",
    Api(
        client=f"{__package__}.reward:RewardModel", roles=(), is_free=True, packages=("torch", "transformers")
    ),
)
