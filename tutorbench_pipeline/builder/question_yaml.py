"""Writes a form into `question.yaml`. Comments, layout and the fields that did not change are kept."""

import io
import re
from typing import Any

from ruamel.yaml import YAML
from ruamel.yaml.comments import CommentedMap, CommentedSeq
from ruamel.yaml.error import YAMLError
from ruamel.yaml.resolver import VersionedResolver
from ruamel.yaml.scalarstring import DoubleQuotedScalarString, FoldedScalarString, LiteralScalarString

from tutorbench_pipeline.builder.form import InvalidDraftError, OwnCriterion
from tutorbench_pipeline.builder.saved import Saved
from tutorbench_pipeline.files.model import keyword
from tutorbench_pipeline.files.yaml_file import YamlFile
from tutorbench_pipeline.suites.questions import QUESTION_FILE

_ORDER = (
    *("type", "category", "group", "tags", "assignment", "materials", "code", "images", "tutor_prompt"),
    *("variables", "history", "student_message", "turns", "student_followups", "student_situation"),
    *("expected", "evaluator_notes", "reference_reply", "answer_reply", "rubric", "criteria", "proof"),
    "exclude",
)
_REQUIRED = ("type", "student_message")
_FOLD_AT = 100

Fields = dict[str, Any]


def edited_yaml(start: Saved, before: Fields, after: Fields, criteria: list[OwnCriterion]) -> str:
    text, old_criteria = start.text, start.form.criteria
    changed = [
        key
        for key in _ORDER
        if (old_criteria != criteria if key == "criteria" else before.get(key) != after.get(key))
        or (key in _REQUIRED and not text)
    ]
    if not changed:
        return text
    yaml = _round_tripper(text)
    try:
        document = yaml.load(text) or CommentedMap()
    except YAMLError as error:
        raise InvalidDraftError.at("", f"This question.yaml can only be edited by hand: {error}") from None
    for key in changed:
        node = document.get(key)
        comments = _comments_below(document, key) if key in document else []
        later = list(document)[list(document).index(key) + 1 :] if key in document else []
        if key == "criteria":
            value = _criteria(node or [], old_criteria, criteria)
        elif key == "variables":
            # The file may have some that the form doesn't show.
            value = _updated(node, before.get(key), after.get(key, {})) or None
        else:
            value = _updated(node, before.get(key), after.get(key))
        # An empty value gives the problem with it a line, and so a place beside its field.
        _place(document, key, "" if value is None and key in _REQUIRED else value)
        if later and (lost := [it for it in comments if it not in _dumped(yaml, document)]):
            document.yaml_set_comment_before_after_key(later[0], "\n".join(lost))
    edited = _dumped(yaml, document)
    _require_others_kept(start, edited, changed)
    return edited


def _dumped(yaml: YAML, document: CommentedMap) -> str:
    _unfold_in_braces(document, is_in_braces=False)
    yaml.dump(document, output := io.StringIO())
    return output.getvalue()


def _require_others_kept(start: Saved, edited: str, changed: list[str]) -> None:
    """YAML has corners, such as merge keys, where an edit to one field reaches another."""

    def others(text: str) -> Fields:
        data = YamlFile.parse(text, start.folder / QUESTION_FILE).data
        return {key: value for key, value in data.items() if key not in changed}

    if others(edited) != others(start.text):
        message = "Saving would alter other fields of this question.yaml. Edit it by hand."
        raise InvalidDraftError.at("", message)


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


def _comments_below(parent: CommentedMap | CommentedSeq, key: str | int) -> list[str]:
    value = parent[key]
    token = parent.ca.items.get(key, [None] * 3)[2 if isinstance(parent, CommentedMap) else 0]
    if isinstance(value, CommentedMap | CommentedSeq) and value and not value.fa.flow_style():
        return _comments_below(value, list(value)[-1] if isinstance(value, CommentedMap) else len(value) - 1)
    lines = token.value.split("\n") if token else []
    # After any other value, the first line is the rest of the key's own line.
    below = lines if isinstance(value, FoldedScalarString | LiteralScalarString) else lines[1:]
    return [line.strip().removeprefix("#").removeprefix(" ") for line in below if line.strip()]


def _updated(node: Any, before: Any, after: Any) -> Any:
    """The node that says `after`, reusing the parts of `node` that already do."""
    if isinstance(after, str):
        return _scalar(after)
    if isinstance(after, list):
        # A single value that was written without brackets stays that way.
        if isinstance(node, str) and isinstance(before, list) and len(after) == 1:
            return _updated(None, None, after[0])
        return _updated_list(node, before, after)
    if after is None:
        return None
    if not isinstance(node, CommentedMap):
        node, before = CommentedMap(), {}
    elif node.anchor.value:
        # An alias shares this mapping, and must not change with it.
        node = CommentedMap(node.items())
    before = before or {}
    for key in dict.fromkeys([*before, *after]):
        # A tag's name is read as a keyword, so the file may spell it another way.
        spelt = key if key in node else next((it for it in node if keyword(str(it)) == key), key)
        if key not in after:
            _remove(node, spelt)
        elif before.get(key) != after[key]:
            node[spelt] = _updated(node.get(spelt), before.get(key), after[key])
    return node


def _updated_list(node: Any, before: Any, after: list[Any]) -> Any:
    is_short = all(isinstance(it, str) for it in after) and len(repr(after)) < _FOLD_AT - 20
    if not isinstance(node, CommentedSeq) or not isinstance(before, list) or node.anchor.value:
        # An alias shares an anchored list, and must not change with it.
        is_copied = isinstance(node, CommentedSeq) and isinstance(before, list)
        node, before = (CommentedSeq(node), before) if is_copied else (CommentedSeq(), [])
        if is_short:
            node.fa.set_flow_style()
    del node[len(after) :]
    for index, value in enumerate(after):
        if index >= len(before):
            node.append(_updated(None, None, value))
        elif before[index] != value:
            node[index] = _updated(node[index], before[index], value)
    return node


def _criteria(nodes: list[Any], old: list[OwnCriterion], new: list[OwnCriterion]) -> list[Any] | None:
    def words(criterion: OwnCriterion) -> dict[str, Any]:
        anchors = criterion.model_dump(mode="json")["anchors"]
        return {"id": criterion.id, "description": criterion.description} | (
            {"anchors": anchors} if anchors else {}
        )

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
