"""How far two sets of scores of the same replies lie apart."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass
from statistics import fmean
from typing import NamedTuple

from tutorbench_pipeline.scoring.score import share_of
from tutorbench_pipeline.stats import mean_estimate, paired_difference
from tutorbench_pipeline.warehouse.comparisons.figures import Figure, Gap, percent_of


class Scored(NamedTuple):
    """What one score is about."""

    tutor: str
    trial: int
    case_id: str
    criterion: str


@dataclass(frozen=True, slots=True)
class Given:
    points: float
    max_points: float
    explanation: str | None
    min_points: float

    @property
    def share(self) -> float:
        return share_of(self.points, self.min_points, self.max_points)


Scores = Mapping[Scored, Given]
_Both = tuple[Scored, Given, Given]


@dataclass(frozen=True)
class Distance:
    """Two sides on some scores. Percentages are of each criterion's scale, averaged within a case first."""

    name: str
    n_scores: int
    n_unequal: int
    a_percent: float
    b_percent: float
    absolute: Figure
    """The mean absolute difference, in which a higher score and a lower one don't cancel."""
    absolute_points: float | None
    """The same in rubric points a score; None if a scale changed."""
    difference: Gap


@dataclass(frozen=True)
class Dispute:
    tutor: str
    trial: int
    case_id: str
    criterion: str
    a: Given
    b: Given


@dataclass(frozen=True)
class Disagreement:
    overall: Distance | None
    """None if no score is on both sides."""
    by_criterion: list[Distance]
    by_question: list[Distance]
    """Furthest apart first."""
    largest: list[Dispute]
    n_only_a: int
    """Scores that only A has, which are left out."""
    n_only_b: int


def disagreement(a: Scores, b: Scores, units: Mapping[str, str], top: int) -> Disagreement:
    both = [(key, a[key], b[key]) for key in a if key in b]

    def by(name_of: Callable[[Scored], str]) -> list[Distance]:
        return [_distance(name, group, units) for name, group in _grouped(both, name_of).items()]

    return Disagreement(
        overall=_distance("all", both, units) if both else None,
        by_criterion=by(lambda key: key.criterion),
        by_question=sorted(by(lambda key: key.case_id), key=lambda it: -it.absolute.percent),
        largest=largest_disputes(a, b, top),
        n_only_a=len(a) - len(both),
        n_only_b=len(b) - len(both),
    )


def largest_disputes(a: Scores, b: Scores, top: int) -> list[Dispute]:
    both = [(key, a[key], b[key]) for key in a if key in b]
    return [Dispute(*key, first, second) for key, first, second in _furthest_first(both)[:top]]


def _distance(name: str, scores: Sequence[_Both], units: Mapping[str, str]) -> Distance:
    cases = _grouped(scores, lambda key: key.case_id)
    # History may hold a case that has since left the suite.
    groups = [units.get(case, case) for case in cases]

    def by_case(value: Callable[[_Both], float]) -> list[float]:
        return [fmean(map(value, group)) for group in cases.values()]

    a, b = by_case(lambda it: it[1].share), by_case(lambda it: it[2].share)
    is_one_scale = all((x.min_points, x.max_points) == (y.min_points, y.max_points) for _, x, y in scores)
    return Distance(
        name=name,
        n_scores=len(scores),
        n_unequal=sum(_apart(it) > 0 for it in scores),
        a_percent=percent_of(fmean(a)),
        b_percent=percent_of(fmean(b)),
        absolute=Figure.of(mean_estimate(by_case(_apart), groups)),
        absolute_points=fmean(by_case(lambda it: abs(it[1].points - it[2].points))) if is_one_scale else None,
        difference=Gap.of(paired_difference(b, a, groups)),
    )


def _furthest_first(scores: Sequence[_Both]) -> list[_Both]:
    """Among equal gaps the cases take turns, or a short list would be all about the first case."""
    cases = _grouped((it for it in scores if _apart(it)), lambda key: key.case_id).values()
    turns = [pair for case in cases for pair in enumerate(sorted(case, key=_apart, reverse=True))]
    return [it for _, it in sorted(turns, key=lambda pair: (-_apart(pair[1]), pair[0]))]


def _apart(scores: _Both) -> float:
    return round(abs(scores[1].share - scores[2].share), 12)


def _grouped(scores: Iterable[_Both], name_of: Callable[[Scored], str]) -> dict[str, list[_Both]]:
    groups: dict[str, list[_Both]] = {}
    for it in scores:
        groups.setdefault(name_of(it[0]), []).append(it)
    return groups
