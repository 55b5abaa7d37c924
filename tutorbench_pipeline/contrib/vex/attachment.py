"""VEXcode's projects as attachments. Any change to these words bills users for their calls again."""

import re
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import ClassVar, Self

from tutorbench_pipeline.contrib.vex.program import TEXT_SUFFIX, holds_blocks, read_program
from tutorbench_pipeline.contrib.vex.reference import block_reference
from tutorbench_pipeline.errors import InputError
from tutorbench_pipeline.files.json_file import parse_json
from tutorbench_pipeline.files.text import read_text, tidy
from tutorbench_pipeline.suites.attachments import Attachment, Code, Section, attachments_text

_TAG = re.compile(r"<[^<>]*>")
# A field that holds only a space is a value, as in `print " "`.
_BETWEEN_TAGS = re.compile(r">\s+<(?!/field>)")
_EMPTY_ELEMENT = re.compile(r"<(\w+)((?: [^<>]*)?)(?<!/)></\1>")


@dataclass(frozen=True)
class BlockProgram(Attachment):
    """Its text is the block XML."""

    listing: str

    kind = "blocks"
    listed_under = "code"
    suffixes = (".vrblocks", TEXT_SUFFIX)
    has_layout = True
    template_values: ClassVar[Mapping[str, Callable[[], str]]] = {"block_reference": block_reference}

    @classmethod
    def claims(cls, path: Path) -> bool:
        return super().claims(path) or holds_blocks(path)

    @classmethod
    def read(cls, path: Path, name: str) -> Self:
        program = read_program(path)
        return cls(name, program.xml, program.listing)

    @classmethod
    def without_layout(cls, text: str) -> str:
        text = _TAG.sub(lambda tag: " ".join(tag[0].split()).replace(" />", "/>").replace(" >", ">"), text)
        return _EMPTY_ELEMENT.sub(r"<\1\2/>", _BETWEEN_TAGS.sub("><", text))

    @classmethod
    def judge_primer(cls) -> list[Section]:
        return [("What the blocks do", block_reference())]

    @classmethod
    def judge_sections(cls, attachments: Sequence[Attachment]) -> list[Section]:
        return [
            ("The student's blocks as XML, which is what the tutor was given", attachments_text(attachments)),
            ("The same blocks as the student sees them", attachments_text(attachments, readable=True)),
        ]

    @property
    def readable(self) -> str:
        return self.listing

    def title(self, number: int, count: int) -> str:
        return "Program" if count == 1 else f"Program, attempt {number} of {count}"


class PythonProject(Code):
    """VEXcode saves Python inside JSON. The student sees only the Python, and so does everyone else."""

    suffixes = (".vrpython",)

    @classmethod
    def read(cls, path: Path, name: str) -> Code:
        text = read_text(path)
        if text.lstrip().startswith("{"):
            source = parse_json(text, path).get("textContent")
            if not isinstance(source, str):
                message = 'this is not a VEXcode Python project: it has no "textContent". Save it again.'
                raise InputError.at(message, path, 1)
            text = source.replace("\r\n", "\n")
        return Code(f"{tidy(Path(name).stem)}.py", text.rstrip("\n"))
