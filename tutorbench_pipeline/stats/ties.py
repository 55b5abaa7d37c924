"""Letters that mark the tutors who can't be told apart."""

from collections.abc import Hashable, Mapping, Sequence
from itertools import combinations
from string import ascii_letters
from typing import TypeVar

import numpy as np

from tutorbench_pipeline.stats.differences import mean_difference
from tutorbench_pipeline.stats.student_t import ALPHA
from tutorbench_pipeline.stats.units import Units, encode, fractions

Tutor = TypeVar("Tutor", bound=Hashable)
Case = TypeVar("Case", bound=Hashable)


def tie_groups(
    scores: Mapping[Tutor, Mapping[Case, float]], groups: Mapping[Case, Hashable] | None = None
) -> dict[Tutor, str]:
    """Letters from paired tests on each pair's shared cases. Give the tutors best first.

    A case that `groups` leaves out is a unit of its own.
    """
    order = list(scores)
    cases: dict[Hashable, int] = {}
    columns = [encode(list(scores[tutor]), cases) for tutor in order]
    table = np.full((len(order), len(cases)), np.nan)
    for row, tutor, scored in zip(table, order, columns, strict=True):
        row[scored] = fractions(list(scores[tutor].values()))
    labels: dict[Hashable, Hashable] = dict(groups.items()) if groups else {}
    units = Units.of(len(cases), [labels.get(case, object()) for case in cases])
    is_scored = ~np.isnan(table)
    p_values = {}
    for i, j in combinations(range(len(order)), 2):
        is_shared = is_scored[i] & is_scored[j]
        shared = units if is_shared.all() else units.among(is_shared)
        if shared.count > 1:
            difference = mean_difference(table[i][is_shared], table[j][is_shared], shared)
            p_values[order[i], order[j]] = difference.p_value
    return letters(order, p_values)


def letters(order: Sequence[Tutor], p_values: Mapping[tuple[Tutor, Tutor], float]) -> dict[Tutor, str]:
    """Two tutors share a letter exactly when Holm's procedure doesn't tell them apart.

    Give uncorrected p-values, each pair either way round. A pair with none can't be told apart.
    """
    tested = {
        (i, j): p_value
        for (i, a), (j, b) in combinations(enumerate(order), 2)
        if (p_value := p_values.get((a, b), p_values.get((b, a)))) is not None
    }
    tied = [set(range(len(order))) for _ in order]
    for i, j in _rejected_by_holm(tested):
        tied[i].remove(j)
        tied[j].remove(i)
    sets = _covering_sets(tied)
    return {
        tutor: "".join(_letter(number) for number, members in enumerate(sets) if i in members)
        for i, tutor in enumerate(order)
    }


def _rejected_by_holm(p_values: Mapping[tuple[int, int], float]) -> list[tuple[int, int]]:
    pairs = sorted(p_values, key=p_values.__getitem__)
    for rank, pair in enumerate(pairs):
        if p_values[pair] * (len(pairs) - rank) >= ALPHA:
            return pairs[:rank]
    return pairs


def _covering_sets(tied: Sequence[set[int]]) -> list[set[int]]:
    """Sets of mutually tied tutors that between them hold every tutor and every tied pair.

    The search is greedy, because listing every largest set can take exponential time.
    """
    sets: list[set[int]] = []
    for i, partners in enumerate(tied):
        while uncovered := partners.difference(*(members for members in sets if i in members)):
            members = {i}
            for candidate in [*sorted(uncovered), *sorted(partners - uncovered)]:
                if members <= tied[candidate]:
                    members.add(candidate)
            sets.append(members)
    for members in reversed(sets.copy()):
        others = [other for other in sets if other is not members]
        if all(members <= set().union(*(other for other in others if i in other)) for i in members):
            sets = others
    return sorted(sets, key=sorted)


def _letter(number: int) -> str:
    """a to z, A to Z, then a2, b2 and so on."""
    lap, position = divmod(number, len(ascii_letters))
    return ascii_letters[position] + (str(lap + 1) if lap else "")
