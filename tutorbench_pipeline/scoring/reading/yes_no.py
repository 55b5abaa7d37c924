"""Finds a reply's yes or no, given as the word itself or as a verdict on the student's solution."""

import re
from collections.abc import Iterator

from tutorbench_pipeline.scoring.reading.mentions import (
    Mention,
    Reading,
    Strength,
    read,
    sentences,
    without_emphasis,
)

RIGHT = r"(?:correct|right|valid|accurate|fine|sound|ok|okay|good)"
WRONG = r"(?:incorrect|wrong|invalid|inaccurate|flawed|mistaken|erroneous)"
FAULT = r"(?:mistake|error|slip|flaw)"
ADVERBS = r"(?: +(?:\w+ly|also|indeed|all|quite|therefore|thus|in fact))*"

# In "no units were converted" the word answers nothing.
_WORD = r"(yes\b|no(?= *(?:[^\w\s']|$|(?:the|it|this|they|there|i|because|since)\b))(?!-\w))"
_BOTH = re.compile(r"\byes *(?:or|/|and) *no\b|\bno *(?:or|/) *yes\b")
_MARKED = re.compile(rf"(?:\b(?:answer|verdict|conclusion)(?: +is| +would be)?|^a:|⟦)[\s:=-]*{_WORD}", re.M)
_STATED = re.compile(rf"\A\W*{_WORD}|(?:^|(?<=[.!?] ))[^\w\n]*(yes|no)[^\w\n]*$", re.M)
# Inside a sentence, as in "says yes to", the word is not the answer.
_IN_A_CLAUSE = re.compile(r"\b(yes|no)(?= *(?:[.,;:!)—]|- |$))", re.M)

_WHOLE = r"\b(?:(?:solution|student|(?:'s|the|their|your)(?: final)? (?:answer|work))"
_VERDICT = re.compile(
    rf"(?:{_WHOLE}|(?P<vague>it|this|that|they|reasoning))(?: +(?:is|was|are|looks|seems"
    r"|appears to be)|'s)|\A\W*)"
    rf"(?P<not>n't|{ADVERBS} +not)?{ADVERBS} *\b(?:(?P<right>{RIGHT})|{WRONG})"
    r"(?= *(?:[^\w\s]|$|(?:because|since|as|after all|overall)\b))"
    rf"|\b(?P<none>no {FAULT}s?)(?= *(?:[^\w\s]|$|(?:here|found|were|was|in (?:the|this"
    r"|their) (?:\S+ )?sol)))"
    rf"|{_WHOLE}) +(?:has|contains|made|makes) an? (?:\w+ )?{FAULT}"
    rf"|\bthere is an? {FAULT} in the solution"
)
QUALIFIED = re.compile(
    r"\?|\b(?:if|whether|unless|until|up to|except|but|although|though|while|so far|partly|partially|mostly"
    r"|nearly|at first|thinks?|says?|claims?|believes?|not sure)\b"
)


def read_yes_no(reply: str, yes_means: str = "yes") -> Reading:
    """Where a yes means that a solution is right, or that it is wrong, saying so is an answer too."""
    label = yes_means.lower()
    if_right = "yes" if re.fullmatch(RIGHT, label) else "no" if re.fullmatch(WRONG, label) else None
    return read(reply, lambda text: _mentions(without_emphasis(text), if_right), enough=Strength.STATED)


def verdicts(text: str) -> Iterator[tuple[int, bool, bool]]:
    """Where the whole solution is called right or wrong: the place, whether right, and whether by name."""
    for start, sentence in sentences(text):
        if found := _VERDICT.search(sentence):
            # What comes before a "so" or a "but" doesn't qualify what follows it.
            lead = re.split(
                r"\b(?:so(?! far)|therefore|thus|but|i think|i believe)\b", sentence[: found.start()]
            )
            if not QUALIFIED.search(lead[-1] + sentence[found.start() :]):
                is_right = bool(found["right"] or found["none"]) != bool(found["not"])
                is_named = not (found["vague"] or found["none"]) and " " in found[0].strip(" .-")
                yield start + found.start(), is_right, is_named


def _mentions(text: str, if_right: str | None) -> Iterator[Mention]:
    text = _BOTH.sub(lambda found: "?" * len(found[0]), text)
    if if_right:
        # This yes or no answers the opposite of what was asked.
        opposite = WRONG if if_right == "yes" else RIGHT
        text = re.sub(rf"\b{opposite} *\?\s*(?:yes|no)\b", lambda found: "?" * len(found[0]), text)
    marked = list(_MARKED.finditer(text))[-1:]
    for strength, matches in (
        (Strength.MARKED, marked),
        (Strength.STATED, _STATED.finditer(text)),
        (Strength.GUESSED, _IN_A_CLAUSE.finditer(text)),
    ):
        for found in matches:
            yield Mention(found[found.lastindex or 1], strength, found.start(found.lastindex or 1))
    for start, is_right, is_named in verdicts(text) if if_right else ():
        # "Answer: yes, the solution is correct" contradicts itself where yes means incorrect.
        strength = Strength.MARKED if marked and start > marked[0].start() else Strength.STATED
        value = if_right if is_right else "no" if if_right == "yes" else "yes"
        yield Mention(value, strength if is_named else Strength.GUESSED, start)
