"""Writes a form into `question.yaml`. Comments, layout and the fields that did not change are kept."""

import io
import re
from typing import Any

from ruamel.yaml import YAML
from ruamel.yaml.comments import CommentedMap, CommentedSeq
from ruamel.yaml.error import YAMLError
from ruamel.yaml.resolver import VersionedResolver
from ruamel.yaml.scalarstring import DoubleQuotedScalarString, FoldedScalarString, LiteralScalarString

from tutorbench_pipeline.builder.form import Form, InvalidDraftError, OwnCriterion

_ORDER = (
    *("type", "category", "assignment", "code", "student_message", "evaluator_notes"),
    *("reference_reply", "answer_reply", "rubric", "criteria", "exclude"),
)
_REQUIRED = ("type", "student_message")
_FOLD_AT = 100


def edited_yaml(text: str, old: Form, new: Form, old_code: list[str], new_code: list[str]) -> str:
    before, after = _fields(old, old_code), _fields(new, new_code)
    if text and before == after and old.criteria == new.criteria:
        return text
    yaml = _round_tripper(text)
    try:
        document = yaml.load(text) or CommentedMap()
    except YAMLError as error:
        raise InvalidDraftError.at("", f"This question.yaml can only be edited by hand: {error}") from None
    for key in _ORDER:
        if key == "criteria" and old.criteria != new.criteria:
            _place(document, key, _criteria(document.get(key) or [], old.criteria, new.criteria))
        elif key != "criteria" and (before.get(key) != after.get(key) or not text):
            value = _updated(document.get(key), before.get(key), after.get(key))
            # An empty value gives the problem with it a line, and so a place beside its field.
            _place(document, key, "" if value is None and key in _REQUIRED else value)
    output = io.StringIO()
    _unfold_in_braces(document, is_in_braces=False)
    yaml.dump(document, output)
    return output.getvalue()


class _TextResolver(VersionedResolver):
    """Reads scalars as text, as files/yaml_file.py does, so that `True` and `007` come back unchanged."""

    @property
    def versioned_resolver(self) -> Any:
        return {
            first: [(tag, pattern) for tag, pattern in resolvers if tag.endswith((":null", ":merge"))]
            for first, resolvers in super().versioned_resolver.items()
        }


def _round_tripper(text: str) -> YAML:
    yaml = YAML()
    yaml.Resolver = _TextResolver
    yaml.preserve_quotes = True
    yaml.width = 2**20
    has_flush_lists = re.search(r"^- ", text, re.M)
    yaml.indent(mapping=2, sequence=2 if has_flush_lists else 4, offset=0 if has_flush_lists else 2)
    return yaml


def _fields(form: Form, code: list[str]) -> dict[str, Any]:
    fields = form.model_dump(mode="json", exclude={"criteria"})
    fields["rubric"] = _filled({name: _filled(parts) for name, parts in fields["rubric"].items()})
    return _filled(fields | {"code": code, "exclude": "true" if form.exclude else ""})


def _filled(mapping: dict[str, Any]) -> dict[str, Any]:
    return {key: value for key, value in mapping.items() if value}


def _place(document: CommentedMap, key: str, value: Any) -> None:
    if value is None:
        _remove(document, key)
    elif key in document:
        document[key] = value
    else:
        earlier = [index for index, name in enumerate(document) if name in _ORDER[: _ORDER.index(key)]]
        document.insert(max(earlier, default=-1) + 1, key, value)


def _remove(mapping: CommentedMap, key: str) -> None:
    """ruamel files a comment line under the key above it, though people write it about the key below."""
    keys = list(mapping)
    if key not in keys:
        return
    comments = _comments_below(mapping, key)
    del mapping[key]
    if comments and key != keys[-1]:
        mapping.yaml_set_comment_before_after_key(keys[keys.index(key) + 1], "\n".join(comments))


def _comments_below(mapping: CommentedMap, key: str) -> list[str]:
    value, token = mapping[key], mapping.ca.items.get(key, [None] * 3)[2]
    if isinstance(value, CommentedMap) and value and not value.fa.flow_style():
        return _comments_below(value, list(value)[-1])
    lines = token.value.split("\n") if token else []
    # After any other value, the first line is the rest of the key's own line.
    below = lines if isinstance(value, FoldedScalarString | LiteralScalarString) else lines[1:]
    return [line.strip().removeprefix("#").removeprefix(" ") for line in below if line.strip()]


def _updated(node: Any, before: Any, after: Any) -> Any:
    """The node that says `after`, reusing the parts of `node` that already do."""
    if isinstance(after, str):
        return _scalar(after)
    if isinstance(after, list):
        names = CommentedSeq(after)
        names.fa.set_flow_style()
        return names
    if after is None:
        return None
    if not isinstance(node, CommentedMap):
        node, before = CommentedMap(), {}
    elif node.anchor.value:
        # An alias shares this mapping, and must not change with it.
        node = CommentedMap(node.items())
    before = before or {}
    for key in dict.fromkeys([*before, *after]):
        if key not in after:
            _remove(node, key)
        elif before.get(key) != after[key]:
            node[key] = _updated(node.get(key), before.get(key), after[key])
    return node


def _criteria(nodes: list[Any], old: list[OwnCriterion], new: list[OwnCriterion]) -> list[Any] | None:
    def words(criterion: OwnCriterion) -> dict[str, Any]:
        anchors = criterion.model_dump(mode="json")["anchors"]
        return {"id": criterion.id, "description": criterion.description} | _filled({"anchors": anchors})

    kept = {was.position: (node, words(was)) for node, was in zip(nodes, old, strict=True)}
    pairs = [(kept.pop(now.position, (None, {})), words(now)) for now in new]
    return [_updated(node, before, after) for (node, before), after in pairs] or None


def _unfold_in_braces(node: Any, *, is_in_braces: bool) -> None:
    """Inside { } or [ ], ruamel would write its own marks for a folded line into the text."""
    if not isinstance(node, dict | list):
        return
    is_in_braces = is_in_braces or bool(hasattr(node, "fa") and node.fa.flow_style())
    for value in node.values() if isinstance(node, dict) else node:
        if is_in_braces and isinstance(value, FoldedScalarString):
            value.fold_pos = []  # type: ignore[attr-defined]
        _unfold_in_braces(value, is_in_braces=is_in_braces)


def _scalar(text: str) -> Any:
    if not text.replace("\n", "").isprintable():
        return DoubleQuotedScalarString(text)
    if "\n" in text:
        return LiteralScalarString(text)
    if len(text) < _FOLD_AT - 20:
        return text
    folded = FoldedScalarString(text)
    lines = re.finditer(rf"(?=.{{{_FOLD_AT}}}).{{0,{_FOLD_AT - 2}}}\S (?=\S)", text)
    folded.fold_pos = [line.end() - 1 for line in lines]
    return folded
