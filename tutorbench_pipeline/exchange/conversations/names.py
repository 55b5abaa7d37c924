"""Which conversation each entry of a log belongs to."""

from collections import Counter
from collections.abc import Iterator, Sequence

from tutorbench_pipeline.exchange.conversations.messages import Entry
from tutorbench_pipeline.hashing import short_hash
from tutorbench_pipeline.suites.logs import usable_id

_Texts = tuple[str, ...]


def named(entries: Sequence[Entry]) -> Iterator[tuple[str, Entry]]:
    """A request with no id takes the name of the one that it continues, though a timestamp differs."""
    names = [_own_name(entry) for entry in entries]
    requests = [at for at, entry in enumerate(entries) if entry.is_request and entry.id is None]
    # Many students open with the same words, so a request is found by its words and one of its tags.
    n_with = Counter(tag for at in requests for tag in entries[at].tags.items())
    latest: dict[tuple[_Texts, tuple[str, str] | None], str] = {}
    for at in sorted(requests, key=lambda at: len(entries[at].turns)):
        entry = entries[at]
        texts = tuple(turn.text for turn in entry.turns)
        replies = [end for end, turn in enumerate(entry.turns[:-1], start=1) if turn.role == "tutor"]
        rarest_first = [*sorted(entry.tags.items(), key=n_with.__getitem__), None]
        continued = (latest.get((texts[:end], tag)) for end in replies[-1:] for tag in rarest_first)
        names[at] = next(filter(None, continued), names[at])
        latest |= {(texts, tag): names[at] for tag in rarest_first}
    return zip(names, entries, strict=True)


def _own_name(entry: Entry) -> str:
    """An id that can name a case. Without one of its own, a conversation is known by how it opens."""
    if entry.id is None:
        first_reply = next((at for at, turn in enumerate(entry.turns) if at and turn.role == "tutor"), 0)
        return f"c-{short_hash([[it.text for it in entry.turns[: first_reply + 1]], entry.tags])[:10]}"
    return usable_id(entry.id)
