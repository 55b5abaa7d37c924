"""The blocks that do one thing and hold no others: drivetrain, pen, console and variables."""

import math
from collections.abc import Callable

from tutorbench_pipeline.contrib.vex.elements import occupant
from tutorbench_pipeline.contrib.vex.simulator.geometry import shortest_turn
from tutorbench_pipeline.contrib.vex.simulator.machine import (
    MAX_LIST_ITEMS,
    Arguments,
    Reporter,
    Step,
    Waiting,
    number,
    shown,
)
from tutorbench_pipeline.contrib.vex.simulator.outcome import RunEndedError
from tutorbench_pipeline.contrib.vex.simulator.reporters import (
    MM_PER_UNIT,
    Slots,
    UnknownBlockError,
    item_index,
    stored_list,
)
from tutorbench_pipeline.contrib.vex.simulator.robot import TICKS_PER_S, Motion

UNTIL_SOMETHING_HAPPENS = 10**9
_SIGNS = {"fwd": 1, "rev": -1, "right": 1, "left": -1}
_DIGITS = {"1": 0, "0.1": 1, "0.01": 2, "0.001": 3}
# No playground has a disk for the magnet, and nothing measures the width of a line or the color of text.
_NO_EFFECT = (
    "pg_magnet_set_magnet_state",
    "pg_looks_set_pen_width",
    "pg_looks_set_print_color",
    "pg_other_comment",
    "aim_other_comment",
    "comment_multiline",
)


def compile_action(block: Slots) -> Step:
    machine = block.machine
    if block.type in _NO_EFFECT:
        return lambda _: None
    if block.type == "pg_sensing_reset_timer":
        return lambda _: setattr(machine, "timer_start", machine.robot.ticks)
    for prefix, family in (("pg_drivetrain_", _drivetrain), ("pg_looks_", _looks), ("pg_variables_", _store)):
        if block.type.startswith(prefix):
            return family(block, block.type.removeprefix(prefix))
    raise UnknownBlockError


def _drivetrain(block: Slots, kind: str) -> Step:
    machine, robot = block.machine, block.machine.robot
    match kind:
        case "drive" | "turn":
            is_turn = kind == "turn"
            motion = Motion(is_turn, block.choice("TURNDIRECTION" if is_turn else "DIRECTION", _SIGNS))
            return lambda _: setattr(robot, "motion", motion)
        case "stop_driving":
            return lambda _: setattr(robot, "motion", None)
        case "drive_for":
            scale = block.choice("DIRECTION", _SIGNS) * block.choice("UNITS", MM_PER_UNIT)
            return _move(block, "AMOUNT", lambda mm: mm * scale, is_turn=False)
        case "turn_for":
            sign = block.choice("TURNDIRECTION", _SIGNS)
            return _move(block, "AMOUNT", lambda degrees: degrees * sign)
        case "turn_to_heading":
            return _move(block, "HEADING", lambda target: shortest_turn(machine.heading(), target))
        case "turn_to_rotation":
            return _move(block, "ROTATION", lambda target: target - machine.rotation())
        case "set_drive_velocity" | "set_turn_velocity":
            percent, name = block.number("VELOCITY"), kind.removeprefix("set_")
            return lambda arguments: setattr(robot, name, min(max(percent(arguments), 0.0), 100.0))
        case "set_drive_heading" | "set_drive_rotation":
            reading, name = block.number("HEADING"), f"{kind.removeprefix('set_drive_')}_offset"
            return lambda arguments: setattr(machine, name, reading(arguments) - robot.rotation)
        case "set_drive_timeout":
            seconds = block.number("TIMEOUT")
            return lambda arguments: setattr(
                machine, "timeout_ticks", max(round(seconds(arguments) * TICKS_PER_S), 0) or math.inf
            )
    raise UnknownBlockError


def _move(block: Slots, slot: str, signed: Callable[[float], float], is_turn: bool = True) -> Step:
    machine, robot = block.machine, block.machine.robot
    value, waits = block.number(slot), not block.is_on("anddontwait_mutator")

    def until_over(motion: Motion) -> Waiting:
        while robot.motion is motion:
            yield UNTIL_SOMETHING_HAPPENS

    def start(arguments: Arguments) -> Waiting | None:
        amount = signed(value(arguments))
        motion = Motion(is_turn, 1 if amount > 0 else -1, abs(amount), robot.ticks + machine.timeout_ticks)
        robot.motion = motion
        return until_over(motion) if waits else None

    return start


def _looks(block: Slots, kind: str) -> Step:
    machine, robot = block.machine, block.machine.robot

    def show(arguments: Arguments) -> None:
        text = shown(data(arguments), machine.print_digits)
        machine.write(text + ending)
        robot.log("print", text)

    def set_color(color: str) -> None:
        machine.pen_color = color
        robot.pen = robot.pen and color

    match kind:
        case "print":
            data, ending = block.value("DATA"), "\n" * block.is_on("andsetcursortonextrow_mutator")
            return show
        case "next_row":
            return lambda _: machine.write("\n")
        case "clear_all_rows":
            return lambda _: machine.console.clear()
        case "set_print_precision":
            digits = block.choice("PRECISION", _DIGITS)
            return lambda _: setattr(machine, "print_digits", digits)
        case "move_pen":
            is_down = block.choice("DIRECTIONS", {"down": True, "up": False})
            return lambda _: setattr(robot, "pen", machine.pen_color if is_down else None)
        case "set_pen_color":
            name = block.field("COLORS") or "black"
            return lambda _: set_color(name)
        case "set_pen_color_plus":
            picked = block.value("COLOR")
            return lambda arguments: set_color(shown(picked(arguments)) or "black")
    raise UnknownBlockError


def _store(block: Slots, kind: str) -> Step:
    machine, variables = block.machine, block.machine.variables
    name = block.field("VARIABLE") or block.field("LIST") or block.field("ARRAY")

    def change(arguments: Arguments) -> None:
        before = variables.get(name, 0.0)
        if isinstance(before, list):
            raise RunEndedError("error", f"{name} is used as two kinds of variable")
        variables[name] = number(number(before) + amount(arguments))

    def replace_item(arguments: Arguments) -> None:
        items = stored_list(machine, name)
        items[item_index(items, index(arguments), name)] = value(arguments)

    def set_list(arguments: Arguments) -> None:
        if sum(map(len, rows)) > MAX_LIST_ITEMS:
            raise RunEndedError("too_big", f"{name} has more than {MAX_LIST_ITEMS:,} items")
        table = [[item(arguments) for item in row] for row in rows]
        variables[name] = table[0] if kind == "set_array_to" else table

    match kind:
        case "set_variable" | "set_boolean_variable":
            value = block.value("VALUE")
            return lambda arguments: variables.__setitem__(name, value(arguments))
        case "change_variable":
            amount = block.number("VALUE")
            return change
        case "set_item_of_array":
            index, value = block.value("INDEX"), block.value("ITEM")
            return replace_item
        case "set_array_to":
            rows = [_items(block)]
            return set_list
        case "set_2d_array_to":
            held = map(occupant, block.inputs.values())
            rows = [[] if row is None else _items(Slots(row, machine)) for row in held]
            return set_list
    raise UnknownBlockError


def _items(block: Slots) -> list[Reporter]:
    return [block.value(name) for name in block.inputs if name.startswith("VALUE")]
