"""Takes out of the results what a command line added. Paid calls stay in the ledger."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from fnmatch import fnmatchcase

from tutorbench_pipeline.config.load import Config
from tutorbench_pipeline.errors import InputError, unknown
from tutorbench_pipeline.ledger import Enrolment, Records
from tutorbench_pipeline.study.resolve import adds_to


@dataclass(frozen=True)
class Forgetting:
    """Each field narrows the others: a model and a suite mean that model in that suite."""

    suites: Sequence[str] = ()
    models: Sequence[str] = ()
    judges: Sequence[str] = ()
    trials_above: int | None = None

    def covers(self, it: Enrolment) -> bool:
        named = self.models if it.role == "tutor" else self.judges
        is_named = it.name in named or it.name.rpartition("@")[0] in named or not (self.models or self.judges)
        return is_named and (not self.suites or any(fnmatchcase(it.suite, name) for name in self.suites))


def forget(config: Config, records: Records, asked: Forgetting) -> list[str]:
    """Returns what it did, in words. A name that matches nothing is refused before anything is changed."""
    enrolled = records.enrolments()
    found = [it for it in enrolled if asked.covers(it)]
    _check_names(config, asked, enrolled, found)
    lines = []
    for it in found:
        if asked.trials_above is None:
            records.withdraw(it, last_trial=0 if it.entry else config.trials(it.suite))
            lines.append(f"{it.suite}: forgot {_addition(config, it)}.")
        elif it.trials > (last := max(asked.trials_above, config.trials(it.suite))):
            kept = replace(it, trials=last if last > config.trials(it.suite) else 0)
            records.withdraw(it, last_trial=last, kept=kept if adds_to(config, kept) else None)
            lines.append(f"{it.suite}: forgot the trials of {it.name} above {last}.")
    if any(it.origin == "watch" and config.settings.automation.watches(it.name, it.suite) for it in found):
        lines.append("automation.watch in models.yaml will add it again, until you narrow its `match`.")
    return lines or ["No command added such trials. `trials:` in models.yaml sets the usual number."]


def _addition(config: Config, it: Enrolment) -> str:
    is_only_trials = not adds_to(config, replace(it, trials=0))
    return f"the extra trials of {it.name}" if is_only_trials else f"{it.role} {it.name}"


def _check_names(
    config: Config, asked: Forgetting, enrolled: Sequence[Enrolment], found: Sequence[Enrolment]
) -> None:
    for role, names, configured in (
        ("suite", asked.suites, config.suites),
        ("tutor", asked.models, [it.name for it in config.tutors]),
        ("judge", asked.judges, [it.name for it in config.judges]),
    ):
        for name in names:
            alone = Forgetting(**{"models" if role == "tutor" else f"{role}s": [name]})  # type: ignore[arg-type]
            if any(map(alone.covers, found)) or (asked.trials_above and name in configured):
                continue
            if name in configured:
                raise InputError.at(f"{role} {name} comes from models.yaml, not a command. Remove it there.")
            added = (
                it.suite if role == "suite" else it.name for it in enrolled if role in ("suite", it.role)
            )
            raise InputError.at(f"there is nothing to forget: {unknown(f'added {role}', name, added)}")
