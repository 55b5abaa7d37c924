"""The tutors or the judges of one suite: from `models.yaml`, earlier runs and this run's options."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Any, Generic, Literal, TypeVar

from tutorbench_pipeline.config.load import Config, model_problem
from tutorbench_pipeline.config.roles import Judge, Tutor, judge_of, takes_part, tutors_of
from tutorbench_pipeline.config.schema import JudgeEntry, TutorEntry
from tutorbench_pipeline.ledger import Enrolment
from tutorbench_pipeline.study.scope import RunOptions

Member = TypeVar("Member", Tutor, Judge)
Role = Literal["tutor", "judge"]


@dataclass(frozen=True)
class Roster(Generic[Member]):
    shown: dict[str, Member]
    """Everyone whose results are published."""
    chosen: set[str]
    """Those that this run covers."""
    guests: set[str]
    """Those from an earlier `--model` or `--judge` that this run doesn't name."""
    newcomers: dict[str, dict[str, Any]]
    """The entries of those that this run is the first to name."""


@dataclass(frozen=True)
class RollCall:
    config: Config
    options: RunOptions
    suite: str
    enrolled: Sequence[Enrolment]
    is_selected: bool

    def tutors(self) -> Roster[Tutor]:
        def build(entry: dict[str, Any]) -> Tutor:
            return tutors_of(TutorEntry.model_validate(entry))[0]

        return self._roster("tutor", self.config.tutors, self.options.models, build)

    def judges(self) -> Roster[Judge]:
        def build(entry: dict[str, Any]) -> Judge:
            return judge_of(JudgeEntry.model_validate(entry))

        return self._roster("judge", self.config.judges, self.options.judges, build)

    def _roster(
        self,
        role: Role,
        configured: Sequence[Member],
        named: Sequence[str],
        build: Callable[[dict[str, Any]], Member],
    ) -> Roster[Member]:
        past = {enrolment.name: enrolment for enrolment in self.enrolled if enrolment.role == role}
        entries = {name: dict(enrolment.entry) for name, enrolment in past.items() if enrolment.entry}
        newcomers = {name: {"name": name, "model": name} for name in named if name not in entries}
        known = {member.name: member for member in configured}
        extras = {
            name: build(entry)
            for name, entry in (entries | newcomers).items()
            if name not in known and not model_problem(entry["model"], role, self.config.providers)
        }
        known |= extras
        regular = {member.name for member in configured if takes_part(member, self.suite)}
        standing = {name for name in extras if name in past and past[name].is_standing}
        chosen = regular | {
            name for name in standing if self.config.settings.automation.watches(name, self.suite)
        }
        if named:
            # Naming both a member and a suite overrides the member's own list of suites.
            asked = [name for name in known if name in named or name.rpartition("@")[0] in named]
            chosen = {name for name in asked if self.options.suites or takes_part(known[name], self.suite)}
        if not self.is_selected:
            chosen = set()
        listed = chosen | set(past) | (regular if self.suite in self.config.suites else set())
        shown = {name: member for name, member in known.items() if name in listed}
        guests = {name for name in shown if name in extras and name not in chosen}
        return Roster(shown, chosen, guests, {name: it for name, it in newcomers.items() if name in extras})
