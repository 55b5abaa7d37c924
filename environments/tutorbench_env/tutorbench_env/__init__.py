"""tutorbench's suites, under a name that Verifiers can load."""

from tutorbench_pipeline.rl import load_environment
from tutorbench_pipeline.rl.plugin import SuiteTaskset, TutorEnv, TutorHarness

__all__ = ["SuiteTaskset", "TutorEnv", "TutorHarness", "load_environment"]
