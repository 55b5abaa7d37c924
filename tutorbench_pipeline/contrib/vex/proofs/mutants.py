"""Small slips in a working program, as a start for questions about it."""

import re
from collections.abc import Iterator
from contextlib import suppress
from typing import NamedTuple

from tutorbench_pipeline.contrib.vex.program import Program, parse_text_program
from tutorbench_pipeline.errors import InputError

_OPPOSITES = [
    ("forward", "reverse"),
    ("left", "right"),
    ("LeftBumper", "RightBumper"),
    ("DownEye", "FrontEye"),
    (" < ", " > "),
    (" + ", " - "),
    (" * ", " / "),
    ("> and <", "> or <"),
    ("position X", "position Y"),
    ("pen down", "pen up"),
    ("repeat until", "while"),
    ("to heading", "to rotation"),
    ("drive heading", "drive rotation"),
    ("drive velocity", "turn velocity"),
    ("turn right for", "turn to heading"),
]
_SLIPS = [
    *((re.escape(one), other) for pair in _OPPOSITES for one, other in (pair, pair[::-1])),
    (r" mm\b", " inches"),
    (r" > ", " = "),
    (r" < ", " = "),
    (r"detects (red|green)", "detects blue"),
    (r"detects blue", "detects green"),
    (r"<not (<.*>)>", r"\1"),
    (r"^(if|repeat until|wait until) (<.*>)", r"\1 <not \2>"),
    (r"^(drive|turn) .* (mm|degrees)$", r"\g<0> and don't wait"),
    (r" and (don't )?wait$", ""),
    (r"^broadcast \w+$", r"\g<0> and wait"),
    (r"^drive \w+$", r"\g<0> for 500 mm"),
    (r"^turn \w+$", r"\g<0> for 90 degrees"),
    (r"^((drive|turn) \w+) for .*", r"\1"),
    (r"^forever$", "repeat 10"),
    (r"^repeat \d+$", "forever"),
    (r"^(repeat|wait) until (.*)", r"if \2 then"),
    (r"^if (.*) then$", r"repeat until \1"),
    (r"^change (\w+) by", r"set \1 to"),
    (r"^set (\w+) to", r"change \1 by"),
]


class Mutant(NamedTuple):
    change: str
    program: Program


def mutants(program: Program) -> Iterator[Mutant]:
    """Each different, readable program that is one slip away."""
    rows, seen = program.listing.split("\n"), {program.listing}
    for index, row in enumerate(rows):
        if not row.startswith(" ") or row.lstrip().startswith(("note:", "|")):
            continue
        for change, edited in (*_rewordings(rows, index), *_moves(rows, index)):
            with suppress(InputError):
                mutant = parse_text_program("\n".join(edited))
                if mutant.listing not in seen:
                    seen.add(mutant.listing)
                    yield Mutant(f'line {index + 1}, "{row.strip()}": {change}', mutant)


def _rewordings(rows: list[str], index: int) -> Iterator[tuple[str, list[str]]]:
    text = rows[index].lstrip()
    edits = [(found, found.expand(new)) for old, new in _SLIPS for found in re.finditer(old, text)]
    for found in re.finditer(r"(?<![\w#.])\d+(\.\d+)?\b", text):
        value = float(found[0])
        numbers = (value - 1, value + 1, value * 10) if value <= 12 else (value // 2, value * 2, value // 10)
        edits += [(found, f"{number:g}") for number in numbers]
    for found, words in edits:
        edited = text[: found.start()] + words + text[found.end() :]
        yield f'becomes "{edited}"', [*rows[:index], " " * _indent(rows[index]) + edited, *rows[index + 1 :]]


def _moves(rows: list[str], index: int) -> Iterator[tuple[str, list[str]]]:
    end, indent = _end(rows, index), _indent(rows[index])
    before, block, after = rows[:index], rows[index:end], rows[end:]
    yield "is left out", before + after
    if len(block) > 1:
        yield "is left out, but not what it holds", before + [row[2:] for row in block[1:]] + after
    if after and _indent(after[0]) == indent:
        other, rest = rows[end : _end(rows, end)], rows[_end(rows, end) :]
        if other[0].strip() == "else":
            yield "has its branches swapped", [*before, block[0], *other[1:], other[0], *block[1:], *rest]
        yield "changes places with the next block", before + other + block + rest
        if len(other) > 1:
            yield (
                "moves into the next block",
                [*before, other[0], *(f"  {row}" for row in block), *other[1:], *rest],
            )
    elif indent > 2:
        yield "moves out of its block", before + [row[2:] for row in block] + after
    yield "moves into the block above", before + [f"  {row}" for row in block] + after


def _indent(row: str) -> int:
    return len(row) - len(row.lstrip())


def _end(rows: list[str], index: int) -> int:
    """The row after this one's block and all that it holds."""
    later = range(index + 1, len(rows))
    return next((other for other in later if _indent(rows[other]) <= _indent(rows[index])), len(rows))
