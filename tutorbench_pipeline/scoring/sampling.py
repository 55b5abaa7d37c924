"""The order in which a grading sheet draws a tutor's replies.

It follows from the seed and the replies' words alone, so that it can be worked out again later to tell
whether the ratings in hand are a random sample of the replies as they are then.
"""

from collections.abc import Callable, Iterable

from tutorbench_pipeline.hashing import short_hash
from tutorbench_pipeline.tutoring.response import Response

_MOST_SKIPPED = 0.1
_STOP = 5
"""So many unrated replies in a row mean that the rater stopped there."""
_LEAST_KEPT = 0.8
"""Of the ratings before the stop. Not all, since a reply just past it may share another tutor's rating."""


def sample_order(replies: Iterable[Response], seed: int) -> list[Response]:
    """Trial by trial, so that every case comes once before any twice, and a new trial spoils no sample."""
    return sorted(replies, key=lambda it: (it.trial, short_hash([seed, it.case.id, it.text_hash])))


def random_sample(
    replies: Iterable[Response], seed: int, is_rated: Callable[[Response], bool]
) -> list[Response]:
    """The rated replies in the longest start of the order in which few were skipped.

    Someone who picks and chooses may skip few at first by chance, so there are none if that goes on.
    """
    rated: list[Response] = []
    n_random = n_before_stop = last_rated = 0
    for position, reply in enumerate(sample_order(replies, seed), start=1):
        if is_rated(reply):
            if n_before_stop == len(rated) and position - last_rated <= _STOP:
                n_before_stop += 1
            rated.append(reply)
            last_rated = position
            if position - len(rated) <= _MOST_SKIPPED * position:
                n_random = len(rated)
    return rated[:n_random] if n_random >= _LEAST_KEPT * n_before_stop else []
