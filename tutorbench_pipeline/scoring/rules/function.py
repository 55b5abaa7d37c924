"""A `@tb.rule` function as a rule: its options, what it is given, and what it may return."""

import inspect
import sys
from collections.abc import Mapping
from contextlib import redirect_stdout
from copy import deepcopy
from dataclasses import dataclass
from inspect import Parameter
from numbers import Real
from typing import Any

from pydantic import TypeAdapter, ValidationError

from tutorbench_pipeline.config.code import Code, Function
from tutorbench_pipeline.errors import InputError, unknown
from tutorbench_pipeline.files.model import Unquoted, typed
from tutorbench_pipeline.providers.answer import storable
from tutorbench_pipeline.providers.failures import quote
from tutorbench_pipeline.providers.secrets import hide_likely_secrets
from tutorbench_pipeline.scoring.rules.base import Finding, Rule, RuleError, Subject
from tutorbench_pipeline.scoring.rules.own import OwnRule
from tutorbench_pipeline.suites.case import Case, ScorerView, TutorView


@dataclass(frozen=True)
class RuleCase:
    """The `case` of a rule. It keeps the paths that users write apart from the classes inside."""

    id: str
    type: str
    student_message: str
    code: str
    expected: dict[str, Any]
    variables: dict[str, Any]
    tags: dict[str, str]
    reference_reply: str | None
    tutor_view: TutorView
    scorer_view: ScorerView

    @classmethod
    def of(cls, case: Case) -> "RuleCase":
        view, own = case.tutor_view, case.scorer_view
        code = "\n\n".join(program.readable for program in view.programs)
        expected, variables, tags = (deepcopy(dict(it)) for it in (own.expected, view.variables, case.tags))
        return cls(
            case.id,
            case.type,
            view.student_message,
            code,
            expected,
            variables,
            tags,
            own.reference_reply,
            view,
            own,
        )


class FunctionRule(Rule):
    function: Any
    code: Any
    options: Any
    case_parameter: str | None
    takes_turns: bool

    @classmethod
    def of(cls, own: OwnRule, given: Mapping[str, Any], code: Code) -> "FunctionRule":
        where = f"{own.name} ({code.place(own.function)})"
        parameters = list(inspect.signature(own.function).parameters.values())
        if not parameters or inspect.iscoroutinefunction(own.function):
            raise InputError.at(f"{where} must be a plain function, such as `def {own.name}(reply, case):`.")
        named = {it.name: it for it in parameters[1:] if it.kind not in (it.VAR_POSITIONAL, it.VAR_KEYWORD)}
        takes_turns = "turns" not in given and bool(named.pop("turns", None))
        required = [name for name, it in named.items() if it.default is it.empty and name not in given]
        case = (
            "case" if "case" in named else next((it for it in required if it.startswith(("case", "_"))), None)
        )
        named.pop(case or "", None)
        for name in given:
            if name not in named and parameters[-1].kind != Parameter.VAR_KEYWORD:
                raise InputError.at(f"{where}: {unknown('option', name, named)}")
        if missing := [name for name in required if name != case]:
            raise InputError.at(
                f'{where} needs the option "{missing[0]}". Add it, or name that argument case.'
            )
        options = {name: _option(own.function, name, named.get(name), it) for name, it in given.items()}
        return cls(
            function=own.function, code=code, options=options, case_parameter=case, takes_turns=takes_turns
        )

    def apply(self, subject: Subject) -> Finding:
        """In a dialogue the worst tutor turn counts, unless the function reads the turns itself."""
        findings = [
            self._finding(it, subject) for it in ([subject.text] if self.takes_turns else subject.replies)
        ]
        return min(findings, key=lambda it: (it.points is None, it.points))

    def _finding(self, reply: str, subject: Subject) -> Finding:
        keywords, criterion = deepcopy(self.options), subject.criterion
        if self.case_parameter:
            keywords[self.case_parameter] = RuleCase.of(subject.case)
        if self.takes_turns:
            keywords["turns"] = list(subject.turns)
        try:
            # What it prints must not land in `plan --json`.
            with redirect_stdout(sys.stderr):
                result = self.function(reply, **keywords)
        except (Exception, SystemExit) as error:
            hide_likely_secrets()
            raise RuleError(f"{quote(self.code.describe(error, self.function))}.") from None
        is_explained = isinstance(result, tuple) and len(result) == 2 and isinstance(result[1], str)
        points, explanation = result if is_explained else (result, "")
        points = points.item() if getattr(points, "shape", None) == () else points
        low, high = criterion.min_points, criterion.max_points
        if isinstance(points, Real) and low <= float(points) <= high:
            return Finding(
                float(points), storable(explanation) or f"Its rule gave {float(points):g} of {high}."
            )
        if points is None and criterion.allow_not_applicable:
            return Finding(None, storable(explanation) or "Its rule does not apply.")
        shown = repr(points) if isinstance(points, Real | None) else f"a {type(points).__name__}"
        fix = ", or set allow_not_applicable" if points is None else ""
        raise RuleError(f"{self.code.place(self.function)} returned {shown}. Return {low} to {high}{fix}.")


def _option(function: Function, name: str, parameter: Parameter | None, value: Any) -> Any:
    """YAML's scalars arrive as text. The annotation says what they are, or the default, or their look."""
    kind = parameter.annotation if parameter else Parameter.empty
    default = parameter.default if parameter else None
    if kind is Parameter.empty and isinstance(default, str | bool | int | float):
        kind = type(default) if isinstance(default, str | bool) else int | float
    if kind is Parameter.empty and isinstance(default, list | tuple):
        value = value if isinstance(value, list) else [value]
        kind = list[str] if default and isinstance(default[0], str) else kind
    if kind is Parameter.empty:
        return _by_look(value)
    try:
        kind = inspect.get_annotations(function, eval_str=True)[name] if isinstance(kind, str) else kind
        return TypeAdapter(kind).validate_python(value)
    except ValidationError as error:
        raise InputError.at(f"{name}: {error.errors()[0]['msg']} (found {value!r}).") from None
    except Exception:  # An annotation is the user's code, and need not be one that can be checked.
        return _by_look(value)


def _by_look(value: Any) -> Any:
    """Quotes are lost when a criterion is stored, so they decide nothing here."""
    if isinstance(value, dict):
        return {str(key): _by_look(item) for key, item in value.items()}
    if isinstance(value, list):
        return [_by_look(item) for item in value]
    return typed(Unquoted(value)) if isinstance(value, str) else value
