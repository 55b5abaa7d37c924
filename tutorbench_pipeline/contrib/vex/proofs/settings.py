"""The fields of a question's `proof`."""

from typing import Annotated, Literal, Self

from pydantic import AfterValidator, Field, model_validator

from tutorbench_pipeline.contrib.vex.proofs.conditions import parse_condition
from tutorbench_pipeline.contrib.vex.simulator import Playground, playground, playground_names
from tutorbench_pipeline.errors import unknown
from tutorbench_pipeline.files.model import FileModel, Keyword, OneOrMany


def _condition(text: str) -> str:
    parse_condition(text)
    return text


def _playground(name: str) -> str:
    if name not in playground_names():
        raise ValueError(unknown("playground", name, playground_names()))
    return name


Conditions = Annotated[list[Annotated[str, AfterValidator(_condition)]], OneOrMany]


class FailingProgram(FileModel):
    code: str
    """A program file beside the question."""
    symptom: Conditions = Field(default_factory=list)
    shows: Literal["always", "sometimes"] = "always"


class ProofSettings(FileModel):
    playground: Annotated[Keyword, AfterValidator(_playground)]
    goal: Annotated[Conditions, Field(min_length=1)]
    """What a run of a working program does."""
    symptom: Annotated[Conditions, Field(min_length=1)]
    """What a run of the student's last program does."""
    shows: Literal["always", "sometimes"] = "always"
    """Whether the symptom shows on every seed, or on some and not on others."""
    fix: Annotated[list[str], OneOrMany] = Field(default_factory=list)
    """Program files that meet the goal. With none, the student's own program must."""
    also_fails: list[FailingProgram] = Field(default_factory=list)
    """Other programs that miss the goal: earlier attempts, half fixes and wrong fixes."""
    seeds: int = Field(10, ge=1, le=200)
    seconds: float | None = Field(None, gt=0, le=600)
    """In place of the playground's time limit."""
    trash: Annotated[list[tuple[float, float]], Field(max_length=50)] | None = None
    """Just these pieces, each as [x, y], in place of random ones."""
    tell_judge: bool = True
    """Whether judges and people are told what the robot did."""

    @model_validator(mode="after")
    def _can_be_met(self) -> Self:
        others = [text for program in self.also_fails for text in program.symptom]
        for condition in map(parse_condition, [*self.goal, *self.symptom, *others]):
            if condition.measure == "drawing" and not self.fix:
                raise ValueError('"drawing" is compared with the fix, so add `fix`')
            if condition.measure in ("zone", "visited"):
                zones = ["none", *(zone.name for zone in playground(self.playground).zones)]
                for name in condition.value.lower().strip("[]").split(","):
                    if name.strip() not in zones:
                        raise ValueError(unknown("zone", name.strip(), zones))
        return self

    def field(self) -> Playground:
        return playground(self.playground).changed(self.seconds, self.trash)
