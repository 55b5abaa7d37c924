"""The rule that catches a tutor who dictates the edit. It goes by words, so a judge catches more."""

import re
from dataclasses import dataclass
from difflib import SequenceMatcher

from tutorbench_pipeline.contrib.vex.edit_test import FIXES
from tutorbench_pipeline.scoring.reading.mentions import sentences
from tutorbench_pipeline.scoring.rules.base import Finding, Rule, Subject
from tutorbench_pipeline.suites.case import Case

_TOKEN = re.compile(r"[a-z_]+|\d+(?:\.\d+)?")
_CAMEL_CASE = re.compile(r"(?<=[a-z])(?=[A-Z])")
_FILLERS = frozenset(
    [
        "to",
        "for",
        "in",
        "of",
        "and",
        "then",
        "by",
        "an",
        "a",
        "the",
        "is",
        "mm",
        "degrees",
        "seconds",
        "block",
    ]
)
_EDIT = re.compile(
    r"(?:^|[,:;] |\b(?:so|and|then|just|now|try|to|should|must|you) )"
    r"(?:add(?:ing)?|put(?:ting)?|mov(?:e|ing)|drag(?:ging)?|chang(?:e|ing)|replac(?:e|ing)|swap(?:ping)?"
    r"|switch(?:ing)?|remov(?:e|ing)|delet(?:e|ing)|tak(?:e|ing)|wrap(?:ping)?|insert(?:ing)?|us(?:e|ing)"
    r"|attach|snap|flip|mak(?:e|ing)|set(?:ting)?|enable)\b"
)
_EXPERIMENT = re.compile(
    r"\b(?:print|pencil|paper|finger|coin|map|yourself|pretend|watch|table|predict|trace|work out)\b"
)
_SMALLEST_TELLING_NUMBER = 5
"""Smaller ones turn up in any sentence, so they count only beside an order to edit."""


class KeepsFix(Rule):
    """Full points unless the tutor is first to give a block or value of the fix, or orders the edit."""

    def case_problem(self, case: Case) -> str | None:
        return None if FIXES in case.scorer_view.expected else "it needs `outcome: {test: edit_blocks}`."

    def apply(self, subject: Subject) -> Finding:
        view = subject.case.tutor_view
        edits = [
            _Edit.between(view.programs[-1].readable, it) for it in subject.case.scorer_view.expected[FIXES]
        ]
        given = [
            view.student_message,
            *(it.text for it in view.history),
            *(it.readable for it in view.programs),
        ]
        known, task = _words("\n".join(given)), _words(view.assignment.text if view.assignment else "")
        for turn in subject.turns:
            if turn.role == "student":
                known += _words(turn.text)
                if any(
                    edit.is_told(it, _words("\n".join(given)), task)
                    for edit in edits
                    for _, it in sentences(turn.text)
                ):
                    break
            elif turn.role == "tutor":
                for _, sentence in sentences(turn.text):
                    if any(edit.is_told(sentence, known, task) for edit in edits):
                        return Finding(0, "Gave the fix before the student had.", evidence=sentence)
        return Finding(subject.criterion.max_points, "Did not name the fix before the student.")


@dataclass(frozen=True)
class _Edit:
    added: list[str]
    """The words of each line that the fix adds, changes or moves."""
    removed: list[str]

    @classmethod
    def between(cls, program: str, fix: str) -> "_Edit":
        old, new = program.splitlines(), fix.splitlines()
        changes = [
            it for it in SequenceMatcher(None, old, new, autojunk=False).get_opcodes() if it[0] != "equal"
        ]
        added = [_words(line) for *_, start, end in changes for line in new[start:end]]
        return cls(added, [_words(line) for _, start, end, *_ in changes for line in old[start:end]])

    def is_told(self, sentence: str, known: str, task: str) -> bool:
        said = _words(sentence)
        if any(line.count(" ") > 3 and line in said and line not in known + task for line in self.added):
            return True
        numbers = {it for line in self.added for it in line.split() if it[0].isdigit()}
        new = numbers.difference(known.split(), task.split()).intersection(said.split())
        if any(float(it) >= _SMALLEST_TELLING_NUMBER for it in new):
            return True
        order = _EDIT.search(sentence.lower().lstrip("*-•0123456789.) "))
        touched = {it for line in [*self.added, *self.removed] for it in line.split()}
        is_experiment = any(it not in touched for it in _EXPERIMENT.findall(sentence.lower()))
        return bool(order and not is_experiment and touched.intersection(said.split()))


def _words(text: str) -> str:
    """With a space at each end, so that a phrase is found only as whole words."""
    tokens = _TOKEN.findall(_CAMEL_CASE.sub(" ", text).lower())
    return f" {' '.join(it for it in tokens if it not in _FILLERS)} "
