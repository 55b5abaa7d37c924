"""What a run is asked to cover, and what that comes to in one suite."""

from collections.abc import Sequence
from dataclasses import dataclass
from fnmatch import filter as matching
from functools import cached_property
from numbers import Integral
from typing import NamedTuple

from tutorbench_pipeline.config.load import Config, model_problem
from tutorbench_pipeline.config.schema import check_name
from tutorbench_pipeline.errors import InputError, unknown
from tutorbench_pipeline.suites.case import Case


class Partition(NamedTuple):
    tutor: str
    trial: int


@dataclass(frozen=True)
class RunOptions:
    """Left as it is, everything that `models.yaml` asks for."""

    suites: tuple[str, ...] = ()
    """Names or patterns."""
    models: tuple[str, ...] = ()
    """Tutors' names, or `provider/id`."""
    judges: tuple[str, ...] = ()
    trials: int | None = None
    new_trial: bool = False
    questions: str | None = None
    limit: int | None = None
    retry_absent: bool = False
    responses: frozenset[tuple[str, int, str]] | None = None
    """If given, only these are spent on, by tutor, trial and case."""

    def __post_init__(self) -> None:
        if self.trials and self.new_trial:
            raise InputError.at("Give --trials or --new-trial, not both.")
        if self.questions is not None:
            split_names("questions", [self.questions])
        for name, count, most in (("trials", self.trials, 1000), ("limit", self.limit, 10**9)):
            is_whole = isinstance(count, Integral) and not isinstance(count, bool)
            if count is not None and not (is_whole and 1 <= count <= most):
                raise InputError.at(f"--{name} must be a whole number from 1 to {most:,}, not {count!r}.")

    def named(self) -> list[tuple[str, str, tuple[str, ...]]]:
        """The flag, the role and the names given for it."""
        return [("--model", "tutor", self.models), ("--judge", "judge", self.judges)]

    def check_models(self, config: Config) -> None:
        configured = {member.name for member in config.members}
        for flag, role, names in self.named():
            for name in names:
                if name not in configured and "/" in name and not name.startswith("floor/"):
                    try:
                        message = model_problem(check_name(name), role, config.providers)
                    except ValueError as error:
                        message = f"{error}. Or give the model a name in models.yaml."
                    if message:
                        raise InputError.at(f"{flag}: {message}")

    def suite_names(self, config: Config) -> list[str]:
        known = config.all_suites
        for pattern in self.suites:
            if not matching(known, pattern):
                raise InputError.at(f"--suite: {unknown('suite', pattern, known)}")
        named = [name for pattern in self.suites for name in config.suites_matching(pattern)]
        return list(dict.fromkeys(named or config.suites))


def split_names(option: str, values: Sequence[str]) -> tuple[str, ...]:
    """An empty value is refused: an unset variable must not widen a paid run to everything."""
    if not all(value.strip(", ") for value in values):
        raise InputError.at(f"--{option} is empty. Give it a value, or leave it out.")
    return tuple(part.strip() for value in values for part in value.split(",") if part.strip())


@dataclass(frozen=True)
class Scope:
    """What a run may spend on in one suite."""

    cases: Sequence[Case] = ()
    to_collect: Sequence[Partition] = ()
    to_evaluate: Sequence[Partition] = ()
    judges: Sequence[str] = ()
    responses: frozenset[tuple[str, int, str]] | None = None

    def covers(self, partition: Partition, case: Case) -> bool:
        is_listed = self.responses is None or (*partition, case.id) in self.responses
        return is_listed and case.id in self._case_ids

    @cached_property
    def _case_ids(self) -> set[str]:
        return {case.id for case in self.cases}
