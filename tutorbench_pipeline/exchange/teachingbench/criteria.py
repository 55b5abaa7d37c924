"""A task's own criteria, moved from scores between 0 and 1 to a scale of whole numbers."""

from fractions import Fraction
from math import lcm
from typing import Annotated, Any

from pydantic import ConfigDict, Field, model_validator

from tutorbench_pipeline.files.model import FileModel, RequiredText

_PLAIN_SCALE = {0: "Not met.", 1: "Partly met.", 2: "Fully met."}


class Anchor(FileModel):
    score: float | None = Field(None, ge=0, le=1)
    """Left out or null, the anchor says when the criterion doesn't apply."""
    meaning: RequiredText


class TaskCriterion(FileModel):
    model_config = ConfigDict(extra="ignore")

    id: Annotated[str, Field(pattern=r"^[A-Za-z0-9][\w. -]*$", max_length=120)]
    description: RequiredText
    weight: float | None = Field(None, ge=0)
    anchors: list[Anchor] = Field(default_factory=list)

    @model_validator(mode="after")
    def _has_distinct_scores(self) -> "TaskCriterion":
        if len(self._meanings()) < sum(anchor.score is not None for anchor in self.anchors):
            raise ValueError(f'two anchors of "{self.id}" have the same score. Keep one')
        return self

    @property
    def name(self) -> str:
        return self.id.replace(" ", "_")

    def record(self) -> dict[str, Any]:
        exceptions = [f"Not applicable: {anchor.meaning}" for anchor in self.anchors if anchor.score is None]
        return {
            "id": self.name,
            "description": " ".join([self.description, *exceptions]),
            # teachingbench's judge may leave any criterion out.
            "allow_not_applicable": True,
            "anchors": self._scale(),
        } | ({} if self.weight is None else {"weight": self.weight})

    def _meanings(self) -> dict[Fraction, str]:
        return {
            Fraction(anchor.score).limit_denominator(1000): anchor.meaning
            for anchor in self.anchors
            if anchor.score is not None
        }

    def _scale(self) -> dict[int, str]:
        """The smallest scale on which every anchor is worth the same share as before."""
        meanings = self._meanings()
        if not meanings:
            return dict(_PLAIN_SCALE)
        # Shares are taken of the top anchor, so without one at 1 the others would gain.
        meanings.setdefault(Fraction(1), "Fully met, beyond every other anchor.")
        if len(meanings) == 1:
            meanings[Fraction(0)] = _PLAIN_SCALE[0]
        top = lcm(*(share.denominator for share in meanings))
        return {int(share * top): meaning for share, meaning in sorted(meanings.items())}
