"""The documented name of `tutorbench_pipeline.stats`."""

from tutorbench_pipeline.stats import *  # noqa: F403
from tutorbench_pipeline.stats import __all__ as __all__
