"""A student's program, from block XML, the .vrblocks file that VEXcode saves, or the text form."""

import re
from dataclasses import dataclass, field, replace
from pathlib import Path

from tutorbench_pipeline.contrib.vex.listing import list_workspace
from tutorbench_pipeline.contrib.vex.text_form import text_to_xml
from tutorbench_pipeline.contrib.vex.workspace_xml import parse_workspace
from tutorbench_pipeline.errors import InputError
from tutorbench_pipeline.files.json_file import parse_json
from tutorbench_pipeline.files.text import read_text, tidy

TEXT_SUFFIX = ".blocks"

_DECLARATION = re.compile(r"\A\s*<\?xml\s[^>]*\?>")
_BLOCKS_START = re.compile(r"<xml[\s/>]")
_BLOCK = re.compile(r"<(xml|block)[\s/>]")


@dataclass(frozen=True)
class Program:
    xml: str
    """What tutors get. It does not depend on how the file was saved, so neither do ledger keys."""
    listing: str
    """The blocks as indented text, for judges and people."""
    playground: str | None = field(default=None, compare=False)
    """The one that a .vrblocks project was saved in."""


def read_program(path: Path) -> Program:
    parse = parse_text_program if path.suffix.lower() == TEXT_SUFFIX else parse_program
    return parse(read_text(path), path)


def read_any_program(path: Path) -> Program:
    """Goes by what the file holds, for when it can only be a program."""
    text = read_text(path)
    is_saved = text.lstrip()[:1] in ("<", "{", "")
    return (parse_program if is_saved else parse_text_program)(text, path)


def holds_blocks(path: Path) -> bool:
    """Whatever its name. A broken block program counts, so that it is refused and not sent as it is."""
    text = _bare(read_text(path)).lstrip()
    if _BLOCKS_START.match(text):
        return True
    if path.suffix.lower() == ".xml" and (not text.startswith("<") or _BLOCK.search(text)):
        return True
    try:
        return text.startswith(("<", "{")) and bool(parse_program(text))
    except InputError:
        return False


def parse_text_program(text: str, path: Path | None = None) -> Program:
    """Takes the text form, which is what `Program.listing` is in."""
    return _from_xml(text_to_xml(_bare(text), path), path)


def parse_program(text: str, path: Path | None = None) -> Program:
    """Takes block XML or a .vrblocks project, whatever the file is called."""
    text = _bare(text)
    if not text.strip():
        raise InputError.at("the program is empty. Save it again from VEXcode VR.", path)
    if not text.lstrip().startswith(("{", "[")):
        return _from_xml(text, path)
    workspace, playground = _saved_project(text, path)
    try:
        return replace(_from_xml(_bare(workspace), path), playground=playground)
    except InputError as error:
        # The XML's own line numbers mean nothing in the file around it.
        line = text.count("\n", 0, max(text.find('"workspace"'), 0)) + 1
        raise InputError.at(f'in "workspace": {error.problems[0].message}', path, line) from None


def _from_xml(text: str, path: Path | None) -> Program:
    xml = tidy(text)
    lines_dropped = text.count("\n", 0, len(text) - len(text.lstrip()))
    return Program(xml, list_workspace(parse_workspace(xml, path, lines_dropped)))


def _bare(text: str) -> str:
    """The text with line feeds only, and without the marks of an encoding it no longer has."""
    text = text.removeprefix("\ufeff").replace("\r\n", "\n").replace("\r", "\n")
    return _DECLARATION.sub(lambda found: "\n" * found[0].count("\n"), text)


def _saved_project(text: str, path: Path | None) -> tuple[str, str | None]:
    project = parse_json(text, path)
    workspace = project.get("workspace") if isinstance(project, dict) else None
    if not isinstance(workspace, str) or not workspace.strip():
        raise InputError.at(
            'this is not a VEXcode Blocks project: it has no "workspace" holding block XML. '
            "Save a Blocks project from VEXcode VR as a .vrblocks file.",
            path,
            1,
        )
    playground = project.get("playground")
    return workspace, playground if isinstance(playground, str) else None
