"""The one function that says what work is missing. `plan`, `run`, the sensor and the checks all use it."""

from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass, field

from tutorbench_pipeline.calls.call import total_cost
from tutorbench_pipeline.calls.drivers.estimate import CallEstimate, Demand
from tutorbench_pipeline.config.roles import Judge
from tutorbench_pipeline.engine import staleness
from tutorbench_pipeline.engine.batches import batched_providers
from tutorbench_pipeline.engine.benchmark import is_benchmark_current
from tutorbench_pipeline.engine.staleness import Target
from tutorbench_pipeline.errors import InputError, Problem, counted
from tutorbench_pipeline.providers.registry import missing_setup, unusable_model
from tutorbench_pipeline.scoring.evaluate import scoring_calls
from tutorbench_pipeline.study.scope import Partition
from tutorbench_pipeline.study.study import Study
from tutorbench_pipeline.study.vision import image_problem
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
    content_hash: str
    """Of what the partition holds now, so that the same missing work has the same name."""

    @property
    def target(self) -> Target:
        return Target(self.suite, self.judge, self.partition)


@dataclass
class Plan:
    benchmarks: list[str] = field(default_factory=list)
    """Suites whose `benchmark.jsonl` is out of date."""
    partitions: list[StalePartition] = field(default_factory=list)
    demands: list[Demand] = field(default_factory=list)
    notes: list[str] = field(default_factory=list)
    batched: Collection[str] = ()
    """The providers that get batches."""
    probes: dict[tuple[str, str], int] = field(default_factory=dict)
    """In a plan of probes, the open calls by suite and judge."""

    def calls(self, role: str | None = None) -> int:
        """An upper bound, but for asking again after a verdict or a student's message that can't be used."""
        return sum(demand.calls for demand in self.demands if role in (None, demand.role))

    @property
    def cost_usd(self) -> float | None:
        return self.cost_with(self.batched)

    def cost_with(self, batched: Collection[str]) -> float | None:
        """If these providers get batches, where they have them."""
        return total_cost(
            [
                it.batch_cost_usd if it.provider in batched and it.batch_cost_usd is not None else it.cost_usd
                for it in self.demands
            ]
        )


def make_plan(study: Study, *, everything: bool = False, is_rough: bool = False, batch: bool = False) -> Plan:
    """With `everything`, partitions that are up to date are listed too, for a new Dagster instance.

    A rough plan lists the same work, but sizes the judging of replies not yet made from one of each kind.
    """
    plan = Plan(batched=batched_providers(study.config, batch))
    estimate = CallEstimate(study.config, study.ledger.calls, study.options.retry_absent)
    for participants in study.selected_participants():
        planner = _SuitePlanner(study, participants.name, estimate, is_rough)
        if everything or not is_benchmark_current(study, participants.suite):
            plan.benchmarks.append(participants.name)
        plan.partitions += [it for it, is_current in planner.partitions() if everything or not is_current]
    plan.demands = estimate.priced()
    plan.notes = [f"{count:,} reward scores stay pending: {why}" for why, count in estimate.waiting.items()]
    if estimate.out:
        plan.notes.append(
            f"{counted(len(estimate.out), 'call is', 'calls are')} out in batches, and not counted here."
        )
    return plan


def setup_problems(study: Study, plan: Plan, *, is_capped: bool = False) -> list[Problem]:
    """What would stop the plan's calls: a missing key or extra, unseen images, or a cap with no price."""
    config, problems = study.config, []
    for demand in plan.demands:
        if message := missing_setup(demand.provider, config.providers[demand.provider]):
            problems.append(config.problem_with(message, provider=demand.provider))
        if message := unusable_model(
            config.providers[demand.provider], demand.model, demand.example.request.params
        ):
            problems.append(config.problem_with(message, model=f"{demand.provider}/{demand.model}"))
        if message := image_problem(config, demand.provider, demand.example.request):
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
    groups: dict[tuple[frozenset[str], int], list[Response]] = {}
    for response in responses:
        scorers = frozenset(criterion.scored_by for criterion in response.case.scorer_view.criteria)
        groups.setdefault((scorers, len(response.case.tutor_view.images)), []).append(response)
    return list(groups.values())


class _SuitePlanner:
    def __init__(self, study: Study, suite: str, estimate: CallEstimate, is_rough: bool) -> None:
        self._study = study
        self._results = study.results(suite)
        self._participants = self._results.participants
        self._estimate = estimate
        self._is_rough = is_rough
        self._states = study.ledger.records.states(suite)
        self._changes: dict[tuple[str, str | None, str | None], list[str]] = {}

    def partitions(self) -> Iterator[tuple[StalePartition, bool]]:
        """Each one in the scope, and whether it is up to date after all."""
        participants, scope, results = self._participants, self._participants.scope, self._results
        self._require_student()
        for partition in dict.fromkeys([*scope.to_collect, *scope.to_evaluate]):
            responses, coming = results.responses(partition), []
            if partition in scope.to_collect:
                before = self._counts()
                coming = self._estimate_responses(partition, responses)
                yield self._assess(None, partition, staleness.responses_hash(responses), before, False)
            for judge in map(participants.judges.__getitem__, scope.judges):
                before, evaluations = self._counts(), results.evaluations(judge, partition, responses)
                unfinished = [it.response for it in evaluations if not it.is_final]
                asked = [it for it in unfinished if it.status == "ok" and scope.covers(partition, it.case)]
                self._estimate_scoring(judge, asked)
                for alike in _by_scorers(coming) if self._is_rough else ():
                    self._estimate_scoring(judge, alike[:1], len(alike))
                self._estimate_scoring(judge, [] if self._is_rough else coming)
                content_hash = staleness.evaluations_hash(evaluations)
                yield self._assess(judge.name, partition, content_hash, before, bool(coming))

    def _require_student(self) -> None:
        participants, scope = self._participants, self._participants.scope
        is_live = any(participants.is_live(part.tutor) for part in scope.to_collect)
        needy = next(filter(participants.suite.needs_student, scope.cases), None)
        if is_live and needy and self._results.factory.student is None:
            raise InputError.at(
                f"question {needy.id} of {participants.name} needs a simulated student. "
                "Add one, such as `student: {model: ollama/gemma3:4b}`.",
                self._study.workspace.models_file,
            )

    def _estimate_responses(self, partition: Partition, responses: list[Response]) -> list[Response]:
        """Returns stand-ins for the responses that the run will add."""
        if not self._participants.is_live(partition.tutor):
            return []
        covers = self._participants.scope.covers
        cases = [it.case for it in responses if it.status != "ok" and covers(partition, it.case)]
        coming = self._estimate.run(self._results.conversation(partition, case) for case in cases)
        return [response for response in coming if response.status == "ok"]

    def _estimate_scoring(self, judge: Judge, responses: list[Response], times: int = 1) -> None:
        factory, suite, ratings = self._results.factory, self._participants.suite, self._participants.ratings
        self._estimate.run((scoring_calls(factory, suite, ratings, judge, it) for it in responses), times)

    def _counts(self) -> tuple[int, int, int]:
        return self._estimate.n_calls, self._estimate.n_open, self._estimate.n_retries

    def _assess(
        self,
        judge: str | None,
        partition: Partition,
        content_hash: str,
        before: tuple[int, int, int],
        has_replies_coming: bool,
    ) -> tuple[StalePartition, bool]:
        n_calls, n_open, n_retries = (now - then for now, then in zip(self._counts(), before, strict=True))
        target = Target(self._participants.name, judge, partition)
        state = self._states.get(target.state_key)
        if state and state.content_hash == content_hash and not n_open and not has_replies_coming:
            return StalePartition(*target, 0, ["new to Dagster"], content_hash), True
        reasons = self._changes_since(state.inputs, target) if state else [self._why_new(target)]
        if n_retries:
            reasons = [*reasons, "earlier calls gave nothing usable"]
        if not reasons:
            reasons = [
                "new replies" if judge and (has_replies_coming or not n_open) else "calls not made yet"
            ]
        return StalePartition(*target, n_calls, reasons, content_hash), False

    def _why_new(self, target: Target) -> str:
        stage, tutor, trial = target.state_key
        earlier = [key[1] for key in self._states if key[0] == stage]
        if not any(key != staleness.BENCHMARK_KEY for key in self._states):
            return "first run"
        if target.judge and not earlier:
            return f"judge {target.judge} is new"
        return f"trial {trial} is new" if tutor in earlier else f"tutor {tutor} is new"

    def _changes_since(self, inputs: str, target: Target) -> list[str]:
        key = (inputs, target.judge, None if target.judge else target.partition.tutor)
        if key not in self._changes:
            earlier = self._study.ledger.records.snapshot(inputs) or {}
            self._changes[key] = staleness.changes(earlier, staleness.named_inputs(self._results, target))
        return self._changes[key]
