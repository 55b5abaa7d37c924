"""Reads numbers as people and models write them."""

import re

# A separator counts only before exactly three digits, so `1,000` is one number and `3,4` is two.
_SEPARATOR = r"(?:,\\!|,|\{,\}|\\,|[\u00a0\u2009\u202f])"
_UNSIGNED = rf"(?:\d{{1,3}}(?:{_SEPARATOR}\d{{3}}(?!\d))+|\d+)(?:\.\d+)?|(?<![\w.])\.\d+"
# After a digit or a bracket, a dash subtracts.
_NUMBER = re.compile(
    r"(?P<minus>(?<![\w)\]%-])[-−](?:\\?[$€£])?)?"
    rf"(?:\\[dt]?frac\{{(?P<top>{_UNSIGNED})\}}\{{(?P<bottom>{_UNSIGNED})\}}"
    rf"|(?P<whole>{_UNSIGNED})(?:/(?P<under>{_UNSIGNED}))?)"
)
_MARKER = re.compile(r"final answer(?: is)?|^####(?= *-?[\d,.]+ *$)|\\boxed", re.I | re.M)
_MARKUP = re.compile(r"(?:[\s:=*_`$€£{(\[]|\\(?:boxed|text|textbf|mathbf|[$(\[]))*")
_WORKED_OUT = re.compile(r"(?:[\d\s.,$()+*/x×÷−-]|\\times|\\div|\\cdot){1,80}=")


def final_number(text: str) -> float | None:
    """The number right after the last answer marker that has one. Failing that, the last number."""
    for marker in reversed(list(_MARKER.finditer(text))):
        if found := _number_at(text, marker.end()):
            # In "Final answer: 9 * 2 = 18" the first number is only working.
            working = _WORKED_OUT.match(text, found.end())
            return _value((working and "\n" not in working[0] and _number_at(text, working.end())) or found)
    numbers = list(_NUMBER.finditer(text))
    return _value(numbers[-1]) if numbers else None


def written(number: float) -> str:
    return f"{number:.15g}"


def _number_at(text: str, start: int) -> re.Match[str] | None:
    markup = _MARKUP.match(text, start)
    return _NUMBER.match(text, markup.end() if markup else start)


def _value(found: re.Match[str]) -> float | None:
    top, bottom = (
        float(re.sub(r"[^\d.]", "", part))
        for part in (found["top"] or found["whole"], found["bottom"] or found["under"] or "1")
    )
    return (-top if found["minus"] and top else top) / bottom if bottom else None
