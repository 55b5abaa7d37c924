"""Claims about one run, such as `ended = crashed` or `trash >= 8`."""

import operator
import re
from dataclasses import dataclass
from functools import cache
from typing import get_args

from tutorbench_pipeline.contrib.vex.simulator.geometry import distance_to_line, shortest_turn
from tutorbench_pipeline.contrib.vex.simulator.outcome import Ending, Line, Outcome
from tutorbench_pipeline.contrib.vex.simulator.words import in_words
from tutorbench_pipeline.errors import unknown

_CONDITION = re.compile(
    r"(?P<measure>var\s+\w+|\w+)\s*(?P<test>[<>!=]=|[<>=]|\b(?:has|lacks)\b)\s*(?P<value>.*?)"
    r"(?:\s*(?:\+-|±)\s*(?P<margin>\d+(?:\.\d+)?))?",
    re.I,
)
_NUMBER = re.compile(r"-?(\d+\.?\d*|\.\d+)")
_ORDERS = {"<": operator.lt, "<=": operator.le, ">": operator.gt, ">=": operator.ge}
_NEAR_MM = 10
_MARGINS = dict.fromkeys(("x", "y", "driven", "farthest", "drawn", "width", "height"), float(_NEAR_MM))
_MARGINS |= {"heading": 2, "turned": 2, "seconds": 0.2, "last_moved": 0.2}
_WORDS = {"ended": get_args(Ending), "closed": ("true", "false"), "drawing": ("fix",)}


@dataclass(frozen=True)
class Condition:
    measure: str
    test: str
    value: str
    margin: float

    def holds(self, run: Outcome, fixed: Outcome | None = None) -> bool:
        if self.measure == "drawing":
            assert fixed
            is_same = _covers(fixed.drawing, run.drawing) and _covers(run.drawing, fixed.drawing)
            return is_same == (self.test == "=")
        found = self._measured(run)
        if self.test in ("has", "lacks"):
            items, wanted = found if isinstance(found, list) else [found], _bare(self.value)
            is_in = operator.contains if self.measure == "printed" else operator.eq
            return any(is_in(_bare(in_words(item)), wanted) for item in items) == (self.test == "has")
        if isinstance(found, int | float) and not isinstance(found, bool) and _NUMBER.fullmatch(self.value):
            target = float(self.value)
            if self.test in _ORDERS:
                return bool(_ORDERS[self.test](found, target))
            gap = shortest_turn(found, target) if self.measure == "heading" else found - target
            return (abs(gap) <= self.margin) == (self.test == "=")
        return self.test not in _ORDERS and (_bare(in_words(found)) == _bare(self.value)) == (
            self.test == "="
        )

    def found(self, run: Outcome) -> str:
        if self.measure == "drawing":
            return f"the drawing is {'not ' * (self.test == '=')}the fix's"
        return f"{self.measure} is {in_words(self._measured(run))[:120]}"

    def _measured(self, run: Outcome) -> object:
        if self.measure.startswith("var "):
            return run.variables.get(self.measure.removeprefix("var "), 0.0)
        return run.measures[self.measure]


@cache
def parse_condition(text: str) -> Condition:
    """Raises ValueError, worded for the question's writer."""
    found = _CONDITION.fullmatch(text.strip())
    if found is None:
        raise ValueError(f'"{text}" is not a condition. Write a measure, a test and a value: trash >= 8')
    kind, *name = found["measure"].split()
    measure, test = " ".join([kind.lower(), *name]), found["test"].lower().replace("==", "=")
    value = found["value"].strip("\"'")
    examples = Outcome().measures | {"drawing": "fix"}
    if not name and measure not in examples:
        raise ValueError(unknown("measure", measure, [*examples, "var NAME"]))
    if not name:
        _check_use(measure, examples[measure], test, value)
    return Condition(measure, test, value, float(found["margin"] or _MARGINS.get(measure, 0.005)))


def _check_use(measure: str, example: object, test: str, value: str) -> None:
    is_number = isinstance(example, int | float) and not isinstance(example, bool)
    tests = ["=", "!=", *(_ORDERS if is_number else ("has", "lacks") if isinstance(example, list) else ())]
    if test not in tests:
        raise ValueError(f'{measure} can\'t be tested with "{test}". Use one of: {" ".join(tests)}')
    if is_number and not _NUMBER.fullmatch(value):
        raise ValueError(f'{measure} is a number, and "{value}" is not. Leave out units')
    if measure in _WORDS and value.lower() not in _WORDS[measure]:
        raise ValueError(unknown(f"value of {measure}", value, _WORDS[measure]))


def _bare(text: str) -> str:
    return re.sub(r"[\s\[\]]", "", text).lower()


def _covers(lines: list[Line], others: list[Line]) -> bool:
    """Whether the first drawing has ink, of the same color, all along the second."""
    for (x1, y1), (x2, y2), pen in others:
        near = [line for line in lines if line.pen == pen]
        steps = min(int(Line((x1, y1), (x2, y2), pen).mm / _NEAR_MM), 200) + 1
        for step in range(steps + 1):
            point = (x1 + (x2 - x1) * step / steps, y1 + (y2 - y1) * step / steps)
            line = next(
                (line for line in near if distance_to_line(point, line.start, line.end) <= _NEAR_MM), None
            )
            if line is None:
                return False
            if line is not near[0]:
                near.insert(0, line)  # The next point is most likely on it too.
    return True
