"""Where things live in a workspace: any folder with `data_sources/`."""

import os
from dataclasses import dataclass
from pathlib import Path

from tutorbench_pipeline.errors import InputError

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
    def ledger_file(self) -> Path:
        return self.warehouse_dir / "ledger.sqlite"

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
