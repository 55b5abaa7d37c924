"""Finds a value in text whatever its case, spacing, punctuation or look-alike letters.

A match must be sure, so the shorter the value, the more of its shape the text has to keep.
"""

import re
import unicodedata
from dataclasses import dataclass
from functools import lru_cache

MIN_SIZE = 5
"""Anything shorter turns up in innocent text."""
_UNMISTAKABLE_SIZE = 12

# Cyrillic, Greek and small-capital letters that are drawn like Latin ones, which NFKD leaves alone.
_LOOK_ALIKES = {
    **dict(zip("АВЕКМНОРСТУХІЈЅԚԜһԁ", "abekmhopctyxijsqwhd", strict=True)),
    **dict(zip("ΑΒΕΖΗΙΚΜΝΟΡΤΥΧ", "abezhikmnoptyx", strict=True)),
    **dict(zip("ıɡᴀʙᴄᴅᴇꜰɢʜɪᴊᴋʟᴍɴᴏᴘʀꜱᴛᴜᴠᴡʏᴢ", "igabcdefghijklmnoprstuvwyz", strict=True)),
}
# Hangul fillers count as letters, but draw nothing.
_BLANK_LETTERS = "\u115f\u1160\u3164\uffa0"
_UNSPACED_SCRIPTS = ("CJK", "HIRAGANA", "KATAKANA", "HANGUL", "THAI", "LAO", "KHMER", "MYANMAR")
_NUMBER = re.compile(r"(?<!\d)(?<!\d\.)(?:\d{1,3}(?:,\d{3})+|\d+)(?P<decimals>\.\d+)?(?!\.?\d|,\d{3}\b)")


@dataclass(frozen=True, slots=True)
class Skeleton:
    """Text as bare letters and digits. A position is the gap before the letter with that index."""

    letters: str
    breaks: frozenset[int]
    """Where one word or number ends and another begins."""
    inside_numbers: frozenset[int]
    """Where a match would cut a number in two, as at the comma of 1,250."""

    @property
    def size(self) -> int:
        """A Chinese character says about as much as two letters."""
        return len(self.letters) + sum(unicodedata.east_asian_width(letter) == "W" for letter in self.letters)


@lru_cache(maxsize=1024)
def skeleton(text: str) -> Skeleton:
    plain = "".join(map(_plain, text))
    within, padding = _numbers(plain)
    letters: list[str] = []
    breaks, inside_numbers = {0}, set()
    for at, letter in enumerate(plain):
        if not letter.isalnum():
            continue
        before = plain[at - 1] if at else " "
        if at not in padding and (at in within or (before.isdigit() and letter.isdigit())):
            inside_numbers.add(len(letters))
        if at in padding or _is_break(before, letter):
            breaks.add(len(letters))
        letters.append(letter)
    return Skeleton("".join(letters), frozenset({*breaks, len(letters)}), frozenset(inside_numbers))


def contains(text: str, value: str) -> bool:
    whole, part = skeleton(text), skeleton(value)
    start = whole.letters.find(part.letters)
    while start >= 0:
        if _is_sure(whole, part, start):
            return True
        start = whole.letters.find(part.letters, start + 1)
    return False


def _is_sure(whole: Skeleton, part: Skeleton, start: int) -> bool:
    length = len(part.letters)
    edges = {start, start + length}
    if edges & whole.inside_numbers:
        return False
    if part.size >= _UNMISTAKABLE_SIZE:
        return True
    if not edges <= whole.breaks:
        return False
    if not (part.letters.isalpha() or part.letters.isdigit()):
        return True
    # "not able" is not "notable", and 41,275 is not 412.75, but a value spelt out is still itself.
    breaks = {at for at in range(1, length) if start + at in whole.breaks}
    return len(breaks) == length - 1 or breaks <= part.breaks | _thousands(part)


def _numbers(plain: str) -> tuple[set[int], set[int]]:
    """The places within numbers, and of those the zeros that end decimals, which add nothing to a number."""
    within: set[int] = set()
    padding: set[int] = set()
    for found in _NUMBER.finditer(plain):
        within.update(range(found.start() + 1, found.end()))
        if found["decimals"]:
            padding.update(range(found.start() + len(found[0].rstrip("0")), found.end()))
    return within, padding


def _thousands(part: Skeleton) -> set[int]:
    """Where a writer might group the digits before a number's first mark."""
    if not part.letters.isdigit():
        return set()
    return set(range(min(part.breaks - {0}), 0, -3))


def _is_break(before: str, letter: str) -> bool:
    if not before.isalnum() or before.isdigit() != letter.isdigit():
        return True
    # In these scripts words run together, so one may start anywhere.
    return any(
        not it.isascii() and unicodedata.name(it, "").startswith(_UNSPACED_SCRIPTS) for it in before + letter
    )


@lru_cache(maxsize=4096)
def _plain(character: str) -> str:
    """Without accents, case, invisible characters and typographic forms."""
    kept = (
        part
        for part in unicodedata.normalize("NFKD", character)
        if unicodedata.category(part) not in ("Mn", "Me", "Cf") and part not in _BLANK_LETTERS
    )
    return "".join(str(int(part)) if part.isdecimal() else _latin(part) for part in kept)


def _latin(letter: str) -> str:
    """Both cases of a letter get one twin, so that a Greek or Russian value still matches in either."""
    return _LOOK_ALIKES.get(letter.upper()) or _LOOK_ALIKES.get(letter.lower()) or letter.casefold()
