"""Independent units: which cases belong together, and resampling them whole."""

from collections.abc import Hashable, Sequence, Sized
from dataclasses import dataclass
from functools import cached_property

import numpy as np
from numpy.typing import NDArray

Floats = NDArray[np.float64]
Codes = NDArray[np.intp]

RESAMPLES = 1000
_RESAMPLES_AT_ONCE = 50  # Bounds memory on large suites.
_SEED = 0
# Totals of weighted points can miss 0, 1 or each other by this much.
ROUNDING = 1e-9


@dataclass(frozen=True)
class Units:
    """The unit of each case, numbered from 0 with no gaps."""

    of_case: Codes

    @classmethod
    def of(cls, n_cases: int, groups: Sequence[Hashable] | None) -> "Units":
        if groups is None:
            return cls(np.arange(n_cases))
        if len(groups) != n_cases:
            raise ValueError(f"Got {len(groups)} group labels for {n_cases} cases; give one for each case.")
        return cls(encode(groups, {}))

    def among(self, is_kept: NDArray[np.bool_]) -> "Units":
        kept = self.of_case[is_kept]
        renumbered = np.cumsum(np.bincount(kept) > 0) - 1
        return Units(renumbered[kept])

    @cached_property
    def sizes(self) -> Codes:
        return np.bincount(self.of_case)

    @property
    def count(self) -> int:
        return len(self.sizes)

    @cached_property
    def effective_count(self) -> float:
        """Kish's count: the number of equal-sized units that would carry as much information."""
        return len(self.of_case) ** 2 / int(np.square(self.sizes).sum())

    @property
    def degrees(self) -> int:
        """Degrees of freedom. A few large groups among small ones estimate a variance less well."""
        return max(round(self.effective_count) - 1, 1)

    def sums(self, values: Floats) -> Floats:
        return np.asarray(np.bincount(self.of_case, weights=values), dtype=np.float64)

    def variance_of_mean(self, values: Floats) -> float:
        """The cluster-robust variance, before any small-sample correction: what a bootstrap estimates."""
        return float(np.square(self.sums(values - values.mean())).sum()) / len(values) ** 2

    def tally(self, codes: Codes, n_codes: int, where: NDArray[np.bool_] | None = None) -> Floats:
        """How often each code occurs in each unit: one row a unit."""
        cells = self.of_case * n_codes + codes
        counts = np.bincount(cells if where is None else cells[where], minlength=self.count * n_codes)
        return counts.reshape(self.count, n_codes).astype(np.float64)


def encode(labels: Sequence[Hashable], codes: dict[Hashable, int]) -> Codes:
    """Number labels in order of first appearance, adding new ones to `codes`."""
    return np.array([codes.setdefault(label, len(codes)) for label in labels], dtype=np.intp)


def resampled_totals(tallies: Floats) -> Floats:
    """Totals over the first axis (the units) in each bootstrap resample. Equal unit counts draw alike."""
    n_units = len(tallies)
    flat = tallies.reshape(n_units, -1)
    generator = np.random.default_rng(_SEED)
    offsets = np.arange(_RESAMPLES_AT_ONCE)[:, None] * n_units
    totals = []
    for _ in range(RESAMPLES // _RESAMPLES_AT_ONCE):
        draws = generator.integers(n_units, size=(_RESAMPLES_AT_ONCE, n_units)) + offsets
        times_drawn = np.bincount(draws.ravel(), minlength=draws.size).reshape(draws.shape)
        totals.append(times_drawn.astype(np.float64) @ flat)
    return np.concatenate(totals).reshape(RESAMPLES, *tallies.shape[1:])


def fractions(values: Sequence[float]) -> Floats:
    """Scores as an array, refusing percentages and absent scores, which would give a wrong figure."""
    array = np.asarray(values, dtype=np.float64)
    is_valid = (array >= -ROUNDING) & (array <= 1 + ROUNDING)
    if not is_valid.all():
        raise ValueError(f"Scores must be fractions from 0 to 1, but one is {array[~is_valid][0]}.")
    return array.clip(0, 1)


def count_cases(*columns: Sized) -> int:
    """The common length of aligned columns."""
    lengths = [len(column) for column in columns]
    if len(set(lengths)) > 1:
        raise ValueError(f"Expected one entry for each case in every sequence, but got lengths {lengths}.")
    if not lengths[0]:
        raise ValueError("Expected at least one case.")
    return lengths[0]
