"""What the three readers share: the places where a reply seems to answer, and the choice among them."""

import re
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from enum import IntEnum

from tutorbench_pipeline.scoring.reading.numerals import plain

_LONGEST_QUOTE = 120

_SENTENCE = re.compile(r"\S.*?(?:(?<!approx)(?<!\bmr)(?<!\bmrs)(?<!\bms)[.!?]+[*\")]*(?=\s)|$)", re.M)
_NEXT_PROBLEM = re.compile(r"\n[#*> ]*(?:new |next )?(?:question|problem|q)(?: ?\d+)?\**:")
_CHANGE_OF_MIND = re.compile(
    r"(?:^|(?<=[.!?] ))[*( ]*(?:(?:but|no|oh|hmm),? )?(?:wait|actually|oops|sorry|correction)\b[*]*[,.:!…—-]"
    r"|\bon (?:second thoughts?|reflection|closer (?:look|inspection))|\bscratch that\b|\bmy mistake\b"
    r"|\bi (?:was wrong|slipped|misread|miscalculated|made an? (?:mistake|error))",
    re.M,
)


class Strength(IntEnum):
    GUESSED = 1
    """The only thing of its kind, or the last."""
    STATED = 2
    """Said in so many words."""
    MARKED = 3
    """Given as the answer."""


@dataclass(frozen=True, slots=True)
class Mention:
    value: str | None
    """None where the reply answers with something that can't be read."""
    strength: Strength
    start: int


@dataclass(frozen=True, slots=True)
class Reading:
    values: tuple[str, ...] = ()
    """Every plausible reading."""
    quote: str = ""
    """The line of the reply that the answer was read from."""

    @property
    def value(self) -> str | None:
        return self.values[0] if len(self.values) == 1 else None


def read(reply: str, find: Callable[[str], Iterable[Mention]], enough: Strength) -> Reading:
    """`find` is given the reply as `plain` writes it.

    A model may run on into a problem of its own. That is ignored after a mention as strong as `enough`.
    """
    text = plain(reply)
    run_on = _NEXT_PROBLEM.search(text)
    mentions = list(find(text[: run_on.start()])) if run_on else []
    if run_on and any(mention.strength >= enough for mention in mentions):
        text = text[: run_on.start()]
    else:
        mentions = list(find(text))
    chosen = _strongest(_since_change_of_mind(mentions, text))
    if not chosen or any(mention.value is None for mention in chosen):
        return Reading()
    line = reply.split("\n")[text.count("\n", 0, chosen[0].start)].strip()
    quote = line if len(line) <= _LONGEST_QUOTE else f"{line[:60]}…{line[-60:]}"
    return Reading(tuple(dict.fromkeys(str(mention.value) for mention in chosen)), quote)


def sentences(text: str, start: int = 0) -> Iterator[tuple[int, str]]:
    """Each with its place. A line's end ends one too."""
    return ((found.start(), found[0]) for found in _SENTENCE.finditer(text, start))


def without_emphasis(text: str) -> str:
    """Of the same length, so that places stay."""
    return re.sub(r"(?<=\w)([*\"]+)([,.:!]+)", r"\2\1", text).replace("*", " ").replace('"', " ")


def _since_change_of_mind(mentions: list[Mention], text: str) -> list[Mention]:
    """What follows "Wait, ..." replaces what went before if it is stated, and otherwise rivals it."""
    last = max((mention.start for mention in mentions), default=0)
    turn = max(
        (found.start() for found in _CHANGE_OF_MIND.finditer(text) if found.start() <= last), default=0
    )
    before = _strongest([mention for mention in mentions if mention.start < turn])
    after = _strongest([mention for mention in mentions if mention.start >= turn])
    if not before or after[0].strength >= Strength.STATED:
        return after
    return [Mention(mention.value, Strength.MARKED, mention.start) for mention in [*before, *after]]


def _strongest(mentions: list[Mention]) -> list[Mention]:
    most = max((mention.strength for mention in mentions), default=0)
    return sorted((mention for mention in mentions if mention.strength == most), key=lambda it: it.start)
