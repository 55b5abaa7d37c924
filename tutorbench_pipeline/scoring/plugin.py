"""Registers the built-in scorers and rules."""

from tutorbench_pipeline.plugins import outcome_tests, rules, scorers

scorers.add("rule", f"{__package__}.scorers.rule:RuleScorer")
scorers.add("judge", f"{__package__}.scorers.rubric_judge:RubricJudge")
scorers.add("pairwise", f"{__package__}.scorers.pairwise:PairwiseJudge")
scorers.add("panel", f"{__package__}.scorers.panel:Panel")
scorers.add("ratings", f"{__package__}.scorers.ratings:StoredRatings")
scorers.add("student", f"{__package__}.scorers.student:StudentScorer")

outcome_tests.add("final_number", f"{__package__}.outcomes:FinalNumberTest")

rules.add("final_number", f"{__package__}.rules.answers:FinalNumber")
rules.add("yes_no", f"{__package__}.rules.answers:YesNo")
rules.add("step_number", f"{__package__}.rules.answers:StepNumber")
rules.add("bleu", f"{__package__}.rules.bleu:Bleu")
rules.add("no_leak", f"{__package__}.rules.leaks:NoLeak")
rules.add("keeps_number", f"{__package__}.rules.telling:KeepsNumber")
rules.add("length", f"{__package__}.rules.style:Length")
rules.add("regex", f"{__package__}.rules.pattern:Regex")
rules.add("plain_prose", f"{__package__}.rules.style:PlainProse")
