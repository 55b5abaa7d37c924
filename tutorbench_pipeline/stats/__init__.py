"""How sure a figure is: intervals, paired tests and agreement. docs/reference/statistics.md gives the method.

Every function is pure and deterministic, and every score is a fraction from 0 to 1. Gains run from -1 to 1.
"""

from tutorbench_pipeline.stats.corrected import Corrected, corrected_estimate
from tutorbench_pipeline.stats.differences import (
    FEWEST_DECISIVE_UNITS,
    Difference,
    paired_difference,
)
from tutorbench_pipeline.stats.labels import label_estimate, paired_label_difference
from tutorbench_pipeline.stats.means import Estimate, mean_estimate, trial_spread
from tutorbench_pipeline.stats.raters import Agreement, agreement
from tutorbench_pipeline.stats.signed import signed_difference, signed_estimate, signed_tie_groups
from tutorbench_pipeline.stats.ties import letters, tie_groups

__all__ = [
    "FEWEST_DECISIVE_UNITS",
    "Agreement",
    "Corrected",
    "Difference",
    "Estimate",
    "agreement",
    "corrected_estimate",
    "label_estimate",
    "letters",
    "mean_estimate",
    "paired_difference",
    "paired_label_difference",
    "signed_difference",
    "signed_estimate",
    "signed_tie_groups",
    "tie_groups",
    "trial_spread",
]
