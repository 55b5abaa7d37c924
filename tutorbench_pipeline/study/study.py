"""A workspace, loaded: its configuration, its ledger and the participants of each suite."""

from collections.abc import Callable, Iterable
from fnmatch import filter as matching
from functools import cached_property
from typing import Self

from tutorbench_pipeline import __version__
from tutorbench_pipeline.calls.factory import CallFactory
from tutorbench_pipeline.config.load import load_config, model_problem
from tutorbench_pipeline.config.roles import ModelChoice, takes_part
from tutorbench_pipeline.config.schema import check_name
from tutorbench_pipeline.errors import InputError, Problems, unknown
from tutorbench_pipeline.files.text import read_text, tidy
from tutorbench_pipeline.hashing import short_hash
from tutorbench_pipeline.ledger import Enrolment, open_ledger
from tutorbench_pipeline.scoring.evaluate import needs_judge
from tutorbench_pipeline.scoring.rules import check_rules
from tutorbench_pipeline.study.casting import Casting
from tutorbench_pipeline.study.participants import Participants, Partition
from tutorbench_pipeline.study.results import Results
from tutorbench_pipeline.study.revisions import Revisions, note_digests
from tutorbench_pipeline.study.scope import RunOptions
from tutorbench_pipeline.suites.case import Case
from tutorbench_pipeline.suites.datasets import DataUnavailableError
from tutorbench_pipeline.suites.load import load_suite
from tutorbench_pipeline.workspace import Workspace

_EVERYTHING = RunOptions()


class Study:
    """Reads each input once, so it shows the workspace as it stood. Make a new one to see edits."""

    def __init__(
        self,
        workspace: Workspace,
        options: RunOptions = _EVERYTHING,
        *,
        download: bool = True,
        create_ledger: bool = True,
    ) -> None:
        self.workspace = workspace
        self.options = options
        self.config = load_config(workspace)
        self.selected_suites = self._select_suites()
        self._check_guests()
        self.ledger = open_ledger(workspace, create=create_ledger)
        self.ledger.calls.keep_unsaved_in(workspace.warehouse_dir / "rescue")
        self.unavailable: dict[str, DataUnavailableError] = {}
        """Suites left out of `all_participants` because their data could not be had."""
        self._download = download
        self._results: dict[str, Results] = {}

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.ledger.close()

    @cached_property
    def shown_suites(self) -> list[str]:
        """Those in the warehouse: the configured ones, this run's, and any that an earlier run named."""
        enrolled = [enrolment.suite for enrolment in self.ledger.records.enrolments()]
        names = dict.fromkeys([*self.config.suites, *self.selected_suites, *enrolled])
        return [name for name in names if name in self.config.all_suites]

    def look_for_new_weights(self) -> None:
        """Call before anything is loaded. It only lists models, which costs nothing."""
        settings = self.config.settings
        enrolled = [e.entry["model"] for e in self.ledger.records.enrolments() if e.entry and e.is_standing]
        models = [entry.model for entry in [*settings.tutors, *settings.judges, settings.student] if entry]
        models += [*enrolled, *self.options.models, *self.options.judges]
        note_digests(
            self.config, self.ledger.records, (model.split("/")[0] for model in models if "/" in model)
        )

    def results(self, suite: str) -> Results:
        if suite not in self._results:
            loaded = load_suite(self.workspace, suite, download=self._download)
            check_rules(loaded)
            casting = Casting(
                self.workspace, self.config, self.ledger.records, self.options, self._revisions.apply
            )
            participants = casting.participants(loaded, is_selected=suite in self.selected_suites)
            self._results[suite] = Results(self.factory, participants, self.ledger.calls)
        return self._results[suite]

    def participants(self, suite: str) -> Participants:
        return self.results(suite).participants

    def all_participants(self, suites: Iterable[str] | None = None) -> list[Participants]:
        """Loads the shown suites, or these, and raises all their problems together."""
        problems = Problems()
        all_participants = []
        for name in self.shown_suites if suites is None else suites:
            with problems.collect():
                try:
                    if name not in self.unavailable:
                        all_participants.append(self.participants(name))
                except DataUnavailableError as error:
                    self.unavailable[name] = error
        problems.raise_any()
        return all_participants

    def selected_participants(self) -> list[Participants]:
        all_participants = [
            participants
            for participants in self.all_participants()
            if participants.name in self.selected_suites
        ]
        if not all_participants and self.selected_suites:
            raise InputError(*(p for name in self.selected_suites for p in self.unavailable[name].problems))
        self._check_names(all_participants)
        return all_participants

    def left_out(self) -> list[str]:
        """Why each selected suite that could not be loaded is missing."""
        missing = [name for name in self.selected_suites if name in self.unavailable]
        return [f"{name} is left out: {self.unavailable[name]}" for name in missing]

    def coverage(self, suite: str) -> Callable[[Partition, Case], bool]:
        """Tells which of a partition's cases this run may spend on."""
        participants, only = self.participants(suite), self.options.responses
        cases = {
            case.id
            for case in (
                participants.scope.cases if suite in self.selected_suites else participants.suite.cases
            )
        }
        return lambda partition, case: case.id in cases and (only is None or (*partition, case.id) in only)

    def enrol(self) -> None:
        """Makes this run's extra suites, tutors, judges and trials a lasting part of the results."""
        self.ledger.records.enrol(
            enrolment
            for participants in self.selected_participants()
            for enrolment in participants.enrolments
            if enrolment.entry or enrolment.trials or not self._is_regular(enrolment)
        )

    def _is_regular(self, enrolment: Enrolment) -> bool:
        """Whether `models.yaml` alone keeps it in the suite's results."""
        members = self.config.tutors if enrolment.role == "tutor" else self.config.judges
        return enrolment.suite in self.config.suites and all(
            takes_part(member, enrolment.suite) for member in members if member.name == enrolment.name
        )

    def results_hash(self) -> str:
        """Changes whenever the warehouse would."""
        digests = {participants.name: participants.content_hash for participants in self.all_participants()}
        return short_hash([__version__, digests, self.factory.content_hash, self.ledger.calls.count()])

    @cached_property
    def factory(self) -> CallFactory:
        settings = self.config.settings
        student = self._revisions.apply(ModelChoice.of(settings.student)) if settings.student else None
        file = settings.reward.system_prompt
        reward_prompt = tidy(read_text(self.workspace.data_sources / file)) if file else None
        reward = ModelChoice("reward", settings.reward.model, revision=settings.reward.revision)
        return CallFactory(self.config, student, reward, reward_prompt)

    @cached_property
    def _revisions(self) -> Revisions:
        return Revisions(self.config, self.ledger.records)

    def _select_suites(self) -> list[str]:
        known = self.config.all_suites
        for pattern in self.options.suites:
            if not matching(known, pattern):
                raise InputError.at(f"--suite: {unknown('suite', pattern, known)}")
        named = [name for pattern in self.options.suites for name in matching(known, pattern)]
        return list(dict.fromkeys(named or self.config.suites))

    def _check_guests(self) -> None:
        configured = {member.name for member in self.config.members}
        for flag, role, names in self._named():
            for name in names:
                if name not in configured and "/" in name and not name.startswith("floor/"):
                    try:
                        message = model_problem(check_name(name), role, self.config.providers)
                    except ValueError as error:
                        message = f"{error}. Or give the model a name in models.yaml."
                    if message:
                        raise InputError.at(f"{flag}: {message}")

    def _check_names(self, all_participants: list[Participants]) -> None:
        tutors = {part.tutor for participants in all_participants for part in participants.scope.to_collect}
        judges = {
            name
            for participants in all_participants
            for name in [*participants.scope.judges, *participants.raters]
        }
        configured = {
            "tutor": [t.name for t in self.config.tutors],
            "judge": [j.name for j in self.config.judges],
        }
        for flag, role, names in self._named():
            found = tutors if role == "tutor" else judges
            for name in set(names) - found - {member.rpartition("@")[0] for member in found}:
                if name not in configured[role] and "/" not in name:
                    raise InputError.at(f"{flag}: {unknown(role, name, [*configured[role], *found])}")
                if role == "tutor" or any(
                    needs_judge(participants.suite) for participants in all_participants
                ):
                    suites = ", ".join(participants.name for participants in all_participants)
                    raise InputError.at(
                        f"{flag}: {name} takes no part in {suites}. Choose a suite with --suite."
                    )

    def _named(self) -> list[tuple[str, str, tuple[str, ...]]]:
        return [("--model", "tutor", self.options.models), ("--judge", "judge", self.options.judges)]
