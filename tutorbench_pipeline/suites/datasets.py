"""Cases from data files: finding or downloading them, and handing them to their format's reader."""

import hashlib
import os
import sys
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from pathlib import Path

from tutorbench_pipeline import plugins
from tutorbench_pipeline.errors import InputError, unknown
from tutorbench_pipeline.files.yaml_file import YamlFile
from tutorbench_pipeline.suites.case import Case
from tutorbench_pipeline.suites.ratings import RatingSet
from tutorbench_pipeline.suites.recordings import Recording
from tutorbench_pipeline.suites.rubric import RubricFile
from tutorbench_pipeline.suites.settings import DataFile, DatasetSettings
from tutorbench_pipeline.workspace import Workspace

DATA_DIR_ENV = "TUTORBENCH_DATA_DIR"


@dataclass(frozen=True)
class Dataset:
    cases: Sequence[Case]
    recordings: Sequence[Recording] = ()
    """Replies that come with the data. Each becomes a tutor in this suite."""
    ratings: Sequence[RatingSet] = ()


DataFormat = Callable[[Sequence[Path], DatasetSettings, RubricFile], Dataset]
"""What `format: NAME` in `suite.yaml` names, in `plugins.data_formats`."""


class DataUnavailableError(InputError):
    """A public data file is not here, or is not the pinned one. Other suites can still run."""


class NotDownloadedError(DataUnavailableError):
    """The file would be downloaded by a run, but this caller asked for no download."""


class SettingsError(Exception):
    """A format's complaint about its settings. `location` is the field's path under `dataset`."""

    def __init__(self, message: str, *location: str) -> None:
        super().__init__(message)
        self.location = location


def data_files(
    workspace: Workspace, source: YamlFile, settings: DatasetSettings, *, download: bool
) -> list[Path]:
    """Each file's path, once it is there and has its checksum."""
    if settings.format not in plugins.data_formats:
        message = unknown("format", settings.format, plugins.data_formats)
        raise InputError(source.problem(message, ("dataset", "format")))
    is_absent = (not (workspace.warehouse_dir / "data" / it.path).exists() for it in settings.files if it.url)
    if settings.notice and download and not os.environ.get(DATA_DIR_ENV) and any(is_absent):
        print(f"Downloading the data of {source.path.parent.name}. {settings.notice}", file=sys.stderr)
    return [
        _public_file(workspace, file, download) if file.url else _own_file(source.path.parent, file)
        for file in settings.files
    ]


def read_dataset(
    files: Sequence[Path], source: YamlFile, settings: DatasetSettings, rubric: RubricFile
) -> Dataset:
    try:
        return plugins.data_formats[settings.format](files, settings.in_folder(source.path.parent), rubric)
    except SettingsError as error:
        raise InputError(source.problem(str(error), ("dataset", *error.location))) from None


def _own_file(folder: Path, file: DataFile) -> Path:
    path = folder / file.path
    if file.sha256 and path.exists() and _sha256(path) != file.sha256:
        raise InputError.at("its SHA-256 is not the one in suite.yaml. Update or remove that one.", path)
    return path


def _public_file(workspace: Workspace, file: DataFile, download: bool) -> Path:
    supplied_in = os.environ.get(DATA_DIR_ENV)
    own = workspace.warehouse_dir / "data" / file.path
    path = Path(supplied_in) / file.path if supplied_in else own
    # A workspace that came as a bundle has its own copy.
    path = own if own.exists() and not path.exists() else path
    by_hand = (
        f"To supply it by hand, save {file.url} as {path}, "
        f"or point {DATA_DIR_ENV} at a folder with {file.path}."
    )
    if path.exists():
        if _sha256(path) != file.sha256:
            raise DataUnavailableError.at(
                f"wrong checksum: its SHA-256 should be {file.sha256}. {by_hand}", path
            )
    elif supplied_in:
        raise DataUnavailableError.at(f"{DATA_DIR_ENV} has no {file.path}. {by_hand}")
    elif not download:
        raise NotDownloadedError.at(f"{file.path} is not downloaded yet; `run` or `plan` will fetch it.")
    else:
        try:
            _download(file, path)
        except OSError as error:
            message = f"Could not download {file.path} from {file.url} ({_cause(error)})."
            raise DataUnavailableError.at(f"{message} {by_hand}") from None
        except ValueError:
            message = f"{file.path} came from {file.url} with the wrong checksum, and was discarded."
            raise DataUnavailableError.at(f"{message} {by_hand}") from None
    return path


def _sha256(path: Path) -> str:
    try:
        with path.open("rb") as file:
            return hashlib.file_digest(file, "sha256").hexdigest()
    except OSError as error:
        raise DataUnavailableError.at(f"cannot be read: {error.strerror}.", path) from None


def _cause(error: OSError) -> str:
    if "CERTIFICATE_VERIFY_FAILED" in str(error):
        return "its certificate is not trusted; behind a proxy, point SSL_CERT_FILE at the proxy's CA file"
    if (response := getattr(error, "response", None)) is not None:
        return f"HTTP {response.status_code}"
    return os.strerror(error.errno) if isinstance(error.errno, int) else type(error).__name__


def _download(file: DataFile, path: Path) -> None:
    """The file gets its name only once it is whole and checked."""
    import pooch

    pooch.get_logger().setLevel("WARNING")
    downloader = pooch.HTTPDownloader(timeout=30, verify=_trusted_certificates())
    pooch.retrieve(
        file.url, f"sha256:{file.sha256}", fname=path.name, path=path.parent, downloader=downloader
    )


def _trusted_certificates() -> str | bool:
    """requests would ignore SSL_CERT_FILE and the system's store, which calls to models use."""
    import ssl

    names = ("REQUESTS_CA_BUNDLE", "CURL_CA_BUNDLE", "SSL_CERT_FILE", "SSL_CERT_DIR")
    return (
        next(filter(None, map(os.environ.get, names)), None) or ssl.get_default_verify_paths().cafile or True
    )
