"""The text form of a program: its listing, read back into block XML.

Tutors are given that XML, so any change to how it is written bills users for their replies again.
"""

import re
from dataclasses import dataclass, field
from html import escape
from pathlib import Path

from tutorbench_pipeline.contrib.vex.table import block_table
from tutorbench_pipeline.contrib.vex.text_grammar import squashed
from tutorbench_pipeline.contrib.vex.text_lines import (
    LineError,
    LineParser,
    MyBlock,
    Names,
    Parsed,
    field_xml,
)
from tutorbench_pipeline.errors import InputError, Problems

MAX_LINES = 2_000
MAX_NESTING = 40

_IGNORED = re.compile(
    r"|\(empty\)|\(no blocks\)|\[disabled stack.*|end( ?(if|repeat|forever|while))?|```\w*", re.I
)
_DISABLED = re.compile(r"\[disabled\]\s*", re.I)
_VERBATIM = re.compile(r"(note|python)\s*:\s*(.*)", re.I | re.S)
_DEFINE = re.compile(r"define\s+(.+)", re.I)
_PARAMETER = re.compile(r"[(<]([^()<>]+)[)>]")
_ELSE = re.compile(r"else\s*(if\b.*)?:?", re.I)
_ASSIGNMENT = re.compile(r"(?:set|change)\s+(\w+)\s+(?:to|by)\b\s*(.*)", re.I)
_TRUTH = re.compile(r"<.*>|true|false", re.I)
_NOT_ASSIGNMENTS = ("setpentocolor", "setpentowidth", "setcursortonextrow")
_STRAY_ELSE = 'this "else" follows no "if". Line it up with its "if".'
_USED = re.compile(r'variabletype="(\w*)">([^<]*)<')


@dataclass
class _Line:
    number: int
    indent: int
    text: str
    is_disabled: bool = False
    body: list["_Line"] = field(default_factory=list)


def text_to_xml(text: str, path: Path | None = None) -> str:
    if not text.strip():
        raise InputError.at('the program is empty. Start it with "when started".', path)
    return _Writer(_lines(text, path), path).workspace()


def _lines(text: str, path: Path | None) -> list[_Line]:
    lines: list[_Line] = []
    for number, row in enumerate(text.expandtabs(4).split("\n"), start=1):
        words = row.strip()
        if words.startswith("|") and lines and _VERBATIM.match(lines[-1].text):
            lines[-1].text += "\n" + words[1:].removeprefix(" ")
        elif not _IGNORED.fullmatch(words):
            bare = _DISABLED.sub("", words, count=1) if _DISABLED.match(words) else words
            lines.append(_Line(number, len(row) - len(row.lstrip()), bare, bare != words))
        if len(lines) > MAX_LINES:
            raise InputError.at(f"a program may have {MAX_LINES:,} lines. Shorten it.", path, number)
    return lines


class _Writer:
    def __init__(self, lines: list[_Line], path: Path | None) -> None:
        self._path = path
        self._problems = Problems()
        self._names = Names()
        for line in lines:
            self._declare(line.text)
        self._tops = self._nest(lines)

    def workspace(self) -> str:
        stacks = [self._stack(top, f' x="{70 + 450 * index}" y="70"') for index, top in enumerate(self._tops)]
        self._problems.raise_any()
        used = dict.fromkeys(_USED.findall("".join(stacks)))
        variables = "".join(f'<variable type="{kind}">{name}</variable>' for kind, name in used)
        parts = [f"<variables>{variables}</variables>"] if variables else []
        return "\n".join(
            ['<xml xmlns="https://developers.google.com/blockly/xml">', *parts, *stacks, "</xml>"]
        )

    def _complain(self, line: _Line, message: str) -> None:
        # With no file to name, a problem is shown as its message alone.
        self._problems.add(
            message if self._path else f"line {line.number}: {message}", self._path, line.number
        )
        if len(self._problems.found) >= 10:
            self._problems.raise_any()

    def _declare(self, text: str) -> None:
        if found := _DEFINE.fullmatch(text):
            self._names.my_blocks.append(_my_block(found[1]))
        elif (found := _ASSIGNMENT.fullmatch(text)) and not squashed(text).startswith(_NOT_ASSIGNMENTS):
            value = found[2].replace(" ", "")
            kind = "array2d" if value.startswith("[[") else "list" if value.startswith("[") else ""
            self._names.variables.setdefault(found[1], "boolean" if _TRUTH.fullmatch(value) else kind)

    def _nest(self, lines: list[_Line]) -> list[_Line]:
        tops: list[_Line] = []
        parents: list[_Line] = []
        for line in lines:
            while parents and parents[-1].indent >= line.indent:
                parents.pop()
            siblings = parents[-1].body if parents else tops
            if siblings and siblings[-1].indent != line.indent:
                self._complain(
                    line, f"this lines up with nothing. Indent it like line {siblings[-1].number}."
                )
            if len(parents) > MAX_NESTING:
                self._complain(line, f"this is nested more than {MAX_NESTING} deep. Use a My Block.")
                break
            siblings.append(line)
            parents.append(line)
        return tops

    def _stack(self, top: _Line, place: str) -> str:
        self._names.arguments = []
        if top.text.lower().startswith("[loose"):
            return self._sequence(top.body, place, is_loose=True)
        if (note := _VERBATIM.fullmatch(top.text)) and note[1].lower() == "note" and not top.body:
            return f"<comment{place}>{escape(note[2], quote=False)}</comment>"
        if found := _DEFINE.fullmatch(top.text):
            self._names.arguments = [name[0][0] + name[1].strip() for name in _PARAMETER.finditer(found[1])]
            prototype = f'<shadow type="procedures_prototype">{_my_block(found[1]).mutation(with_names=True)}'
            hat = Parsed(
                "procedures_definition", f'<statement name="custom_block">{prototype}</shadow></statement>'
            )
        elif parsed := self._parse(top):
            hat = parsed
        else:
            return ""
        if block_table().blocks[hat.type].shape != "hat":
            self._complain(top, 'this is under no hat. Indent it under "when started", or under "[loose]".')
        rest = self._sequence(top.body)
        return _opening(hat, top, place) + (f"<next>\n{rest}</next>" if rest else "") + "</block>"

    def _sequence(self, lines: list[_Line], place: str = "", is_loose: bool = False) -> str:
        groups: list[list[_Line]] = []
        for line in lines:
            if groups and _ELSE.fullmatch(line.text):
                groups[-1].append(line)
            else:
                groups.append([line])
        blocks = [
            self._block(group, "" if index else place, is_loose and len(lines) == 1)
            for index, group in enumerate(groups)
        ]
        return "<next>\n".join(blocks) + "</next>".join(["</block>"] * len(blocks))

    def _block(self, group: list[_Line], place: str, is_alone: bool) -> str:
        """Its XML, left open for the next block. The group is a line and its `else` lines."""
        line, *elses = group
        block = self._parse(line, is_alone)
        if block is None:
            return ""
        spec = block_table().blocks[block.type]
        if spec.shape == "hat":
            self._complain(line, "this starts a stack of its own. Remove its indent.")
        elif line.body and not spec.bodies:
            message = f"the block on line {line.number} holds no others. Indent this line like that one."
            self._complain(line.body[0], message)
        elif elses and block.type != "pg_control_if_then":
            self._complain(elses[0], _STRAY_ELSE)
        elif elses:
            block = self._branches(block, line, elses)
        else:
            block = Parsed(block.type, block.inside + self._body("SUBSTACK", line))
        return _opening(block, line, place)

    def _branches(self, block: Parsed, line: _Line, elses: list[_Line]) -> Parsed:
        tests = [found[1] for other in elses if (found := _ELSE.fullmatch(other.text))]
        if tests == [None]:
            bodies = self._body("SUBSTACK", line) + self._body("SUBSTACK2", elses[0])
            return Parsed("pg_control_if_then_else", block.inside + bodies)
        parts = [f'<mutation branches="{1 + sum(map(bool, tests))}"/>']
        parts += [block.inside.replace('"CONDITION"', '"CONDITION1"', 1), self._body("SUBSTACK1", line)]
        for number, (other, test) in enumerate(zip(elses, tests, strict=True), start=2):
            if test is None and other is not elses[-1]:
                self._complain(other, 'a plain "else" must be the last branch. Move it down.')
            elif test is None:
                parts.append(self._body("SUBSTACK_ELSE", other) or '<statement name="SUBSTACK_ELSE"/>')
            elif branch := self._parse(_Line(other.number, other.indent, test)):
                parts.append(branch.inside.replace('"CONDITION"', f'"CONDITION{number}"', 1))
                parts.append(self._body(f"SUBSTACK{number}", other))
        return Parsed("pg_control_if_elseif_else", "".join(parts))

    def _body(self, name: str, line: _Line) -> str:
        return f'<statement name="{name}">\n{self._sequence(line.body)}</statement>' if line.body else ""

    def _parse(self, line: _Line, is_alone: bool = False) -> Parsed | None:
        if found := _VERBATIM.fullmatch(line.text):
            if found[1].lower() == "note":
                text = Parsed("comment_text", field_xml("comment", found[2])).xml()
                return Parsed("pg_other_comment", f'<value name="COMMENT">{text}</value>')
            if line.body:
                return Parsed("pg_mixed_c", field_xml("INPUT", found[2]))
            return Parsed("pg_mixed_multiline_command", field_xml("MULTILINE_INPUT", found[2]))
        try:
            if _ELSE.fullmatch(line.text):
                raise LineError(_STRAY_ELSE)
            if _DEFINE.fullmatch(line.text):
                raise LineError("this starts a stack of its own. Remove its indent.")
            parser = LineParser(line.text, self._names)
            return parser.loose_block() if is_alone else parser.statement()
        except LineError as error:
            self._complain(line, str(error))
        except RecursionError:
            self._complain(line, "this line is nested too deeply. Split it with variables.")
        return None


def _my_block(signature: str) -> MyBlock:
    code = _PARAMETER.sub(lambda found: " %b " if found[0][0] == "<" else " %n ", signature)
    return MyBlock(" ".join(code.split()), [name.strip() for name in _PARAMETER.findall(signature)])


def _opening(block: Parsed, line: _Line, place: str) -> str:
    disabled = ' disabled="true"' if line.is_disabled else ""
    return f'<block type="{block.type}"{disabled}{place}>{block.inside}'
