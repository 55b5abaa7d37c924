"""Where things live in a workspace: any folder with `data_sources/`."""

import os
import time
from collections.abc import Collection, Iterator
from contextlib import suppress
from dataclasses import dataclass
from functools import cache
from pathlib import Path

from tutorbench_pipeline.errors import InputError
from tutorbench_pipeline.hashing import short_hash

WORKSPACE_ENV = "TUTORBENCH_WORKSPACE"


@dataclass(frozen=True)
class Workspace:
    root: Path

    @classmethod
    def find(cls, folder: Path | str | None = None) -> "Workspace":
        """The workspace at `folder`, else the one the environment names, else the current folder."""
        root = Path(folder or os.environ.get(WORKSPACE_ENV) or ".").resolve()
        if not (root / "data_sources").is_dir():
            raise InputError.at(
                f"{root} has no data_sources folder. Pass --workspace DIR, "
                "or create a workspace with `tutorbench init DIR`."
            )
        return cls(root)

    @property
    def data_sources(self) -> Path:
        return self.root / "data_sources"

    @property
    def models_file(self) -> Path:
        return self.data_sources / "models.yaml"

    @property
    def suites_dir(self) -> Path:
        return self.data_sources / "suites"

    @property
    def recorded_dir(self) -> Path:
        return self.data_sources / "recorded"

    @property
    def ratings_dir(self) -> Path:
        return self.data_sources / "ratings"

    @property
    def warehouse_dir(self) -> Path:
        return self.root / "warehouse"

    @property
    def cache_dir(self) -> Path:
        """What is kept here only saves time, and may be deleted at any moment."""
        return self.warehouse_dir / "cache"

    @property
    def ledger_file(self) -> Path:
        return self.warehouse_dir / "ledger.sqlite"

    @property
    def rescue_dir(self) -> Path:
        return self.warehouse_dir / "rescue"

    @property
    def duckdb_file(self) -> Path:
        return self.warehouse_dir / "tutorbench.duckdb"

    @property
    def dagster_home(self) -> Path:
        return self.warehouse_dir / "dagster"

    @property
    def reports_dir(self) -> Path:
        return self.root / "reports"

    @property
    def html_report(self) -> Path:
        return self.reports_dir / "index.html"

    def benchmark_file(self, suite: str) -> Path:
        return self.warehouse_dir / "benchmark" / suite / "benchmark.jsonl"

    def workbook_file(self, suite: str) -> Path:
        return self.reports_dir / f"{suite}.xlsx"


def starter_folder() -> Path:
    """The workspace that `init` copies: inside an installed package, or else the checkout itself."""
    package = Path(__file__).parent
    return package / "starter" if (package / "starter").is_dir() else package.parent


@cache
def code_hash() -> str:
    """Changes with any installed file of this package. Every cache is keyed by it."""
    package = Path(__file__).parent
    return short_hash(list(file_states(package, skip=("starter", "static"))))


def file_states(folder: Path | str, skip: Collection[str] = ()) -> Iterator[tuple[str, int, int, int]]:
    """Each file below a folder, with what any edit changes. Names that start with a dot are left out."""
    # An editor that saves by renaming takes a file away for a moment.
    with suppress(OSError), os.scandir(folder) as entries:
        for entry in sorted(entries, key=lambda entry: entry.name):
            if entry.name.startswith((".", "~$", "__pycache__")) or entry.name in skip:
                continue
            if entry.is_dir():
                yield from file_states(entry.path, skip)
            elif state := file_state(entry.path):
                yield state


def file_state(path: Path | str) -> tuple[str, int, int, int] | None:
    try:
        status = os.stat(path)  # noqa: PTH116 - making a Path costs more than the call
    except OSError:
        return None
    changed_at = status.st_ctime_ns
    # Where times are kept to a second or two, a fresh file could change again and look the same.
    if changed_at % 10**9 == 0 and abs(time.time_ns() - changed_at) < 2 * 10**9:
        changed_at = time.time_ns()
    return str(path), status.st_size, status.st_mtime_ns, changed_at
