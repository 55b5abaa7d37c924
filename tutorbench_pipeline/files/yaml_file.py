"""YAML without its surprises.

Every scalar is read as text and the schema's field decides its type, so `No`, `1.10` and `007` keep
their meaning. A key with no value counts as left out.
"""

import re
import unicodedata
from dataclasses import dataclass
from pathlib import Path
from typing import Any, TypeVar

import yaml
from pydantic import BaseModel, ValidationError

from tutorbench_pipeline.errors import InputError, Problem
from tutorbench_pipeline.files.limits import MAX_SOURCE_BYTES, MAX_YAML_DEPTH, MAX_YAML_VALUES
from tutorbench_pipeline.files.model import BeforeHash, Location, Unquoted, explain
from tutorbench_pipeline.files.text import read_text
from tutorbench_pipeline.files.yaml_slips import Slips

M = TypeVar("M", bound=BaseModel)

_LOADER = getattr(yaml, "CBaseLoader", yaml.BaseLoader)
_TRAILING_BLANKS = re.compile(r"(?<![ \t])[ \t]++$", re.M)
_NO_VALUE = ("", "~", "null")


@dataclass(frozen=True)
class YamlFile:
    path: Path
    data: Any
    root: yaml.Node | None

    @classmethod
    def read(cls, path: Path) -> "YamlFile":
        return cls.parse(read_text(path), path)

    @classmethod
    def parse(cls, text: str, path: Path) -> "YamlFile":
        # A folded block would carry its lines' trailing blanks into the middle of a sentence.
        text = _TRAILING_BLANKS.sub("", unicodedata.normalize("NFC", text))
        slips = Slips(text)
        try:
            _refuse_oversize(text, path)
            root = yaml.compose(text, Loader=_LOADER)
        except yaml.MarkedYAMLError as error:
            raise InputError(_syntax_problem(error, path, slips)) from None
        except yaml.reader.ReaderError as error:
            message = f"this is not valid YAML: {str(error).splitlines()[0]}. Remove that character."
            found = yaml.reader.Reader.NON_PRINTABLE.search(text)
            line = text.count("\n", 0, found.start()) + 1 if found else None
            raise InputError.at(message, path, line) from None
        return cls(path, {} if root is None else _Builder(path, slips).build(root, 0), root)

    def validate(self, model: type[M]) -> M:
        try:
            return model.model_validate(self.data)
        except ValidationError as error:
            raise InputError(*explain(error, model, self.path, lambda at: self.line(*at))) from None

    def line(self, *location: str | int) -> int:
        """The line of the deepest part of `location` that the file has."""
        node, line = self.root, 1
        for part in location:
            if isinstance(node, yaml.MappingNode):
                for key, value in node.value:
                    if key.value == str(part):
                        node, line = value, key.start_mark.line + 1
                        break
            elif isinstance(node, yaml.SequenceNode) and isinstance(part, int) and part < len(node.value):
                node = node.value[part]
                line = node.start_mark.line + 1
        return line

    def problem(self, message: str, location: Location) -> Problem:
        return Problem(message, self.path, self.line(*location))


def _syntax_problem(error: yaml.MarkedYAMLError, path: Path, slips: Slips) -> Problem:
    mark = error.problem_mark or error.context_mark
    opened = f" ({error.context} from line {error.context_mark.line + 1})" if error.context_mark else ""
    fix = slips.syntax_fix(*([mark.line, mark.line - 1] if mark else []))
    message = f"this is not valid YAML: {error.problem}{opened}. {fix}"
    return Problem(message, path, mark.line + 1 if mark else None)


def _refuse_oversize(text: str, path: Path) -> None:
    # The C composer recurses, so deep nesting would crash the process before any later check.
    if len(text) < 4_000:
        return
    depth = 0
    for n_events, event in enumerate(yaml.parse(text, Loader=_LOADER)):
        depth += isinstance(event, yaml.CollectionStartEvent) - isinstance(event, yaml.CollectionEndEvent)
        if depth > MAX_YAML_DEPTH:
            raise InputError.at(f"nested more than {MAX_YAML_DEPTH} levels deep. Flatten it.", path)
        if n_events > MAX_YAML_VALUES:
            raise InputError.at(
                f"holds more than {MAX_YAML_VALUES:,} values. Move them to a data file.", path
            )


class _Builder:
    def __init__(self, path: Path, slips: Slips) -> None:
        self._path = path
        self._slips = slips
        self._values = 0
        self._characters = 0

    def build(self, node: yaml.Node, depth: int) -> Any:
        self._values += 1
        if self._values > MAX_YAML_VALUES:
            raise self._error(f"expands to more than {MAX_YAML_VALUES:,} values. Use fewer aliases.", node)
        if depth > MAX_YAML_DEPTH:
            raise self._error(f"nested more than {MAX_YAML_DEPTH} levels deep. Flatten it.", node)
        if isinstance(node, yaml.ScalarNode):
            self._characters += len(node.value)
            if self._characters > MAX_SOURCE_BYTES:
                raise self._error(
                    f"expands to more than {MAX_SOURCE_BYTES // 2**20} MB. Use fewer aliases.", node
                )
            if node.style:
                return node.value
            if slip := self._slips.in_scalar(node):
                raise self._error(slip, node)
            if node.value in _NO_VALUE:
                return None
            return BeforeHash(node.value) if self._slips.may_run_on(node) else Unquoted(node.value)
        if isinstance(node, yaml.SequenceNode):
            return [self.build(item, depth + 1) for item in node.value]
        assert isinstance(node, yaml.MappingNode)
        return self._mapping(node, depth)

    def _mapping(self, node: yaml.MappingNode, depth: int) -> dict[str, Any]:
        built: dict[str, Any] = {}
        lines: dict[str, int] = {}
        for key, value in node.value:
            if not isinstance(key, yaml.ScalarNode):
                raise self._error("a key must be a plain name. Put text that starts with { in quotes.", key)
            if node.flow_style and (slip := self._slips.in_braces(key, value)):
                raise self._error(slip, key)
            if key.value in lines:
                raise self._error(f'"{key.value}" is already set on line {lines[key.value]}. Keep one.', key)
            lines[key.value] = key.start_mark.line + 1
            built[key.value] = self.build(value, depth + 1)
        merged = built.pop("<<", [])
        for defaults in merged if isinstance(merged, list) else [merged]:
            if not isinstance(defaults, dict):
                raise self._error("<< takes an alias of a mapping.", node)
            built = defaults | built
        return {key: value for key, value in built.items() if value is not None}

    def _error(self, message: str, node: yaml.Node) -> InputError:
        return InputError.at(message, self._path, node.start_mark.line + 1)
