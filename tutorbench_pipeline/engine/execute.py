"""The two stages that make calls. Each takes any set of a suite's partitions and works on them together."""

from collections.abc import Iterable, Sequence
from dataclasses import asdict, dataclass
from typing import Generic, TypeVar

from tutorbench_pipeline.calls.call import Steps
from tutorbench_pipeline.calls.drivers.live import WorkItem, perform
from tutorbench_pipeline.calls.limits import Tally
from tutorbench_pipeline.engine import staleness
from tutorbench_pipeline.ledger import PartitionState
from tutorbench_pipeline.scoring.evaluation import Evaluation
from tutorbench_pipeline.study.participants import Partition
from tutorbench_pipeline.study.study import Study
from tutorbench_pipeline.tutoring.response import Response

T = TypeVar("T")


@dataclass(frozen=True)
class Filled(Generic[T]):
    """A partition after its stage ran: all that it holds, and how many calls this run made for it."""

    items: Sequence[T]
    n_made: int
    fingerprint: str


async def collect_responses(
    study: Study, suite: str, partitions: Sequence[Partition], tally: Tally
) -> dict[Partition, Filled[Response]]:
    results, records = study.results(suite), study.ledger.records
    participants, covers = results.participants, study.coverage(suite)
    jobs = {
        partition: [
            WorkItem(model, results.conversation(partition, case))
            for case in results.unanswered(partition)
            if covers(partition, case)
        ]
        for partition in partitions
        if (model := participants.tutors[partition.tutor].model).makes_calls
    }
    await perform([job for group in jobs.values() for job in group], study.config, study.ledger.calls, tally)

    tutors = list(dict.fromkeys(partition.tutor for partition in partitions))
    records.save_snapshots("tutor", (asdict(participants.tutors[name]) for name in tutors))
    hashes = records.save_snapshots("basis", (staleness.responses_basis(results, name) for name in tutors))
    bases = dict(zip(tutors, hashes, strict=True))
    filled = {}
    for partition in partitions:
        done = jobs.get(partition, [])
        results.keep_responses(job.result for job in done if job.result)
        responses = results.responses(partition)
        filled[partition] = Filled(
            responses, sum(job.n_made for job in done), staleness.responses_fingerprint(responses)
        )
    stage = staleness.stage_of(None)
    records.set_marks(
        suite, {(stage, *p): PartitionState(it.fingerprint, bases[p.tutor]) for p, it in filled.items()}
    )
    return filled


async def evaluate_responses(
    study: Study, suite: str, judge_name: str, partitions: Sequence[Partition], tally: Tally
) -> dict[Partition, Filled[Evaluation]]:
    results, records = study.results(suite), study.ledger.records
    judge, covers = results.participants.judges[judge_name], study.coverage(suite)
    jobs = {
        partition: [
            WorkItem(judge.model or study.factory.reward, _totalled(results.evaluation(judge, response)))
            for response in results.unevaluated(judge, partition)
            if covers(partition, response.case)
        ]
        for partition in partitions
    }
    await perform([job for group in jobs.values() for job in group], study.config, study.ledger.calls, tally)

    records.save_snapshots("judge", [asdict(judge)])
    [basis] = records.save_snapshots("basis", [staleness.evaluations_basis(results, judge)])
    filled = {}
    for partition, done in jobs.items():
        results.keep_evaluations(job.result for job in done if job.result)
        evaluations = results.evaluations(judge, partition)
        n_made = sum(job.n_made for job in done)
        filled[partition] = Filled(evaluations, n_made, staleness.evaluations_fingerprint(evaluations))
    remember(study, suite, (evaluation for it in filled.values() for evaluation in it.items))
    stage = staleness.stage_of(judge)
    records.set_marks(suite, {(stage, *p): PartitionState(it.fingerprint, basis) for p, it in filled.items()})
    return filled


def remember(study: Study, suite: str, evaluations: Iterable[Evaluation]) -> None:
    """Keeps finished scores in the ledger, so that `score_history` outlives the wording that gave them."""
    known = study.ledger.records.evaluation_times(suite)
    study.ledger.records.save_evaluations(
        suite,
        (
            (evaluation.id, evaluation.history_json())
            for evaluation in evaluations
            if evaluation.id not in known and _is_worth_keeping(evaluation)
        ),
    )


def _totalled(script: Steps[Evaluation]) -> Steps[Evaluation]:
    """Works out the totals and the id while other calls are in flight, rather than after the last one."""
    evaluation = yield from script
    _ = evaluation.id, evaluation.gate, evaluation.is_passed
    return evaluation


def _is_worth_keeping(evaluation: Evaluation) -> bool:
    is_rated = any(score.source not in (None, "rule") for score in evaluation.scores)
    return evaluation.status == "scored" or is_rated or evaluation.gate is not None
