"""Numbers as people and models write them: in digits, LaTeX or words."""

import math
import re
import unicodedata
from collections.abc import Callable, Iterator
from dataclasses import dataclass

_SCALES = {
    "hundred": 1e2,
    "thousand": 1e3,
    "lakh": 1e5,
    "million": 1e6,
    "crore": 1e7,
    "billion": 1e9,
    "trillion": 1e12,
}
SCALE_WORDS = "|".join(_SCALES)

_Rewrite = tuple[re.Pattern[str], str | Callable[[re.Match[str]], str]]
_INSIDE = r"\{((?:[^{}\n]|\{[^{}\n]*\}){0,200})\}"
_REWRITES: list[_Rewrite] = [
    (re.compile(r"[⁰¹²³⁴-⁹]+"), r"^\g<0>"),
    (re.compile(r"(?<=\d)[¼-¾⅐-⅞]"), r" \g<0>"),
    (re.compile(r"\{,\}|,\\!"), ","),
    (re.compile(r"\\[,;: ]|\\q?quad|\\\\|[~\t\r]"), " "),
    (re.compile(r"\\(?:textbf|mathbf)" + _INSIDE), r"**\1**"),
    (re.compile(r"\\(?:text|textrm|mathrm|mbox)" + _INSIDE), r" \1"),
    (re.compile(r"(?<=\d)(?=\\[dt]?frac)"), " "),
    (re.compile(r"\\[dt]?frac\{ *(-?[\d.,]+) *\}\{ *([\d.,]+) *\}"), r"\1/\2"),
    (re.compile(r"\\[dt]?frac" + _INSIDE + _INSIDE), r"(\1) ÷ (\2)"),
    (re.compile(r"\\(?:boxed|fbox) ?" + _INSIDE), r"⟦\1⟧"),
    (re.compile(r"<answer>([^<\n]*)</answer>", re.I), r"⟦\1⟧"),
    (re.compile(r"<<[^<>\n]*>>|\\[()\[\]!]|\\left|\\right\b|\$\$|\\(?=[$%])|[`{}&]"), ""),
    (re.compile(r"\\times|\\cdot|·|(?<=[\d)])( ?)[xX*]\1(?=[$(]?\d)"), " × "),
    (re.compile(r"\\div"), "÷"),
    (re.compile(r"\\approx|≈"), "="),
    (re.compile(r"\\sqrt"), "√"),
    (re.compile(r"\\pi\b"), "π"),
    (re.compile(r"(?<=\d)[kK]\b"), " thousand"),
    (re.compile(r"([$€£][\d.]{1,8}) ?[mM]\b"), r"\1 million"),
    (re.compile(r"([$€£][\d.]{1,8}) ?(?:B|bn)\b"), r"\1 billion"),
    (re.compile(r"__"), "**"),
    (re.compile(r"[−–‐‑‒]"), "-"),
    (re.compile(r"[“”]"), '"'),
    (re.compile(r"’"), "'"),
]

# A separator counts only before exactly three digits, or in India's groups of two.
_GROUPED = r"[1-9]\d{0,2}(?:(?:,\d{3})+|(?:,\d\d)+,\d{3}|(?:[ ']\d{3})+(?![/-]\w))(?!\d)(?:\.\d+)?"
_DECIMAL_COMMA = (
    r"[1-9]\d{0,2}(?:(?:[. ]\d{3})+,\d\d?|(?:\.\d{3}){2,})(?!\d)|(?<!\d,)(?:0,\d+|\d+,\d\d?)(?!,?\d)"
)
# Such as 1,0001, which is neither grouped nor a list.
_GARBLED = r"[1-9]\d{0,2},0\d{3,}(?:,\d+)*"
_NUMBER = re.compile(
    # After a digit or a bracket, a dash subtracts.
    r"(?P<minus>(?<![\w)\]%-])(?<![\d)] )-[$€£]?|\bnegative [$€£]?|(?<=is |.: )minus )?"
    r"(?:(?<![a-z\d^])|(?<=\brs)|(?<=\busd))"
    r"(?:(?P<whole>\d+) (?=\d\d?/\d))?"
    rf"(?:(?P<garbled>{_GARBLED})|(?P<comma>{_DECIMAL_COMMA})|(?P<point>{_GROUPED}|\d+(?:\.\d+)?|(?<![\w.])\.\d+))"
    r"(?:/(?P<under>\d+(?:\.\d+)?)|(?:e| +× +10\^)(?P<power>[-+]?\d\d?)\b|:00|(?P<half> and a half))?"
    rf"(?: ?(?P<scale>{SCALE_WORDS})(?:s|en|es)?\b)?"
)


@dataclass(frozen=True, slots=True)
class Numeral:
    value: float | None
    """None for such as 1/0."""
    start: int
    end: int


def plain(text: str) -> str:
    """In lower case and without LaTeX, line for line. Bold stays, and a box becomes ⟦ ⟧."""
    for pattern, replacement in _REWRITES:
        text = pattern.sub(replacement, text)
    text = unicodedata.normalize("NFKC", text).lower().replace("⁄", "/")
    return re.sub(" {2,}", " ", text)


def in_digits(text: str, *, even_one: bool = False) -> str:
    """Number words as digits. "One" and "first" are mostly not numbers, so they stay unless asked for."""
    from text_to_num import alpha2digit

    # In "1.2 million" the word is a scale, and no number of its own.
    parts = re.split(rf"((?<=\d) (?:{SCALE_WORDS})\b)", re.sub(r"(thousand|million),", r"\1", text))
    parts[::2] = [alpha2digit(part, "en", threshold=0 if even_one else 2) for part in parts[::2]]
    return re.sub(r"\b(\d+)[ -](\d+)(?:rd|th)s\b", r"\1/\2", "".join(parts)).replace("a dozen", "12")


def numerals(text: str) -> Iterator[Numeral]:
    """Those of a text that `plain` has written."""
    return (Numeral(_value(found), found.start(), found.end()) for found in _NUMBER.finditer(text))


def written(number: float) -> str:
    return f"{number:.15g}"


def _value(found: re.Match[str]) -> float | None:
    if found["garbled"]:
        return None
    if found["comma"]:
        value = float(re.sub(r"[. ]", "", found["comma"]).replace(",", "."))
    else:
        value = float(re.sub(r"[, ']", "", found["point"]))
    if not (under := float(found["under"] or 1)):
        return None
    value = float(found["whole"] or 0) + value / under + (0.5 if found["half"] else 0)
    value *= 10.0 ** int(found["power"] or 0) * _SCALES.get(found["scale"], 1)
    return None if math.isinf(value) else -value if found["minus"] and value else value
