"""Spaces out the launches of work that is still missing after its run."""

from collections.abc import Collection
from dataclasses import dataclass, field

FIRST_WAIT_S = 15
LONGEST_WAIT_S = 86_400


@dataclass
class Tries:
    count: int = 0
    due_at: float | None = None
    """None from a launch until the work is next found missing."""
    content_hash: str = ""


@dataclass
class Backoff:
    """Waits 15 s, then four times as long after each further failure. Work goes by any name."""

    tries: dict[str, Tries] = field(default_factory=dict)

    def is_due(self, name: str, content_hash: str, now: float) -> bool:
        """Ask only about work that is missing and not running. The hash is of what it holds."""
        tries = self.tries.get(name)
        if tries is None:
            return True
        if tries.due_at is None:
            # Counted from the run's end, or a run that takes longer than the wait would never wait.
            wait_s = min(FIRST_WAIT_S * 4 ** (tries.count - 1), LONGEST_WAIT_S)
            tries.due_at, tries.content_hash = now + wait_s, content_hash
        # Other work has changed it since, as when replies that kept failing arrive to be judged.
        return now >= tries.due_at or content_hash != tries.content_hash

    def note_launch(self, name: str) -> None:
        self.tries[name] = Tries(self.tries.get(name, Tries()).count + 1)

    def keep_only(self, names: Collection[str]) -> None:
        self.tries = {name: tries for name, tries in self.tries.items() if name in names}

    def next_due_at(self, now: float) -> float | None:
        return min((it.due_at for it in self.tries.values() if it.due_at and it.due_at > now), default=None)
