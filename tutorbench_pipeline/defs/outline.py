"""All that the definitions depend on. It can be worked out even when the workspace's files are broken."""

from contextlib import suppress
from pathlib import Path

from pydantic import BaseModel, ValidationError

from tutorbench_pipeline import __version__
from tutorbench_pipeline.errors import InputError, StorageError
from tutorbench_pipeline.files.atomic import write_text
from tutorbench_pipeline.ledger import open_ledger
from tutorbench_pipeline.study.inputs import inputs_hash
from tutorbench_pipeline.study.study import Study
from tutorbench_pipeline.suites.datasets import NotDownloadedError
from tutorbench_pipeline.workspace import Workspace


class Outline(BaseModel):
    judges: dict[str, list[str]] = {}
    """By suite. A suite whose data is not downloaded yet has none."""
    reconcile: bool = False
    watch: bool = False
    nightly: str | None = None
    timezone: str = "UTC"
    problems: list[str] = []


class _Saved(BaseModel):
    stamp: str = ""
    outline: Outline = Outline()


def judges_by_suite(study: Study) -> dict[str, list[str]]:
    return {participants.name: list(participants.judges) for participants in study.all_participants()}


def current_outline(workspace: Workspace) -> Outline:
    """What a broken file hides is taken from the last outline, so that a typo doesn't empty the UI."""
    saved = _read(_file(workspace))
    try:
        with open_ledger(workspace, create=False) as ledger:
            stamp = f"{__version__} {inputs_hash(workspace, ledger.records)}"
        # Every run loads the definitions, and would otherwise load every suite to do so.
        if stamp == saved.stamp:
            return saved.outline
        with Study(workspace, download=False) as study:
            outline = _outline(study, saved.outline)
    except (InputError, StorageError) as error:
        return saved.outline.model_copy(update={"problems": str(error).splitlines()})
    if workspace.dagster_home.is_dir():
        with suppress(StorageError):
            write_text(_file(workspace), _Saved(stamp=stamp, outline=outline).model_dump_json())
    return outline


def _outline(study: Study, earlier: Outline) -> Outline:
    automation = study.config.settings.automation
    outline = Outline(
        reconcile=automation.reconcile,
        watch=bool(automation.watch),
        nightly=automation.nightly,
        timezone=automation.timezone,
    )
    for suite in study.shown_suites:
        try:
            outline.judges[suite] = list(study.participants(suite).judges)
        except NotDownloadedError:
            outline.judges[suite] = []
        except InputError as error:
            outline.judges[suite] = earlier.judges.get(suite, [])
            outline.problems += [text for text in map(str, error.problems) if text not in outline.problems]
    return outline


def _file(workspace: Workspace) -> Path:
    return workspace.dagster_home / "outline.json"


def _read(path: Path) -> _Saved:
    try:
        return _Saved.model_validate_json(path.read_bytes())
    except (OSError, ValidationError):
        return _Saved()
