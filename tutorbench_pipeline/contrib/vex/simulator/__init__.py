"""Runs a block program on a playground. docs/simulator.md describes what it models and what it doesn't."""

from tutorbench_pipeline.contrib.vex.simulator.outcome import Outcome
from tutorbench_pipeline.contrib.vex.simulator.playground import Playground, playground, playground_names
from tutorbench_pipeline.contrib.vex.simulator.run import simulate

__all__ = ["Outcome", "Playground", "playground", "playground_names", "simulate"]
