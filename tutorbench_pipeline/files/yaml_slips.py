"""Slips in hand-written YAML: valid ones that would lose words, and the causes of invalid ones."""

import re
from functools import cached_property

import yaml

_LINE_BREAK = re.compile("[\n\x85\u2028\u2029]")
_GLUED_HASH = re.compile(r" #[^\s#]")
_NUMBER_SIGN = re.compile(r" #\d")
_UNKNOWN_TAG = re.compile(r"!(?!!(str|int|float|bool|null)\b)")
_SYNTAX_FIXES = {
    r"^\s*\xa0|:\xa0": "A no-break space, as pasted from a web page, stands for a space here. Retype it.",
    r"^ *\t": "Indent with spaces, not tabs.",
    r"^```": "Remove the ``` lines.",
    r"(:|^\s*-) +[*&!@`%]": "Put text that starts with * & ! @ ` or % in quotes.",
}
_USUAL_FIX = 'Indent with spaces, close every quote and bracket, and put text that holds ": " in quotes.'


class Slips:
    """Each method gives what is wrong and its fix, or None."""

    def __init__(self, text: str) -> None:
        self._text = text

    def in_scalar(self, node: yaml.ScalarNode) -> str | None:
        """For a scalar without quotes."""
        if _UNKNOWN_TAG.match(self._rest(node.start_mark)):
            return "YAML drops a first word that starts with !. Put the text in quotes."
        # `Why is block #2 stuck?` and `Block #2` are cut short; `type: debugging #old` and `0.2 #0.7` aren't.
        after = self._rest(node.end_mark)
        is_word = not node.value or node.value.isalpha()
        if (" " in node.value and _GLUED_HASH.match(after)) or (is_word and _NUMBER_SIGN.match(after)):
            return "the text ends at the #. Put it in quotes, or a space after the # of a comment."
        return None

    def may_run_on(self, node: yaml.ScalarNode) -> bool:
        """Whether what YAML takes for a comment after this scalar reads like the rest of its sentence."""
        after = self._rest(node.end_mark)
        return after.startswith(" #") and (not node.value.endswith(tuple(".?!")) or after.endswith("?"))

    def in_braces(self, key: yaml.ScalarNode, value: yaml.Node) -> str | None:
        """`{0: Cold, or rude.}` is `Cold` and a second key with no value."""
        if value.value != "" or self._rest(key.end_mark).lstrip().startswith(":"):
            return None
        return (
            f'"{key.value[:60]}" is not a `name: value` pair. Between braces, put text that holds a comma '
            "in quotes, and a space after each colon."
        )

    def syntax_fix(self, *lines: int) -> str:
        """For an error that the parser places on these lines, counted from 0."""
        suspects = [self._lines[line] for line in lines if 0 <= line < len(self._lines)]
        fixes = (fix for sign, fix in _SYNTAX_FIXES.items() for line in suspects if re.search(sign, line))
        return next(fixes, _USUAL_FIX)

    @cached_property
    def _lines(self) -> list[str]:
        return _LINE_BREAK.split(self._text)

    def _rest(self, mark: yaml.Mark) -> str:
        """The start of what follows a mark on its line."""
        line = self._lines[mark.line] if mark.line < len(self._lines) else ""
        return line[mark.column : mark.column + 200]
