"""Says what each asset holds, with a version that follows its content. It makes no call."""

from collections.abc import Callable, Iterable
from dataclasses import asdict
from itertools import product

from tutorbench_pipeline.automation import metadata, names
from tutorbench_pipeline.automation.history import NOTHING_TO_DO, History, Materialization, Metadata
from tutorbench_pipeline.automation.names import AssetPartition
from tutorbench_pipeline.config.roles import RULES_JUDGE
from tutorbench_pipeline.engine import staleness
from tutorbench_pipeline.engine.benchmark import build_benchmark
from tutorbench_pipeline.engine.execute import PartitionResult, read_partitions
from tutorbench_pipeline.engine.plan import Plan, make_plan
from tutorbench_pipeline.engine.staleness import NamedInputs, Target
from tutorbench_pipeline.hashing import short_hash
from tutorbench_pipeline.study.participants import Participants
from tutorbench_pipeline.study.scope import Partition
from tutorbench_pipeline.study.study import Study
from tutorbench_pipeline.suites.datasets import NotDownloadedError
from tutorbench_pipeline.warehouse.outputs import is_published

CALLS_MADE = Materialization(AssetPartition(names.CALLS), NOTHING_TO_DO, {}, [names.PLAN])


def whole_plan(study: Study) -> Plan:
    """What is missing. A suite whose data is not downloaded yet lists its benchmark."""
    loaded = [it for it in study.all_participants() if it.name in study.selected_suites]
    plan = make_plan(study) if loaded else Plan()
    absent = (name for name, why in study.unavailable.items() if isinstance(why, NotDownloadedError))
    plan.benchmarks += [name for name in absent if name in study.selected_suites]
    return plan


def needs_publishing(study: Study) -> bool:
    return bool(study.all_participants()) and not is_published(study.workspace, study.results_hash())


def partition_keys(participants: Participants) -> dict[str, list[str]]:
    """By the name of the dimension."""
    most_trials = max((partition.trial for partition in participants.partitions), default=0)
    keys = {"tutor": list(participants.tutors), "trial": [str(n) for n in range(1, most_trials + 1)]}
    return {dimension: keys[name] for name, dimension in names.dimensions(participants.name).items()}


def grid(participants: Participants) -> list[Partition]:
    """Every tutor by every trial, as Dagster lists them, though some tutors have fewer trials."""
    tutors, trials = partition_keys(participants).values()
    return [Partition(tutor, int(trial)) for tutor, trial in product(tutors, trials)]


def record_inputs(study: Study, suite: str, history: History, *, rebuild: bool) -> None:
    """The suite's partitions, and all that its responses and evaluations are made from."""
    results = study.results(suite)
    participants = results.participants
    for dimension, keys in partition_keys(participants).items():
        history.add_partitions(dimension, keys)
    if rebuild:
        build_benchmark(study, suite)
    shared = staleness.suite_inputs(participants.suite)
    facts = metadata.of_benchmark(participants.suite, study.workspace)
    # Scorers' edits are left out of its version, or a rubric change would mark the responses.
    benchmark = Materialization(AssetPartition(names.benchmark(suite)), short_hash(shared), facts)
    history.materialize(benchmark, only_if_needed=not rebuild)

    for name, tutor in participants.tutors.items():
        own = _without(staleness.responses_basis(results, name), shared)
        recording = participants.recordings.get(tutor.model.id)
        version = short_hash([own, recording and recording.content_hash])
        for trial in participants.trials[name]:
            part = AssetPartition(names.settings(suite, None), names.partition_key(Partition(name, trial)))
            history.observe(part, version, {"model": str(tutor.model), "prompt": tutor.prompt})

    rubric = staleness.evaluations_basis(results, RULES_JUDGE)
    facts = {"label": str(participants.suite.rubric.version), "criteria": list(participants.suite.wordings)}
    history.observe(AssetPartition(names.rubric(suite)), short_hash(rubric), facts)
    for name, judge in participants.judges.items():
        version = short_hash([asdict(judge), _without(staleness.evaluations_basis(results, judge), rubric)])
        facts = {"model": str(judge.model or "none")}
        history.observe(AssetPartition(names.settings(suite, name)), version, facts)

    unused = set(grid(participants)) - set(participants.partitions)
    for judge_name, partition in product([None, *participants.judges], sorted(unused)):
        note: Metadata = {"note": f"Nothing is expected here: {partition.tutor} has fewer trials."}
        history.materialize(_filled(Target(suite, judge_name, partition), "empty", note), only_if_needed=True)


def record_results(results: Iterable[PartitionResult], history: History, *, only_if_needed: bool) -> None:
    """Only a complete partition is materialized. The others are observed, with the cause."""
    for result in sorted(results, key=lambda it: it.target.judge is not None):
        facts = metadata.of_partition(result)
        if not result.problem:
            history.materialize(_filled(result.target, result.content_hash, facts), only_if_needed)
        elif not only_if_needed:
            history.observe(AssetPartition.of(result.target), None, {"incomplete": result.problem} | facts)


def record_workspace(study: Study, history: History, is_running: Callable[[AssetPartition], bool]) -> None:
    """Marks what the plan lists, and turns green what is complete though no run has said so."""
    plan = whole_plan(study)
    stale = {it.target for it in plan.partitions}
    for participants in study.all_participants():
        suite, scope = participants.name, participants.scope
        record_inputs(study, suite, history, rebuild=suite in plan.benchmarks)
        targets = [Target(suite, None, it) for it in scope.to_collect]
        targets += [Target(suite, judge, it) for judge in scope.judges for it in scope.to_evaluate]
        current = [it for it in targets if it not in stale and not is_running(AssetPartition.of(it))]
        record_results(read_partitions(study, current), history, only_if_needed=True)
    is_unpublished = needs_publishing(study)
    is_done = not (plan.partitions or is_unpublished or set(plan.benchmarks) & set(study.unavailable))
    facts = metadata.of_plan(study, plan, is_unpublished)
    history.observe(AssetPartition(names.PLAN), NOTHING_TO_DO if is_done else short_hash(facts), facts)
    if is_done and not is_running(CALLS_MADE.of):
        history.materialize(CALLS_MADE, only_if_needed=True)


def _filled(target: Target, version: str, facts: Metadata) -> Materialization:
    deps = names.stage_deps(target.suite, target.judge)
    return Materialization(AssetPartition.of(target), version, facts, deps)


def _without(inputs: NamedInputs, shared: NamedInputs) -> NamedInputs:
    return {name: value for name, value in inputs.items() if name not in shared}
