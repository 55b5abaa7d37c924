"""A workspace, loaded: its configuration, its ledger, and each suite's participants and results."""

from collections.abc import Iterable, Mapping
from dataclasses import replace
from functools import cached_property, partial
from typing import Self

from tutorbench_pipeline import __version__
from tutorbench_pipeline.calls.factory import CallFactory
from tutorbench_pipeline.config.code import Function
from tutorbench_pipeline.config.load import load_config
from tutorbench_pipeline.config.roles import ModelChoice
from tutorbench_pipeline.errors import InputError, Problems
from tutorbench_pipeline.files.text import read_text, tidy, visible_entries
from tutorbench_pipeline.hashing import short_hash
from tutorbench_pipeline.ledger import Ledger, open_ledger
from tutorbench_pipeline.ledger.loss import open_for_work
from tutorbench_pipeline.scoring.rules import check_rules
from tutorbench_pipeline.study.cache import ResultCache
from tutorbench_pipeline.study.layouts import SentLayouts
from tutorbench_pipeline.study.participants import Participants
from tutorbench_pipeline.study.resolve import Stored, check_names, resolve_participants
from tutorbench_pipeline.study.results import Results
from tutorbench_pipeline.study.rubric_versions import RubricVersions
from tutorbench_pipeline.study.scope import RunOptions
from tutorbench_pipeline.study.tuning import with_tuned_judges
from tutorbench_pipeline.study.weights import Weights
from tutorbench_pipeline.suites.datasets import DataUnavailableError
from tutorbench_pipeline.suites.load import load_suite
from tutorbench_pipeline.suites.ratings import read_ratings
from tutorbench_pipeline.suites.recordings import read_recording
from tutorbench_pipeline.suites.suite import Suite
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
        writable: bool = False,
        functions: Mapping[str, Function] | None = None,
        ledger: Ledger | None = None,
    ) -> None:
        """Loading writes nothing. What goes on to make calls or to publish asks for a `writable` ledger."""
        self.workspace = workspace
        self.options = options
        self.config = load_config(workspace, functions)
        self.selected_suites = options.suite_names(self.config)
        options.check_models(self.config)
        self.ledger = ledger or (
            open_for_work(workspace) if writable else open_ledger(workspace, create=False)
        )
        self.weights = Weights(self.config, self.ledger.records, is_saved=writable)
        self.unavailable: dict[str, DataUnavailableError] = {}
        """Suites left out because their data could not be had."""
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

    @cached_property
    def factory(self) -> CallFactory:
        settings = self.config.settings
        student = self.weights.with_revision(ModelChoice.of(settings.student)) if settings.student else None
        file = settings.reward.system_prompt
        reward_prompt = tidy(read_text(self.workspace.data_sources / file)) if file else None
        reward = ModelChoice("reward", settings.reward.model, revision=settings.reward.revision)
        return CallFactory(self.config, student, reward, reward_prompt)

    def look_for_new_weights(self) -> None:
        """Call before anything is loaded. It only lists models, which costs nothing."""
        self.weights.look([*self.options.models, *self.options.judges])

    def results(self, suite: str) -> Results:
        if suite not in self._results:
            layouts = SentLayouts(self.ledger.records, suite)
            loaded = load_suite(self.workspace, suite, download=self._download, as_sent=layouts.restore)
            check_rules(loaded, self.config.code)
            participants = self.resolve(RubricVersions(self.ledger.records, suite).attach(loaded))
            cache = ResultCache(self.workspace, self.factory, participants, self.ledger.calls)
            results = Results(self.factory, participants, self.ledger.calls, cache)
            results.participants = with_tuned_judges(self.workspace, results, participants)
            self._results[suite] = results
        return self._results[suite]

    def resolve(self, suite: Suite) -> Participants:
        workspace, records = self.workspace, self.ledger.records
        stored = Stored(
            enrolments=[it for it in records.enrolments() if it.suite == suite.name],
            last_trials=records.last_trials(suite.name),
            with_revision=self.weights.with_revision,
            ratings=read_ratings(workspace, suite.name),
            recording_names=[folder.name for folder in visible_entries(workspace.recorded_dir)],
            recording=partial(read_recording, workspace, suite=suite.name),
        )
        options = self.options if suite.name in self.selected_suites else None
        return resolve_participants(suite, self.config, stored, options)

    def participants(self, suite: str) -> Participants:
        return self.results(suite).participants

    def all_participants(self, suites: Iterable[str] | None = None) -> list[Participants]:
        """Loads the shown suites, or these, and raises all their problems together."""
        problems = Problems()
        found = []
        for name in self.shown_suites if suites is None else suites:
            with problems.collect():
                try:
                    if name not in self.unavailable:
                        found.append(self.participants(name))
                except DataUnavailableError as error:
                    self.unavailable[name] = error
        problems.raise_any()
        return found

    def selected_participants(self) -> list[Participants]:
        selected = [it for it in self.all_participants() if it.name in self.selected_suites]
        if not selected and self.selected_suites:
            raise InputError(*(p for name in self.selected_suites for p in self.unavailable[name].problems))
        check_names(self.options, self.config, selected)
        return selected

    def left_out(self) -> list[str]:
        """Why each selected suite that could not be loaded is missing."""
        missing = [name for name in self.selected_suites if name in self.unavailable]
        return [f"{name} is left out: {self.unavailable[name]}" for name in missing]

    def rule_failures(self) -> list[str]:
        """A line for each criterion whose rule failed on replies that have been scored so far."""
        return [line for results in self._results.values() for line in results.rule_failures()]

    def drop_additions(self) -> None:
        """Goes on with only those of this run's added tutors, judges and trials that the ledger has kept."""
        self.options = replace(self.options, models=(), judges=(), trials=None, new_trial=False)
        for results in self._results.values():
            results.participants = self.resolve(results.participants.suite)
            results.participants = with_tuned_judges(self.workspace, results, results.participants)

    def save_caches(self) -> None:
        for results in self._results.values():
            results.save_cache()

    def results_hash(self) -> str:
        """Changes whenever the warehouse would."""
        suites = {it.name: it.content_hash for it in self.all_participants()}
        tries = [self.ledger.calls.count(), self.ledger.calls.count_failed_tries()]
        return short_hash([__version__, suites, self.factory.content_hash, tries])
