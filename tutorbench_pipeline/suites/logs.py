"""A suite's logged conversations. Each tutor turn is a case, and that tutor's response to it."""

import re
from collections.abc import Iterator, Mapping, Sequence
from pathlib import Path

from pydantic import Field

from tutorbench_pipeline.config.schema import Name
from tutorbench_pipeline.files.model import FileModel, FormatVersion
from tutorbench_pipeline.hashing import short_hash
from tutorbench_pipeline.suites.case import Case, ScorerView, Turn, TutorView
from tutorbench_pipeline.suites.datasets import Dataset
from tutorbench_pipeline.suites.recordings import RecordedReply, RecordedTurn, Recording, RecordingHeader
from tutorbench_pipeline.suites.rubric import RubricFile
from tutorbench_pipeline.suites.stored import read_stored

LOGS_FILE = "logged.jsonl"
LOGGED_TYPE = "conversation"

_NOTE = "Logged conversations, replayed as they happened."
# Judges read this, so changing it bills users for judging again.
_NO_MESSAGE = "(The student has not written yet.)"


class LogsHeader(FileModel):
    format_version: FormatVersion = 1


class Logged(FileModel):
    id: str
    logged_as: str | None = None
    """The log's own id, if another conversation had it first."""
    tutor: Name
    turns: list[RecordedTurn]
    """Student and tutor alternate, with the tutor's tool calls before its words. The tutor's is the last."""
    tags: dict[str, str] = Field(default_factory=dict)


def usable_id(logged: str) -> str:
    """A log's own id, as one that can name a case."""
    safe = re.sub(r"[^\w.-]+", "_", logged).strip("._-")[:90]
    return safe if safe == logged else f"{safe or 'c'}-{short_hash(logged)[:6]}"


def read_logs(path: Path) -> list[Logged]:
    return read_stored(path, LogsHeader, Logged)[1] if path.exists() else []


def as_dataset(conversations: Sequence[Logged], rubric: RubricFile) -> Dataset:
    cases: list[Case] = []
    replies: dict[str, list[RecordedReply]] = {}
    scorer_view = ScorerView(rubric.for_type(LOGGED_TYPE))
    for conversation in conversations:
        for case, reply in _exchanges(conversation, scorer_view):
            cases.append(case)
            replies.setdefault(conversation.tutor, []).append(reply)
    return Dataset(cases, [Recording(name, RecordingHeader(note=_NOTE), it) for name, it in replies.items()])


def tutors_by_case(logs: Dataset) -> Mapping[str, str]:
    return {reply.case_id: recording.name for recording in logs.recordings for reply in recording.replies}


def _exchanges(conversation: Logged, scorer_view: ScorerView) -> Iterator[tuple[Case, RecordedReply]]:
    said: list[Turn] = []
    tools: list[RecordedTurn] = []
    number = 0
    for turn in conversation.turns:
        if turn.role == "tool":
            tools.append(turn)
            continue
        if turn.role == "tutor":
            number += 1
            case_id = f"{conversation.id}.t{number}"
            view = TutorView(case_id, said[-1].text if said else _NO_MESSAGE, tuple(said[:-1]))
            category = None if said else "opening"
            yield (
                Case(
                    LOGGED_TYPE,
                    view,
                    scorer_view,
                    category=category,
                    group=conversation.id,
                    tags=conversation.tags,
                ),
                RecordedReply(case_id=case_id, text=turn.text, earlier_turns=tools),
            )
            tools = []
        said.append(Turn(turn.role, turn.text))
