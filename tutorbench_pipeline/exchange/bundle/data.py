"""The public data that a bundle names but does not hold."""

import shutil
from collections.abc import Iterable
from dataclasses import dataclass
from pathlib import Path
from urllib.parse import urlsplit

from tutorbench_pipeline.errors import InputError
from tutorbench_pipeline.exchange.bundle.archive import DATA_FOLDER
from tutorbench_pipeline.exchange.bundle.settings import is_inside
from tutorbench_pipeline.suites.datasets import DATA_DIR_ENV, NotDownloadedError, data_files
from tutorbench_pipeline.suites.load import read_settings
from tutorbench_pipeline.workspace import Workspace


@dataclass(frozen=True)
class PublicData:
    workspace: Path
    """The colleague's own, which may have downloaded the same files."""
    download: bool
    """The addresses are a stranger's, so nothing is fetched from them unasked."""

    def supply(self, draft: Workspace, suites: Iterable[str]) -> None:
        lacking: dict[str, None] = {}
        for folder in map(draft.suites_dir.joinpath, suites):
            source, settings = read_settings(folder)
            if not (dataset := settings.dataset):
                continue
            if not all(is_inside(folder / it.path, draft.data_sources) for it in dataset.files):
                raise InputError.at("it names a file outside the bundle.", folder / "suite.yaml")
            public = [it for it in dataset.files if it.url]
            for file in public:
                own, wanted = (root / DATA_FOLDER / file.path for root in (self.workspace, draft.root))
                if own.is_file() and not wanted.exists():
                    wanted.parent.mkdir(parents=True, exist_ok=True)
                    shutil.copyfile(own, wanted)
            try:
                data_files(draft, source, dataset, download=self.download)
            except NotDownloadedError:
                hosts = sorted({urlsplit(it.url or "").netloc for it in public})
                lacking[f"{folder.name} (from {', '.join(hosts)})"] = None
        if lacking:
            raise NotDownloadedError.at(
                f"The bundle leaves out the public data of {', '.join(lacking)}. Add --download to fetch it, "
                f"or point {DATA_DIR_ENV} at a folder that has it."
            )
