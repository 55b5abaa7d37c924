"""What the batch APIs have in common."""

import io
import json
from abc import abstractmethod
from collections.abc import AsyncIterator, Callable, Collection, Coroutine, Iterable, Mapping, Sequence
from dataclasses import dataclass
from datetime import datetime, timedelta
from typing import Any, ClassVar, Literal, NamedTuple, TypeVar

from tutorbench_pipeline.providers.base import ProviderError, Reply, Request
from tutorbench_pipeline.providers.client import WRONG_SHAPE, Client
from tutorbench_pipeline.providers.failures import ErrorReply
from tutorbench_pipeline.providers.http import bulk_transfer
from tutorbench_pipeline.providers.secrets import redact

T = TypeVar("T")

CLOCK_DIFFERENCE = timedelta(hours=1)
"""The most by which the provider's clock is taken to be behind ours, when a lost batch is looked for."""


class Line(NamedTuple):
    key: str
    body: dict[str, Any]


@dataclass(frozen=True)
class BatchStatus:
    state: Literal["running", "complete", "cut_short", "cancelled", "queue_full"]
    """In a complete batch every request was run, so one with no readable result may have been billed."""
    detail: str = ""
    """In the provider's words."""
    files: Sequence[str] = ()
    """Where its results are."""


class Result(NamedTuple):
    key: str
    answer: Reply | ProviderError | None
    """None if the request was never run."""


class UndecidedError(Exception):
    """A batch that is still running may or may not be the one that is looked for."""


class BatchClient(Client):
    most_calls: ClassVar[int]
    most_bytes: ClassVar[int] = 6 * 2**20
    """Under every provider's limit, since a batch is built in memory."""
    only_live: ClassVar[tuple[str, ...]] = ("stream", "stream_options")
    """Fields that change how a reply arrives and not what it says, and that a batch refuses."""

    @abstractmethod
    async def create(self, label: str, model: str, url: str, lines: Sequence[Line]) -> str:
        """Returns the provider's id for it. A failure that `may_have_billed` may still have made one."""

    @abstractmethod
    async def find(
        self, label: str, keys: Collection[str], since: datetime, known: Collection[str]
    ) -> str | None:
        """The id of a batch whose creation was cut short, or None if it was never made."""

    @abstractmethod
    async def status(self, remote_id: str) -> BatchStatus: ...

    @abstractmethod
    async def cancel(self, remote_id: str) -> None: ...

    @abstractmethod
    def _lines(self, file: str) -> AsyncIterator[bytes]:
        """A file of results, in chunks of any length."""

    @abstractmethod
    def _read_line(self, line: Mapping[str, Any], request: Request) -> Reply | None:
        """Raises ErrorReply for a request that failed."""

    def line_for(self, request: Request) -> tuple[str, dict[str, Any], tuple[str, ...]]:
        """The address and body, with the changes that this model's live calls have needed."""
        adaptation = self._adaptation(request)
        sent = adaptation.wire_request(request, self._wire)
        body = {name: value for name, value in sent["body"].items() if name not in self.only_live}
        changes = tuple(
            way.adjustment for way in adaptation.ways if way.adjustment and "stream" not in way.fields
        )
        return sent["url"], body, changes

    async def guarded(self, action: Callable[[], Coroutine[Any, Any, T]]) -> T:
        """Runs one of the methods above, with the timeout and the errors of a live call."""
        try:
            with bulk_transfer():
                return await self._guarded(action)
        except (ProviderError, UndecidedError):
            raise
        except Exception as error:  # A download can break in the transport, with errors of its own.
            raise ProviderError(
                redact(f"{self.name}: {type(error).__name__}: {error}"), "transient"
            ) from None

    async def results(
        self, status: BatchStatus, asked: Mapping[str, tuple[Request, tuple[str, ...]]]
    ) -> AsyncIterator[Result]:
        """In any order. A line that can't be read, or that answers nothing in `asked`, is passed over."""
        for file in status.files:
            async for line in self._json_lines(file):
                key = str(line.get("custom_id") or line.get("key"))
                if key in asked and (result := self._result(key, line, *asked[key])):
                    yield result

    async def _json_lines(self, file: str) -> AsyncIterator[dict[str, Any]]:
        begun: list[bytes] = []
        async for chunk in self._lines(file):
            *whole, rest = chunk.split(b"\n")
            if whole:
                whole[0], begun = b"".join([*begun, whole[0]]), []
            begun.append(rest)
            for line in filter(None, map(_json_object, whole)):
                yield line
        if last := _json_object(b"".join(begun)):
            yield last

    def _result(
        self, key: str, line: Mapping[str, Any], request: Request, adjustments: tuple[str, ...]
    ) -> Result | None:
        try:
            try:
                reply = self._read_line(line, request)
            except ErrorReply as error:
                if (reply := error.as_reply()) is None:
                    # A request that a batch refuses is not billed, whatever the status.
                    failure = self._failure(error)
                    failure.may_have_billed = error.usage is not None
                    return Result(key, failure)
            return Result(key, reply and self._finished(reply, request, adjustments))
        except ProviderError as error:
            return Result(key, error)
        except WRONG_SHAPE:
            return None


def as_json_lines(rows: Iterable[Mapping[str, Any]]) -> bytes:
    return as_json_rows(rows, b"", b"\n", b"\n")


def as_json_rows(rows: Iterable[Mapping[str, Any]], start: bytes, between: bytes, end: bytes) -> bytes:
    """A row at a time: as one text, and then as its bytes, a batch takes three times its size."""
    data = io.BytesIO()
    for number, row in enumerate(rows):
        data.write((between if number else start) + json.dumps(row, separators=(",", ":")).encode())
    data.write(end)
    return data.getvalue()


def _json_object(line: bytes) -> dict[str, Any] | None:
    try:
        found = json.loads(line)
    except (ValueError, RecursionError):
        return None
    return found if isinstance(found, dict) else None
