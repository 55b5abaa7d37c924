"""A bundle as a file: a ZIP archive whose `bundle.json` lists every other file with its checksum."""

import hashlib
import json
import zipfile
import zlib
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager, suppress
from pathlib import Path, PureWindowsPath

from pydantic import Field

from tutorbench_pipeline import __version__
from tutorbench_pipeline.errors import InputError
from tutorbench_pipeline.files.atomic import replacing
from tutorbench_pipeline.files.json_file import parse_json, validate
from tutorbench_pipeline.files.limits import MAX_BUNDLE_BYTES, MAX_BUNDLE_FILES, MAX_DATA_BYTES
from tutorbench_pipeline.files.model import FileModel, FormatVersion

MANIFEST, FIGURES, README = "bundle.json", "figures.json", "README.md"
LEDGER_FOLDER, DATA_FOLDER = "ledger", "warehouse/data/"

_FOLDERS = ("data_sources/", DATA_FOLDER, f"{LEDGER_FOLDER}/")
"""Nothing may land in the rest of `warehouse/`, whose caches and Dagster settings are trusted."""
_ASK_AGAIN = "Ask for the bundle again."
_ZIP_ERRORS = (zipfile.BadZipFile, zlib.error, EOFError, NotImplementedError, RuntimeError, ValueError)

Entry = Path | zipfile.Path


class Manifest(FileModel):
    format_version: FormatVersion = 1
    tutorbench_version: str
    suites: list[str] = Field(min_length=1)
    without_code: list[str]
    """The tutors and rules whose results are here, and whose code is not."""
    files: dict[str, str]
    """Each one's SHA-256."""


def write_archive(
    path: Path, files: Mapping[str, bytes], suites: Sequence[str], without_code: Sequence[str]
) -> None:
    _check_sizes([len(it) for it in files.values()], path, "Export fewer suites at a time.")
    if odd := [name for name in files if not _is_allowed(name)]:
        raise InputError.at(f'"{odd[0]}" cannot be a name in a bundle. Rename it.')
    manifest = Manifest(
        tutorbench_version=__version__,
        suites=list(suites),
        without_code=list(without_code),
        files={name: hashlib.sha256(content).hexdigest() for name, content in files.items()},
    )
    with replacing(path) as draft, zipfile.ZipFile(draft, "w", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr(MANIFEST, json.dumps(manifest.model_dump(), indent=1))
        for name, content in files.items():
            archive.writestr(name, content)


def is_bundle(path: Path) -> bool:
    """A damaged .zip is taken for one, so that its import says what is wrong."""
    return (path / MANIFEST).is_file() if path.is_dir() else path.suffix.lower() == ".zip"


class Archive:
    """A bundle as it was sent, or unpacked by a browser, or zipped again with its folder."""

    def __init__(self, path: Path, root: Entry) -> None:
        self._path = path
        self._root = root
        place = path / MANIFEST
        text = self._read(MANIFEST).decode(errors="replace")
        self.manifest = validate(Manifest, parse_json(text, place), place)
        names = self.manifest.files
        if odd := [name for name in names if not _is_allowed(name)]:
            raise InputError.at(f'a bundle may not hold "{odd[0]}". {_ASK_AGAIN}', path)
        if isinstance(root, Path):
            found = filter(Path.is_file, map(root.joinpath, names))
            _check_sizes([it.stat().st_size for it in found], path, _ASK_AGAIN)

    def unpack(self, folder: Path) -> None:
        """Only what the manifest lists, and only as plain files."""
        for name, checksum in self.manifest.files.items():
            content = self._read(name)
            if hashlib.sha256(content).hexdigest() != checksum:
                raise InputError.at(f"{name} has changed since the export. {_ASK_AGAIN}", self._path)
            try:
                (folder / name).parent.mkdir(parents=True, exist_ok=True)
                with (folder / name).open("xb") as file:
                    file.write(content)
            except (FileExistsError, NotADirectoryError):
                message = f"{name} and another of its files would have one name on this system."
                raise InputError.at(message, self._path) from None

    def _read(self, name: str) -> bytes:
        try:
            with (self._root / name).open("rb") as file:
                content: bytes = file.read(MAX_DATA_BYTES + 1)
        except (KeyError, FileNotFoundError):
            raise InputError.at(f"this bundle lacks {name}. {_ASK_AGAIN}", self._path) from None
        except (*_ZIP_ERRORS, OSError) as error:
            raise InputError.at(f"{name} cannot be read ({error}). {_ASK_AGAIN}", self._path) from None
        return content


@contextmanager
def open_archive(path: Path) -> Iterator[Archive]:
    if path.is_dir():
        yield Archive(path, path)
        return
    try:
        archive = zipfile.ZipFile(path)
    except OSError as error:
        raise InputError.at(f"cannot be read: {error.strerror}.", path) from None
    except _ZIP_ERRORS:
        raise InputError.at(f"this is not a ZIP archive, or only part of one. {_ASK_AGAIN}", path) from None
    with archive:
        _check_sizes([it.file_size for it in archive.infolist()], path, _ASK_AGAIN)
        if escaping := [name for name in archive.namelist() if _escapes(name)]:
            raise InputError.at(f'"{escaping[0]}" would land outside the bundle. {_ASK_AGAIN}', path)
        manifests = [it for it in archive.namelist() if it.split("/")[-1] == MANIFEST and it.count("/") < 2]
        if not manifests:
            message = f"this has no {MANIFEST}, so it is no bundle. If it holds a tree or verdicts, unzip it."
            raise InputError.at(message, path)
        yield Archive(path, zipfile.Path(archive, min(manifests, key=len).removesuffix(MANIFEST)))


def imported_manifest(folder: Path) -> Manifest | None:
    """Of the bundle that a workspace was made from."""
    with suppress(OSError, ValueError):
        return Manifest.model_validate_json((folder / MANIFEST).read_bytes())
    return None


def _check_sizes(sizes: Sequence[int], path: Path, fix: str) -> None:
    is_too_large = sum(sizes) > MAX_BUNDLE_BYTES or max(sizes, default=0) > MAX_DATA_BYTES
    if is_too_large or len(sizes) > MAX_BUNDLE_FILES:
        raise InputError.at(
            f"a bundle may hold {MAX_BUNDLE_FILES:,} files, of {MAX_DATA_BYTES // 2**20} MB each and "
            f"{MAX_BUNDLE_BYTES // 2**20:,} MB in all, and this is over that. {fix}",
            path,
        )


def _escapes(name: str) -> bool:
    """On any system."""
    path = PureWindowsPath(name)
    return any(PureWindowsPath(part).anchor or not part.strip(". ") for part in path.parts)


def _is_allowed(name: str) -> bool:
    is_plain = name.isprintable() and "\\" not in name and not _escapes(name)
    is_visible = all(part and not part.startswith(".") for part in name.split("/"))
    return is_plain and is_visible and (name in (FIGURES, README) or name.startswith(_FOLDERS))
