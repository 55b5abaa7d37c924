"""Counts and formatting findings for a piece of text."""

import re
from dataclasses import dataclass

CHAINED_CONNECTORS = 3

_SENTENCE_END = re.compile(r"(?<=[.!?…])[\"'”’)\]]*\s+|(?<=[。！？])|\n+")
_ABBREVIATION = re.compile(r"\b(e\.g|i\.e|vs|mr|mrs|ms|dr)\.|^\s*\d+\.(?=\s)", re.I | re.M)
# Not code or arithmetic: 2**3 + 4**2, __init__, a blank to fill, items[0](x), |x| = |y|.
_MARKDOWN = re.compile(
    r"```|`[^`\n]+`|(?<![a-zA-Z\d)])\*\*[^\s*][^\n]*?(?<=\S)\*\*|(?<!\w)__(?![a-z_]+__)[^\s_][^\n]*?__"
    r"|(?<![\w*)])\*[^\s*](?:[^*\n]*[^\s*])?\*(?![\w*])|(?<![\w\]])\[[^\]\n]+\]\(\S+\)"
    r"|^ {0,3}(?:#{1,6}|[-*+•>]|\d{1,2}[.)]) +\S+|^\|(?![^|\n]*\| *[-+=<>] *\|).+\|$",
    re.M,
)
# A tag, but not List<String> or a traceback's <module>; or a block type.
_XML = re.compile(
    r"(?!(?<=\w)<\w+>|<(?:module|stdin|lambda)>)"
    r"</?[A-Za-z][\w:-]*(?:\s+[\w:-]+=(?:\"[^\"<]*\"|'[^'<]*'))*\s*/?>"
    r"|\bpg_(?:control|drivetrain|events|looks|magnet|mixed|operator|other|sensing|variables)_\w+"
)
# Not a minus sign, or the semicolon of a statement.
_CONNECTOR = re.compile(
    r",\s+(?:and|but|so|or|yet|then)\b|\b(?:because|which|although|whereas)\b|;(?! *(?:\w+ ?[<>=+(]"
    r"|[})]|$))|—"
    r"|(?<!\b[b-z]) [–-] (?![\d$(]|[b-hj-z]\b)",
    re.I | re.M,
)


@dataclass(frozen=True)
class Counts:
    characters: int
    words: int
    sentences: int


def sentences(text: str) -> list[str]:
    # The stop of an abbreviation or a list number ends no sentence.
    masked = _ABBREVIATION.sub(lambda found: found[0].replace(".", "\0"), text)
    return [part.replace("\0", ".").strip() for part in _SENTENCE_END.split(masked) if re.search(r"\w", part)]


def count(text: str) -> Counts:
    return Counts(len(text.strip()), len(text.split()), len(sentences(text)))


def formatting_findings(text: str) -> dict[str, str]:
    """The first example of each kind of fault that the text has."""
    findings = {}
    if found := _MARKDOWN.search(text):
        findings["markdown"] = found[0].strip()
    if found := _XML.search(text):
        findings["raw XML"] = found[0]
    if len(_CONNECTOR.findall(text)) >= CHAINED_CONNECTORS:
        chained = (part for part in sentences(text) if len(_CONNECTOR.findall(part)) >= CHAINED_CONNECTORS)
        if sentence := next(chained, None):
            findings["chained clauses"] = sentence
    return {kind: example if len(example) <= 60 else f"{example[:59]}…" for kind, example in findings.items()}
