"""Makes a workspace of a bundle. It is kept apart, so no figure of the colleague's own can rest on it."""

import json
import shutil
import tempfile
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

from tutorbench_pipeline.errors import InputError, StorageError, display_path
from tutorbench_pipeline.exchange.bundle.archive import (
    FIGURES,
    LEDGER_FOLDER,
    MANIFEST,
    Archive,
    Manifest,
    imported_manifest,
    open_archive,
)
from tutorbench_pipeline.exchange.bundle.data import PublicData
from tutorbench_pipeline.exchange.bundle.figures import differences, read_figures
from tutorbench_pipeline.exchange.bundle.settings import refuse_unsafe
from tutorbench_pipeline.files.json_file import read_json, read_json_lines
from tutorbench_pipeline.ledger import open_ledger
from tutorbench_pipeline.ledger.excerpt import COLUMNS, add_rows
from tutorbench_pipeline.ledger.ledger import LEDGER_URL_ENV, ledger_url
from tutorbench_pipeline.study.study import Study
from tutorbench_pipeline.suites.datasets import DataUnavailableError
from tutorbench_pipeline.warehouse.publish import publish_warehouse
from tutorbench_pipeline.workspace import Workspace

IMPORTS_FOLDER = "imports"


@dataclass(frozen=True)
class ImportedBundle:
    workspace: Workspace
    manifest: Manifest
    is_new: bool
    differences: Sequence[str] = ()
    """From the figures that its author had."""


def import_bundle(path: Path, folder: Path, *, download: bool) -> ImportedBundle:
    """Into `folder` if that is new or empty, and otherwise under its `imports/`."""
    if ledger_url():
        raise InputError.at(
            f"a bundle gets a ledger of its own. Unset {LEDGER_URL_ENV} to import and read it."
        )
    with open_archive(path) as archive:
        name = path.resolve().name if path.is_dir() else path.stem
        for target in (folder, folder / IMPORTS_FOLDER / name):
            if imported_manifest(target) == archive.manifest and Workspace(target).ledger_file.exists():
                return ImportedBundle(Workspace(target), archive.manifest, is_new=False)
            if not target.exists() or (target.is_dir() and not any(target.iterdir())):
                unequal = _store(archive, path, target, PublicData(folder, download))
                return ImportedBundle(Workspace(target), archive.manifest, True, unequal)
    raise InputError.at(
        "this holds other work, which was left as it is. Give a new folder with --workspace DIR.", target
    )


def _store(archive: Archive, path: Path, target: Path, data: PublicData) -> list[str]:
    """Publishes a hidden draft first, so that what appears is sound."""
    nearest = next(it for it in (target, *target.parents) if it.exists())
    try:
        with tempfile.TemporaryDirectory(prefix=".import-", dir=nearest) as scratch:
            draft = Workspace(Path(scratch))
            archive.unpack(draft.root)
            unequal = _checked(draft, archive.manifest, path, data)
            # `erase` would not reach these second copies.
            shutil.rmtree(draft.root / LEDGER_FOLDER)
            (draft.root / FIGURES).unlink()
            (draft.root / MANIFEST).write_text(json.dumps(archive.manifest.model_dump(), indent=1), "utf-8")
            target.mkdir(parents=True, exist_ok=True)
            # The manifest comes last, since it is what says that the import is whole.
            for entry in sorted(draft.root.iterdir(), key=lambda it: it.name == MANIFEST):
                entry.rename(target / entry.name)
    except OSError as error:
        raise StorageError(f"Could not write {display_path(target)}: {error.strerror or error}.") from error
    return unequal


def _checked(draft: Workspace, manifest: Manifest, path: Path, data: PublicData) -> list[str]:
    try:
        _publish(draft, data)
        return differences(read_json(draft.root / FIGURES), read_figures(draft, manifest.suites))
    except DataUnavailableError as error:
        raise InputError.at(f"nothing was stored. {_without_draft(error, draft)}", path) from None
    except InputError as error:
        problem = _without_draft(error, draft)
    except (OSError, StorageError):
        raise
    except Exception as error:  # The ledger's rows hold JSON that only their readers can check.
        problem = f"its ledger or figures are not as an export writes them ({type(error).__name__}: {error})."
    made_by = f"It was made by tutorbench {manifest.tutorbench_version}"
    raise InputError.at(f"this bundle can't be read, so nothing was stored. {made_by}.\n{problem}", path)


def _without_draft(error: InputError, draft: Workspace) -> str:
    return str(error).replace(f"{draft.root}/", "").replace(f"{display_path(draft.root)}/", "")


def _publish(draft: Workspace, data: PublicData) -> None:
    with open_ledger(draft) as ledger:
        for table in COLUMNS:
            rows = [row for _, row in read_json_lines(draft.root / LEDGER_FOLDER / f"{table}.jsonl")]
            add_rows(ledger.database, table, rows)
    with Study(draft, download=False, writable=True) as study:
        refuse_unsafe(study)
        data.supply(draft, study.shown_suites)
        study.all_participants()
        for error in study.unavailable.values():
            raise error
        publish_warehouse(study)
