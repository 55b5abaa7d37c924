"""One line of the text form as block XML."""

import json
import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from html import escape
from typing import NamedTuple

from tutorbench_pipeline.contrib.vex.table import Block, BlockInput, block_table
from tutorbench_pipeline.contrib.vex.text_grammar import (
    nearest_form,
    plain_word,
    squashed,
    tokens,
    writable_blocks,
)

_NAME = re.compile(r"[^\W\d]\w*")
_NUMBER = re.compile(r"-?(\d+\.?\d*|\.\d+)(e[-+]?\d+)?")
# The listing shows these choices by their stored names, since the table gives them no label.
_UNLABELLED = {
    "DISTANCE": ("leftdistance", "rightdistance"),
    "OPERATOR": ("floor", "ceiling", "sin", "cos"),
    "PRECISION": ("1", "0.1", "0.01", "0.001"),
}
_MAX_TRIES = 20_000


class LineError(Exception):
    """The message says how to mend the line."""


class MyBlock(NamedTuple):
    code: str
    """Its `proccode`, such as `square %n`."""
    names: list[str]

    def mutation(self, *, with_names: bool = False) -> str:
        ids = json.dumps([f"arg{index}" for index in range(len(self.names))])
        names = f' argumentnames="{escape(json.dumps(self.names))}"' if with_names else ""
        return f'<mutation proccode="{escape(self.code)}" argumentids="{escape(ids)}"{names}/>'


@dataclass
class Names:
    """What the whole program defines, gathered before any line is read."""

    variables: dict[str, str] = field(default_factory=dict)
    """Each one's `<variable>` type."""
    messages: dict[str, str] = field(default_factory=dict)
    """Each broadcast's first spelling, by its lower case."""
    my_blocks: list[MyBlock] = field(default_factory=list)
    arguments: list[str] = field(default_factory=list)
    """Of the My Block that is being read."""


class Parsed(NamedTuple):
    type: str
    inside: str
    """The XML of its fields and inputs."""

    def xml(self) -> str:
        tag = "shadow" if block_table().blocks[self.type].category == "literals" else "block"
        return f'<{tag} type="{self.type}">{self.inside}</{tag}>'


def field_xml(name: str, text: str) -> str:
    return f'<field name="{name}">{escape(text, quote=False)}</field>'


class LineParser:
    def __init__(self, text: str, names: Names) -> None:
        self._text = text
        self._tokens = tokens(text)
        self._plain = [plain_word(token) for token in self._tokens]
        self._names = names
        self._known: dict[tuple[int, int, bool, str | None], Parsed | None] = {}
        self._tries = 0
        self._unread: tuple[int, int] | None = None

    def statement(self) -> Parsed:
        end = len(self._tokens)
        found = self._call(self._after(0, "runmyblock"), end) or self._block(
            ("hat", "statement", "cap"), 0, end
        )
        return found or self._call(self._after(0, "run"), end) or self._call(0, end) or self._fail()

    def loose_block(self) -> Parsed:
        """A block that lies by itself may also be a reporter."""
        try:
            return self.statement()
        except LineError:
            return self._value(0, len(self._tokens), BlockInput()) or self._fail()

    def _fail(self) -> Parsed:
        text = self._text[:80]
        if self._after(0, "runmyblock") is not None:
            known = [re.sub("%[nbs]", "()", block.code) for block in self._names.my_blocks]
            choices = (
                f"Use one of: {', '.join(known)}." if known else 'Add a stack that starts with "define".'
            )
            raise LineError(f'"{text}" matches no My Block. {choices}')
        shapes: tuple[str, ...] = ("hat", "statement", "cap")
        if self._plain.count("(") != self._plain.count(")") or self._plain.count('"'):
            raise LineError(f'in "{text}", a bracket or a quotation mark is not closed. Close it.')
        if self._unread:
            text, shapes = " ".join(self._tokens[slice(*self._unread)])[:80], ("number", "boolean")
            if _NAME.fullmatch(text):
                raise LineError(f'"{text}" is not a number or a variable that is set. Put text in "quotes".')
        raise LineError(f'"{text}" is not a block. The nearest is "{nearest_form(text, shapes)}".')

    def _after(self, start: int, words: str) -> int | None:
        """Where those words end, if they start here."""
        while words:
            if start >= len(self._plain) or not words.startswith(self._plain[start]):
                return None
            words = words[len(self._plain[start]) :]
            start += 1
        return start

    def _block(self, shapes: tuple[str, ...], start: int, end: int) -> Parsed | None:
        for name, block in writable_blocks(shapes):
            inside = self._match(block, 0, start, end)
            if inside is not None:
                return Parsed(name, inside)
        return None

    def _call(self, start: int | None, end: int) -> Parsed | None:
        for my_block in self._names.my_blocks if start is not None else ():
            words = re.split("%([nbs])", my_block.code.replace("{", "(").replace("}", ")"))
            inputs = {
                f"arg{index}": BlockInput(accepts="boolean" if kind == "b" else "value")
                for index, kind in enumerate(words[1::2])
            }
            words[1::2] = [f"{{{name}}}" for name in inputs]
            spec = Block(category="my_blocks", message="".join(words), inputs=inputs)
            inside = self._match(spec, 0, start or 0, end)
            if inside is not None:
                return Parsed("procedures_call", my_block.mutation() + inside)
        return None

    def _match(self, block: Block, index: int, start: int, end: int) -> str | None:
        """The XML of the block's slots from this part of its message on, if they fill the span."""
        after = self._after(start, squashed(block.parts[index]))
        if after is None or after > end:
            return None
        if index + 1 == len(block.parts):
            return "" if after == end else None
        name = block.parts[index + 1]
        if name in block.fields:
            for stop, xml in self._choices(block, name, after, end):
                if (rest := self._match(block, index + 2, stop, end)) is not None:
                    return xml + rest
            return None
        for stop in range(end, after - (name == block.series), -1):
            if (rest := self._match(block, index + 2, stop, end)) is None:
                continue
            slot = self._input(name, block.inputs[name], after, stop) if name in block.inputs else None
            if (slot := self._series(name, after, stop) if name == block.series else slot) is not None:
                # Blockly writes fields before inputs.
                fields, opening, inputs = rest.partition("<value ")
                return fields + slot + opening + inputs
        return None

    def _choices(self, block: Block, name: str, start: int, end: int) -> Iterator[tuple[int, str]]:
        spec = block.fields[name]
        if spec.variable_type == "broadcast_msg":
            # A message may have several words, but "and wait" belongs to the block.
            stop = end - 2 * (self._plain[end - 2 : end] == ["and", "wait"])
            if given := " ".join(self._tokens[start:stop]).strip('"'):
                yield (
                    stop,
                    _variable_xml(
                        name, self._names.messages.setdefault(given.lower(), given), "broadcast_msg"
                    ),
                )
        elif spec.kind == "variable" and start < end and _NAME.fullmatch(self._tokens[start]):
            given = self._variable(self._tokens[start])
            if self._names.variables.get(given, spec.variable_type) == spec.variable_type:
                yield start + 1, _variable_xml(name, given, spec.variable_type)
        for stored, label in (spec.options | {name: name for name in _UNLABELLED.get(name, ())}).items():
            after = self._after(start, squashed(label))
            if after is not None and after <= end:
                yield after, field_xml(name, stored)

    def _variable(self, name: str) -> str:
        known = self._names.variables
        return (
            name if name in known else next((other for other in known if other.lower() == name.lower()), name)
        )

    def _input(self, name: str, spec: BlockInput, start: int, end: int) -> str | None:
        if "".join(self._plain[start : min(end, start + 4)]) in ("(empty)", "<empty>", "()", "<>"):
            return ""
        found = self._value(start, end, spec)
        if found is None and (self._unread is None or end - start > self._unread[1] - self._unread[0]):
            self._unread = (start, end)
        return found and f'<value name="{name}">{found.xml()}</value>'

    def _series(self, name: str, start: int, end: int) -> str | None:
        """The items of a list, or the rows of a table."""
        items: list[str] = []
        depth = 0
        for index in range(start, end + (end > start)):
            token = self._plain[index] if index < end else ","
            depth += (token in "([") - (token in ")]")
            if token != "," or depth:
                continue
            slot = f"{name}{len(items)}"
            if name == "ROW":
                row = self._series("VALUE", start + 1, index - 1) if self._plain[start] == "[" else None
                item = row and f'<value name="{slot}">{Parsed("data_2darrayrow", row).xml()}</value>'
            else:
                item = self._input(slot, BlockInput(), start, index)
            if not item:
                return None
            items.append(item)
            start = index + 1
        return None if depth else "".join(items)

    def _value(self, start: int, end: int, spec: BlockInput) -> Parsed | None:
        key = (start, end, spec.accepts == "boolean", spec.shadow)
        if key not in self._known:
            self._tries += end - start
            if self._tries > _MAX_TRIES + len(self._tokens):
                raise LineError("this line is too tangled to read. Add brackets, or split it with variables.")
            self._known[key] = self._read_value(start, end, spec) if start < end else None
        return self._known[key]

    def _read_value(self, start: int, end: int, spec: BlockInput) -> Parsed | None:
        is_test, plain = spec.accepts == "boolean", self._plain[start:end]
        if plain.count("(") != plain.count(")"):
            return None
        if found := self._literal(start, end, spec) or self._named(
            "".join(plain), self._tokens[start], is_test
        ):
            return found
        if plain[0] + plain[-1] in ("()", "<>"):
            if found := self._value(start + 1, end - 1, spec):
                return found
            # In brackets, a variable that is never set is taken as meant: it is a common bug.
            if len(plain) == 3 and _NAME.fullmatch(name := self._tokens[start + 1]):
                is_flag = is_test or plain[0] == "<"
                if self._variable(name) not in self._names.variables:
                    return _variable_reporter(name, "boolean" if is_flag else "")
        return self._block(("boolean",) if is_test else ("boolean", "number"), start, end)

    def _literal(self, start: int, end: int, spec: BlockInput) -> Parsed | None:
        text = "".join(self._tokens[start:end])
        if end - start == 1 and text.lower() in ("true", "false"):
            return Parsed("bool_input", field_xml("VALUE", text.lower()))
        if spec.accepts == "boolean" or end - start > 1 + (self._tokens[start] == "-"):
            return None
        if _NUMBER.fullmatch(text):
            is_own = (spec.shadow or "").startswith("math_")
            return Parsed(spec.shadow if spec.shadow and is_own else "math_number", field_xml("NUM", text))
        if len(text) > 1 and text[0] == '"':
            return Parsed("text", field_xml("TEXT", text[1:-1]))
        return Parsed("colour_picker_rgb", field_xml("COLOUR", text)) if text[1:] and text[0] == "#" else None

    def _named(self, words: str, first: str, is_test: bool) -> Parsed | None:
        for argument in self._names.arguments:
            if squashed(argument[1:]) == words and (argument[0] == "<" or not is_test):
                kind = "boolean" if argument[0] == "<" else "number"
                return Parsed(f"argument_reporter_{kind}", field_xml("VALUE", argument[1:]))
        name = self._variable(first)
        kind = self._names.variables.get(name, "none")
        is_allowed = kind == "boolean" or (kind == "" and not is_test)
        return _variable_reporter(name, kind) if is_allowed and plain_word(first) == words else None


def _variable_xml(slot: str, name: str, kind: str) -> str:
    return f'<field name="{slot}" variabletype="{kind}">{escape(name)}</field>'


def _variable_reporter(name: str, kind: str) -> Parsed:
    block = "pg_variables_boolean_variable" if kind else "pg_variables_variable"
    return Parsed(block, _variable_xml("VARIABLE", name, kind))
