"""The transcript of one tutor, case and trial."""

from dataclasses import dataclass, field
from typing import Literal

from tutorbench_pipeline.suites.case import Case, Turn
from tutorbench_pipeline.suites.ratings import reply_hash

ResponseStatus = Literal["ok", "empty", "blocked", "error"]


@dataclass(slots=True)
class Response:
    case: Case
    tutor: str
    trial: int
    status: ResponseStatus | None = None
    """None until the tutor has been asked to the end."""
    turns: list[Turn] = field(default_factory=list)
    """Everything after the student's first message."""
    detail: str = ""
    """Why there is no reply."""
    failed_role: Literal["tutor", "student"] | None = None
    thinking: str = ""
    is_truncated: bool = False
    latency_ms: float | None = None
    input_tokens: int | None = None
    output_tokens: int | None = None
    cost_usd: float | None = None
    n_replies: int = 0
    """Ledger replies behind it, the student's included."""
    server_version: str | None = None
    adjustments: tuple[str, ...] = ()
    _reply_hash: str | None = None
    _stored_hashes: tuple[str, ...] = ()

    @property
    def text(self) -> str:
        """The last tutor turn."""
        return self.turns[-1].text if self.status == "ok" else ""

    @property
    def reply_hash(self) -> str:
        """Read it only once the response is finished."""
        if self._reply_hash is None:
            self._reply_hash = reply_hash(self.case.tutor_view.content_hash, self.turns)
        return self._reply_hash

    @property
    def text_hash(self) -> str:
        """What a new rating of it is bound to."""
        return self.stored_hashes[0]

    @property
    def stored_hashes(self) -> tuple[str, ...]:
        """What a stored rating may be bound to and still count."""
        if not self._stored_hashes:
            questions = self.case.tutor_view.stored_hashes
            self._stored_hashes = tuple(reply_hash(question, self.turns) for question in questions)
        return self._stored_hashes
