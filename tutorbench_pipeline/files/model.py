"""The base of every input file's schema, and its errors in plain words."""

import re
from collections.abc import Callable, Iterator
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


def typed(value: Any) -> Any:
    """Types unquoted scalars as JSON would, for fields that take any value."""
    if isinstance(value, dict):
        return {str(key): typed(item) for key, item in value.items()}
    if isinstance(value, list):
        return [typed(item) for item in value]
    if isinstance(value, Unquoted):
        if value.lower() in ("true", "false"):
            return value.lower() == "true"
        if _WHOLE_NUMBER.fullmatch(value):
            return int(value)
        return float(value) if _DECIMAL.fullmatch(value) else str(value)
    return value


def _keyword(value: str) -> str:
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
Text = Annotated[str, AfterValidator(tidy)]
RequiredText = Annotated[str, AfterValidator(tidy), Field(min_length=1)]
Label = Annotated[str, WithJsonSchema({"type": ["string", "number"]})]
"""Text that an editor may take for a number, such as the version 1.10."""
Keyword = Annotated[str, Field(min_length=1), AfterValidator(_keyword)]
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
    for detail in [detail for detail in details if detail["loc"] == ("format_version",)] or details:
        location = detail["loc"]
        field = ".".join(str(part) for part in location if isinstance(part, str) and "[" not in part)
        if detail["type"] == "extra_forbidden":
            message = unknown("field", str(location[-1]), _fields_at(model, location[:-1]))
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
