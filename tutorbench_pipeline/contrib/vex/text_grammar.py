"""The words of the text form. The block table's messages are its grammar."""

import re
from difflib import get_close_matches
from functools import cache

from tutorbench_pipeline.contrib.vex.table import Block, BlockInput, block_table

_TOKEN = re.compile(r'"[^"]*"|#[0-9a-fA-F]{6,8}\b|(?:\d+\.?\d*|\.\d+)(?:e[-+]?\d+)?|[^\W\d][\w\']*|[^\s?:%]')
_SPARE_UNIT = re.compile(r"(?<=[\d)])\s*(percent|times):?$", re.I)
_SPELLINGS = {"second": "seconds", "degree": "degrees", "colour": "color", "inch": "inches"}
_SPELLINGS |= {"backward": "reverse", "backwards": "reverse", "forwards": "forward", "then": ""}
_QUOTES = str.maketrans("“”’×÷−", '""\'*/-')
# Without brackets, the earlier of these binds more loosely.
_LOOSEST = (
    "or",
    "and",
    "not",
    "greater_than",
    "less_than",
    "equal_to",
    "add",
    "subtract",
    "multiply",
    "divide",
)


def tokens(line: str) -> list[str]:
    """As typed, but for those that may be left out."""
    found = _TOKEN.findall(_SPARE_UNIT.sub("", line).translate(_QUOTES))
    return [token for token in found if plain_word(token)]


@cache
def squashed(words: str) -> str:
    """Without case, spaces, or the marks that may be left out."""
    return "".join(map(plain_word, _TOKEN.findall(words)))


def plain_word(token: str) -> str:
    token = token.lower().replace("'", "")
    return _SPELLINGS.get(token, token)


@cache
def writable_blocks(shapes: tuple[str, ...]) -> list[tuple[str, Block]]:
    def rank(entry: tuple[str, Block]) -> int:
        name = entry[0].removeprefix("pg_operator_")
        return (
            _LOOSEST.index(name) if name in _LOOSEST else len(_LOOSEST) + (entry[1].category == "variables")
        )

    # Blocks with no slots in the table are known by name only, and bare names are read apart.
    return sorted(
        (
            (name, block)
            for name, block in block_table().blocks.items()
            if block.shape in shapes
            and block.category not in ("literals", "my_blocks", "switch", "comments")
            and (
                block.toolbox
                or ((block.fields or block.inputs) and not block.bodies and "MATH" not in block.fields)
            )
            and block.message != "{VARIABLE}"
        ),
        key=rank,
    )


def nearest_form(text: str, shapes: tuple[str, ...]) -> str:
    forms = {form.lower(): form for _, block in writable_blocks(shapes) for form in _forms(block)}
    return forms[get_close_matches(text.lower(), forms, n=1, cutoff=0)[0]]


def _forms(block: Block) -> list[str]:
    """The ways that a block can read, to suggest."""
    forms = [""]
    for index, part in enumerate(block.parts):
        endings = [part]
        if index % 2 and part in block.fields:
            endings = list(block.fields[part].options.values()) or ["name"]
        elif index % 2:
            spec = block.inputs.get(part, BlockInput())
            endings = ["<...>" if spec.accepts == "boolean" else spec.default or "..."]
        forms = [form + ending for form in forms for ending in endings]
    return [form.strip() for form in forms]
