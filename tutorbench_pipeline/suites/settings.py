"""The fields of `suite.yaml`. All are optional."""

from pathlib import Path, PurePath
from typing import Annotated, Literal, get_args

from pydantic import Field, JsonValue, PrivateAttr, model_validator

from tutorbench_pipeline.config.schema import Params
from tutorbench_pipeline.files.model import (
    FileModel,
    FormatVersion,
    FreeForm,
    Keyword,
    OneOrMany,
    Phrase,
    Text,
)

LabelMetric = Literal["accuracy", "precision", "recall", "f1", "micro_f1", "macro_f1", "weighted_f1"]
OutcomeMetric = Literal["gain", "clean_gain", "leak_rate"]
OutcomeControl = Literal["no_tutor", "nudge", "wrong_hint", "gives_answer"]
Total = Literal["points", "mean", "categories", "top_label"]


class DataFile(FileModel):
    path: str
    """Relative to the suite's folder; with a `url`, relative to the data folder."""
    url: str | None = None
    sha256: Annotated[str, Field(pattern=r"^[0-9a-f]{64}$")] | None = None

    @model_validator(mode="after")
    def _is_pinned(self) -> "DataFile":
        if self.url and not self.sha256:
            raise ValueError("a file with a url needs its sha256")
        if self.url and (PurePath(self.path).anchor or ".." in PurePath(self.path).parts):
            raise ValueError("a file with a url is saved in the data folder, so give it a path inside that")
        return self


class DatasetSettings(FileModel):
    format: Keyword = "table"
    """How rows become cases. `table` reads XLSX, CSV, JSONL or JSON through `columns`."""
    files: list[DataFile] = Field(min_length=1)
    columns: dict[str, str] = Field(default_factory=dict)
    """For `table`: which column fills each field of a case."""
    options: FreeForm = Field(default_factory=dict)
    """Settings that only this format knows."""
    notice: Phrase = ""
    """Printed before its files are downloaded, such as their terms of use."""
    _suite_folder: Path = PrivateAttr(default_factory=Path)

    @property
    def suite_folder(self) -> Path:
        """Where the files that rows name are looked for."""
        return self._suite_folder

    def in_folder(self, suite_folder: Path) -> "DatasetSettings":
        placed = self.model_copy()
        placed._suite_folder = suite_folder
        return placed

    @property
    def may_name_files(self) -> bool:
        return "code" in self.columns or "images" in self.columns


class MetricSettings(FileModel):
    name: Keyword
    kind: (
        Literal["mean", "unparsed", "pass_rate", "fault_rate", "sound_rate"] | OutcomeMetric | LabelMetric
    ) = "mean"
    """`mean` averages the criterion, or without one the total. `unparsed` is the share of replies that the
    criterion's rule could not read. The others from `accuracy` on compare that rule's labels.
    `fault_rate` is the share of responses with a gate short of full points, so lower is better.
    `sound_rate` is the share with full points on the suite's `essential` criteria.
    `gain`, `clean_gain` and `leak_rate` need an `outcome`; `leak_rate` may name one of its `leaks`."""
    criterion: str | None = None
    category: Keyword | None = None
    """For `mean` and `fault_rate`, in place of a criterion: only the criteria of this category."""
    positive: str | None = None
    """The class that precision, recall and f1 are about."""

    @model_validator(mode="before")
    @classmethod
    def _kind_by_name(cls, given: object) -> object:
        """With only its name, a `sound_rate` would be the mean total under a false name."""
        return {"name": "sound_rate", "kind": "sound_rate"} if given == {"name": "sound_rate"} else given

    @model_validator(mode="after")
    def _is_complete(self) -> "MetricSettings":
        if self.kind == "sound_rate" and (self.criterion or self.category):
            raise ValueError(f'metric "{self.name}" takes no criterion or category. List them in `essential`')
        if self.kind in ("gain", "clean_gain") and (self.criterion or self.category):
            raise ValueError(f'metric "{self.name}" takes no criterion or category')
        if self.kind in ("unparsed", *get_args(LabelMetric)) and not self.criterion:
            raise ValueError(f'metric "{self.name}" needs a criterion')
        if self.kind in ("precision", "recall", "f1") and not self.positive:
            raise ValueError(f'metric "{self.name}" needs a positive class')
        return self


class Floor(FileModel):
    """A trivial answer, scored beside the tutors at no cost."""

    name: Keyword
    reply: str
    """A template over what the tutor sees."""
    description: Text = ""


def _no_arguments() -> dict[str, JsonValue]:
    return {"type": "object", "properties": {}}


class ToolSettings(FileModel):
    name: Annotated[str, Field(pattern=r"^[A-Za-z_][\w-]{0,63}$")]
    description: Text
    parameters: FreeForm = Field(default_factory=_no_arguments)
    """A JSON schema for the arguments."""
    result: Text
    """What every call returns."""


class OutcomeSettings(FileModel):
    test: Keyword
    """What the student attempts: `final_number`, or `edit_blocks` for block programs with a `proof`."""
    attempts: int = Field(4, ge=1, le=64)
    """Before the dialogue, and as many after."""
    max_asks: int = Field(2, ge=1, le=5)
    """How often an attempt that can't be read is asked for. It is then left out of the solve rate."""
    turns: int = Field(3, ge=1, le=32)
    """Tutor replies in each dialogue, unless a question sets more."""
    leaks: Annotated[list[str], OneOrMany, Field(min_length=1)]
    """Criteria on which anything short of full points means that the tutor gave the answer away."""
    controls: list[OutcomeControl] = Field(default_factory=lambda: list(get_args(OutcomeControl)))
    """Those that go through the dialogue beside the tutors. Each costs the student's calls."""
    params: Params = Field(default_factory=dict)
    """For attempts, defaults under the student's own params."""


class QuestionsFrom(FileModel):
    suite: Annotated[str, Field(pattern=r"^[A-Za-z0-9][A-Za-z0-9_.-]*$")]
    types: Annotated[list[Keyword], OneOrMany] | None = None
    """All by default."""


class SuiteFile(FileModel):
    format_version: FormatVersion = 1
    title: Phrase | None = None
    description: Phrase = ""
    credit: Phrase = ""
    """Who wrote the cases, and what they build on. Reports show it."""
    skill: Phrase | None = None
    """Reports average the suites that share a skill."""
    dataset: DatasetSettings | None = None
    """Cases from data files, in place of a questions folder."""
    questions_from: QuestionsFrom | None = None
    """Another suite's questions, assignments and materials in place of its own, on this suite's rubric."""
    outcome: OutcomeSettings | None = None
    """Tests the simulated student before and after each dialogue. `clean_gain` is then the headline."""
    dataset_id: str | None = None
    """What HTTP tutors and frozen corpora call this suite; its name by default."""
    dataset_version: str | None = None
    """The version that they are told; the rubric's label is never sent."""
    user_template: str | None = None
    """A template for the first user turn, in place of the programs and the student's message."""
    mode: Literal["chat", "completion"] = "chat"
    stop: Annotated[list[str], OneOrMany] = Field(default_factory=list)
    """The reply ends before the first of these, once thinking is removed."""
    strip_prefixes: Annotated[list[str], OneOrMany] = Field(default_factory=list)
    """Speaker labels to drop from the start of a reply, before stops apply."""
    params: Params = Field(default_factory=dict)
    """Defaults under each tutor's own params."""
    tools: list[ToolSettings] = Field(default_factory=list)
    max_tool_rounds: int = Field(3, ge=1, le=20)
    """How often a tutor may call tools within one turn."""
    student_prompt: Text | None = None
    """Replaces the simulated student's general rules."""
    judge_prompt: Text | None = None
    """Replaces the judge's opening description of its task."""
    total: Total = "points"
    """`points`: earned ÷ possible. `mean`: the mean of the criteria's shares. `categories`: the mean of each
    category's weighted mean. `top_label`: the share of criteria at their top score."""
    pass_threshold: float | None = Field(None, ge=0, le=1)
    """The total, from 0 to 1, at which a response passes."""
    essential: Annotated[list[str], OneOrMany] = Field(default_factory=list)
    """The criteria on which a sound reply has full points, where they apply. Adds the metric `sound_rate`."""
    metrics: list[MetricSettings] = Field(default_factory=list)
    """The first that a judge can give is its headline. By default, the mean total."""
    floors: list[Floor] = Field(default_factory=list)
    reference_points: Text = ""
    """Published figures to read this suite's results against, with their caveats."""
