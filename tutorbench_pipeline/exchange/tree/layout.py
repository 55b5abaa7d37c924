"""Where things are in a tree, and the index of what its plain files cannot say."""

from collections.abc import Iterable
from pathlib import Path
from typing import Literal

from pydantic import Field

from tutorbench_pipeline.exchange.recording import recording_name
from tutorbench_pipeline.files.json_file import read_json, validate
from tutorbench_pipeline.files.model import FileModel, FormatVersion, FreeForm
from tutorbench_pipeline.hashing import short_hash
from tutorbench_pipeline.suites.recordings import RecordedReply

RESPONSES, EVALUATIONS, INDEX, SUMMARY = "Responses", "Evaluations", "tree.json", "summary.json"


class TreeTutor(FileModel):
    name: str
    note: str = ""
    source: FreeForm = Field(default_factory=dict)


class TreeJudge(FileModel):
    name: str
    kind: Literal["external", "human"] = "external"
    note: str = ""


class TreeIndex(FileModel):
    """A tree can be read without it."""

    format_version: FormatVersion = 1
    suite: str | None = None
    tutors: dict[str, TreeTutor] = Field(default_factory=dict)
    """By folder."""
    judges: dict[str, TreeJudge] = Field(default_factory=dict)
    """By folder."""
    replies: dict[str, RecordedReply] = Field(default_factory=dict)
    """By file. `text` is blank unless a text file cannot hold it exactly."""
    files: list[str] = Field(default_factory=list)
    """All that the export wrote, so that the next can remove what it no longer covers."""


def read_index(root: Path) -> TreeIndex | None:
    path = root / INDEX
    return validate(TreeIndex, read_json(path), path) if path.exists() else None


def safe_names(names: Iterable[str]) -> dict[str, str]:
    """A file name for each, distinct even where a file system ignores case."""
    safe: dict[str, str] = {}
    used = {Path(SUMMARY).stem}
    for name in sorted(set(names), key=lambda name: (recording_name(name) != name, name)):
        plain = recording_name(name)[:100]
        safe[name] = plain if plain and plain.casefold() not in used else f"{plain}_{short_hash(name)[:6]}"
        used.add(safe[name].casefold())
    return safe


def as_file_text(text: str) -> str:
    """A reply as reading its file will give it back."""
    return text.replace("\r\n", "\n").replace("\r", "\n").replace("\0", "").lstrip("\ufeff").strip()
