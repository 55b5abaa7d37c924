"""A number as a person or a spreadsheet writes one down. What has two readings is refused."""

import math
import re
import unicodedata
from collections.abc import Iterable

_SPACES = " '’\u00a0\u2009\u202f"
_FROM_FULL_WIDTH = str.maketrans("０１２３４５６７８９．，－", "0123456789.,-")
_SIGNS = "-−–+"
_CURRENCY = re.compile(r"\A(?P<sign>[-−–+]?)\s*(?:(?:US|[ACR])?\\?\$|[€£¥₹])\s*|\s*[$€£¥₹%°]\Z")
_FRACTION = re.compile(r"(?:(\d+)[ \u00a0])?(\d+) ?[/⁄] ?(\d+)", re.A)
_ONE_SIGN_FRACTION = re.compile(r"(\d*) ?([¼-¾⅐-⅞])")


def _written_with(mark: str, other: str) -> re.Pattern[str]:
    # In India, 1,00,000.
    grouped = rf"[1-9]\d{{0,2}}(?:[{other}{_SPACES}]\d{{3}})+|[1-9]\d?(?:[{other}]\d\d)+[{other}]\d{{3}}"
    return re.compile(rf"(?=.*\d)({grouped}|\d*)(?:[{mark}](\d+))?((?<=\d)[eE][-+]?\d{{1,3}})?", re.A)


_FORMS = {".": _written_with(".", ","), ",": _written_with(",", ".")}


def readings(text: str) -> dict[str, float]:
    """Its value under each decimal mark that gives it one. It may have a currency, or a % that is dropped."""
    if len(text) > 60:
        return {}
    text = text.translate(_FROM_FULL_WIDTH)
    is_negative = text.startswith("(") and text.endswith(")")
    text = text[1:-1].strip() if is_negative else text
    bare = _CURRENCY.sub(r"\g<sign>", text)
    if is_negative and (bare == text or bare.startswith(tuple(_SIGNS))):
        # Brackets make money negative. Around another number they may be only brackets.
        return {}
    if bare.startswith(tuple(_SIGNS)):
        is_negative, bare = bare[0] != "+", bare[1:].lstrip()
    sizes = {mark: _size(bare, form) for mark, form in _FORMS.items()}
    return {mark: -size if is_negative and size else size for mark, size in sizes.items() if size is not None}


def decimal_mark(texts: Iterable[str], default: str | None) -> str | None:
    """The mark that the numbers among these texts show. None if they disagree."""
    shown = {mark for text in texts if len(marks := readings(text.strip())) == 1 for mark in marks}
    return default if not shown else shown.pop() if len(shown) == 1 else None


def _size(text: str, form: re.Pattern[str]) -> float | None:
    if found := _FRACTION.fullmatch(text):
        whole, top, bottom = (int(part or 0) for part in found.groups())
        return whole + top / bottom if bottom and not (whole and top > bottom) else None
    if found := _ONE_SIGN_FRACTION.fullmatch(text):
        return int(found[1] or 0) + unicodedata.numeric(found[2])
    if found := form.fullmatch(text):
        size = float(f"0{re.sub('[^0-9]', '', found[1])}.{found[2] or 0}{found[3] or ''}")
        return size if math.isfinite(size) else None
    return None
