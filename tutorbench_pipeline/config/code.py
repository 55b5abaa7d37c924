"""The user's own Python: plug-in files and tutors under `data_sources/`, and functions passed to `tb.run`."""

import hashlib
import sys
import threading
import traceback
from collections.abc import Callable, Mapping, Sequence
from contextlib import redirect_stdout
from importlib.machinery import FileFinder, SourceFileLoader
from pathlib import Path, PurePath
from types import ModuleType
from typing import Any

from tutorbench_pipeline.errors import InputError, unknown
from tutorbench_pipeline.hashing import short_hash
from tutorbench_pipeline.workspace import file_states

Function = Callable[..., Any]

_LARGEST_HASHED_BYTES = 2**20


class Code:
    """Reads each file once, so the code that runs is the code that was hashed. Names are under `root`."""

    def __init__(
        self, root: Path, plugins: Sequence[str] = (), functions: Mapping[str, Function] | None = None
    ) -> None:
        self.root = root
        self.plugins = plugins
        self.functions = functions or {}
        """Those passed to `tb.run`, by model id."""
        self._sources: dict[str, bytes] = {}
        self._folders: dict[Path, dict[str, str]] = {}
        self._modules: dict[str, ModuleType] = {}

    def file_problem(self, name: str) -> str | None:
        path = PurePath(name)
        if path.suffix != ".py" or path.anchor or ".." in path.parts:
            return f'"{name}" must be a .py file inside data_sources, such as plugins/mine.py.'
        try:
            self._source(name)
        except OSError as error:
            found = [*self.root.glob("*.py"), *self.root.glob("*/*.py")]
            hint = unknown("file", name, (it.relative_to(self.root).as_posix() for it in found))
            why = hint if isinstance(error, FileNotFoundError) else f"{name}: {error.strerror}."
            return f"{why} The path starts at data_sources."
        return None

    def file_hash(self, name: str) -> str | None:
        return None if self.file_problem(name) else source_hash(self._source(name))

    def folder_hashes(self, name: str) -> dict[str, str]:
        """A hash for the file, and for each beside it, which it may import or read."""
        folder = (self.root / name).parent
        if folder not in self._folders:
            is_root = folder == self.root
            paths = folder.glob("*.py") if is_root else (Path(it[0]) for it in file_states(folder))
            self._folders[folder] = {
                path.relative_to(self.root).as_posix(): _hash_on_disk(path) for path in sorted(paths)
            }
        return self._folders[folder] | {PurePath(name).as_posix(): source_hash(self._source(name))}

    def module(self, name: str) -> ModuleType:
        """Runs the file, unless this process has and its folder is unchanged. Raises InputError."""
        if name not in self._modules:
            if problem := self.file_problem(name):
                raise InputError.at(problem)
            path = self.root / name
            try:
                # What it prints must not land in `plan --json`.
                with redirect_stdout(sys.stderr):
                    module = _IMPORTS.load(self.root, path, self._source(name), self.folder_hashes(name))
            except (Exception, SystemExit) as error:
                file, line = self._origin(error, str(path))
                message = f"this file fails as it loads, with {_said(error)}. Correct it."
                raise InputError.at(message, file, line) from None
            self._modules[name] = module
        return self._modules[name]

    def describe(self, error: BaseException, function: Function) -> str:
        """Such as "data_sources/plugins/tutor.py:7: KeyError: 'text'"."""
        own = getattr(function, "__code__", None)
        path, line = self._origin(error, own.co_filename if own else "")
        return f"{self._shown(path)}:{line}: {_said(error)}"

    def place(self, function: Function) -> str:
        """Where a function is defined."""
        own = getattr(function, "__code__", None)
        return f"{self._shown(Path(own.co_filename))}:{own.co_firstlineno}" if own else "the function"

    def _origin(self, error: BaseException, own_file: str) -> tuple[Path, int | None]:
        """The last line of the user's own that it passed through, which a library's line would hide."""
        places = [(it.f_code.co_filename, line) for it, line in traceback.walk_tb(error.__traceback__)]
        if isinstance(error, SyntaxError) and error.filename:
            places.append((error.filename, error.lineno or 1))
        own = [it for it in places if it[0] == own_file or Path(it[0]).is_relative_to(self.root)]
        file, line = (own or places or [(own_file, 1)])[-1]
        return Path(file), line

    def _shown(self, path: Path) -> str:
        """The same on every machine of a cluster, since it is stored."""
        return path.relative_to(self.root.parent).as_posix() if path.is_relative_to(self.root) else path.name

    def _source(self, name: str) -> bytes:
        if name not in self._sources:
            self._sources[name] = (self.root / name).read_bytes()
        return self._sources[name]


def source_hash(source: bytes) -> str:
    """The same in a checkout with Windows line ends. Tutors' keys hold it."""
    return hashlib.sha256(source.replace(b"\r\n", b"\n")).hexdigest()[:12]


def _hash_on_disk(path: Path) -> str:
    try:
        size = path.stat().st_size
        return source_hash(path.read_bytes()) if size <= _LARGEST_HASHED_BYTES else f"{size} bytes"
    except OSError:
        return "unreadable"


def _said(error: BaseException) -> str:
    text = (error.msg if isinstance(error, SyntaxError) else str(error)).rstrip(".")
    return f"{type(error).__name__}: {text}" if text else type(error).__name__


class _SourceOnly(SourceFileLoader):
    """Keeps no bytecode, which Python takes as current after an edit of the same size in the same second."""

    def path_stats(self, path: str) -> Mapping[str, Any]:
        raise OSError


class _Imports:
    """Lets a file import those beside it. Python knows one workspace's at a time, as they last stood."""

    def __init__(self) -> None:
        self._lock = threading.RLock()
        self._root: Path | None = None
        self._folders: dict[Path, Mapping[str, str]] = {}

    def load(self, root: Path, path: Path, source: bytes, hashes: Mapping[str, str]) -> ModuleType:
        folder, name = path.parent, f"tutorbench_plugin_{short_hash(str(path))}"
        with self._lock:
            if root != self._root or self._folders.get(folder, hashes) != hashes:
                self._forget()
            if folder not in self._folders:
                self._root, self._folders[folder] = root, hashes
                # Last, so that a file named random.py takes nothing's place.
                sys.path.append(str(folder))
                sys.path_importer_cache[str(folder)] = FileFinder(str(folder), (_SourceOnly, [".py"]))
            if name not in sys.modules:
                module = sys.modules[name] = ModuleType(name)
                module.__file__ = str(path)
                try:
                    exec(compile(source, path, "exec"), vars(module))
                except BaseException:
                    del sys.modules[name]
                    raise
            return sys.modules[name]

    def _forget(self) -> None:
        modules = dict(sys.modules)
        own = {name for name, module in modules.items() if "." not in name and self._is_own(module)}
        for name in modules:
            if name != "__main__" and name.partition(".")[0] in own:
                del sys.modules[name]
        for folder in map(str, self._folders):
            sys.path_importer_cache.pop(folder, None)
            if folder in sys.path:
                sys.path.remove(folder)
        self._folders.clear()

    def _is_own(self, module: ModuleType) -> bool:
        names = getattr(module, "__dict__", {})
        places = names.get("__path__") or [names.get("__file__")]
        return any(isinstance(it, str) and Path(it).parent in self._folders for it in places)


_IMPORTS = _Imports()
