"""Registers MathTutorBench's reward model and StepVerify's tasks."""

from tutorbench_pipeline.plugins import data_formats, scorers

scorers.add("reward", f"{__package__}.reward:PedagogicalReward")
data_formats.add("stepverify", f"{__package__}.stepverify:load")
