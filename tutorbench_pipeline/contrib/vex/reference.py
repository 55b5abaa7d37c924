"""The block reference that tutors get in their system prompt."""

from functools import cache

from tutorbench_pipeline.contrib.vex.table import Block, block_table

_HEADER = "XML type | how the student sees it | what it does"


@cache
def block_reference() -> str:
    rows = (
        f"{name} | {_on_screen(block)} | {block.behaviour}"
        for name, block in block_table().blocks.items()
        if block.behaviour
    )
    return "\n".join([_HEADER, *rows])


def _on_screen(block: Block) -> str:
    words = "".join(_slot(block, part) if index % 2 else part for index, part in enumerate(block.parts))
    return " ".join([*words.split(), *(f"... {label}" for label in block.bodies.values() if label)])


def _slot(block: Block, name: str) -> str:
    if name in block.inputs:
        return "<>" if block.inputs[name].accepts == "boolean" else "()"
    field = block.fields[name]
    if field.kind == "toggle":
        return ""
    labels = field.options.values() or [name.lower()]
    return f"[{'/'.join(labels)}]"
