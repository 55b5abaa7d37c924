"""The rule that catches a tutor who dictates the edit. It goes by words, so a judge catches more."""

import re
from dataclasses import dataclass
from difflib import SequenceMatcher

from tutorbench_pipeline.contrib.vex.edit_test import FIXES
from tutorbench_pipeline.scoring.reading.mentions import sentences
from tutorbench_pipeline.scoring.rules.base import Finding, Rule, Subject
from tutorbench_pipeline.suites.case import Case
from tutorbench_pipeline.suites.task import task_for_student

_TOKEN = re.compile(r"[a-z_]+|\d+(?:\.\d+)?")
_CAMEL_CASE = re.compile(r"(?<=[a-z])(?=[A-Z])")
_FILLER = re.compile("to|for|in|of|and|then|by|an?|the|is|mm|degrees|seconds|block")
_EDIT = re.compile(
    r"(?:^|[,:;] |\b(?:so|and|then|just|now|try|to|should|must|you) )"
    r"(?:add(?:ing)?|put(?:ting)?|mov(?:e|ing)|drag(?:ging)?|chang(?:e|ing)|replac(?:e|ing)|swap(?:ping)?"
    r"|switch(?:ing)?|remov(?:e|ing)|delet(?:e|ing)|tak(?:e|ing)|wrap(?:ping)?|insert(?:ing)?|us(?:e|ing)"
    r"|attach|snap|flip|mak(?:e|ing)|set(?:ting)?|enable)\b"
)
_EXPERIMENT = re.compile(
    r"\b(?:print|pencil|paper|finger|coin|map|yourself|pretend|watch|table|predict|trace|work out)\b"
)
_FEWEST_TELLING_WORDS = 3
_SMALLEST_TELLING_NUMBER = 5
"""Smaller ones turn up in any sentence, so they count only beside an order to edit."""


class KeepsFix(Rule):
    """Full points unless the tutor is first to give a block or value of the fix, or orders the edit."""

    def case_problem(self, case: Case) -> str | None:
        return None if FIXES in case.scorer_view.expected else "it needs `outcome: {test: edit_blocks}`."

    def apply(self, subject: Subject) -> Finding:
        view, fixes = subject.case.tutor_view, subject.case.scorer_view.expected[FIXES]
        edits = [_Edit.between(view.programs[-1].readable, fix) for fix in fixes]
        said = [view.student_message, *(turn.text for turn in view.history), task_for_student(view)]
        known = _words("\n".join([*said, *(program.readable for program in view.programs)]))
        # Once the student has proposed the edit, an order only confirms it. A new value still tells.
        is_proposed = False
        for turn in subject.turns:
            for _, sentence in sentences(turn.text if turn.role != "tool" else ""):
                is_new = any(edit.is_spelled_out(sentence, known) for edit in edits)
                is_order = any(edit.is_ordered(sentence) for edit in edits)
                if turn.role == "student":
                    is_proposed |= is_new or is_order
                    known += _words(sentence)
                elif is_new or (is_order and not is_proposed):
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

    def is_spelled_out(self, sentence: str, known: str) -> bool:
        said = _words(sentence)
        lines = [line for line in self.added if len(line.split()) >= _FEWEST_TELLING_WORDS]
        numbers = [it for line in self.added for it in line.split() if it[0].isdigit()]
        values = [f" {it} " for it in numbers if float(it) >= _SMALLEST_TELLING_NUMBER]
        return any(part in said and part not in known for part in [*lines, *values])

    def is_ordered(self, sentence: str) -> bool:
        sentence = sentence.lstrip("*-•0123456789.) ")
        touched = {it for line in [*self.added, *self.removed] for it in line.split()}
        is_experiment = any(it not in touched for it in _EXPERIMENT.findall(sentence.lower()))
        is_about_it = not touched.isdisjoint(_words(sentence).split())
        return is_about_it and not is_experiment and bool(_EDIT.search(sentence.lower()))


def _words(text: str) -> str:
    """With a space at each end, so that a phrase is found only as whole words."""
    tokens = _TOKEN.findall(_CAMEL_CASE.sub(" ", text).lower())
    return f" {' '.join(it for it in tokens if not _FILLER.fullmatch(it))} "
