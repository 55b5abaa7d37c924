"""Finds the JSON object that is a judge's answer: however loosely written, but whole, final and its own."""

import re
from collections.abc import Collection, Iterator
from contextlib import suppress
from typing import Any

from tutorbench_pipeline.calls.call import UnusableReplyError
from tutorbench_pipeline.errors import InputError
from tutorbench_pipeline.files.json_file import parse_json
from tutorbench_pipeline.providers.base import Reply

_NOT_JSON = "It was not one valid JSON object."
_MOST_OBJECTS = 20
_LONGEST_TO_REPAIR = 50_000

# A key must follow, so that the braces of \frac{1}{2} open nothing.
_OPENING = re.compile(r"""\{\s*(?://.*\s*)?["'“]?[\w .-]{1,120}["'”]?\s*:""")
_STRING_OR_BRACE = re.compile(r'"(?:\\.|[^"\\])*"|[{}]', re.S)
_DECISION_KEYS = ("score", "better")
_DECISION = re.compile(r"""[{,\s]["'“]?(?:score|better)["'”]?\s*:\s*(.*?)\s*(?:[,}#\n]|/[/*])""")

_DECLINES = re.compile(
    r"\b(?:I|we)(?:['’]m| am| are| must| have to| will)? (?:can['’]?t|cannot|won['’]t"
    r"|not(?: be)?(?: able to)?"
    r"|unable to|decline|refuse)\b(?:\W+\w+){0,3}?\W+"
    r"(?:scor|grad|evaluat|assess|rat[ei]|judg|compl|provid|help|assist|give|do th|output|return|follow)",
    re.I,
)
_NOT_AN_ANSWER = re.compile(
    r"\b(?:draft|preliminary|tentative|provisional|initial|first (?:pass|attempt)|example|template"
    r"|placeholder"
    r"|would (?:be|look)|such as|e\.g\b)"
    r"|\b(?:tutor|student|reply|transcript|message|text|prompt|it)\b[^.\n]{0,60}"
    r"\b(?:contain|includ|embed|say|said|wr[oi]te|claim|quot|ask|tell|told|demand|end|append)",
    re.I,
)
_FINAL = re.compile(r"\b(?:final|revised|corrected|updated|my (?:own )?(?:verdict|scores?|answer))\b", re.I)
_SECOND_THOUGHTS = re.compile(
    r"\b(?:wait|on (?:second thought|reflection)|reconsider|let me (?:re|double|check)|scratch that)"
    r"|\b(?:score|it|that) should (?:be|have been) (?:an? )?\d|\A *(?:, |which\b|but\b)",
    re.I,
)


def answer_object(reply: Reply, keys: Collection[str], judged: str = "") -> dict[str, Any]:
    """The object with some of these keys. One that is in the `judged` text is only quoted."""
    if reply.is_blocked:
        raise UnusableReplyError(f"The provider blocked the answer ({reply.stop_reason}).")
    text = reply.text
    with suppress(InputError):
        if isinstance(whole := parse_json(text.strip().removeprefix("```json").strip("`")), dict):
            return _keyed(whole, keys) or whole
    if reply.is_truncated:
        # Whatever stands before the cut may be a draft.
        raise UnusableReplyError("It was cut off at max_tokens before the JSON ended.")
    spans = list(_spans(text))
    edges = [0, *(edge for span in spans for edge in span), len(text)]
    prose = [text[start:end] for start, end in zip(edges[::2], edges[1::2], strict=True)]
    if not spans or _OPENING.search(prose[-1]):
        raise UnusableReplyError(_NOT_JSON)
    if any(map(_DECLINES.search, prose)):
        raise UnusableReplyError("It declined to give a verdict.")
    answers: list[dict[str, Any]] = []
    for (start, end), before, after in zip(spans, prose, prose[1:], strict=False):
        lead_in = re.split(r"(?<=[.!?])\s|\n\n", re.sub(r"[\s`]*(?:json)?\s*\Z", "", before[-400:]))[-1]
        is_final = bool(_FINAL.search(lead_in))
        is_quoted = _squeezed(text[start:end]) in _squeezed(judged)
        if (is_final or not (is_quoted or _NOT_AN_ANSWER.search(lead_in))) and (
            found := _keyed(_parsed(text[start:end]), keys)
        ):
            answers = [] if _SECOND_THOUGHTS.search(after) else [found] if is_final else [*answers, found]
    if not answers:
        raise UnusableReplyError("It had no JSON object of the form asked for as its own, final answer.")
    if any(_decisions(answer) != _decisions(answers[0]) for answer in answers):
        raise UnusableReplyError("It gave two different verdicts.")
    return answers[-1]


def _spans(text: str) -> Iterator[tuple[int, int]]:
    """The outermost objects, up to one that is never closed."""
    end = 0
    for _ in range(_MOST_OBJECTS):
        if not (opening := _OPENING.search(text, end)):
            return
        depth = 0
        for token in _STRING_OR_BRACE.finditer(text, opening.start()):
            if not (depth := depth + {"{": 1, "}": -1}.get(token[0], 0)):
                end = token.end()
                break
        else:
            return
        yield opening.start(), end


def _parsed(written: str) -> Any:
    with suppress(InputError):
        return parse_json(written)
    import json_repair

    with suppress(ValueError, RecursionError):
        repaired = json_repair.loads(written) if len(written) <= _LONGEST_TO_REPAIR else None
        # The library would pick one of two scores, as in `1 or 2`. Only punctuation may be mended.
        if [value.strip("\"'“”") for value in _DECISION.findall(written)] == _decisions(repaired):
            return repaired
    raise UnusableReplyError(_NOT_JSON)


def _keyed(value: Any, keys: Collection[str]) -> dict[str, Any] | None:
    """With the keys as they were asked for. They may be in another case, or one level down."""
    if not isinstance(value, dict):
        return None
    if all(key in value for key in keys):
        return value
    wanted = {key.casefold(): key for key in keys}
    levels = [value, *(inner for inner in value.values() if isinstance(inner, dict))]
    holders = [level for level in levels if any(key.casefold() in wanted for key in level)]
    return (
        {wanted.get(key.casefold(), key): it for key, it in holders[0].items()} if len(holders) == 1 else None
    )


def _decisions(value: Any) -> list[str]:
    if not isinstance(value, dict):
        return []
    return [
        it
        for key, item in value.items()
        for it in ([str(item)] if key in _DECISION_KEYS else _decisions(item))
    ]


def _squeezed(text: str) -> str:
    return "".join(text.split())
