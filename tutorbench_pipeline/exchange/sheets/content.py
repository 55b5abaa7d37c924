"""What a sheet says, apart from how it looks."""

import re
from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import zip_longest
from typing import Literal

from tutorbench_pipeline.config.roles import HYBRID_PREFIX, RUBRIC_JUDGES, Judge
from tutorbench_pipeline.errors import InputError, unknown
from tutorbench_pipeline.exchange.replies import judgeable_replies, no_replies
from tutorbench_pipeline.exchange.sheets.row_id import (
    NOT_APPLICABLE,
    Kind,
    RowId,
    criterion_key,
    name_key,
    score_key,
    subject_keys,
)
from tutorbench_pipeline.files.images import Picture
from tutorbench_pipeline.files.text import natural_order
from tutorbench_pipeline.hashing import short_hash
from tutorbench_pipeline.scoring.judge_prompt import judged_criteria
from tutorbench_pipeline.scoring.sampling import sample_order
from tutorbench_pipeline.scoring.score import Score
from tutorbench_pipeline.study.participants import Participants
from tutorbench_pipeline.study.scope import Partition
from tutorbench_pipeline.study.study import Study
from tutorbench_pipeline.suites.attachments import titled
from tutorbench_pipeline.suites.case import Case, Document, Turn
from tutorbench_pipeline.suites.rubric import Criterion
from tutorbench_pipeline.suites.suite import Suite
from tutorbench_pipeline.suites.task import task_text
from tutorbench_pipeline.tutoring.response import Response

REPLY, CRITERION, SCORE, COMMENT, ROW_ID = "Tutor's reply", "Criterion", "Score", "Comment", "Row ID"
QUESTION, JUDGE = "Question", "What the judge said"
REPEATED = "The same reply again:\n"
BACKGROUND = "Background"

Style = Literal["plain", "strong", "code", "quiet"]
Text = list[tuple[Style, str]]
"""A cell's words, as runs in different styles."""

_SHORT_LINES, _SHORT_CHARACTERS = 40, 1500
_HOW_TO = {
    Kind.BLANK: "Paste each reply into its yellow cell, then pick a score for each criterion.",
    Kind.GRADES: "Pick the score that the tutor's words meet; between two, pick the lower. "
    "The replies are in random order. Leave blank what you don't grade.",
    Kind.CORRECTIONS: "The yellow cells hold the judge's scores. Change those that you disagree with, "
    "and say why in the comment.",
}


@dataclass(frozen=True)
class Line:
    row_id: RowId
    criterion: Criterion
    score: int | str | None = None
    verdict: str = ""

    @property
    def choices(self) -> list[int | str]:
        extra = [NOT_APPLICABLE] if self.criterion.allow_not_applicable else []
        return [*(self.criterion.anchors or {}), *extra]

    def about(self) -> Text:
        criterion = self.criterion
        text: Text = [("strong", criterion.id + (" (gate)" if criterion.gate else ""))]
        text.append(("plain", f"\n{criterion.description}"))
        if criterion.add:
            text += [("strong", "\nFor this question: "), ("plain", criterion.add)]
        return text

    def scale(self) -> Text:
        meanings = {str(score): meaning for score, meaning in (self.criterion.anchors or {}).items()}
        if self.criterion.allow_not_applicable:
            meanings[NOT_APPLICABLE] = "The conversation gave no occasion for this."
        return _joined(([("strong", f"{score}: "), ("plain", it)] for score, it in meanings.items()), "\n")


@dataclass(frozen=True)
class Block:
    case: Case
    turns: Sequence[Turn]
    lines: Sequence[Line]

    def question(self, place: str, background: Mapping[Document, str]) -> Text:
        case, view = self.case, self.case.tutor_view
        parts: list[Text] = [[("strong", f"{place}: {case.id}"), ("quiet", f" ({case.type})")]]
        if view.task:
            parts.append([("strong", "The task\n"), ("code", task_text(view))])
        parts += map(_turn, [*view.history, Turn("student", view.student_message)])
        parts += ([("strong", f"{title}\n"), ("code", it.readable)] for title, it in titled(view.programs))
        own = (it for it in _documents(case) if it not in background)
        parts += ([("strong", f"{it.name}\n"), ("code", it.text)] for it in own)
        if case.scorer_view.notes:
            parts.append(
                [("strong", "Notes, which the tutor did not see\n"), ("plain", case.scorer_view.notes)]
            )
        for title, text in case.scorer_view.extension_notes():
            parts.append([("strong", f"{title}\n"), ("plain", text)])
        if titles := [background[it] for it in _documents(case) if it in background]:
            parts.append([("quiet", f"See under {BACKGROUND}: {'; '.join(titles)}")])
        if view.images:
            parts.append([("strong", f"See under Images: {', '.join(self.images())}")])
        return _joined(parts, "\n\n")

    def images(self) -> dict[str, Picture]:
        """By a caption that can be a file's name."""
        stem = re.sub(r"[^\w.-]+", "_", self.case.id)[:60]
        return {f"{stem}-{it.hash[:6]}": it for it in self.case.tutor_view.pictures}

    def reply(self) -> Text:
        if len(self.turns) == 1:
            return [("plain", self.turns[0].text)]
        return _joined(map(_turn, self.turns), "\n\n")


@dataclass(frozen=True)
class Sheet:
    kind: Kind
    title: str
    blocks: Sequence[Block]

    @property
    def how_to(self) -> str:
        return f"{_HOW_TO[self.kind]} Keep the {ROW_ID} column, and move whole rows only."

    @property
    def headings(self) -> list[str]:
        verdict = [JUDGE] if self.kind == Kind.CORRECTIONS else []
        return [QUESTION, REPLY, CRITERION, "Scale", *verdict, SCORE, COMMENT, ROW_ID]

    def place(self, index: int) -> str:
        return f"{index + 1} of {len(self.blocks)}"

    def images(self) -> dict[str, Picture]:
        return {caption: it for block in self.blocks for caption, it in block.images().items()}

    @cached_property
    def background(self) -> dict[Document, str]:
        """The documents that are shared or long, each with a title that no other has."""
        users: dict[Document, dict[str, None]] = {}
        for case in sorted((it.case for it in self.blocks), key=lambda it: natural_order(it.id)):
            for document in _documents(case):
                users.setdefault(document, {})[case.id] = None
        namesakes = Counter(document.name for document in users)
        return {
            document: document.name + (f" of {_some(list(ids))}" if namesakes[document.name] > 1 else "")
            for document, ids in users.items()
            if len(ids) > 1 or not _is_short(document.text)
        }


def plain(text: Text) -> str:
    return "".join(words for _, words in text)


def blank_sheet(participants: Participants, sample: int | None, seed: int) -> Sheet:
    suite = participants.suite
    blocks = [
        _block(Kind.BLANK, suite, case, None) for case in participants.scope.cases if judged_criteria(case)
    ]
    if not blocks:
        raise InputError.at("these questions have no criterion that takes a judge. Select others.")
    return Sheet(Kind.BLANK, f"{suite.title}: grading sheet", _sampled(blocks, sample, seed))


def grading_sheet(study: Study, participants: Participants, sample: int | None, seed: int) -> Sheet:
    """Each tutor gives a reply in turn, so that any start of the sheet is spread over tutors and cases."""
    suite, by_tutor = participants.suite, dict[str, list[Response]]()
    for response in judgeable_replies(study, participants):
        by_tutor.setdefault(response.tutor, []).append(response)
    if not by_tutor:
        raise no_replies()
    is_whole_suite = len(participants.scope.cases) == len(suite.cases)
    blocks: dict[str, Block] = {}
    for turn in zip_longest(*(sample_order(replies, seed) for replies in by_tutor.values())):
        # Shuffled within each turn, or a reply's place would give its tutor away.
        drawn = [
            _block(Kind.GRADES, suite, it.case, it, seed if is_whole_suite else None) for it in turn if it
        ]
        for block in _shuffled(drawn, seed):
            blocks.setdefault(block.lines[0].row_id.subject, block)
    return Sheet(Kind.GRADES, f"{suite.title}: grading sheet", list(blocks.values())[:sample])


def corrections_sheet(
    study: Study, participants: Participants, name: str, sample: int | None, seed: int
) -> Sheet:
    judges = correctable_judges(participants)
    name = name.removeprefix(HYBRID_PREFIX)
    if name not in judges:
        raise InputError.at(f"--judge: {unknown('judge', name, judges)}")
    shown = participants.scorers.get(HYBRID_PREFIX + name, judges[name])
    blocks = []
    for same in _distinct_replies(study, participants):
        block = _block(Kind.CORRECTIONS, participants.suite, same[0].case, same[0])
        scores = [score for response in same for score in _scores(study, participants, shown, response)]
        lines = [_with_verdict(line, name, scores) for line in block.lines]
        if any(score.status != "pending" or score.lapsed for score in scores):
            blocks.append(replace(block, lines=lines))
    if not blocks:
        raise InputError.at(f"{name} has scored none of these replies. Have it judge them first.")
    position = {case.id: index for index, case in enumerate(participants.suite.cases)}
    by_question = sorted(_shuffled(blocks, seed)[:sample], key=lambda block: position[block.case.id])
    return Sheet(Kind.CORRECTIONS, f"{participants.suite.title}: corrections to {name}", by_question)


def correctable_judges(participants: Participants) -> dict[str, Judge]:
    return {name: it for name, it in participants.scorers.items() if it.kind in (*RUBRIC_JUDGES, "human")}


def _distinct_replies(study: Study, participants: Participants) -> list[list[Response]]:
    same_words: dict[str, list[Response]] = {}
    for response in judgeable_replies(study, participants):
        same_words.setdefault(subject_keys(response.case, response)[0], []).append(response)
    if not same_words:
        raise no_replies()
    return list(same_words.values())


def _block(kind: Kind, suite: Suite, case: Case, response: Response | None, seed: int | None = None) -> Block:
    subject = subject_keys(case, response)[0]
    lines = [
        Line(
            RowId(kind, name_key(suite.name), subject, criterion_key(criterion), sample_seed=seed), criterion
        )
        for criterion in judged_criteria(case)
    ]
    return Block(case, response.turns if response else (), lines)


def _scores(study: Study, participants: Participants, judge: Judge, response: Response) -> list[Score]:
    partition = Partition(response.tutor, response.trial)
    [evaluation] = study.results(participants.name).evaluations(judge, partition, [response])
    return [score for score in evaluation.scores if score.criterion.scored_by == "judge"]


def _with_verdict(line: Line, judge: str, scores: Sequence[Score]) -> Line:
    own = [score for score in scores if score.criterion.id == line.criterion.id]
    given = list(dict.fromkeys(points for score in own if (points := _points(score)) is not None))
    score = next((score for score in own if _points(score) is not None), own[0])
    if not given:
        remarks = ["No score.", score.explanation]
    elif score.source == "correction":
        before = "" if score.judge_points is None else f" from {score.judge_points:g}"
        remarks = [f"Already corrected{before} to {given[0]}.", score.explanation]
    else:
        remarks = [f"{given[0]}: {score.explanation}", score.evidence and f'"{score.evidence}"']
    if len(given) > 1:
        remarks.append(f"The same words also got {', '.join(map(str, given[1:]))}. Your score covers all.")
    if score.lapsed:
        remarks.append(f"An earlier score lapsed, because {score.lapsed}.")
    # Where the judge disagreed with itself the cell starts empty, so that either score can be chosen.
    shown = given[0] if len(given) == 1 else None
    row_id = replace(line.row_id, judge=name_key(judge), shown=score_key(shown))
    return Line(row_id, line.criterion, shown, "\n".join(filter(None, remarks)))


def _points(score: Score) -> int | str | None:
    if score.status == "not_applicable":
        return NOT_APPLICABLE
    return None if score.points is None else int(score.points)


def _shuffled(blocks: Sequence[Block], seed: int) -> list[Block]:
    """By a hash of the words, so that one seed gives two graders the same sample."""
    return sorted(blocks, key=lambda block: short_hash([seed, block.lines[0].row_id.subject]))


def _sampled(blocks: Sequence[Block], sample: int | None, seed: int) -> list[Block]:
    chosen = {block.case.id for block in _shuffled(blocks, seed)[:sample]}
    return [block for block in blocks if block.case.id in chosen]


def _documents(case: Case) -> list[Document]:
    view = case.tutor_view
    return [
        *([view.assignment] if view.assignment else []),
        *(Document(it.name, it.readable) for it in view.materials),
    ]


def _is_short(text: str) -> bool:
    return len(text) <= _SHORT_CHARACTERS and text.count("\n") < _SHORT_LINES


def _some(ids: Sequence[str]) -> str:
    return ", ".join(ids[:5]) + (f" and {len(ids) - 5:,} more" if ids[5:] else "")


def _turn(turn: Turn) -> Text:
    speaker = f"The tutor called {turn.call}" if turn.call else turn.role.title()
    return [("strong", f"{speaker}\n"), ("plain", turn.text)]


def _joined(parts: Iterable[Text], gap: str) -> Text:
    text: Text = []
    for (style, words), *rest in parts:
        text += [(style, gap + words if text else words), *rest]
    return text
