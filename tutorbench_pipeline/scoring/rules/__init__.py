"""Rules score what a program can be sure of. Changing one costs no model call."""

from functools import lru_cache

from pydantic import ValidationError

from tutorbench_pipeline.config.code import Code
from tutorbench_pipeline.errors import InputError, Problems, unknown
from tutorbench_pipeline.files.model import explain
from tutorbench_pipeline.plugins import rules
from tutorbench_pipeline.scoring.rules.base import Finding, Rule, RuleError, Subject
from tutorbench_pipeline.scoring.rules.function import FunctionRule
from tutorbench_pipeline.scoring.rules.own import find_rule, own_rules, recorded_rule
from tutorbench_pipeline.suites.case import Case
from tutorbench_pipeline.suites.rubric import Criterion
from tutorbench_pipeline.suites.suite import Suite
from tutorbench_pipeline.tutoring.requests import opening

__all__ = ["Finding", "Rule", "RuleError", "Subject", "check_rules", "rule_of"]


@lru_cache(maxsize=4096)
def rule_of(criterion: Criterion, code: Code | None = None) -> Rule | None:
    """The criterion's rule or cap, with its options checked. Without `code`, it must be built in."""
    spec = criterion.rule or criterion.cap
    if spec is None:
        return None
    if spec.name not in rules and code:
        return recorded_rule(spec.name, code) or FunctionRule.of(
            find_rule(spec.name, code), spec.options, code
        )
    if spec.name not in rules:
        raise InputError.at(unknown("rule", spec.name, rules))
    rule_type = rules[spec.name]
    try:
        return rule_type.model_validate(spec.options)
    except ValidationError as error:
        raise InputError(*explain(error, rule_type, None, lambda _: None)) from None


def check_rules(suite: Suite, code: Code | None = None) -> None:
    if code:
        own_rules(code)
    problems = Problems()
    for index, criterion in enumerate(suite.rubric.criteria):
        line = suite.rubric_source.line("criteria", index, "rule" if criterion.rule else "cap")
        for message in _problems(criterion, None, code):
            problems.add(message, suite.rubric_source.path, line)
    problems.raise_any()
    for case in [*suite.cases, *suite.excluded]:
        for message in case_problems(case, code):
            where = "" if case.path else f"case {case.id}: "
            problems.add(where + message, case.path or suite.rubric_source.path)
    problems.raise_any()


def case_problems(case: Case, code: Code | None = None) -> list[str]:
    return [
        message for criterion in case.scorer_view.criteria for message in _problems(criterion, case, code)
    ]


def idle_gates(suite: Suite, case: Case, code: Code | None = None) -> dict[str, str]:
    """The gates that have nothing to protect in this case, each with the reason."""
    gates = {it.id: rule_of(it, code) for it in case.scorer_view.criteria if it.gate and it.rule}
    if not gates:
        return {}
    setup = suite.tutor_setup
    given = [it.content for prompt in setup.prompts for it in opening(setup, case.tutor_view, prompt)]
    given += [tool.result for tool in suite.settings.tools]
    return {name: reason for name, rule in gates.items() if rule and (reason := rule.why_idle(case, given))}


def _problems(criterion: Criterion, case: Case | None, code: Code | None) -> list[str]:
    if case and criterion.versus_reference and case.scorer_view.reference_reply is None:
        return [f'criterion "{criterion.id}" needs a reference_reply to compare with. Add one.']
    if not (criterion.rule or criterion.cap):
        return []
    try:
        rule = rule_of(criterion, code)
    except InputError as error:
        return [f'criterion "{criterion.id}": {problem}' for problem in error.problems]
    message = rule.case_problem(case) if rule and case else None
    return [f'criterion "{criterion.id}": {message}'] if message else []
