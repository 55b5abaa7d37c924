"""Saved replies that `recorded/<name>` replays: `data_sources/recorded/<name>/<suite>.jsonl`."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from typing import Literal

from pydantic import Field

from tutorbench_pipeline.files.model import FileModel, FormatVersion, FreeForm
from tutorbench_pipeline.hashing import short_hash
from tutorbench_pipeline.suites.stored import append_stored, import_lock, read_stored, replace_header
from tutorbench_pipeline.workspace import Workspace


class RecordingHeader(FileModel):
    format_version: FormatVersion = 1
    note: str = ""
    """Shown beside this tutor's results."""
    source: FreeForm = Field(default_factory=dict)
    """Where the replies came from: the model, its settings, a corpus's provenance."""


class RecordedTurn(FileModel):
    role: Literal["student", "tutor", "tool"]
    text: str
    call: str | None = None


class RecordedReply(FileModel):
    case_id: str
    trial: int = Field(1, ge=1)
    text: str
    """The last tutor turn."""
    case_hash: str | None = None
    """The question that was answered. If the question changes, the reply is no longer replayed."""
    earlier_turns: list[RecordedTurn] = Field(default_factory=list)
    """In a dialogue, the turns between the student's first message and `text`."""
    is_truncated: bool = False
    is_blocked: bool = False
    latency_ms: float | None = None
    input_tokens: int | None = None
    output_tokens: int | None = None
    cost_usd: float | None = None


@dataclass(frozen=True)
class Recording:
    name: str
    header: RecordingHeader
    replies: Sequence[RecordedReply]

    @cached_property
    def latest(self) -> dict[tuple[str, int], RecordedReply]:
        """By case and trial. A later row supersedes an earlier one."""
        return {(reply.case_id, reply.trial): reply for reply in self.replies}

    @cached_property
    def trials(self) -> list[int]:
        return sorted({reply.trial for reply in self.replies})

    @cached_property
    def content_hash(self) -> str:
        return short_hash([self.header.model_dump(), [reply.model_dump() for reply in self.replies]])


def recording_file(workspace: Workspace, name: str, suite: str) -> Path:
    return workspace.recorded_dir / name / f"{suite}.jsonl"


def read_recording(workspace: Workspace, name: str, suite: str) -> Recording | None:
    path = recording_file(workspace, name, suite)
    return Recording(name, *read_stored(path, RecordingHeader, RecordedReply)) if path.exists() else None


def save_recording(workspace: Workspace, suite: str, recording: Recording) -> int:
    """Adds the replies that differ from what is stored, and says how many."""
    with import_lock(workspace):
        stored = read_recording(workspace, recording.name, suite)
        known = stored.latest if stored else {}
        new = [reply for key, reply in recording.latest.items() if known.get(key) != reply]
        path = recording_file(workspace, recording.name, suite)
        if stored and recording.header.note not in ("", stored.header.note):
            replace_header(path, stored.header.model_copy(update={"note": recording.header.note}))
        if new:
            append_stored(path, recording.header, new)
    return len(new)
