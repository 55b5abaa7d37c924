"""Finds the sentence that gives a worked solution's answer, and then the answer among its numbers."""

import re
from collections.abc import Iterator
from dataclasses import dataclass

from tutorbench_pipeline.scoring.reading.mentions import Mention, Reading, Strength, read, sentences
from tutorbench_pipeline.scoring.reading.numerals import SCALE_WORDS, in_digits, numerals, plain, written

_LONGEST_STATEMENT = 400
_NEAR = 40

_FINAL = re.compile(
    r"final (?:numerical )?(?:answer|result)(?=[*\" ]*(?:[:=\n\d$-]|(?:is|would be|should be|to th)))"
    r"|^####(?= *[-$€£]*[\d,.]*\d(?![\d,.]|[):] )| *[-$€£]*[\d,.]+ *$)|⟦",
    re.M,
)
_ANSWER = re.compile(
    r"\b(?:answer|result)[*\"]*(?: is\b(?! worth)| should be\b| would be\b| ?[:=])|^[* ]*a:", re.M
)
_SOMEONE_ELSES = re.compile(r"\b(?:your|'s|their|his|her|wrong|incorrect|original|previous)\b[ *]*\Z")
_ALONE = re.compile(r"\s*[*$€£-]*\d[\d,./ ]*[%$*]*(?: [a-z]+)?[.*]* *\n")
_ASIDE = re.compile(
    r"[\W\d]*(?:(?:let's |let me |we can |to |quick |double-)*(?:check|verif)|note\b|let me know|hope|i hope"
    r"|feel free|if you|\(.*\)\W*$)"
)
_CONCLUSION = re.compile(r"\W*(?:therefore|thus|hence|in conclusion)\b|.*\*\*[^*]*\d[^*:]*\*\*")
_SO = re.compile(r"\W*(?:so|therefore|thus|hence)\b")

_BRACKETS = re.compile(r"\([^()]*\)")
_REASON = re.compile(
    r"(?<!and )(?<!but )\b(?:because|since|given that|assuming)\b|, as\b| - (?=[a-z])|—"
    r"|\bwhich (?!is|was|equal|g[ai]ve|mean|come|came|leave|result|make|total|round|we|simplif)"
)
_RESULT = re.compile(
    r"=|\b(?:which (?:is|was|means)|equal(?:s|ed|ing| to)|to (?:get|be)|g[ai]v(?:es?|ing)|got"
    r"|total of|totall?ing|leaving"
    r"|comes (?:out )?to|result(?:s|ing) in|(?:f(?:i|ou)nd(?: out)?|determine) that"
    r"|round(?:s|ed)? (?:\w+ )?to|so)\b"
)
_LABEL_BEFORE = re.compile(r"\b(?:step|part|problem|question|line|not|instead of|rather than) [*$€£#]*\Z")
_LABEL_AFTER = re.compile(r"(?:st|nd|rd|th)\b|-[a-z]{2}")
_OPERATOR_BEFORE = re.compile(r"(?:[+×÷√/]|[\w)%] ?-| \* |% of)[ (*$€£]*\Z")
_OPERATOR_AFTER = re.compile(
    r"[%)]*(?: [a-z/]+){0,3} ?(?:[+×÷/-]|\* )[ ($€£]*[\d.]|\^| ?[π√]|[xyn]\b|% of [$€£]?\d"
)
_HEDGE = re.compile(r"[%*]*(?: \w+)?,? (?:or|to|and)(?: maybe| perhaps| possibly)? [*$€£]*\Z")
_KNOWN = re.compile(r"\b(?:the|all|these|those|each|every|his|her|their|its|both) [*$€£]*\Z")
_CIRCUMSTANCE = re.compile(
    r"\b(?:in|for|after|over|per|from|at|on|across|among|within|during|into|out of|than) \**\Z"
    r"|\b(?:after|with|from|out of|than) [*$€£]*\Z|\bafter \w+ing [*$€£]*\Z"
)


@dataclass(frozen=True, slots=True)
class _Candidate:
    value: float | None
    before: str
    after: str
    is_bold: bool
    is_result: bool
    """Whether it is the first number after such as "=" or "which gives"."""


def read_number(reply: str, problem: str = "") -> Reading:
    """The problem tells the numbers that a sentence only repeats, and whether millions are the unit."""
    problem = plain(problem)
    if unit := re.search(rf"\b(?:in|how many) ({SCALE_WORDS})s?\b", problem):
        reply = re.sub(rf"(?<=\d) {unit[1]}\b", "", reply)
    return read(reply, lambda text: _Solution(text, problem).mentions(), enough=Strength.MARKED)


class _Solution:
    def __init__(self, text: str, problem: str) -> None:
        self._text = text
        self._problem = problem

    def mentions(self) -> Iterator[Mention]:
        final = self._last_marked(_FINAL, Strength.MARKED)
        stated = self._last_marked(_ANSWER, Strength.STATED)
        if not stated and (alone := _ALONE.match(self._text)) and not re.match(r"\s*\d+\.\s", alone[0]):
            stated = self._at(len(alone[0]) - len(alone[0].lstrip()), alone[0], Strength.STATED)
        yield from final + stated
        yield from self._closing(final or stated)

    def _last_marked(self, marker: re.Pattern[str], strength: Strength) -> list[Mention]:
        text = self._text
        for found in reversed(list(marker.finditer(text))[-20:]):
            if _SOMEONE_ELSES.search(text, max(0, found.start() - _NEAR), found.start()):
                continue
            rest = text[found.end() : found.end() + _LONGEST_STATEMENT]
            rest = rest.partition("⟧")[0] if found[0] == "⟦" else rest
            # A heading or a lead-in that ends in a colon has its answer on the next line.
            lead_in = re.match(r"(?:[^\d\n]*:| is)?[\s*:$\"]*", rest)
            skipped = len(lead_in[0].rstrip("*$")) if lead_in else 0
            statement = next(sentences(rest, skipped), (0, ""))[1]
            if mentions := self._at(found.end() + skipped, statement, strength, even_one=True):
                return mentions
            if found[0].startswith("final") and ":" in rest[:3]:
                return [Mention(None, strength, found.start())]
        return []

    def _closing(self, marked: list[Mention]) -> list[Mention]:
        """The last sentence that has a number. It is a rival to an earlier one that sounded as final."""
        start = marked[-1].start if marked else 0
        said = [it for it in sentences(self._text, start) if "?" not in it[1] and not _ASIDE.match(it[1])]
        said = [(place, _end_of(sentence)) for place, sentence in said[bool(marked) :][-20:]]
        last: list[Mention] = []
        for place, sentence in reversed(said):
            mentions = self._at(place, sentence, Strength.GUESSED)
            if not last and mentions:
                if marked and marked[-1].strength == Strength.STATED and _SO.match(sentence):
                    is_repeated = any(it.value == marked[-1].value for it in mentions)
                    return [] if is_repeated else self._at(place, sentence, Strength.STATED)
                last = mentions
            elif mentions and _CONCLUSION.match(sentence):
                return mentions + last
            if last and ("=" in sentence or _SO.match(sentence) or _CONCLUSION.match(sentence)):
                break
        return last

    def _at(self, start: int, statement: str, strength: Strength, *, even_one: bool = False) -> list[Mention]:
        if strength > Strength.GUESSED:
            # After "Final answer: 18", a "which is ..." only explains.
            statement = re.sub(r"(\d[^=]*?)(?:\bwhich\b|;).*", r"\1", statement)
        found = _candidates(in_digits(statement))
        if not found and even_one:
            found = _candidates(in_digits(statement, even_one=True))
        values = dict.fromkeys(it.value for it in self._narrowed(found, start))
        return [Mention(None if it is None else written(it), strength, start) for it in values]

    def _narrowed(self, found: list[_Candidate], start: int) -> list[_Candidate]:
        if len({it.value for it in found}) < 2:
            return found
        found = [it for it in found if it.is_bold] or found
        # In "I took 7 from 16, which gives 9 eggs for 2 days", what follows the last such word is the result.
        results = [index for index, it in enumerate(found) if it.is_result]
        found = found[results[-1] :] if results else found
        if any(_HEDGE.match(it.after) for it in found):
            return found
        if results and re.search(r"(?:=|equals) *[*$€£]*\Z", found[0].before):
            return found[:1]
        found = [it for it in found if not _KNOWN.search(it.before)] or found
        main = [it for it in found if not _CIRCUMSTANCE.search(it.before)] or found
        # "She reads 20 pages in 4 hours" answers with either number: the working or the problem says which.
        result = self._last_result(start)
        if worked_out := [it for it in found if it.value == result]:
            return worked_out if worked_out[0] in main or len(main) == 1 else found
        given = {it.value for it in numerals(in_digits(self._problem))}
        is_repeat = all(it.value in given for it in main) and any(it.value not in given for it in found)
        return found if is_repeat else main

    def _last_result(self, before: int) -> float | None:
        sign = self._text.rfind("=", 0, before)
        result = next(numerals(self._text[sign + 1 : sign + _NEAR]), None) if sign >= 0 else None
        return result.value if result else None


def _end_of(sentence: str) -> str:
    """Cut between words, since a part of a number reads as another number."""
    return (
        sentence if len(sentence) <= _LONGEST_STATEMENT else sentence[-_LONGEST_STATEMENT:].partition(" ")[2]
    )


def _candidates(statement: str) -> list[_Candidate]:
    """Its numbers, but for labels and working. Those in brackets or in a reason count only if alone."""
    statement = re.sub(r"^\W*\d+[.)] +(?=\W*[a-z])", "", statement)
    outside = _BRACKETS.sub(
        lambda it: "(…)" if re.search("[a-z]", it[0]) or "=" not in statement else it[0], statement
    )
    for part in (_REASON.split(outside)[0], outside, statement):
        if found := list(_numbers_in(part)):
            return [it for it in found if it.value is not None] or found
    return []


def _numbers_in(text: str) -> Iterator[_Candidate]:
    found = list(numerals(text))
    since = 0
    for numeral, following in zip(found, [*found[1:], None], strict=False):
        before, rest = text[max(0, numeral.start - _NEAR) : numeral.start], text[numeral.end :]
        if _LABEL_BEFORE.search(before) or _LABEL_AFTER.match(rest):
            continue
        is_working = _OPERATOR_BEFORE.search(before) or _OPERATOR_AFTER.match(rest)
        between = text[numeral.end : following.start] if following else ""
        is_bold = text.count("**", 0, numeral.start) % 2 == 1 and "**" in rest
        is_result = bool(_RESULT.search(text, since, numeral.start))
        since = since if is_working else numeral.end
        yield _Candidate(None if is_working else numeral.value, before, between, is_bold, is_result)
