"""The base of every input file's schema, and its errors in plain words."""

import re
from collections.abc import Callable, Iterator
from difflib import get_close_matches
from pathlib import Path
from typing import Annotated, Any, get_args

from pydantic import (
    AfterValidator,
    BaseModel,
    BeforeValidator,
    ConfigDict,
    Field,
    JsonValue,
    ValidationError,
    WithJsonSchema,
)

from tutorbench_pipeline.errors import Problem, unknown
from tutorbench_pipeline.files.text import tidy

Location = tuple[str | int, ...]

FORMAT_VERSION = 1
"""The format of the files under data_sources."""

_MOST_PROBLEMS = 50
_WHOLE_NUMBER = re.compile(r"-?(0|[1-9][0-9]{0,30})")
_DECIMAL = re.compile(r"-?((0|[1-9][0-9]{0,30})(\.[0-9]*)?|\.[0-9]+)([eE][-+]?[0-9]{1,2})?")


class FileModel(BaseModel):
    """Rejects unknown fields. Attribute docstrings become the JSON Schema's descriptions."""

    model_config = ConfigDict(
        extra="forbid", frozen=True, use_attribute_docstrings=True, allow_inf_nan=False, defer_build=True
    )


class Unquoted(str):
    """A YAML scalar written without quotes. The field that receives it decides what it means."""

    __slots__ = ()


class BeforeHash(Unquoted):
    """One that stops at ` #`. After a name that is a comment, and in prose it may be a lost half."""

    __slots__ = ()


def _whole(value: Any) -> Any:
    if isinstance(value, BeforeHash):
        raise ValueError("the text ends at the #. Put it in quotes, or two spaces before the # of a comment")
    return value


def typed(value: Any) -> Any:
    """Types unquoted scalars as JSON would, for fields that take any value."""
    if isinstance(value, dict):
        return {str(key): typed(item) for key, item in value.items()}
    if isinstance(value, list):
        return [typed(item) for item in value]
    if isinstance(value, Unquoted):
        if " " in value:
            _whole(value)
        if value.lower() in ("true", "false"):
            return value.lower() == "true"
        if _WHOLE_NUMBER.fullmatch(value):
            return int(value)
        return float(value) if _DECIMAL.fullmatch(value) else str(value)
    return value


def keyword(value: str) -> str:
    return re.sub(r"[\s-]+", "_", value.strip().lower())


def one_or_many(value: Any) -> Any:
    return [value] if isinstance(value, str) else value


def _readable_version(version: int) -> int:
    if version > FORMAT_VERSION:
        raise ValueError(
            f"this file is in format {version}, and this release reads up to {FORMAT_VERSION}. "
            "Upgrade tutorbench"
        )
    return version


FormatVersion = Annotated[int, Field(ge=1), AfterValidator(_readable_version)]
Phrase = Annotated[str, AfterValidator(tidy)]
"""A title or a short value, which a comment may follow."""
Text = Annotated[Phrase, BeforeValidator(_whole)]
RequiredText = Annotated[Phrase, Field(min_length=1), BeforeValidator(_whole)]
Label = Annotated[str, WithJsonSchema({"type": ["string", "number"]})]
"""Text that an editor may take for a number, such as the version 1.10."""
Keyword = Annotated[str, Field(min_length=1), AfterValidator(keyword)]
"""A word from a vocabulary, such as a question type: `Debugging` and `debugging` are the same."""
FreeForm = Annotated[dict[str, JsonValue], BeforeValidator(typed)]
OneOrMany = BeforeValidator(one_or_many, json_schema_input_type=list[str] | str)


def explain(
    error: ValidationError,
    model: type[BaseModel],
    path: Path | None,
    line_of: Callable[[Location], int | None],
) -> list[Problem]:
    problems = []
    details = error.errors(include_url=False)
    # In a file from a newer release, every other complaint would only mislead.
    details = [detail for detail in details if detail["loc"] == ("format_version",)] or details
    missing = [detail["loc"] for detail in details[:_MOST_PROBLEMS] if detail["type"] == "missing"]
    for detail in details[:_MOST_PROBLEMS]:
        location = detail["loc"]
        field = ".".join(str(part) for part in location if isinstance(part, str) and "[" not in part)
        if detail["type"] == "extra_forbidden":
            # `modle` is nearer to `mode`, but it is `model` that the entry lacks.
            lacking = [str(it[-1]) for it in missing if it[:-1] == location[:-1]]
            meant = get_close_matches(str(location[-1]).lower(), lacking, cutoff=0.75)
            message = unknown("field", str(location[-1]), meant or _fields_at(model, location[:-1]))
        elif detail["type"] == "missing":
            message = f'"{field}" is missing. Add it.'
        elif detail["type"] in ("model_type", "dict_type"):
            message = f"{field or 'the file'} should be a set of `name: value` lines."
        elif detail["type"] == "string_type" and isinstance(detail["input"], dict | list):
            message = f'"{field}" should be text. Put text that holds ": " or starts with [ or {{ in quotes.'
        elif detail["type"] in ("too_short", "string_too_short") and isinstance(detail["input"], str):
            message = f'"{field}" is empty. Fill it in.'
        else:
            reason = detail["msg"].removeprefix("Value error, ").rstrip(".")
            given = detail["input"]
            is_worth_showing = isinstance(given, str) and len(given) < 60 and detail["type"] != "value_error"
            message = f"{field}: {reason}" if field else reason
            message += f' (found "{given}").' if is_worth_showing else "" if reason.endswith("?") else "."
        problems.append(Problem(message, path, line_of(location)))
    return problems


def _fields_at(model: type[BaseModel], location: Location) -> list[str]:
    for part in location:
        if isinstance(part, str) and part in model.model_fields:
            model = next(_models_in(model.model_fields[part].annotation), model)
    return [field.alias or name for name, field in model.model_fields.items()]


def _models_in(annotation: Any) -> Iterator[type[BaseModel]]:
    if isinstance(annotation, type) and issubclass(annotation, BaseModel):
        yield annotation
    for argument in get_args(annotation):
        yield from _models_in(argument)
