"""Which of a suite's responses and evaluations are published."""

from collections.abc import Iterable

from tutorbench_pipeline.config.roles import Judge
from tutorbench_pipeline.scoring.evaluation import Evaluation
from tutorbench_pipeline.study.results import Results


class ShownResults:
    """Leaves out a tutor or judge from an earlier command line that never answered: a misspelt one."""

    def __init__(self, results: Results) -> None:
        self.participants = participants = results.participants
        self.student = results.factory.student
        asked = {partition: results.responses(partition) for partition in participants.partitions}
        answered = {
            part.tutor for part, found in asked.items() if any(r.status not in (None, "error") for r in found)
        }
        self.responses = {
            part: found
            for part, found in asked.items()
            if part.tutor in answered or part.tutor not in participants.inactive
        }
        self.tutors = list(dict.fromkeys(partition.tutor for partition in self.responses))
        self.is_final = all(
            response.status == "ok"
            for partition, found in asked.items()
            if participants.is_live(partition.tutor)
            for response in found
        )
        """Whether no later call can change any of this."""
        self.evaluations: dict[str, dict[str, list[Evaluation]]] = {}
        """By judge, then tutor."""
        for judge in participants.scorers.values():
            by_tutor: dict[str, list[Evaluation]] = {}
            for partition in self.responses:
                by_tutor.setdefault(partition.tutor, []).extend(results.evaluations(judge, partition))
            evaluations = [evaluation for found in by_tutor.values() for evaluation in found]
            self.is_final &= all(it.is_final or it.response.status != "ok" for it in evaluations)
            if judge.name not in participants.inactive or _has_judged(judge, evaluations):
                self.evaluations[judge.name] = by_tutor


def _has_judged(judge: Judge, evaluations: Iterable[Evaluation]) -> bool:
    scores = (score for evaluation in evaluations for score in evaluation.scores)
    return judge.model is None or any(score.source not in (None, "rule", "student") for score in scores)
