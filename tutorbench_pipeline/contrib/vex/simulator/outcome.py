"""What one run did."""

import math
from dataclasses import dataclass, field
from functools import cached_property
from typing import Literal, NamedTuple

from tutorbench_pipeline.contrib.vex.simulator.geometry import length
from tutorbench_pipeline.contrib.vex.simulator.playground import Point

Value = float | bool | str
Ending = Literal[
    "finished",
    "stopped",
    "time_up",
    "crashed",
    "error",
    "too_deep",
    "too_big",
    "too_many_steps",
    "unsupported",
]
EventKind = Literal["drive", "turn", "wall", "trash", "zone", "print"]
Measure = float | bool | str | list[str]

_JOINED_MM = 10


class RunEndedError(Exception):
    def __init__(self, ending: Ending, reason: str = "") -> None:
        self.ending: Ending = ending
        self.reason = reason


class Line(NamedTuple):
    """A straight stretch of the robot's path."""

    start: Point
    end: Point
    pen: str | None
    """The color that it was drawn in, if the pen was down."""

    @property
    def mm(self) -> float:
        return length(self.end[0] - self.start[0], self.end[1] - self.start[1])


class Event(NamedTuple):
    seconds: float
    kind: EventKind
    detail: float | str
    """Signed mm or degrees, a zone's name or the printed text."""
    x: float
    y: float
    heading: float


@dataclass
class Outcome:
    """The run fills this in as it goes."""

    ended: Ending = "time_up"
    reason: str = ""
    seconds: float = 0.0
    x: float = 0.0
    y: float = 0.0
    heading: float = 0.0
    """The way that the robot truly faces, whatever the program set its heading to."""
    unsupported: list[str] = field(default_factory=list)
    turned: float = 0.0
    last_moved: float = 0.0
    stops: int = 0
    collisions: int = 0
    zone: str = "none"
    visited: list[str] = field(default_factory=list)
    collected: list[Point] = field(default_factory=list)
    trash_left: list[Point] = field(default_factory=list)
    path: list[Line] = field(default_factory=list)
    console: str = ""
    variables: dict[str, Value | list[Value] | list[list[Value]]] = field(default_factory=dict)
    events: list[Event] = field(default_factory=list)
    has_more_events: bool = False
    """Only the first are kept."""
    used_seed: bool = False
    """If not, every seed gives this same run."""

    @cached_property
    def drawing(self) -> list[Line]:
        return [line for line in self.path if line.pen]

    @cached_property
    def measures(self) -> dict[str, Measure]:
        """By the names that conditions and `simulate --json` use."""
        ink = self.drawing
        corners = [point for line in ink for point in (line.start, line.end)] or [(0.0, 0.0)]
        xs, ys = zip(*corners, strict=True)
        home_x, home_y = self.path[0].start if self.path else (self.x, self.y)
        rows = [row.rstrip() for row in self.console.splitlines()]
        measures: dict[str, Measure] = {
            "ended": self.ended,
            "seconds": self.seconds,
            "x": self.x,
            "y": self.y,
            "heading": round(self.heading, 2) % 360,
            "driven": math.fsum(line.mm for line in self.path),
            "turned": self.turned,
            "farthest": max((length(x - home_x, y - home_y) for _, (x, y), _ in self.path), default=0.0),
            "last_moved": self.last_moved,
            "stops": self.stops,
            "trash": len(self.collected),
            "collisions": self.collisions,
            "zone": self.zone,
            "visited": list(dict.fromkeys(self.visited)),
            "crossings": max(len(self.visited) - 1, 0),
            "drawn": math.fsum(line.mm for line in ink),
            "lines": len(ink),
            "closed": bool(ink) and Line(ink[0].start, ink[-1].end, None).mm <= _JOINED_MM,
            "width": max(xs) - min(xs),
            "height": max(ys) - min(ys),
            "colors": list(dict.fromkeys(str(line.pen) for line in ink)),
            "printed": rows,
            "rows": len(rows),
        }
        # Adding 0.0 turns -0.0 into 0.0.
        return {name: round(v, 2) + 0.0 if isinstance(v, float) else v for name, v in measures.items()}
