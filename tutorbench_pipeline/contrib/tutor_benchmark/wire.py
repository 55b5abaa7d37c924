"""What Tutor Benchmark's JSON files share: strict types, and errors that name the entry at fault."""

import json
from pathlib import Path
from typing import Annotated, Any, ClassVar, TypeVar

from pydantic import AfterValidator, ConfigDict, model_validator

from tutorbench_pipeline.errors import InputError, Problem
from tutorbench_pipeline.files.json_file import validate
from tutorbench_pipeline.files.model import FileModel


def _filled(text: str) -> str:
    if not text.strip():
        raise ValueError("this is blank. Fill it in")
    return text


def _identifier(text: str) -> str:
    if len(text) > 200 or "|" in text or text.split() != [text]:
        raise ValueError("give 1 to 200 characters, with no white space and no |")
    return text


Filled = Annotated[str, AfterValidator(_filled)]
Identifier = Annotated[str, AfterValidator(_identifier)]


class WireModel(FileModel):
    """Fields are named and ordered as in the JSON. Nothing is coerced, and null never stands for absent."""

    model_config = ConfigDict(strict=True)

    nullable: ClassVar[tuple[str, ...]] = ()

    @model_validator(mode="before")
    @classmethod
    def _has_no_null(cls, data: Any) -> Any:
        for key, value in data.items() if isinstance(data, dict) else ():
            if value is None and key not in cls.nullable:
                raise ValueError(f'"{key}" is null. Give it a value, or leave the key out')
        return data

    def wire(self) -> dict[str, Any]:
        return self.model_dump(exclude_none=True)


Entry = TypeVar("Entry", bound=WireModel)


def read_entry(model: type[Entry], data: Any, name: str, path: Path, line: int | None) -> Entry:
    """Validates one entry of a list. Each problem begins with its `name`."""
    if not isinstance(data, dict):
        raise InputError.at(f"{name} should be a JSON object.", path, line)
    try:
        return validate(model, data)
    except InputError as error:
        raise InputError(*(Problem(f"{name}: {it.message}", path, line) for it in error.problems)) from None


class Lines:
    """Finds the lines of a list's entries, when asked for them in order."""

    def __init__(self, text: str, key: str) -> None:
        self._text = text
        self._key = key
        self._position = 0
        self._line = 1

    def of(self, entry: Any) -> int | None:
        value = entry.get(self._key) if isinstance(entry, dict) else None
        if not isinstance(value, str):
            return None
        quoted = json.dumps(value, ensure_ascii=False)
        found = self._text.find(quoted, self._position)
        if found < 0:
            return None
        self._line += self._text.count("\n", self._position, found)
        self._position = found + len(quoted)
        return self._line
