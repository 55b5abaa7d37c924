"""What open pages rely on and the disk may not have: questions as they were opened, and unsaved images."""

import threading
from typing import Generic, TypeVar

from tutorbench_pipeline.builder.saved import Saved, content_hash

T = TypeVar("T")

_MOST_BYTES = 256 * 2**20


class _Recent(Generic[T]):
    def __init__(self) -> None:
        self._entries: dict[str, tuple[T, int]] = {}
        self._lock = threading.Lock()

    def add(self, key: str, value: T, size: int) -> None:
        with self._lock:
            self._entries.pop(key, None)
            self._entries[key] = (value, size)
            while len(self._entries) > 1 and sum(size for _, size in self._entries.values()) > _MOST_BYTES:
                del self._entries[next(iter(self._entries))]

    def get(self, key: str) -> T | None:
        entry = self._entries.get(key)
        return entry[0] if entry else None


class Memory:
    def __init__(self) -> None:
        self.questions = _Recent[Saved]()
        """By version."""
        self.images = _Recent[bytes]()
        """By hash."""

    def keep_question(self, saved: Saved) -> None:
        self.questions.add(saved.version, saved, sum(map(len, saved.files.values())))
        for data in filter(None, saved.images.values()):
            self.keep_image(data)

    def keep_image(self, data: bytes) -> str:
        self.images.add(key := content_hash(data), data, len(data))
        return key
