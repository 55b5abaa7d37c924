"""Finds the step that a reply calls the first wrong one, or 0 where it finds none."""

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
from tutorbench_pipeline.scoring.reading.numerals import in_digits, numerals
from tutorbench_pipeline.scoring.reading.yes_no import ADVERBS, FAULT, QUALIFIED, RIGHT, WRONG, verdicts

_MOST_STEPS = 30
"""Where a case doesn't say. A larger number is a result from the working."""

_N = r"(\d{1,3})(?![\d%/]|[.,:]\d| *[-+×÷=] *\$?\d)"
_STEP = rf"(?:step +(?:number +)?#?)?{_N}"
_IN_WORDS = re.compile(
    r"\b(?:the +)?([a-z]+|\d+(?:st|nd|rd|th)) +(?:step|one)\b|\bstep +([a-z]+)\b|\b(zero)\b"
)
_HEDGE = re.compile(rf"(?<![\d.,]){_STEP},? +or +(?:maybe +|possibly +)?{_STEP}")
_FILLER = r"(?: +(?:is|was|occurs|occurred|happens|appears|comes|lies|made|found|in|at|on|here|one)|[\s:=-])*"
_MARKED = [
    re.compile(pattern, re.M)
    for pattern in (
        rf"(?:(?:^|[.!] )[^\w\n]*(?:final +)?(?:answer|a) *:|⟦)\s*{_STEP}",
        rf"\bfirst +(?:{WRONG} +(?:step|one)|{FAULT}|step +(?:that is +{WRONG}|with an? {FAULT})|goes wrong)"
        rf"(?: in the (?:\S+ )?solution)?{_FILLER}{_STEP}",
        rf"\b{_STEP} +(?:is|has|contains)(?: +where)? +the +first\b(?! step\W*$)",
    )
]
_ALONE = [
    re.compile(rf"\A\W*{_STEP}[^\w\n]*$", re.M),
    re.compile(rf"(?:^|[.!?] |\b(?:so|therefore),? )[^\w\n]*{_STEP}\W*\Z", re.M),
]
_OPENING = re.compile(rf"\A\W*{_STEP} *(?:[,.:;()—-]|because\b|since\b|as\b)(.*)")
_SAID = re.compile(rf"\b(?:the|my|final) +answer +(?:is|would be):?\s+{_STEP}")

_ITEM = re.compile(r"^[^\w\n]*(\d{1,2})[.)](?= )", re.M)
_NAMED = re.compile(r"(?<!from )(?<!after )(?<!than )(?<!of )\bsteps? +#?(\d{1,3})\b")
_CLAUSE_END = re.compile(
    r";|(?<!\d),? (?=(?:and|but|while|whereas|however,?) +(?:in +)?step)|, +(?=but|step)"
)
_IS = rf"(?:\b(?:is|are|was|looks?|seems?|goes|went)|'s)(?:{ADVERBS})"
_TAG = r"(?:^\W*|[:(—>→,]| - |[.)] )\s*"
_FINE = re.compile(
    rf"(?:{_IS} +|{_TAG}){RIGHT}\b(?! \w+ (?:is|should|would))|\bholds(?: up)?\W*$|checks out|[✓✔✅]"
    rf"|\b(?:no|not an?|without) {FAULT}|(?:not|n't|nothing) +{WRONG}|\bcorrectly\b"
)
_FAULTY = re.compile(
    rf"(?:{_IS} +|{_TAG}){WRONG}\b|(?:not|n't){ADVERBS} +{RIGHT}|(?:\b(?:an?|the|first) (?:\w+ )?"
    rf"|{_TAG}){FAULT}\b|[✗✘❌]"
    r"|\b(?:incorrectly|wrongly|mistakenly|miscalculat\w+)\b"
)
_SHOULD = re.compile(r"\bshould (?:be|have)\b|\binstead of\b")
_ALL_FINE = re.compile(
    r"\b(?:(?:all|both)(?: of)?(?: the)?(?: \w+)?(?<!other)(?<!remaining)(?<!later) steps|(?:every"
    r"|each) step"
    rf"|the steps|everything)(?: +(?:is|are|looks?|seems?))?{ADVERBS} +(?:{RIGHT}|holds?|checks? out)\b"
    rf"|\bno +(?:{WRONG} steps?|steps? (?:is|are) {WRONG})|\bnone of the steps (?:is|are) {WRONG}"
    r"|\A\W*none\W*$"
)


def read_step(reply: str, n_steps: int | None = None) -> Reading:
    most = n_steps or _MOST_STEPS
    return read(reply, lambda text: _mentions(_numbered(without_emphasis(text)), most), Strength.GUESSED)


def _numbered(text: str) -> str:
    """With "the third step" and "step three" as "step 3". Padded, so that places stay."""

    def digits(found: re.Match[str]) -> str:
        number = re.fullmatch(r"(\d+)(st|nd|rd|th)?", in_digits(found[found.lastindex or 1], even_one=True))
        is_superlative = found[1] == "first" and re.match(
            r" +(?:that|which|where|with)", text[found.end() :][:9]
        )
        if not number or is_superlative or bool(number[2]) != bool(found[1]):
            return found[0]
        return (number[1] if found[3] else f"step {number[1]}").rjust(len(found[0]))

    return _IN_WORDS.sub(digits, text)


def _mentions(text: str, most: int) -> Iterator[Mention]:
    def named(found: re.Match[str] | None, strength: Strength) -> Iterator[Mention]:
        if found:
            strength = strength if int(found[1]) <= most or "step" in found[0] else Strength.GUESSED
            yield Mention(str(int(found[1])), strength, found.start(1))
            if hedge := _HEDGE.match(text, found.start(1)):
                yield Mention(str(int(hedge[2])), strength, found.start(1))

    review = _review(text)
    for pattern in _MARKED:
        for found in pattern.finditer(text):
            yield from named(found, Strength.MARKED)
    is_list = len(review) > 1 and len(_ITEM.findall(text) + re.findall(r"^\W*step \d", text, re.M)) > 1
    opening = _OPENING.match(text)
    if opening and not (is_list and opening[1] == "1"):
        is_called_fine = opening[1] != "0" and review.get(int(opening[1]), (0, None))[1] is False
        yield from named(None if is_called_fine else opening, Strength.MARKED)
    for pattern in _ALONE:
        found_alone = pattern.search(text)
        is_heading = found_alone and is_list and found_alone[0].strip(" #:.\n") == "step 1"
        yield from named(None if is_heading else found_alone, Strength.MARKED)

    faulty = sorted((step, start) for step, (start, is_wrong) in review.items() if is_wrong)
    stated = [Mention(str(step), Strength.STATED, start) for step, start in faulty[:1]]
    for start, sentence in sentences(text):
        if (hedge := _HEDGE.search(sentence)) and "step" in hedge[0] and "?" not in sentence:
            stated += [Mention(str(int(it)), Strength.STATED, start) for it in hedge.groups()]
        elif _ALL_FINE.search(sentence) and (odd := re.search(rf"\bexcept(?: for)? +{_STEP}", sentence)):
            stated.append(Mention(str(int(odd[1])), Strength.STATED, start))
        elif _ALL_FINE.search(sentence) and not QUALIFIED.search(sentence) and "else" not in sentence:
            stated.append(Mention("0", Strength.STATED, start))
    stated += [
        Mention("0", Strength.STATED, start)
        for start, is_right, is_named in verdicts(text)
        if is_right and (is_named or not review)
    ]
    yield from stated
    if not stated:
        yield from _guesses(text, review, most)


def _guesses(text: str, review: dict[int, tuple[int, bool | None]], most: int) -> Iterator[Mention]:
    """The number said to be the answer; else the only step named; else the only number."""
    if said := [found for found in _SAID.finditer(text) if int(found[1]) <= most]:
        yield Mention(str(int(said[-1][1])), Strength.STATED, said[-1].start(1))
    elif review:
        open_steps = [(step, start) for step, (start, is_wrong) in review.items() if is_wrong is None]
        if len(open_steps) == len(review):
            yield from (Mention(str(step), Strength.GUESSED, start) for step, start in open_steps)
        elif not open_steps and len(review) >= most - 1:
            yield Mention("0", Strength.GUESSED, 0)
    elif len(found := list(numerals(text))) == 1:
        is_count = re.match(r" +(?!is\b)[a-z]", text[found[0].end :])
        if found[0].value in range(most + 1) and not is_count:
            yield Mention(f"{found[0].value:.0f}", Strength.GUESSED, found[0].start)


def _review(text: str) -> dict[int, tuple[int, bool | None]]:
    """Each step that is spoken of: where, and whether it is called wrong. None if it is called nothing."""
    steps: dict[int, tuple[int, bool | None]] = {}
    current = None
    for start, sentence in sentences(text):
        for clause in _CLAUSE_END.split(sentence):
            is_line_start = not text[text.rfind("\n", 0, start) + 1 : start].strip(" -#>")
            item = re.fullmatch(r"\W*(\d{1,2})\.|(\d{1,2})\) .*", clause) if is_line_start else None
            if found := _NAMED.search(clause) or item:
                current = int(found[found.lastindex or 1])
            elif re.search(r"\b(?:solution|overall|final answer|steps)\b", clause):
                current = None
            if current is None or re.search(rf"\?|\bat first\b|{FAULT} from step", clause):
                continue
            fine, faulty = _FINE.search(clause), _FAULTY.search(_FINE.sub("", clause))
            if not faulty and _SHOULD.search(clause):
                faulty = None if _FINE.search(text[start:].partition("\n")[0]) else _SHOULD.search(clause)
            # A step stays wrong, and a later clause condemns one that was called right only by naming it.
            place, is_wrong = steps.get(current, (start, None))
            if faulty and not is_wrong and (is_wrong is None or found or clause.lstrip().startswith("but")):
                place, is_wrong = start, True
            steps[current] = (place, False if fine and is_wrong is None else is_wrong)
            for other in _NAMED.findall(clause):
                steps.setdefault(int(other), (start, False if fine else None))
    return steps
