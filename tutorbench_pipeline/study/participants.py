"""One suite with everyone who takes part in it."""

from collections.abc import Mapping, Sequence
from dataclasses import asdict, dataclass
from functools import cached_property

from tutorbench_pipeline.config.providers import CONTROL
from tutorbench_pipeline.config.roles import Judge, Tutor
from tutorbench_pipeline.hashing import short_hash
from tutorbench_pipeline.ledger import Enrolment
from tutorbench_pipeline.study.scope import Partition, Scope
from tutorbench_pipeline.suites.ratings import RatingSet
from tutorbench_pipeline.suites.recordings import Recording
from tutorbench_pipeline.suites.suite import Suite


@dataclass(frozen=True, eq=False)
class Participants:
    suite: Suite
    tutors: Mapping[str, Tutor]
    trials: Mapping[str, Sequence[int]]
    """The trials expected of each tutor."""
    judges: Mapping[str, Judge]
    """Those with an `evaluations` asset: configured judges, or the rules alone."""
    raters: Mapping[str, Judge]
    """Panels, and those known only from ratings files. They need no call, and are read when publishing."""
    recordings: Mapping[str, Recording]
    """By recording name."""
    ratings: Mapping[str, RatingSet]
    """By rater."""
    scope: Scope
    enrolments: Sequence[Enrolment]
    """What this run asks for beyond `models.yaml`. The ledger keeps the part that gets a reply."""
    inactive: frozenset[str]
    """Tutors and judges that an earlier run added and this one doesn't name: shown, but not called."""
    rule_inputs: Mapping[str, str]
    """Hashes of what its plug-in rules are made from, under the words that name each to a user."""

    @property
    def name(self) -> str:
        return self.suite.name

    @property
    def scorers(self) -> dict[str, Judge]:
        return {**self.judges, **self.raters}

    def is_live(self, tutor: str) -> bool:
        """Whether its dialogues take calls. Where there is an `outcome`, a control's take the student's."""
        kind = self.tutors[tutor].kind
        return kind == "model" or (kind == CONTROL and self.suite.settings.outcome is not None)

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
                sorted(self.inactive),
                self.rule_inputs,
                [stored.content_hash for stored in self.recordings.values()],
                [stored.content_hash for stored in self.ratings.values()],
            ]
        )
