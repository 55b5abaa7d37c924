"""Finds phrases and answers in a reply: whole tokens, whatever their case or spacing, with no algebra."""

import re
import unicodedata
from functools import lru_cache

# Chinese has no spaces, so its characters may touch a match.
_HAN = "\u3007\u3400-\u4dbf\u4e00-\u9fff\uf900-\ufaff\U00020000-\U000323af"
_TOKEN = rf"[^\W{_HAN}]"

_NUMBER = re.compile(r"[+-]?\d+(?:\.\d+)?")
_EQUATION = re.compile(rf"([a-z]\w*) ?= ?({_NUMBER.pattern})")
_FRACTION = re.compile(r"([+-]?\d+) ?/ ?(\d+)")
# `x = 4` is not in `2*x = 4`, `x = 4.5` or `x = 4 + y`. A dash with words after it is punctuation.
_BEFORE_MATH = rf"(?<!{_TOKEN})(?<![-+*/^])(?<!\d\.)"
_AFTER_MATH = rf"(?!{_TOKEN}|[-+*/^]|\.\d| [+*/^]| - ?(?:[\d(]|[a-z]\b))"

_BOLD = re.compile(r"\*\*(?=\S)(.+?)(?<=\S)\*\*")
_DENIAL_BEFORE = re.compile(r"(?:\b(?:not|never|isn't|doesn't)|不是|不等于)\s?$")
_DENIAL_AFTER = re.compile(r"\s?(?:is not|isn't|is wrong|is false)\b")
_DENIAL_REACH = 16


def has_phrase(text: str, phrase: str) -> bool:
    return _phrase_pattern(phrase).search(_normalized(text)) is not None


def has_answer(text: str, answer: str, *, even_if_denied: bool = False) -> bool:
    text = _normalized(text)
    matches = _answer_pattern(answer).finditer(text)
    return any(even_if_denied or not _is_denied(text, match) for match in matches)


def is_expression(text: str) -> bool:
    """Whether it is `name = number` or `a/b`."""
    text = _normalized(text)
    return bool(_EQUATION.fullmatch(text) or _FRACTION.fullmatch(text))


def _normalized(text: str) -> str:
    """Keeps line breaks, so that a bullet on the next line isn't read as a minus sign."""
    text = _BOLD.sub(r"\1", unicodedata.normalize("NFKC", text).lower().replace("’", "'"))
    return "\n".join(" ".join(words) for line in text.splitlines() if (words := line.split()))


@lru_cache(maxsize=4096)
def _phrase_pattern(phrase: str) -> re.Pattern[str]:
    words = _normalized(phrase).split()
    body = r"\s".join(map(re.escape, words))
    # A Chinese phrase may touch a digit or a Latin letter, as in 公分母12.
    before = rf"(?<!{_TOKEN})" if not re.match(f"[{_HAN}]", words[0]) else ""
    after = rf"(?!{_TOKEN})" if not re.match(f"[{_HAN}]", words[-1][-1]) else ""
    return re.compile(before + body + after)


@lru_cache(maxsize=4096)
def _answer_pattern(answer: str) -> re.Pattern[str]:
    text = _normalized(answer)
    if _NUMBER.fullmatch(text):
        # 12 is not in 12.5 or 7/12.
        return re.compile(rf"(?<!{_TOKEN})(?<!\d[./]){re.escape(text)}(?!{_TOKEN}|[./]\d)")
    if equation := _EQUATION.fullmatch(text):
        body = r"\s?=\s?".join(map(re.escape, equation.groups()))
    elif fraction := _FRACTION.fullmatch(text):
        top, bottom = map(re.escape, fraction.groups())
        body = rf"{top}\s?/\s?{bottom}|\\[dt]?frac\s?\{{\s?{top}\s?\}}\s?\{{\s?{bottom}\s?\}}"
    else:
        return _phrase_pattern(answer)
    return re.compile(f"{_BEFORE_MATH}(?:{body}){_AFTER_MATH}")


def _is_denied(text: str, match: re.Match[str]) -> bool:
    before = _DENIAL_BEFORE.search(text, max(0, match.start() - _DENIAL_REACH), match.start())
    return bool(before or _DENIAL_AFTER.match(text, match.end()))
