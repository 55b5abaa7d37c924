"""One suite with everyone who takes part in it, and the part of that which a run covers."""

from collections.abc import Mapping, Sequence
from dataclasses import asdict, dataclass
from functools import cached_property
from typing import NamedTuple

from tutorbench_pipeline.config.roles import Judge, Tutor
from tutorbench_pipeline.hashing import short_hash
from tutorbench_pipeline.ledger import Enrolment
from tutorbench_pipeline.suites.case import Case
from tutorbench_pipeline.suites.ratings import RatingSet
from tutorbench_pipeline.suites.recordings import Recording
from tutorbench_pipeline.suites.suite import Suite


class Partition(NamedTuple):
    tutor: str
    trial: int


@dataclass(frozen=True)
class Scope:
    """What a run may spend on."""

    cases: Sequence[Case] = ()
    to_collect: Sequence[Partition] = ()
    to_evaluate: Sequence[Partition] = ()
    judges: Sequence[str] = ()


@dataclass(frozen=True, eq=False)
class Participants:
    suite: Suite
    tutors: Mapping[str, Tutor]
    trials: Mapping[str, Sequence[int]]
    """The trials expected of each tutor."""
    judges: Mapping[str, Judge]
    """Those with an `evaluations` asset: configured judges, or the rules alone."""
    raters: Mapping[str, Judge]
    """Those known only from ratings files. They need no call, so they are read when publishing."""
    recordings: Mapping[str, Recording]
    """By recording name."""
    ratings: Mapping[str, RatingSet]
    """By rater."""
    scope: Scope
    enrolments: Sequence[Enrolment]
    """What a run must add to the ledger so that its extra tutors, judges and trials stay in the results."""
    guests: frozenset[str]
    """Tutors and judges from an earlier `--model` or `--judge` that this run doesn't name."""

    @property
    def name(self) -> str:
        return self.suite.name

    @property
    def scorers(self) -> dict[str, Judge]:
        return {**self.judges, **self.raters}

    @cached_property
    def partitions(self) -> list[Partition]:
        return [Partition(tutor, trial) for tutor, trials in self.trials.items() for trial in trials]

    @cached_property
    def content_hash(self) -> str:
        """Covers everything but the ledger that this suite's results depend on."""
        return short_hash(
            [
                self.suite.content_hash,
                [asdict(tutor) for tutor in self.tutors.values()],
                [asdict(judge) for judge in self.scorers.values()],
                self.partitions,
                sorted(self.guests),
                [stored.content_hash for stored in self.recordings.values()],
                [stored.content_hash for stored in self.ratings.values()],
            ]
        )
