"""Sensors, operators and variables, each compiled to a function that gives its value."""

import math
import operator
from collections.abc import Callable, Mapping
from contextlib import suppress
from typing import Any, TypeVar
from xml.etree.ElementTree import Element

from tutorbench_pipeline.contrib.vex.elements import is_disabled, named, occupant
from tutorbench_pipeline.contrib.vex.simulator.geometry import direction
from tutorbench_pipeline.contrib.vex.simulator.machine import Arguments, Machine, Reporter, number
from tutorbench_pipeline.contrib.vex.simulator.outcome import RunEndedError, Value
from tutorbench_pipeline.contrib.vex.simulator.robot import NOTHING_FOUND_MM, TICKS_PER_S
from tutorbench_pipeline.contrib.vex.table import block_table

T = TypeVar("T")

MM_PER_UNIT = {"mm": 1.0, "in": 25.4, "inches": 25.4}
_SIDES = {"frontdistance": 0, "leftdistance": -90, "rightdistance": 90}
_BUMPERS = {"leftbumper": -1, "rightbumper": 1}
_IS_DOWN = {"downeye": True, "fronteye": False}
_SYMBOLS = {"add": "+", "subtract": "-", "multiply": "*", "divide": "/", "remainder": "%"}
_SYMBOLS |= {"less_than": "<", "greater_than": ">", "equal_to": "="}
_OPERATORS: dict[str, Callable[[float, float], Value]] = {
    "+": operator.add,
    "-": operator.sub,
    "*": operator.mul,
    "/": operator.truediv,
    "%": operator.mod,
    "<": operator.lt,
    ">": operator.gt,
    "=": operator.eq,
}
FUNCTIONS: dict[str, Callable[[float], float]] = {
    "abs": abs,
    "sqrt": math.sqrt,
    "floor": lambda value: float(math.floor(value)),
    "ceiling": lambda value: float(math.ceil(value)),
    "sin": lambda degrees: direction(degrees)[0],
    "cos": lambda degrees: direction(degrees)[1],
    "atan": lambda value: round(math.degrees(math.atan(value)), 8),
}


class UnknownBlockError(Exception):
    """The block's type, or one of its choices, is not one that the simulator knows."""


class Slots:
    """One block's fields, and its inputs compiled."""

    def __init__(self, block: Element, machine: Machine) -> None:
        self.type = block.attrib["type"]
        self.machine = machine
        self.inputs = named(block, "value")
        self._fields = named(block, "field")
        self._spec = block_table().blocks.get(self.type)

    def field(self, name: str) -> str:
        if name in self._fields:
            return (self._fields[name].text or "").strip()
        spec = self._spec.fields.get(name) if self._spec else None
        return next(iter(spec.options), "") if spec else ""

    def text(self) -> str:
        return "".join(field.text or "" for field in self._fields.values())

    def is_on(self, name: str) -> bool:
        return self.field(name).lower() == "true"

    def choice(self, name: str, meanings: Mapping[str, T]) -> T:
        if self.field(name) not in meanings:
            raise UnknownBlockError
        return meanings[self.field(name)]

    def value(self, name: str) -> Reporter:
        """An empty slot gives 0, which is false."""
        block = occupant(self.inputs.get(name))
        if block is None or is_disabled(block):
            return lambda _: 0.0
        try:
            return _compile(Slots(block, self.machine))
        except UnknownBlockError:
            return self.machine.unsupported(block.attrib["type"])

    def number(self, name: str) -> Callable[[Arguments], float]:
        value = self.value(name)
        return lambda arguments: number(value(arguments))


def item_index(items: list[Any], position: Value, name: str) -> int:
    index = int(number(position))
    if not 1 <= index <= len(items):
        raise RunEndedError("error", f"{name} has no item {index}")
    return index - 1


def stored_list(machine: Machine, name: str, depth: int = 1) -> list[Any]:
    items = machine.variables.get(name, [])
    if not isinstance(items, list) or (items and isinstance(items[0], list) != (depth == 2)):
        raise RunEndedError("error", f"{name} is used as two kinds of variable")
    return items


def _compile(block: Slots) -> Reporter:
    if block.type.startswith("pg_sensing_"):
        return sensor(block, block.type.removeprefix("pg_sensing_"))
    if block.type.startswith("pg_operator_"):
        return _operator(block, block.type.removeprefix("pg_operator_"))
    if block.type.startswith("pg_variables_"):
        return _variable(block, block.type.removeprefix("pg_variables_"))
    if block.type in ("argument_reporter_number", "argument_reporter_boolean"):
        name = block.field("VALUE")
        return lambda arguments: arguments.get(name, 0.0)
    literal = _literal(block)
    return lambda _: literal


def _literal(block: Slots) -> Value:
    spec, text = block_table().blocks.get(block.type), block.text()
    if spec is None or spec.category != "literals" or spec.series:
        raise UnknownBlockError
    if spec.shape == "boolean":
        return text.strip().lower() == "true"
    with suppress(ValueError):
        if "NUM" in spec.fields and math.isfinite(value := float(text or 0)):
            return value
    return text


def sensor(block: Slots, kind: str) -> Reporter:
    machine, robot = block.machine, block.machine.robot
    match kind:
        case "distance_found":
            side = block.choice("DISTANCE", _SIDES)
            return lambda _: robot.distance(side) < NOTHING_FOUND_MM
        case "distance_distance":
            side, unit = block.choice("DISTANCE", _SIDES), block.choice("UNITS", MM_PER_UNIT)
            return lambda _: robot.distance(side) / unit
        case "optical_near_object":
            is_down = block.choice("OPTICAL", _IS_DOWN)
            return lambda _: not is_down and robot.is_near_object()
        case "optical_color":
            # Walls and trash have no color, so only the down eye ever sees one.
            is_down, color = block.choice("OPTICAL", _IS_DOWN), block.field("COLORS")
            return lambda _: (robot.floor if is_down else "none") == color
        case "bumper":
            side = block.choice("BUMPER", _BUMPERS)
            return lambda _: robot.is_pressed(side)
        case "position":
            is_x, unit = block.choice("LOCATION", {"X": True, "Y": False}), block.choice("UNITS", MM_PER_UNIT)
            return lambda _: round((robot.x if is_x else robot.y) / unit, 1)
        case "position_angle":
            return lambda _: round(robot.rotation, 6) % 360
        case "drive_heading":
            return lambda _: machine.heading()
        case "drive_rotation":
            return lambda _: machine.rotation()
        case "drive_is_done":
            return lambda _: robot.motion is None
        case "drive_is_moving":
            return lambda _: robot.motion is not None
        case "timer_value":
            return lambda _: (robot.ticks - machine.timer_start) / TICKS_PER_S
    raise UnknownBlockError


def _operator(block: Slots, kind: str) -> Reporter:
    match kind:
        case "and" | "or" | "and_or":
            left, right = block.value("OPERAND1"), block.value("OPERAND2")
            if block.choice("CHECK", {"and": True, "or": False}) if kind == "and_or" else kind == "and":
                return lambda arguments: bool(left(arguments) and right(arguments))
            return lambda arguments: bool(left(arguments) or right(arguments))
        case "not":
            operand = block.value("OPERAND")
            return lambda arguments: not operand(arguments)
        case "function":
            function, value = block.choice("OPERATOR", FUNCTIONS), block.number("NUM")
            return lambda arguments: function(value(arguments))
        case "random":
            low, high = block.number("FROM"), block.number("TO")
            return lambda arguments: _pick(block.machine, low(arguments), high(arguments))
        case "math" | "comparison":
            apply = block.choice(kind.upper(), _OPERATORS)
        case _ if kind in _SYMBOLS:
            apply = _OPERATORS[_SYMBOLS[kind]]
        case _:
            raise UnknownBlockError
    prefix = "OPERAND" if kind in ("less_than", "greater_than", "equal_to") else "NUM"
    left, right = block.value(f"{prefix}1"), block.value(f"{prefix}2")
    if apply is operator.eq:
        return lambda arguments: _are_equal(left(arguments), right(arguments))
    if apply is operator.truediv:
        return lambda arguments: number(number(left(arguments)) / number(right(arguments)))
    return lambda arguments: apply(number(left(arguments)), number(right(arguments)))


def _are_equal(left: Value, right: Value) -> bool:
    try:
        return float(left) == float(right)
    except ValueError:
        return left == right


def _pick(machine: Machine, first: float, second: float) -> float:
    machine.robot.outcome.used_seed = True
    low, high = sorted((first, second))
    # Only `random()` is promised to give the same numbers in every Python.
    share = machine.random.random()
    if low.is_integer() and high.is_integer():
        return low + math.floor(share * (high - low + 1))
    return low + share * (high - low)


def _variable(block: Slots, kind: str) -> Reporter:
    machine, name = block.machine, block.field("VARIABLE") or block.field("LIST") or block.field("ARRAY")

    def read(_: Arguments) -> Value:
        value: Value | list[Value] = machine.variables.get(name, False if kind != "variable" else 0.0)
        if isinstance(value, list):
            raise RunEndedError("error", f"{name} is used as two kinds of variable")
        return value

    def item(arguments: Arguments) -> Value:
        found: Any = stored_list(machine, name, len(positions))
        for position in positions:
            found = found[item_index(found, position(arguments), name)]
        value: Value = found
        return value

    match kind:
        case "variable" | "boolean_variable":
            return read
        case "item_of_array" | "item_of_2d_array":
            positions = [block.value(slot) for slot in (["ROW", "COLUMN"] if "2d" in kind else ["INDEX"])]
            return item
        case "size_of_array":
            return lambda _: float(len(stored_list(machine, name)))
        case "length_of_2d_array":
            if block.choice("DIRECTION", {"rows": True, "columns": False}):
                return lambda _: float(len(stored_list(machine, name, 2)))
            return lambda _: float(len((stored_list(machine, name, 2) or [[]])[0]))
    raise UnknownBlockError
