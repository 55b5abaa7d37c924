"""A field that a plug-in adds to `question.yaml`, with its checks and its notes. No tutor sees any of it."""

from collections.abc import Mapping
from dataclasses import dataclass
from pathlib import Path
from typing import Any, ClassVar, NamedTuple

from pydantic import BaseModel

from tutorbench_pipeline import plugins
from tutorbench_pipeline.suites.attachments import Attachment, Section


class Drawing(NamedTuple):
    title: str
    svg: str


@dataclass(frozen=True)
class Extension:
    """A subclass in `plugins.question_fields` reads the field of that name. Its docstring describes it.

    One is made on every load, so slow work belongs in its methods, with the result in `cache_dir`.
    """

    settings: Any
    """The field's value, as a `model`."""
    attachments: tuple[Attachment, ...]
    path: Path
    """Of the question's file."""
    cache_dir: Path | None

    model: ClassVar[type[BaseModel]]

    @classmethod
    def editor_choices(cls) -> dict[str, Any]:
        """JSON for the Question Builder: what its form may offer for this field."""
        return {}

    @classmethod
    def play(cls, settings: Mapping[str, Any], program: str, seed: int | None) -> dict[str, Any]:
        """JSON for the Question Builder to animate: one run of a program, under unfinished settings."""
        raise NotImplementedError

    def check(self) -> None:
        """Run by `tutorbench check`. Raises InputError."""

    def notes(self) -> list[Section]:
        """What judges and people are shown after the evaluator notes. It is in judges' paid keys."""
        return []

    def drawings(self) -> list[Drawing]:
        """What the HTML report shows beside the program. They may depend on `settings` and `attachments`."""
        return []

    def record(self) -> Any:
        """JSON that changes whenever `notes` would, for the case's hash. None leaves the hash alone."""
        return None


def read_extensions(
    fields: Mapping[str, Any], attachments: tuple[Attachment, ...], path: Path, cache_dir: Path | None
) -> dict[str, Extension]:
    """From those of a question's fields that plug-ins added."""
    kinds = plugins.question_fields
    return {
        name: kinds[name](kinds[name].model.model_validate(value), attachments, path, cache_dir)
        for name, value in fields.items()
        if value is not None and name in kinds
    }
