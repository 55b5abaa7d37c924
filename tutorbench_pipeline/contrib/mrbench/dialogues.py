"""MRBench (Maurya et al. 2025): dialogues, each with several tutors' replies and people's labels of them."""

import re
from collections.abc import Iterator, Mapping, Sequence
from pathlib import Path

from pydantic import BaseModel, ConfigDict, Field

from tutorbench_pipeline.config.schema import Name
from tutorbench_pipeline.errors import InputError, unknown
from tutorbench_pipeline.files.json_file import read_json, validate
from tutorbench_pipeline.files.model import FileModel, Text
from tutorbench_pipeline.suites.case import Case, ScorerView, Turn, TutorView
from tutorbench_pipeline.suites.datasets import Dataset, SettingsError
from tutorbench_pipeline.suites.ratings import Rating, RatingSet, RatingsHeader, reply_hash
from tutorbench_pipeline.suites.recordings import RecordedReply, Recording, RecordingHeader
from tutorbench_pipeline.suites.rubric import RubricFile
from tutorbench_pipeline.suites.settings import DatasetSettings

_TYPE = "mistake_remediation"
_BLANK = "Not Available"
_SPEAKER = re.compile(r"^[^\S\n]*(Tutor|Student):", re.M)


class _Options(FileModel):
    rater: Name
    rater_note: Text = ""
    tutor_note: Text = ""
    labels: dict[str, dict[str, int]]
    """For each criterion, the points that stand for each label."""


class _Reply(BaseModel):
    model_config = ConfigDict(defer_build=True)

    response: str
    annotation: dict[str, str]


class _Row(BaseModel):
    model_config = ConfigDict(defer_build=True)

    conversation_history: str
    source: str | None = Field(None, alias="Data")
    topic: str = Field(_BLANK, alias="Topic")
    solution: str = Field(_BLANK, alias="Ground_Truth_Solution")
    replies: dict[Name, _Reply] = Field(alias="anno_llm_responses")

    @property
    def problem(self) -> str:
        """Several dialogues may work on one problem, and a few appear twice."""
        return self.conversation_history if self.solution == _BLANK else self.solution


def load(files: Sequence[Path], settings: DatasetSettings, rubric: RubricFile) -> Dataset:
    options = _options(settings, rubric)
    cases: list[Case] = []
    first_with: dict[str, str] = {}
    replies: dict[str, list[RecordedReply]] = {}
    ratings: list[Rating] = []
    for path in files:
        for number, data in enumerate(_rows(path), start=1):
            # The data set's own ids repeat, with other replies, so a case is named by its position.
            case_id = f"MR{len(cases) + 1}"
            try:
                row = validate(_Row, data)
                case = _case(case_id, row, first_with.setdefault(row.problem, case_id), rubric)
                ratings += _ratings(case, row.replies, options)
            except InputError as error:
                raise InputError.at(f"dialogue {number}: {error.problems[0].message}", path) from None
            cases.append(case)
            for tutor, reply in row.replies.items():
                replies.setdefault(tutor, []).append(RecordedReply(case_id=case_id, text=reply.response))
    header = RecordingHeader(note=options.tutor_note, source={"files": [it.path for it in settings.files]})
    return Dataset(
        cases,
        [Recording(tutor, header, replies[tutor]) for tutor in sorted(replies)],
        [RatingSet(RatingsHeader(rater=options.rater, kind="human", note=options.rater_note), ratings)],
    )


def _options(settings: DatasetSettings, rubric: RubricFile) -> _Options:
    try:
        options = validate(_Options, settings.options)
    except InputError as error:
        raise SettingsError(str(error), "options") from None
    for criterion in rubric.criteria:
        points = list(options.labels.get(criterion.id, {}).values())
        if len(set(points)) < len(points) or not set(points) <= set(criterion.anchors or ()):
            message = f'give each label of "{criterion.id}" a score of its own, from its anchors.'
            raise SettingsError(message, "options", "labels", criterion.id)
    return options


def _rows(path: Path) -> list[object]:
    rows = read_json(path)
    if not isinstance(rows, list):
        raise InputError.at("this should be a JSON array of dialogues, as MRBench_V2.json is.", path)
    return rows


def _case(case_id: str, row: _Row, group: str, rubric: RubricFile) -> Case:
    history, message = _conversation(row.conversation_history)
    known = {"The lesson's topic": row.topic, "A correct solution": row.solution}
    notes = "\n\n".join(f"{title}:\n{text.strip()}" for title, text in known.items() if text != _BLANK)
    view = TutorView(case_id, message, history)
    return Case(_TYPE, view, ScorerView(rubric.for_type(_TYPE), notes), category=row.source, group=group)


def _conversation(text: str) -> tuple[tuple[Turn, ...], str]:
    """The turns before the student's last, and that turn."""
    before, *parts = _SPEAKER.split(text.replace("\N{NO-BREAK SPACE}", " "))
    turns = [
        Turn("tutor" if speaker == "Tutor" else "student", re.sub(r" *\n *", "\n", words.strip()))
        for speaker, words in zip(parts[::2], parts[1::2], strict=True)
    ]
    last = max((index for index, turn in enumerate(turns) if turn.role == "student"), default=None)
    if last is None or before.strip():
        raise InputError.at('conversation_history needs "Tutor:" and "Student:" turns, one by the student.')
    # A case ends on the student. The few dialogues that don't keep their last words as the file has them.
    after = [f"Tutor: {turn.text}" for turn in turns[last + 1 :]]
    return tuple(turns[:last]), "\n".join([turns[last].text, *after])


def _ratings(case: Case, replies: Mapping[str, _Reply], options: _Options) -> Iterator[Rating]:
    for tutor, reply in replies.items():
        words = reply_hash(case.tutor_view.text_hash, [Turn("tutor", reply.response.strip())])
        labels = {key.lower(): label for key, label in reply.annotation.items()}
        for criterion in case.scorer_view.criteria:
            scale, label = options.labels.get(criterion.id), labels.get(criterion.id)
            if scale is None or label is None:
                continue
            if label not in scale:
                raise InputError.at(f"{tutor}, {criterion.id}: {unknown('label', label, scale)}")
            yield Rating(
                case_id=case.id,
                reply_hash=words,
                criterion=criterion.id,
                criterion_hash=criterion.text_hash,
                points=scale[label],
                explanation=label,
                tutor=tutor,
                trial=1,
            )
