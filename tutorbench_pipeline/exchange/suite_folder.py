"""Writes a new suite's folder: all of it, or nothing."""

import tempfile
from collections.abc import Mapping
from dataclasses import replace
from pathlib import Path
from typing import Any

import yaml

from tutorbench_pipeline.errors import InputError, StorageError, display_path
from tutorbench_pipeline.files.text import read_text
from tutorbench_pipeline.suites.load import load_suite
from tutorbench_pipeline.suites.questions import CASE_ID
from tutorbench_pipeline.workspace import Workspace

Files = Mapping[str, str | bytes | Path]
"""By path in the suite's folder: a text, bytes, or a file to copy."""

STARTER = Path(__file__).with_name("starter")


def starter_files() -> dict[str, str]:
    """A rubric and a prompt that suit most tutoring."""
    return {name: read_text(STARTER / name) for name in ("rubric.yaml", "prompts/default.txt")}


def check_suite_name(name: str, given_as: str) -> None:
    if not (CASE_ID.fullmatch(name) and name.isascii() and name[0].isalnum()):
        raise InputError.at(f'{given_as}: "{name}" cannot be a name. Use letters, digits and . _ - only.')


def content_of(file: str | bytes | Path) -> bytes:
    if isinstance(file, Path):
        try:
            return file.read_bytes()
        except OSError as error:
            raise InputError.at(f"cannot be read: {error.strerror}.", file) from None
    return file.encode() if isinstance(file, str) else file


def write_suite(workspace: Workspace, name: str, files: Files) -> int:
    """Loads it from a hidden draft first, so that what appears is sound. Returns its number of cases."""
    target = workspace.suites_dir / name
    try:
        with tempfile.TemporaryDirectory(prefix=".import-", dir=workspace.data_sources) as scratch:
            draft = Workspace(Path(scratch))
            folder = draft.suites_dir / name
            for relative, file in files.items():
                (folder / relative).parent.mkdir(parents=True, exist_ok=True)
                (folder / relative).write_bytes(content_of(file))
            try:
                n_cases = len(load_suite(draft, name).cases)
            except InputError as error:
                # The draft is about to go, so a problem is placed in the file that was copied.
                places: dict[Path | None, Path] = {
                    folder / relative: it for relative, it in files.items() if isinstance(it, Path)
                }
                raise InputError(*(replace(it, path=places.get(it.path)) for it in error.problems)) from None
            target.parent.mkdir(exist_ok=True)
            folder.rename(target)
    except OSError as error:
        raise StorageError(f"Could not write {display_path(target)}: {error.strerror or error}.") from error
    return n_cases


class _Dumper(yaml.SafeDumper):
    """Writes text of several lines as a block, for people to edit."""

    def represent_scalar(self, tag: str, value: Any, style: str | None = None) -> yaml.ScalarNode:
        return super().represent_scalar(tag, value, "|" if "\n" in value else style)


def as_yaml(content: dict[str, Any]) -> str:
    return yaml.dump(content, Dumper=_Dumper, sort_keys=False, allow_unicode=True, width=100)
