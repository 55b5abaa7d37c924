"""One block, and the reporters inside it, as one line of text."""

import json
import re
from xml.etree.ElementTree import Element

from tutorbench_pipeline.contrib.vex.elements import is_disabled, mutation, named, occupant
from tutorbench_pipeline.contrib.vex.table import Block, BlockField, block_table

Piece = str | Element
"""Finished words, or a reporter still to be worded."""

_ARGUMENT = re.compile(r"(%[nbs])")
_PLAIN_FIELD = BlockField(kind="text")


def block_words(block: Element) -> str:
    return _join(_pieces(block))


def slot_words(slot: Element | None, *, is_condition: bool) -> str:
    return _join([_slot(slot, is_condition=is_condition)])


def _join(pieces: list[Piece]) -> str:
    # A stack, not recursion: reporters may nest deeper than Python's call stack goes.
    words: list[str] = []
    pending = pieces[::-1]
    while pending:
        piece = pending.pop()
        if isinstance(piece, str):
            words.append(piece)
        else:
            pending.extend(reversed(_reporter(piece)))
    return "".join(words).strip()


def _reporter(block: Element) -> list[Piece]:
    spec = block_table().blocks.get(block.attrib["type"])
    pieces = _pieces(block)
    if is_disabled(block):
        pieces.insert(0, "[disabled] ")
    if spec and spec.category == "literals":
        return pieces if any(pieces) else ["(empty)"]
    opening, closing = "<>" if spec and spec.shape == "boolean" else "()"
    return [opening, *pieces, closing]


def _slot(slot: Element | None, *, is_condition: bool = False) -> Piece:
    inner = occupant(slot)
    if inner is None:
        return "<empty>" if is_condition else "(empty)"
    return inner


def _pieces(block: Element) -> list[Piece]:
    kind = block.attrib["type"]
    spec = block_table().blocks.get(kind)
    fields, values = named(block, "field"), named(block, "value")
    if spec is None:
        pieces: list[Piece] = [f"[unknown block] {kind}"]
    elif kind == "procedures_definition":
        pieces = [f"define {_signature(block)}"]
    elif kind == "procedures_call":
        pieces = ["run My Block ", *_call(block, values)]
    else:
        pieces = _fill_message(spec, fields, values)
    # Each step above takes the slots it shows, so whatever is left would otherwise be hidden.
    pieces += [f" {name}={field.text or ''}" for name, field in fields.items()]
    for name, value in values.items():
        pieces += [f" {name}=", _slot(value)]
    return pieces


def _fill_message(spec: Block, fields: dict[str, Element], values: dict[str, Element]) -> list[Piece]:
    pieces: list[Piece] = []
    for index, part in enumerate(spec.parts):
        if index % 2 == 0:
            pieces.append(part)
        elif part in spec.inputs:
            pieces.append(_slot(values.pop(part, None), is_condition=spec.inputs[part].accepts == "boolean"))
        elif part == spec.series:
            for position, name in enumerate([name for name in values if name.startswith(part)]):
                pieces += [", " if position else "", _slot(values.pop(name))]
        else:
            field = fields.pop(part, None)
            stored = None if field is None else (field.text or "").strip()
            pieces.append(spec.fields.get(part, _PLAIN_FIELD).label(stored))
    if spec.bodies and spec.series:
        # The listing puts each later branch's condition above its own body.
        for slots in (fields, values):
            for name in [name for name in slots if name.startswith(spec.series)]:
                del slots[name]
    return pieces


def _signature(definition: Element) -> str:
    prototype = occupant(definition.find("statement"))
    if prototype is None:
        return "(empty)"
    names = iter(_json_list(mutation(prototype, "argumentnames")))
    return _ARGUMENT.sub(
        lambda found: ("<{}>" if found[0] == "%b" else "({})").format(next(names, "?")),
        mutation(prototype, "proccode"),
    )


def _call(call: Element, values: dict[str, Element]) -> list[Piece]:
    ids = iter(_json_list(mutation(call, "argumentids")))
    return [
        _slot(values.pop(next(ids, ""), None), is_condition=part == "%b") if index % 2 else part
        for index, part in enumerate(_ARGUMENT.split(mutation(call, "proccode")))
    ]


def _json_list(text: str) -> list[str]:
    try:
        items = json.loads(text)
    except (ValueError, RecursionError):
        return []
    return [item for item in items if isinstance(item, str)] if isinstance(items, list) else []
