"""Registers what this package adds."""

from tutorbench_pipeline.plugins import scorers

scorers.add("reward", f"{__package__}.reward:PedagogicalReward")
