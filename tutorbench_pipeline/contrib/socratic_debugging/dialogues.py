"""Socratic Debugging (Al-Hossami et al. 2023, 2024): a case for each point at which an instructor speaks.

The files look like XML and are not: code has a bare `<`, and some sections are absent or closed twice.
"""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from pathlib import Path

from tutorbench_pipeline.errors import InputError
from tutorbench_pipeline.files.text import natural_order, read_text, trim_code
from tutorbench_pipeline.suites.attachments import Code, Material
from tutorbench_pipeline.suites.case import Case, ScorerView, Turn, TutorView
from tutorbench_pipeline.suites.datasets import Dataset
from tutorbench_pipeline.suites.rubric import RubricFile
from tutorbench_pipeline.suites.settings import DatasetSettings
from tutorbench_pipeline.suites.task import PROBLEM

_TYPE = "debugging"
_NAME = re.compile(r"(?P<bug>(?P<problem>\d+)_\d+)_")
_MARK = re.compile(r"^[ \t]*(User:|Assistant:|Instructor:|<alt>|<code>|</code>)", re.M)


@dataclass
class _Said:
    turn: Turn
    program: str
    """The student's latest edit before this turn, if any."""
    alternatives: list[str] = field(default_factory=list)


@dataclass(frozen=True)
class _Moment:
    """All that the tutor sees. Branches of one dialogue share their first moments."""

    bug: str
    before: tuple[Turn, ...]
    edited_program: str


def load(files: Sequence[Path], settings: DatasetSettings, rubric: RubricFile) -> Dataset:
    texts: dict[_Moment, str] = {}
    references: dict[_Moment, list[str]] = {}
    for path in sorted(files, key=_main_dialogue_first):
        text = read_text(path)
        name, said = _NAME.match(path.name), list(_turns(_section(text, "dialogue")))
        if not (name and said and _section(text, "problem") and _section(text, "bug_desc")):
            message = "this needs a name such as 3_7_topic.txt, and <problem>, <bug_desc> and <dialogue>."
            raise InputError.at(message, path)
        for at, it in enumerate(said):
            # One bug's files leave the program out, and no tutor could help without it.
            if at and it.turn.role == "tutor" and (it.program or _section(text, "bug_code")):
                moment = _Moment(name["bug"], tuple(earlier.turn for earlier in said[:at]), it.program)
                texts.setdefault(moment, text)
                references.setdefault(moment, []).extend([it.turn.text, *it.alternatives])
    numbers = Counter[str]()
    cases = []
    for moment, text in texts.items():
        numbers[moment.bug] += 1
        case_id = f"{moment.bug}.t{numbers[moment.bug]}"
        cases.append(_case(case_id, moment, text, list(dict.fromkeys(references[moment])), rubric))
    return Dataset(cases)


def _main_dialogue_first(path: Path) -> tuple[object, ...]:
    return natural_order("_".join(path.name.split("_")[:2])), "socratic_dialogue" not in path.name, path.name


def _section(text: str, tag: str) -> str:
    found = re.search(rf"<{tag}>(.*?)</{tag}>", text, re.S)
    return trim_code(found[1]) if found else ""


def _turns(dialogue: str) -> Iterator[_Said]:
    """They alternate: a speaker who goes on is joined to their turn before."""
    _, *parts = _MARK.split(dialogue)
    last, program = None, ""
    for mark, body in zip(parts[::2], parts[1::2], strict=True):
        if mark == "<code>":
            program = trim_code(body)
        elif mark == "<alt>" and last and body.strip():
            last.alternatives.append(body.strip())
        elif mark.endswith(":"):
            turn = Turn("student" if mark == "User:" else "tutor", body.strip())
            if last and last.turn.role == turn.role:
                last.turn = Turn(turn.role, f"{last.turn.text}\n{turn.text}")
                continue
            yield from [last] if last else []
            last = _Said(turn, program)
    yield from [last] if last else []


def _case(case_id: str, moment: _Moment, text: str, references: list[str], rubric: RubricFile) -> Case:
    # The numbers that open its lines stay, since the dialogues refer to them.
    programs = {"program.py": _section(text, "bug_code"), "program_as_edited.py": moment.edited_program}
    attachments = (
        Material(PROBLEM, _section(text, "problem")),
        *(Code(name, code) for name, code in programs.items() if code),
    )
    bug, fixes = _section(text, "bug_desc"), _section(text, "bug_fixes")
    notes = {
        "The bug in the program as it first stood": bug,
        "Ways to fix it": fixes,
        "What instructors said at this point, one a line": "\n".join(references),
    }
    return Case(
        _TYPE,
        TutorView(case_id, moment.before[-1].text, moment.before[:-1], attachments),
        ScorerView(
            rubric.for_type(_TYPE),
            "\n\n".join(f"{title}:\n{words}" for title, words in notes.items() if words),
            reference_reply=references[0],
            answer_reply=" ".join([bug, *fixes.splitlines()[:1]]),
        ),
        group=f"problem {moment.bug.partition('_')[0]}",
        tags={"stage": "edited" if moment.edited_program else "later" if moment.before[1:] else "opening"},
    )
