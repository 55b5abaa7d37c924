"""blocks.yaml as typed objects."""

import re
from functools import cache, cached_property
from pathlib import Path
from typing import Literal

from pydantic import Field

from tutorbench_pipeline.files.model import FileModel
from tutorbench_pipeline.files.yaml_file import YamlFile

_SLOT = re.compile(r"\{(\w+)\}")


class Category(FileModel):
    label: str
    colour: str


class BlockField(FileModel):
    """A `<field>`: text stored in the block itself."""

    kind: Literal["dropdown", "toggle", "text", "number", "variable"] = "dropdown"
    options: dict[str, str] = Field(default_factory=dict)
    """Stored value to label. The first is the default, also for files that lack the field."""
    variable_type: str = ""
    """For a variable, the `type` of its `<variable>`. Numbers have none."""

    def label(self, stored: str | None) -> str:
        if stored is None:
            return next(iter(self.options.values()), "")
        # Files before version 3 store TRUE and FALSE.
        return self.options.get(stored.lower() if self.kind == "toggle" else stored, stored)


class BlockInput(FileModel):
    """A `<value>`: a slot that holds another block."""

    accepts: Literal["value", "boolean"] = "value"
    shadow: str | None = None
    """The type of the literal that fills a new block's slot."""
    default: str = ""


class Block(FileModel):
    category: str
    shape: Literal["hat", "statement", "cap", "number", "boolean"] = "statement"
    """`number` is any rounded reporter, including those that report text or a colour."""
    message: str
    """How the block reads, with `{NAME}` for each field and input."""
    fields: dict[str, BlockField] = Field(default_factory=dict)
    inputs: dict[str, BlockInput] = Field(default_factory=dict)
    bodies: dict[str, str] = Field(default_factory=dict)
    """Each `<statement>`'s name, and the words above it, if any."""
    series: str | None = None
    """The prefix of numbered slots that vary in count: VALUE stands for VALUE0, VALUE1 and so on."""
    toolbox: bool = True
    """False for literals, superseded blocks, and blocks whose slots vary or are not confirmed."""
    behaviour: str | None = None
    """What the block does, for the builder's tooltip."""

    @cached_property
    def parts(self) -> tuple[str, ...]:
        """The message split so that even positions are words and odd positions are slot names."""
        return tuple(_SLOT.split(self.message))


class BlockTable(FileModel):
    categories: dict[str, Category]
    blocks: dict[str, Block]
    """By XML type name, in toolbox order."""


@cache
def block_table() -> BlockTable:
    return YamlFile.read(Path(__file__).with_name("blocks.yaml")).validate(BlockTable)
