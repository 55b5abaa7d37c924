"""Provider settings, and the ones that are built in."""

import re
from typing import Annotated, Literal, Self

from pydantic import AfterValidator, BeforeValidator, Field, JsonValue, PrivateAttr, field_validator

from tutorbench_pipeline import plugins
from tutorbench_pipeline.config.code import Code
from tutorbench_pipeline.config.placeholders import check_body, check_path, check_variables
from tutorbench_pipeline.errors import unknown
from tutorbench_pipeline.files.model import FileModel, Label, typed

Dialect = Literal["generic", "openai", "openrouter", "deepseek"]

# Names that `model:` may begin with and that make no call.
CONTROL, FLOOR, RECORDED, EXTERNAL = "control", "floor", "recorded", "external"
OFFLINE_PROVIDERS = (CONTROL, FLOOR, RECORDED, EXTERNAL)
PYTHON = "python"


class ProviderSettings(FileModel):
    """How to reach one server. An entry under a built-in name changes only the fields it gives."""

    api: str | None = None
    """The wire API: `ollama`, `openai` (chat completions), `responses` (OpenAI's Responses API), `anthropic`,
    `google`, `bedrock`, `bedrock-runtime`, `vertex-anthropic`, `vertex-google`, `http` (any JSON API),
    `python`, `local`, `reward`, `respond` or `generate`."""
    base_url: str | None = None
    """For `http`, `respond` and `generate`, the whole URL."""
    api_key_env: str | None = None
    """The environment variable that holds the key. A key itself never goes in a file."""
    headers: dict[str, Label] = Field(default_factory=dict)
    """Sent with every request. `${NAME}` is a variable of the environment, whose value is never stored."""
    body: Annotated[JsonValue, BeforeValidator(typed), AfterValidator(check_body)] = None
    """For `http`, the JSON to post, with values such as `"{{ student_message }}"`."""
    reply: Annotated[str, AfterValidator(check_path)] | None = None
    """For `http`, a JMESPath to the tutor's text in the reply, such as `data.answer.text`."""
    dialect: Dialect = "generic"
    """Which OpenAI-style server this is. `generic` suits vLLM and llama.cpp."""
    api_version: str | None = None
    """Google's API version, such as `v1beta` for preview models."""
    region: str | None = None
    """For Bedrock and Vertex, such as `us-east-1` or `global`."""
    project: Label | None = None
    """For Vertex, the Google Cloud project's id."""
    identity: str | None = None
    """What the ledger knows this provider by; its name unless set. Keep it to rename a provider for free."""
    batch: bool = False
    """Send its calls in half-price batches, which may take a day. For Anthropic, OpenAI and Google."""
    concurrency: int = Field(8, ge=1, le=4096)
    """Calls in flight to this provider, over all its models and all running processes."""
    requests_per_minute: float | None = Field(None, gt=0)
    """The most calls that one run starts in a minute."""
    max_retries: int = Field(5, ge=0)
    """Further tries after a rate limit, a server error or a timeout."""
    timeout_s: float = Field(300, gt=0)
    """The longest that one try may take."""

    _code: Code | None = PrivateAttr(None)

    @property
    def code(self) -> Code:
        """The workspace's own Python, where a Python tutor is found."""
        assert self._code is not None
        return self._code

    def with_code(self, code: Code) -> Self:
        self._code = code
        return self

    @field_validator("headers")
    @classmethod
    def _can_be_sent(cls, headers: dict[str, str]) -> dict[str, str]:
        for name, value in headers.items():
            if not re.fullmatch(r"[A-Za-z0-9_.-]+", name):
                raise ValueError(
                    "write each as a name, a colon, a space and a value, such as `X-Team: maths`"
                )
            if name.lower() in ("content-length", "transfer-encoding"):
                raise ValueError(f"{name} is set for you. Remove it")
            if not (value.isascii() and value.strip().isprintable()):
                raise ValueError(f"{name} can hold only one line of ASCII. Correct it")
            check_variables(value)
        return headers

    @field_validator("api")
    @classmethod
    def _is_registered(cls, api: str | None) -> str | None:
        if api is not None and api not in plugins.providers:
            raise ValueError(unknown("api", api, plugins.providers))
        return api

    @property
    def roles(self) -> tuple[str, ...]:
        """What its models may be. With no api, which is reported in its own place, anything."""
        return plugins.providers[self.api].roles if self.api else ("tutor", "judge", "student")

    @field_validator("base_url")
    @classmethod
    def _is_plain_url(cls, url: str | None) -> str | None:
        if url and not url.startswith(("http://", "https://")):
            raise ValueError("start the address with http:// or https://")
        if url and "@" in url.split("/")[2]:
            raise ValueError("leave the user and password out of the address, and use api_key_env")
        if url and ("${" in url or "{{" in url):
            raise ValueError("an address takes no variables. Send a secret in `headers`")
        return url

    @field_validator("api_key_env")
    @classmethod
    def _is_variable_name(cls, name: str | None) -> str | None:
        if name and not (name.isidentifier() and len(name) < 64 and not name.startswith("AIza")):
            raise ValueError("give the name of an environment variable, such as LAB_KEY, not the key itself")
        return name


BUILT_IN_PROVIDERS: dict[str, dict[str, object]] = {
    "ollama": {"api": "ollama", "concurrency": 2, "timeout_s": 900},
    "openai": {"api": "openai", "dialect": "openai", "api_key_env": "OPENAI_API_KEY"},
    "openai-responses": {"api": "responses", "dialect": "openai", "api_key_env": "OPENAI_API_KEY"},
    "openrouter": {
        "api": "openai",
        "dialect": "openrouter",
        "base_url": "https://openrouter.ai/api/v1",
        "api_key_env": "OPENROUTER_API_KEY",
    },
    "deepseek": {
        "api": "openai",
        "dialect": "deepseek",
        "base_url": "https://api.deepseek.com",
        "api_key_env": "DEEPSEEK_API_KEY",
    },
    "anthropic": {"api": "anthropic", "api_key_env": "ANTHROPIC_API_KEY"},
    "google": {"api": "google", "concurrency": 4},
    PYTHON: {"api": "python"},
    "local": {"api": "local", "concurrency": 1, "max_retries": 0, "timeout_s": 3600},
    # Many calls in flight let the reward model sort them into batches of like length.
    "reward": {"api": "reward", "concurrency": 512, "max_retries": 0, "timeout_s": 86_400},
}
