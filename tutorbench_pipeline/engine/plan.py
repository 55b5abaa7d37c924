"""The one function that says what work is missing. `plan`, `run`, the sensor and the checks all use it."""

from collections.abc import Sequence
from dataclasses import dataclass, field

from tutorbench_pipeline.calls.drivers.estimate import CallEstimate, Demand, total_price
from tutorbench_pipeline.config.roles import Judge
from tutorbench_pipeline.engine import staleness
from tutorbench_pipeline.errors import InputError, Problem
from tutorbench_pipeline.providers.registry import missing_setup, unsupported_params
from tutorbench_pipeline.scoring.evaluate import scoring_calls
from tutorbench_pipeline.study.participants import Partition
from tutorbench_pipeline.study.results import Results
from tutorbench_pipeline.study.study import Study
from tutorbench_pipeline.tutoring.response import Response


@dataclass(frozen=True)
class StalePartition:
    """One partition of one asset that has calls to make, or that no longer holds what its inputs give."""

    suite: str
    judge: str | None
    """None for responses."""
    partition: Partition
    n_calls: int
    reasons: Sequence[str]
    fingerprint: str
    """Of what the partition holds now, so that the same missing work has the same name."""


@dataclass
class Plan:
    benchmarks: list[str] = field(default_factory=list)
    """Suites whose `benchmark.jsonl` is out of date."""
    tasks: list[StalePartition] = field(default_factory=list)
    demands: list[Demand] = field(default_factory=list)
    notes: list[str] = field(default_factory=list)

    def calls(self, role: str | None = None) -> int:
        """An upper bound, but for asking again after a verdict or a student's message that can't be used."""
        return sum(demand.calls for demand in self.demands if role in (None, demand.role))

    @property
    def cost_usd(self) -> float | None:
        return total_price(self.demands)


def make_plan(study: Study, *, everything: bool = False, is_rough: bool = False) -> Plan:
    """With `everything`, partitions that are up to date are listed too, for a new Dagster instance.

    A rough plan lists the same work, but sizes the judging of replies not yet made from one of each kind.
    """
    plan = Plan()
    forecast = CallEstimate(study.config, study.ledger.calls, study.options.retry_absent)
    for participants in study.selected_participants():
        _SuitePlanner(
            study, study.results(participants.name), forecast, plan, everything, is_rough
        ).plan_suite()
    plan.demands = forecast.priced()
    plan.notes = [f"{count:,} reward scores stay pending: {why}" for why, count in forecast.waiting.items()]
    return plan


def setup_problems(study: Study, plan: Plan, *, is_capped: bool = False) -> list[Problem]:
    """What would stop the plan's calls: a missing key or extra, or under a cap an unknown price."""
    config, problems = study.config, []
    for demand in plan.demands:
        if message := missing_setup(demand.provider, config.providers[demand.provider]):
            problems.append(config.problem_with(message, provider=demand.provider))
        if message := unsupported_params(config.providers[demand.provider], demand.example.request.params):
            problems.append(config.problem_with(message, model=f"{demand.provider}/{demand.model}"))
        if is_capped and demand.cost_usd is None:
            name = f"{demand.provider}/{demand.model}"
            message = (
                f"the price of {name} is unknown, so a cost cap cannot hold. Add its dollars for a million "
                f'tokens, such as `prices: {{"{name}": {{input: 0, output: 0}}}}`.'
            )
            problems.append(Problem(message, config.source.path, config.source.line("prices")))
    return list(dict.fromkeys(problems))


def _by_scorers(responses: list[Response]) -> list[list[Response]]:
    groups: dict[frozenset[str], list[Response]] = {}
    for response in responses:
        scorers = frozenset(criterion.scored_by for criterion in response.case.scorer_view.criteria)
        groups.setdefault(scorers, []).append(response)
    return list(groups.values())


class _SuitePlanner:
    def __init__(
        self,
        study: Study,
        results: Results,
        forecast: CallEstimate,
        plan: Plan,
        everything: bool,
        is_rough: bool,
    ) -> None:
        self._study = study
        self._results = results
        self._participants = results.participants
        self._forecast = forecast
        self._plan = plan
        self._everything = everything
        self._is_rough = is_rough
        self._marks = study.ledger.records.marks(self._participants.name)
        self._covers = study.coverage(self._participants.name)
        self._changes: dict[tuple[str, str], list[str]] = {}

    def plan_suite(self) -> None:
        participants, wanted = self._participants, self._participants.scope
        self._require_student()
        mark = self._marks.get(staleness.BENCHMARK_KEY)
        is_current = mark and mark.fingerprint == participants.suite.content_hash
        if (
            self._everything
            or not is_current
            or not self._study.workspace.benchmark_file(participants.name).exists()
        ):
            self._plan.benchmarks.append(participants.name)
        for partition in dict.fromkeys([*wanted.to_collect, *wanted.to_evaluate]):
            responses = self._results.responses(partition)
            coming = self._plan_responses(partition, responses) if partition in wanted.to_collect else []
            for name in wanted.judges:
                self._plan_evaluations(participants.judges[name], partition, responses, coming)

    def _require_student(self) -> None:
        participants = self._participants
        is_live = any(
            participants.tutors[part.tutor].model.makes_calls for part in participants.scope.to_collect
        )
        needy = next((case for case in participants.scope.cases if case.dialogue.needs_student_model), None)
        if is_live and needy and self._results.factory.student is None:
            raise InputError.at(
                f"question {needy.id} of {participants.name} needs a simulated student. "
                "Add one, such as `student: {model: ollama/gemma3:4b}`.",
                self._study.workspace.models_file,
            )

    def _plan_responses(self, partition: Partition, responses: list[Response]) -> list[Response]:
        """Returns stand-ins for the responses that the run will add."""
        before = self._counts()
        coming = []
        if self._participants.tutors[partition.tutor].model.makes_calls:
            cases = [r.case for r in responses if r.status != "ok" and self._covers(partition, r.case)]
            coming = self._forecast.run(self._results.conversation(partition, case) for case in cases)
        self._add_task(
            None, partition, staleness.responses_fingerprint(responses), before, is_upstream_open=False
        )
        return [response for response in coming if response.status == "ok"]

    def _plan_evaluations(
        self, judge: Judge, partition: Partition, responses: list[Response], coming: list[Response]
    ) -> None:
        before = self._counts()
        evaluations = self._results.evaluations(judge, partition, responses)
        unfinished = [
            evaluation.response
            for evaluation in evaluations
            if not evaluation.is_final
            and evaluation.response.status == "ok"
            and self._covers(partition, evaluation.response.case)
        ]
        self._forecast_scoring(judge, unfinished if self._is_rough else [*unfinished, *coming])
        for alike in _by_scorers(coming) if self._is_rough else ():
            self._forecast_scoring(judge, alike[:1], len(alike))
        self._add_task(judge, partition, staleness.evaluations_fingerprint(evaluations), before, bool(coming))

    def _forecast_scoring(self, judge: Judge, responses: list[Response], times: int = 1) -> None:
        factory, suite, ratings = self._results.factory, self._participants.suite, self._participants.ratings
        scripts = (scoring_calls(factory, suite, ratings, judge, it) for it in responses)
        self._forecast.run(scripts, times)

    def _counts(self) -> tuple[int, int, int]:
        return self._forecast.n_calls, self._forecast.n_open, self._forecast.n_retries

    def _add_task(
        self,
        judge: Judge | None,
        partition: Partition,
        fingerprint: str,
        before: tuple[int, int, int],
        is_upstream_open: bool,
    ) -> None:
        n_calls, n_open, n_retries = (now - then for now, then in zip(self._counts(), before, strict=True))
        mark = self._marks.get((staleness.stage_of(judge), *partition))
        is_current = mark and mark.fingerprint == fingerprint and not n_open and not is_upstream_open
        if is_current and not self._everything:
            return
        reasons = (
            self._changes_since(mark.basis, judge, partition) if mark else [self._newcomer(judge, partition)]
        )
        if n_retries:
            reasons = [*reasons, "earlier calls gave nothing usable"]
        if not reasons:
            is_new_text = judge and (is_upstream_open or not n_open)
            reasons = [
                "new to Dagster" if is_current else "new replies" if is_new_text else "calls not made yet"
            ]
        name = judge.name if judge else None
        self._plan.tasks.append(
            StalePartition(self._participants.name, name, partition, n_calls, reasons, fingerprint)
        )

    def _newcomer(self, judge: Judge | None, partition: Partition) -> str:
        stage = staleness.stage_of(judge)
        earlier = [key[1] for key in self._marks if key[0] == stage]
        if not any(key != staleness.BENCHMARK_KEY for key in self._marks):
            return "first run"
        if judge and not earlier:
            return f"judge {judge.name} is new"
        return (
            f"trial {partition.trial} is new"
            if partition.tutor in earlier
            else f"tutor {partition.tutor} is new"
        )

    def _changes_since(self, basis: str, judge: Judge | None, partition: Partition) -> list[str]:
        key = (basis, staleness.stage_of(judge) if judge else partition.tutor)
        if key not in self._changes:
            results = self._results
            now = (
                staleness.evaluations_basis(results, judge)
                if judge
                else staleness.responses_basis(results, partition.tutor)
            )
            self._changes[key] = staleness.changes(self._study.ledger.records.snapshot(basis) or {}, now)
        return self._changes[key]
