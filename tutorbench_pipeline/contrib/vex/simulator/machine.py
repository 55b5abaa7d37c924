"""What a running program holds besides the robot, and the limits on it."""

import math
import random
from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass
from typing import Any, NoReturn

from tutorbench_pipeline.contrib.vex.simulator.outcome import RunEndedError, Value
from tutorbench_pipeline.contrib.vex.simulator.robot import Robot

MAX_STEPS = 1_500_000
MAX_CALL_DEPTH = 60
MAX_LIST_ITEMS = 10_000
MAX_CONSOLE_CHARS = 500_000
MAX_NUMBER = 1e15

Arguments = Mapping[str, Value]
"""Of the My Block that is running."""
Reporter = Callable[[Arguments], Value]
Waiting = Iterator[int]
"""Yields, each time that its stack must wait, how many ticks may pass before it is asked again."""
Step = Callable[[Arguments], Waiting | None]
"""A block or a stack. One that is over at once returns None, which spares most blocks a generator."""


@dataclass(slots=True)
class Stack:
    body: Step
    waiting: Waiting | None = None
    """None while it is not running."""


class Machine:
    def __init__(self, robot: Robot, seed: int) -> None:
        self.robot = robot
        self.random = random.Random(f"program {seed}")
        self.variables: dict[str, Any] = robot.outcome.variables
        self.my_blocks: dict[str, tuple[list[str], Step]] = {}
        """By `proccode`: the names of its inputs, and its stack."""
        self.receivers: dict[str, list[Stack]] = {}
        self.starting: list[Stack] = []
        self.steps = 0
        self.timer_start = 0
        self.heading_offset = self.rotation_offset = 0.0
        self.timeout_ticks = math.inf
        self.pen_color = "black"
        self.print_digits: int | None = None
        self.console: list[str] = []
        self._printed_chars = 0

    def heading(self) -> float:
        return round(self.robot.rotation + self.heading_offset, 6) % 360

    def rotation(self) -> float:
        return round(self.robot.rotation + self.rotation_offset, 6)

    def write(self, text: str) -> None:
        self._printed_chars += len(text)
        if self._printed_chars > MAX_CONSOLE_CHARS:
            raise RunEndedError("too_big", f"it printed more than {MAX_CONSOLE_CHARS:,} characters")
        self.console.append(text)

    def unsupported(self, name: str) -> Callable[[Arguments], NoReturn]:
        """Notes what the simulator lacks, and gives a block that ends the run if it is reached."""
        if name not in self.robot.outcome.unsupported:
            self.robot.outcome.unsupported.append(name)

        def refuse(_: Arguments) -> NoReturn:
            raise RunEndedError("unsupported", f"it reached {name}")

        return refuse


def number(value: Value) -> float:
    try:
        result = float(value or 0)
    except ValueError:
        raise RunEndedError("error", f'"{str(value)[:40]}" is not a number') from None
    if not -MAX_NUMBER < result < MAX_NUMBER:
        raise RunEndedError("too_big", "a number grew past 15 digits")
    return result


def shown(value: Value, digits: int | None = None) -> str:
    """As the console shows it."""
    if isinstance(value, bool):
        return str(value).lower()
    if isinstance(value, str):
        return value
    if digits is not None:
        return f"{value:.{digits}f}"
    return f"{round(value, 2) + 0.0:.2f}".rstrip("0").rstrip(".")
