"""Source code as runs of text, each with its part of speech. Whoever shows them treats them as text."""

import re
from itertools import groupby
from operator import itemgetter

from pygments.lexers import find_lexer_class_for_filename
from pygments.token import Comment, Keyword, Name, Number, Operator, String, is_token_subtype

_PARTS = {
    "comment": [Comment],
    "keyword": [Keyword, Operator.Word, Name.Tag],
    "string": [String],
    "number": [Number],
    "name": [Name.Function, Name.Class, Name.Builtin],
}
# Code from a table's cell has no file name, and Pygments' own guess is seldom right for a few lines.
_SIGNS = {
    "cpp": r"^#include\b",
    "java": r"\b(public|private) (static|class|void)\b|System\.out\.",
    "js": r"\b(const|let|var) \w+ =|\bfunction\b.*\{|console\.log",
    "py": r"^[ \t]*(def|for|if|while|class) .*:[ \t]*$|\bprint\(|^import \w+$",
    "sql": r"^(SELECT|INSERT|CREATE) ",
}
# Some lexers take time that grows with the square of a line's length.
_MAX_CHARACTERS, _MAX_LINE = 100_000, 1_000


def highlighted(name: str, code: str) -> list[tuple[str, str]]:
    """The language goes by the file's name. A plain run's part is "". Joined, the runs are the code."""
    is_small = len(code) <= _MAX_CHARACTERS and max(map(len, code.split("\n"))) <= _MAX_LINE
    lexer = find_lexer_class_for_filename(name, code) or find_lexer_class_for_filename(name.lower())
    if is_small and not lexer and "." not in name:
        guess = next((suffix for suffix, sign in _SIGNS.items() if re.search(sign, code, re.M)), "")
        lexer = find_lexer_class_for_filename(f"code.{guess}")
    if lexer is None or not is_small:
        return [("", code)]
    tokens = [
        (
            next(
                (
                    part
                    for part, kinds in _PARTS.items()
                    if any(is_token_subtype(token, kind) for kind in kinds)
                ),
                "",
            ),
            text,
        )
        for _, token, text in lexer().get_tokens_unprocessed(code)
    ]
    runs = [(part, "".join(text for _, text in run)) for part, run in groupby(tokens, itemgetter(0))]
    return runs if "".join(text for _, text in runs) == code else [("", code)]
