"""The leaderboard and its breakdowns, for one suite under one judge."""

from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from functools import cached_property
from itertools import combinations
from statistics import median
from typing import Any, Literal

from tutorbench_pipeline.calls.call import total_cost
from tutorbench_pipeline.config.providers import FLOOR
from tutorbench_pipeline.config.roles import Judge
from tutorbench_pipeline.scoring.evaluate import criteria_for
from tutorbench_pipeline.scoring.evaluation import Evaluation
from tutorbench_pipeline.scoring.totals import credit
from tutorbench_pipeline.stats import letters, paired_label_difference, signed_tie_groups, tie_groups
from tutorbench_pipeline.study.participants import Participants
from tutorbench_pipeline.suites.case import Case
from tutorbench_pipeline.suites.settings import MetricSettings
from tutorbench_pipeline.suites.suite import Suite
from tutorbench_pipeline.tutoring.response import Response
from tutorbench_pipeline.warehouse.beside import LEAK_COLUMNS, SOUND_COLUMNS, TOTAL_COLUMNS
from tutorbench_pipeline.warehouse.directions import LOWER_IS_BETTER, SIGNED
from tutorbench_pipeline.warehouse.measures import (
    LEAK_RATE,
    SOUND_RATE,
    TOTAL,
    Measure,
    Place,
    averaged,
    is_averaged,
    is_not_applicable,
    measure,
    metrics_for,
    observe,
    place_of,
    scored_on,
)
from tutorbench_pipeline.warehouse.rows import as_percent, judge_note, response_names, sent_params, tutor_note
from tutorbench_pipeline.warehouse.writer import Row

MIN_COVERAGE_TO_RANK = 0.9
_MIN_COVERAGE_TO_SHOW = 0.5


class Summary:
    def __init__(
        self, participants: Participants, judge: Judge, by_tutor: Mapping[str, Sequence[Evaluation]]
    ) -> None:
        self.participants = participants
        self.judge = judge
        self.by_tutor = by_tutor
        self._metrics = metrics_for(participants.suite, judge)
        self._headlines: dict[str, Measure] = {}

    def headline(self, tutor: str) -> Measure:
        if tutor not in self._headlines:
            self._headlines[tutor] = measure(self._metrics[0], self.by_tutor[tutor])
        return self._headlines[tutor]

    def leaderboard(self) -> Iterator[Row]:
        ranked = self._ranked()
        ties = self._ties(list(ranked))
        for tutor, evaluations in self.by_tutor.items():
            headline, counts = self.headline(tutor), self._counts[tutor]
            responses = [evaluation.response for evaluation in evaluations]
            answered = [response for response in responses if response.status not in (None, "error")]
            latencies = [response.latency_ms for response in answered if response.latency_ms is not None]
            notes = [
                tutor_note(self.participants, self.participants.tutors[tutor]),
                judge_note(self.participants, self.judge),
            ]
            has_pass_mark = self.participants.suite.settings.pass_threshold is not None
            yield (
                self._row(tutor, headline)
                | counts
                | self._beside_headline(tutor)
                | {
                    "metric": self._metrics[0].name,
                    "rank": 1 + sum(other > ranked[tutor] for other in ranked.values())
                    if tutor in ranked
                    else None,
                    "is_partial": 0
                    < max(headline.n_scored, counts["n_scored"])
                    < _MIN_COVERAGE_TO_SHOW * len(evaluations),
                    "tie_group": ties.get(tutor),
                    "trial_sd": as_percent(headline.trial_sd),
                    "n_passed": sum(bool(it.is_passed) for it in evaluations) if has_pass_mark else None,
                    "n_unparsed": sum(any(score.is_unparsed for score in it.scores) for it in evaluations),
                    "n_truncated": sum(
                        response.is_truncated and response.status == "ok" for response in responses
                    ),
                    "cost_usd": _cost(responses),
                    "median_latency_ms": median(latencies) if latencies else None,
                    "note": " ".join(filter(None, notes)) or None,
                    "params": sent_params(self.participants, self.participants.tutors[tutor]),
                }
            )

    def metrics(self, tutor: str) -> Iterator[Row]:
        for position, metric in enumerate(self._metrics):
            figure = measure(metric, self.by_tutor[tutor]) if position else self.headline(tutor)
            row = self._row(tutor, figure)
            yield row | {
                "metric": metric.name,
                "value": row["percent"],
                "kind": metric.kind,
                "criterion": metric.criterion,
                "positive": metric.positive,
                "is_headline": not position,
                "is_floor": self.participants.tutors[tutor].kind == FLOOR,
                "n_scored": figure.n_scored,
            }

    def by_criterion(self, tutor: str) -> Iterator[Row]:
        suite = self.participants.suite
        method = suite.settings.total
        cases_with = self._cases_with(tutor)
        # Parallel lists, since a pair for each score would cost more than the arithmetic.
        scored: dict[str, tuple[list[Place], list[float]]] = {
            name: ([], []) for name in suite.criteria if cases_with[name]
        }
        unscored: dict[str, Counter[str]] = {name: Counter() for name in scored}
        for evaluation in self.by_tutor[tutor]:
            place = place_of(evaluation)
            for score in evaluation.scores:
                if score.status == "scored":
                    places, values = scored[score.criterion.id]
                    places.append(place)
                    values.append(credit(score, method))
                else:
                    unscored[score.criterion.id][score.status] += 1
        for name, (places, values) in scored.items():
            statuses = unscored[name]
            expected = cases_with[name] * len(self.participants.trials[tutor])
            yield self._row(tutor, averaged(places, values)) | {
                "criterion": name,
                "is_gate": suite.criteria[name].gate,
                "n_expected": expected,
                "n_scored": len(values),
                "n_absent": statuses["no_reply"],
                "n_judge_failed": statuses["judge_failed"],
                "n_pending": statuses["pending"] + expected - len(values) - statuses.total(),
                "n_not_applicable": statuses["not_applicable"],
            }

    def by_case_field(self, tutor: str, field: Literal["type", "category"]) -> Iterator[Row]:
        return self._by_group(tutor, [field], lambda case: [(getattr(case, field),)])

    def by_tag(self, tutor: str) -> Iterator[Row]:
        tags = self.participants.suite.tags
        return self._by_group(tutor, ["tag", "value"], lambda case: tags.get(case.id, {}).items())

    def _by_group(
        self, tutor: str, columns: Sequence[str], groups_of: Callable[[Case], Iterable[tuple[str, ...]]]
    ) -> Iterator[Row]:
        groups: dict[tuple[str, ...], list[Evaluation]] = {}
        for evaluation in self.by_tutor[tutor]:
            for values in groups_of(evaluation.response.case):
                groups.setdefault(values, []).append(evaluation)
        for values, group in groups.items():
            if all(values):
                names = dict(zip(columns, values, strict=True))
                yield self._row(tutor, measure(TOTAL, group)) | _counts(TOTAL, group) | names

    @cached_property
    def _counts(self) -> dict[str, dict[str, int]]:
        return {tutor: _counts(self._metrics[0], found) for tutor, found in self.by_tutor.items()}

    def _cases_with(self, tutor: str) -> Counter[str]:
        """How many of its cases have each of the criteria that this judge scores."""
        cases = self.participants.suite.cases_for(tutor)
        return Counter([criterion.id for case in cases for criterion in criteria_for(self.judge, case)])

    def _beside_headline(self, tutor: str) -> dict[str, float | None]:
        kinds = [metric.kind for metric in self._metrics]
        wanted = {SOUND_COLUMNS: SOUND_RATE} if SOUND_RATE.kind in kinds else {}
        if kinds[0] == SOUND_RATE.kind:
            wanted[TOTAL_COLUMNS] = TOTAL
        if LEAK_RATE.kind in kinds:
            wanted[LEAK_COLUMNS] = LEAK_RATE
        found: dict[str, float | None] = {}
        for columns, metric in wanted.items():
            row = self._row(tutor, measure(metric, self.by_tutor[tutor]))
            found |= {getattr(columns, name): row[name] for name in ("percent", "ci_low", "ci_high")}
        return found

    def _row(self, tutor: str, figure: Measure) -> dict[str, Any]:
        estimate = figure.estimate
        return {
            "suite": self.participants.name,
            "tutor": tutor,
            "judge": self.judge.name,
            "rubric_version": self.participants.suite.rubric.version,
            "percent": as_percent(estimate.value if estimate else None),
            "ci_low": as_percent(estimate.low if estimate else None),
            "ci_high": as_percent(estimate.high if estimate else None),
            "n_cases": len(figure.by_case),
        }

    def _ranked(self) -> dict[str, float]:
        """The tutors that may be ranked and their figures, signed so that higher is better, best first."""
        sign = -1 if self._metrics[0].kind in LOWER_IS_BETTER else 1
        figures = {
            tutor: sign * round(estimate.value, 12)
            for tutor in self.by_tutor
            if (estimate := self.headline(tutor).estimate)
            and self.participants.tutors[tutor].kind != FLOOR
            and self._counts[tutor]["n_scored"] >= MIN_COVERAGE_TO_RANK * len(self.by_tutor[tutor]) - 1e-9
        }
        return dict(sorted(figures.items(), key=lambda item: -item[1]))

    def _ties(self, order: list[str]) -> dict[str, str]:
        metric = self._metrics[0]
        if is_averaged(metric):
            units = {case.id: case.unit for case in self.participants.suite.cases}
            scores = {tutor: self.headline(tutor).by_case for tutor in order}
            return signed_tie_groups(scores, units) if metric.kind in SIGNED else tie_groups(scores, units)
        labels = {
            tutor: {
                (evaluation.response.case.id, evaluation.response.trial): score
                for evaluation, score in scored_on(metric.criterion or "", self.by_tutor[tutor])
            }
            for tutor in order
        }
        p_values = {}
        for first, second in combinations(order, 2):
            if shared := [key for key in labels[first] if key in labels[second]]:
                p_values[first, second] = paired_label_difference(
                    metric.kind,
                    [labels[first][key].expected_label or "" for key in shared],
                    [labels[first][key].predicted_label for key in shared],
                    [labels[second][key].predicted_label for key in shared],
                    [self.participants.suite.by_id[case_id].unit for case_id, _ in shared],
                    metric.positive,
                ).p_value
        return letters(order, p_values)


def case_metric_rows(suite: Suite, judge: Judge, evaluations: Sequence[Evaluation]) -> Iterator[Row]:
    for metric in metrics_for(suite, judge):
        for evaluation, value in observe(metric, evaluations):
            yield response_names(suite, evaluation.response) | {
                "judge": judge.name,
                "metric": metric.name,
                "value": as_percent(value),
            }


def _cost(responses: Sequence[Response]) -> float | None:
    """A dialogue that broke off, or is unfinished, has paid for the turns that it got."""
    paid = [
        it.cost_usd
        for it in responses
        if it.status not in (None, "error") or it.cost_usd is not None or it.latency_ms is not None
    ]
    return total_cost(paid) if paid else None


def _counts(metric: MetricSettings, evaluations: Sequence[Evaluation]) -> dict[str, int]:
    statuses = Counter([evaluation.status for evaluation in evaluations])
    gates = Counter([evaluation.gate for evaluation in evaluations])
    n_not_applicable = sum(is_not_applicable(metric, evaluation) for evaluation in evaluations)
    return {
        "n_expected": len(evaluations),
        "n_scored": statuses["scored"] - n_not_applicable,
        "n_not_applicable": n_not_applicable,
        "n_absent": statuses["absent"],
        "n_judge_failed": statuses["judge_failed"],
        "n_pending": statuses["pending"],
        "n_gate_failed": gates["fail"],
        "n_gate_passed": gates["pass"],
    }
