"""Counts and formatting findings for a piece of text."""

import re
from dataclasses import dataclass

CHAINED_CONNECTORS = 3

_SENTENCE_END = re.compile(r"(?<=[.!?…])[\"'”’)\]]*\s+|(?<=[。！？])|\n+")
_ABBREVIATION = re.compile(r"\b(e\.g|i\.e|vs|mr|mrs|ms|dr)\.|^\s*\d+\.(?=\s)", re.I | re.M)
_MARKDOWN = re.compile(
    r"```|`[^`\n]+`|\*\*\S[^\n]*?\*\*|__\S[^\n]*?__|(?<![\w*])\*[^\s*](?:[^*\n]*[^\s*])?\*(?![\w*])"
    r"|\[[^\]\n]+\]\(\S+\)|^ {0,3}(?:#{1,6}|[-*+•>]|\d{1,2}[.)]) +\S+|^\|.+\|$",
    re.M,
)
_XML = re.compile(r"</?[A-Za-z][\w:-]*(?:\s+[\w:-]+=(?:\"[^\"<]*\"|'[^'<]*'))*\s*/?>|\bpg_[a-z]+_\w+")
_CONNECTOR = re.compile(
    r",\s+(?:and|but|so|or|yet|then)\b|\b(?:because|which|although|whereas)\b|;|—| [–-] ", re.I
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
