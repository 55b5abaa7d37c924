"""A workspace as indented text that reads like the blocks on screen."""

from collections.abc import Iterator
from xml.etree.ElementTree import Element

from tutorbench_pipeline.contrib.vex.elements import following, is_disabled, mutation, named, occupant
from tutorbench_pipeline.contrib.vex.table import Block, block_table
from tutorbench_pipeline.contrib.vex.wording import block_words, slot_words

_INDENT = "  "
_MAX_INDENT = 40
"""Levels. Without a ceiling, a file of deeply nested loops would list to many times its own size."""
_MAX_EMPTY_BRANCHES = 100

Row = tuple[int, str | Element]
"""A depth, and either a finished line or the first block of a stack still to be listed."""


def list_workspace(root: Element) -> str:
    notes = [_write([(0, _note(note))]) for note in root.findall("comment") if _has_text(note)]
    stacks = [_write(_top_rows(top)) for top in root if top.tag in ("block", "shadow")]
    return "\n\n".join(notes + stacks) or "(no blocks)"


def _top_rows(top: Element) -> list[Row]:
    spec = block_table().blocks.get(top.attrib["type"])
    rest = following(top)
    if spec is None:
        return [(0, "[this stack runs only if its unknown first block is a hat]"), (1, top)]
    if spec.category == "comments" and rest is None:
        return [(0, top)]
    if spec.shape != "hat":
        return [(0, "[loose: not under a hat block, so it never runs]"), (1, top)]
    heading: list[Row] = [(0, "[disabled stack: it never runs]")] if is_disabled(top) else []
    return [*heading, *_block_rows(top, 0), (1, "(empty)" if rest is None else rest)]


def _write(rows: list[Row]) -> str:
    # A stack, not recursion: each block of a sequence is nested inside the one before it.
    lines: list[str] = []
    pending = rows[::-1]
    while pending:
        depth, item = pending.pop()
        if isinstance(item, str):
            indent = _INDENT * min(depth, _MAX_INDENT)
            first, *others = item.split("\n")
            lines.append(indent + first)
            lines += [f"{indent}{_INDENT}| {line}".rstrip() for line in others]
            continue
        rest = following(item)
        if rest is not None:
            pending.append((depth, rest))
        pending.extend(reversed(_block_rows(item, depth)))
    return "\n".join(lines)


def _block_rows(block: Element, depth: int) -> list[Row]:
    """The block and its bodies, without the blocks after it."""
    mark = "[disabled] " if is_disabled(block) else ""
    rows: list[Row] = [(depth, _note(note)) for note in block.findall("comment") if _has_text(note)]
    rows.append((depth, mark + block_words(block)))
    for heading, body in _bodies(block):
        if heading:
            rows.append((depth, mark + heading))
        first = occupant(body)
        rows.append((depth + 1, "(empty)" if first is None else first))
    return rows


def _bodies(block: Element) -> Iterator[tuple[str, Element | None]]:
    if block.attrib["type"] == "procedures_definition":
        return
    spec = block_table().blocks.get(block.attrib["type"])
    statements = named(block, "statement")
    if spec is not None:
        for name, heading in spec.bodies.items():
            if name == "SUBSTACK_ELSE" and name not in statements:
                continue
            yield heading, statements.pop(name, None)
            if name == "SUBSTACK1" and spec.series:
                yield from _later_branches(block, spec, statements)
    for name, statement in statements.items():
        yield f"{name}:", statement


def _later_branches(
    block: Element, spec: Block, statements: dict[str, Element]
) -> Iterator[tuple[str, Element | None]]:
    fields, values = named(block, "field"), named(block, "value")
    # A branch with no condition and no body leaves no trace but the count in the mutation.
    declared = range(2, min(_number(mutation(block, "branches")), _MAX_EMPTY_BRANCHES) + 1)
    present = (_number(name.lstrip("ABCDEFGHIJKLMNOPQRSTUVWXYZ")) for name in [*fields, *values, *statements])
    for number in sorted({*declared, *present} - {0, 1}):
        name = f"{spec.series}{number}"
        if spec.inputs:
            heading = f"else if {slot_words(values.get(name), is_condition=True)} then"
        else:
            heading = f"Python: {fields[name].text or ''}" if name in fields else "Python:"
        yield heading, statements.pop(f"SUBSTACK{number}", None)


def _number(text: str) -> int:
    return int(text) if text.isdecimal() and len(text) < 6 else 0


def _has_text(note: Element) -> bool:
    return bool(note.text and note.text.strip())


def _note(note: Element) -> str:
    return f"note: {(note.text or '').strip()}"
