"""The fields of `models.yaml`, as people write them."""

import re
from fnmatch import fnmatchcase
from typing import Annotated, Literal

from pydantic import AfterValidator, BeforeValidator, Field, model_validator

from tutorbench_pipeline.config.cron import check_cron, check_timezone
from tutorbench_pipeline.config.providers import ProviderSettings
from tutorbench_pipeline.files.model import (
    FileModel,
    FormatVersion,
    FreeForm,
    Label,
    OneOrMany,
    Unquoted,
    typed,
)

_SWITCH = dict.fromkeys(("true", "yes", "on"), True) | dict.fromkeys(("false", "no", "off"), False)


def check_name(name: str) -> str:
    # Dagster accepts some other characters in a partition key and then cannot materialize it.
    if not re.fullmatch(r"\w[\w.:/@+-]{0,119}", name) or ".." in name:
        raise ValueError(f'"{name}" cannot be a name. Use letters, digits and . _ - : / @ +, with no spaces')
    return name


def _as_meant(name: str, value: object) -> object:
    """Such as `max_tokens: "2048"` and `thinking: no`. Other params are sent as they are written."""
    if not isinstance(value, str):
        return value
    if name == "thinking":
        return _SWITCH.get(value.strip().lower(), value)
    return (
        typed(Unquoted(value.strip()))
        if name in ("temperature", "top_p", "top_k", "max_tokens", "seed")
        else value
    )


def _check_params(written: dict[str, object]) -> dict[str, object]:
    params = {name: _as_meant(name, value) for name, value in written.items()}
    for name, value in params.items():
        if re.fullmatch(r"(x.)?api.?key|authorization", name, re.I):
            raise ValueError("keep keys out of files. Set api_key_env on the provider")
        is_number = isinstance(value, int | float) and not isinstance(value, bool)
        if name in ("temperature", "top_p") and not is_number:
            raise ValueError(f"{name} must be a number, such as 0.7")
        if name in ("max_tokens", "seed") and not (is_number and isinstance(value, int)):
            raise ValueError(f"{name} must be a whole number, such as 512")
        if name == "thinking" and isinstance(value, str):
            raise ValueError("thinking must be true or false")
    return params


def _by_suite(trials: object) -> object:
    return trials if isinstance(trials, dict) else {"default": trials}


Name = Annotated[str, AfterValidator(check_name)]
Names = Annotated[list[str], OneOrMany]
Params = Annotated[FreeForm, AfterValidator(_check_params)]
Count = Annotated[int, Field(ge=1, le=1000)]
Trials = Annotated[dict[str, Count], BeforeValidator(_by_suite, json_schema_input_type=dict[str, int] | int)]


class ModelEntry(FileModel):
    model: str
    """The provider, a slash, and the provider's own model id."""
    params: Params = Field(default_factory=dict)
    """Sampling settings. Only those given here are sent."""
    revision: Label | None = None
    """Change this when the same model id stands for a new build, to ask it again."""


class TutorEntry(ModelEntry):
    name: Name
    prompt: str | None = None
    """A file in the suite's prompts folder, without `.txt`."""
    prompts: Names = Field(default_factory=list)
    """Makes one tutor for each prompt, named `name@prompt`."""
    mode: Literal["chat", "completion"] | None = None
    """Overrides the suite's mode."""
    suites: Names | None = None
    """Names or patterns of the suites it takes part in; all by default."""

    @model_validator(mode="after")
    def _has_one_prompt_field(self) -> "TutorEntry":
        if self.prompt and self.prompts:
            raise ValueError("give prompt or prompts, not both")
        return self


class JudgeWords(FileModel):
    prompt: str | None = None
    """The opening of this judge's instructions, in place of the suite's `judge_prompt`."""
    guidance: dict[str, str] = Field(default_factory=dict)
    """By criterion, how this judge should apply it. People's ratings of the criterion still count."""


class PresetFile(JudgeWords):
    """A suite's `judges/<name>.yaml`."""

    format_version: FormatVersion = 1


class ExamplesEntry(FileModel):
    rater: Name
    """Whose grades the judge is shown."""
    n: int = Field(4, ge=1, le=50)
    """How many replies, each from another question than the one being scored."""


class JudgeEntry(JudgeWords, ModelEntry):
    name: Name
    model: str = ""
    """The provider, a slash, and the provider's own model id; or `external`. A panel has none."""
    panel: Names = Field(default_factory=list)
    """Other judges' names. This one gives the median of their scores, and makes no call."""
    suites: Names | None = None
    """Names or patterns of the suites it judges; all by default."""
    pairwise: bool = False
    """Compare each reply with the teacher's, in both orders, instead of applying the rubric."""
    max_asks: int = Field(3, ge=1, le=10)
    """How often one run asks for a valid verdict before it records `judge_failed`."""
    preset: str | None = None
    """A file in the suite's judges folder, without `.yaml`, for the prompt and guidance not given here."""
    examples: ExamplesEntry | None = None

    @model_validator(mode="after")
    def _has_the_fields_of_its_kind(self) -> "JudgeEntry":
        if self.panel and (extra := sorted(self.model_fields_set - {"name", "panel", "suites"})):
            raise ValueError(f"a panel takes no {' or '.join(extra)}. Set that on its members")
        if not self.panel and not self.model:
            raise ValueError('"model" is missing. Give a model, such as ollama/gemma3:4b, or a panel')
        if self.pairwise and (self.prompt or self.guidance or self.preset or self.examples):
            raise ValueError("a pairwise judge takes no prompt, guidance, preset or examples. Remove them")
        return self


class RewardEntry(FileModel):
    model: str = "eth-nlped/Qwen2.5-1.5B-pedagogical-rewardmodel"
    """A hub id or a folder."""
    system_prompt: str | None = None
    """A text file, relative to data_sources, that replaces the built-in system prompt."""
    revision: str | None = None
    """Change this when the same id or folder holds new weights."""


class Price(FileModel):
    """Dollars for a million tokens."""

    input: float = Field(ge=0)
    output: float = Field(ge=0)
    cache_read: float | None = Field(None, ge=0)
    cache_write: float | None = Field(None, ge=0)


class WatchEntry(FileModel):
    """Enrols a provider's models as tutors when they appear."""

    provider: str
    match: Names
    """Patterns for the provider's model ids, such as `gemma*`."""
    prompt: str | None = None
    """A file in the suite's prompts folder, without `.txt`."""
    params: Params = Field(default_factory=dict)
    suites: Names | None = None
    """Names or patterns of the suites they take part in; by default, all that run."""

    def covers(self, model: str, suite: str) -> bool:
        """`model` is the provider, a slash and the model's id."""
        provider, _, model_id = model.partition("/")
        is_in_suite = self.suites is None or any(fnmatchcase(suite, pattern) for pattern in self.suites)
        is_matched = any(fnmatchcase(model_id, pattern) for pattern in self.match)
        return provider == self.provider and is_matched and is_in_suite


class Automation(FileModel):
    """What may spend money without being asked. All of it is off by default."""

    reconcile: bool = False
    """Run whatever is missing as soon as a tutor, judge, question or rubric changes."""
    watch: list[WatchEntry] = Field(default_factory=list)
    """Providers whose model lists are watched for new models and new weights."""
    nightly: Annotated[str, AfterValidator(check_cron)] | None = None
    """A cron expression, such as `0 2 * * *`, on which to run whatever is missing."""
    nightly_new_trial: bool = False
    """Each night also asks every tutor a fresh trial, so that a hosted model's drift shows."""
    timezone: Annotated[str, AfterValidator(check_timezone)] = "UTC"
    """The time zone of `nightly`."""
    daily_cost_cap_usd: float | None = Field(None, ge=0)
    """The most that automation spends in one UTC day."""

    def watches(self, model: str, suite: str) -> bool:
        return any(entry.covers(model, suite) for entry in self.watch)


class ModelsFile(FileModel):
    format_version: FormatVersion = 1
    suites: Names | None = None
    """What run, plan and the sensor cover unless told otherwise. By default, every suite."""
    trials: Trials = Field(default_factory=dict)
    """A number, or numbers by suite with a `default`."""
    plugins: Names = Field(default_factory=list)
    """Python files, relative to data_sources, whose `@tb.rule` functions a rubric may name."""
    providers: dict[str, ProviderSettings] = Field(default_factory=dict)
    tutors: list[TutorEntry] = Field(default_factory=list)
    judges: list[JudgeEntry] = Field(default_factory=list)
    student: ModelEntry | None = None
    """Plays the student in dialogues whose messages aren't all pinned."""
    reward: RewardEntry = RewardEntry()
    prices: dict[str, Price] = Field(default_factory=dict)
    """Prices by `provider/model`, where `*` matches anything. They override the published ones."""
    vision: dict[str, bool] = Field(default_factory=dict)
    """Whether a model can see images, by `provider/model`, where `*` matches anything."""
    automation: Automation = Automation()
