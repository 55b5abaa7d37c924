"""tutorbench measures how well LLMs tutor."""

from importlib import import_module
from typing import TYPE_CHECKING, Any

from tutorbench_pipeline.errors import InputError, StorageError
from tutorbench_pipeline.plugins import rule

if TYPE_CHECKING:
    from tutorbench_pipeline.api import RunResult, plan, query, results, run

__version__ = "0.2.0"
__all__ = [
    "InputError",
    "RunResult",
    "StorageError",
    "__version__",
    "plan",
    "query",
    "results",
    "rule",
    "run",
]


def __getattr__(name: str) -> Any:
    # The API loads on first use, so that `tutorbench --help` doesn't pay for it.
    if name in __all__:
        return getattr(import_module(f"{__name__}.api"), name)
    raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
