"""JSON and JSON Lines, with line numbers in errors."""

import json
import math
from collections import Counter
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import Any, TypeVar

from pydantic import BaseModel, ValidationError

from tutorbench_pipeline.errors import InputError
from tutorbench_pipeline.files.limits import MAX_DATA_BYTES
from tutorbench_pipeline.files.model import explain
from tutorbench_pipeline.files.text import read_text

M = TypeVar("M", bound=BaseModel)


def read_json(path: Path) -> Any:
    return parse_json(read_text(path, MAX_DATA_BYTES), path)


def read_json_lines(path: Path) -> Iterator[tuple[int, Any]]:
    """Each non-blank line's number and value."""
    for number, line in enumerate(read_text(path, MAX_DATA_BYTES).split("\n"), start=1):
        if line.strip():
            yield number, parse_json(line, path, number)


def parse_json(text: str, path: Path | None = None, line: int | None = None) -> Any:
    try:
        return _DECODER.decode(text)
    except json.JSONDecodeError as error:
        reason = error.msg.removesuffix(" at")
        message = f"this is not valid JSON: {reason} at column {error.colno}. Correct it or save it again."
        raise InputError.at(message, path, line or error.lineno) from None
    except ValueError as error:
        raise InputError.at(str(error), path, line) from None
    except RecursionError:
        raise InputError.at("this JSON is nested too deeply. Flatten it.", path, line) from None


def validate(model: type[M], data: Any, path: Path | None = None, line: int | None = None) -> M:
    try:
        return model.model_validate(data)
    except ValidationError as error:
        raise InputError(*explain(error, model, path, lambda _: line)) from None


def json_lines(rows: Iterable[Any]) -> str:
    return "".join(json.dumps(row, ensure_ascii=False) + "\n" for row in rows)


def _unique_keys(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    mapping = dict(pairs)
    if len(mapping) < len(pairs):
        [(repeated, _)] = Counter(key for key, _ in pairs).most_common(1)
        raise ValueError(f'the key "{repeated}" appears twice in one object. Keep one.')
    return mapping


def _finite(written: str) -> float:
    if not math.isfinite(number := float(written)):
        raise ValueError(f"{written} is not a number that JSON can hold. Write null for a missing value.")
    return number


_DECODER = json.JSONDecoder(object_pairs_hook=_unique_keys, parse_constant=_finite, parse_float=_finite)
