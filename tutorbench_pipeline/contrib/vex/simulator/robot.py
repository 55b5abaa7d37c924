"""The robot on its playground. Speeds and ranges are published measurements of VEXcode VR."""

import math
import random
from dataclasses import dataclass

from tutorbench_pipeline.contrib.vex.simulator.geometry import direction, distance_to_edge, first_hit, length
from tutorbench_pipeline.contrib.vex.simulator.outcome import Event, EventKind, Line, Outcome, RunEndedError
from tutorbench_pipeline.contrib.vex.simulator.playground import Playground, Point

TICKS_PER_S = 60
NOTHING_FOUND_MM = 3000.0
_RANGE_MM = 2000
_MM_PER_TICK = 494 / 50 / TICKS_PER_S  # for each percent of velocity
_DEGREES_PER_TICK = 208 / 50 / TICKS_PER_S
_NOSE_MM = 67
_EYE_RANGE_MM = _NOSE_MM + 124
_NEAR_BEAM, _FAR_BEAM, _EYE_BEAM = 0.0875, 0.0437, 0.1139  # tangents of 5, 2.5 and 6.5 degrees
# Nothing published gives these four.
_DOWN_EYE_MM = 40
_REACH_MM = 100
_BOTH_BUMPERS = 0.35  # the sine of the widest angle to a wall at which both touch it
_DROP_CLEAR_MM = 250
_MAX_EVENTS = 200


@dataclass(slots=True)
class Motion:
    is_turn: bool
    sign: int
    remaining: float = math.inf
    deadline: float = math.inf
    """The tick at which the drive timeout ends it."""


class Robot:
    def __init__(self, field: Playground, seed: int) -> None:
        self.outcome = Outcome(used_seed=field.trash is not None)
        self.x, self.y = map(float, field.start)
        self.rotation = 0.0
        self.drive_velocity = self.turn_velocity = 50.0
        self.motion: Motion | None = None
        self.pen: str | None = None
        self.ticks = 0
        self.floor = "none"
        self._field = field
        self._dx, self._dy = direction(0)
        self._walls = [(a - 0.01, b - 0.01, c + 0.01, d + 0.01) for a, b, c, d in field.walls]
        # The body is taken as an upright square, so its centre meets walls that have grown by half of it.
        self._solid = [(a - _NOSE_MM, b - _NOSE_MM, c + _NOSE_MM, d + _NOSE_MM) for a, b, c, d in field.walls]
        self._random = random.Random(f"trash {seed}")
        self._trash = self.outcome.trash_left = list(field.placed_trash)
        self._trash += [self._somewhere() for _ in range(field.trash.pieces if field.trash else 0)]
        self._next_drop = field.trash.every_seconds * TICKS_PER_S if field.trash else math.inf
        self._clear_mm = 0.0
        """Within this distance of where it last looked around, the robot can meet nothing but a wall."""
        self._rays: dict[tuple[int, bool], tuple[float, float, bool]] = {}
        """Each `first_hit` since the last turn, with the odometer at the time."""
        self._odometer = 0.0
        self._line: tuple[Point, float, int, str | None] | None = None
        self._last_move: int | None = None
        self._is_pushing = self._was_moving = False
        self._look_around()

    def advance(self, ticks: int) -> None:
        """Lets up to that many ticks pass, and fewer if something happens that a program could notice."""
        motion = self.motion
        if ticks > 1:
            ticks = int(min(ticks, self._next_drop - self.ticks))
        if motion is None:
            self.ticks += ticks
        else:
            self._move(motion, ticks)
        if self.ticks >= self._next_drop:
            self._drop()
        if self._clear_mm <= 0:
            self._look_around()

    def finish(self) -> Outcome:
        self._end_line()
        outcome = self.outcome
        outcome.seconds, outcome.heading = self.ticks / TICKS_PER_S, self.rotation % 360
        outcome.x, outcome.y = self.x, self.y
        return outcome

    def log(self, kind: EventKind, detail: float | str) -> None:
        """A move that carries on stays one event, dated by its end."""
        events = self.outcome.events
        if self.outcome.has_more_events:
            return
        last = self._last_move
        if len(events) >= _MAX_EVENTS:
            self.outcome.has_more_events = True
            if last is not None and self.motion:
                del events[last]  # It may not be over.
            return
        if isinstance(detail, float):
            if last is not None and self._was_moving:
                before = float(events[last].detail)
                if events[last].kind == kind and before * detail > 0:
                    del events[last]
                    detail += before
            self._last_move = len(events)
        events.append(Event(self.ticks / TICKS_PER_S, kind, detail, self.x, self.y, self.rotation % 360))

    def distance(self, side: int = 0) -> float:
        """From the robot's centre. `side` is 0 for ahead, 90 for right and -90 for left."""
        nearest = self._ray(side, False)[0] if self._walls else math.inf
        if self._trash:
            dx, dy = direction(self.rotation + side) if side else (self._dx, self._dy)
            for x, y in self._trash:
                x, y = x - self.x, y - self.y
                ahead, aside = x * dx + y * dy, abs(x * dy - y * dx)
                if aside <= ahead * _NEAR_BEAM:
                    away = length(x, y)
                    if away < nearest and (away <= 1000 or aside <= ahead * _FAR_BEAM):
                        nearest = away
        return round(nearest, 1) if nearest <= _RANGE_MM else NOTHING_FOUND_MM

    def is_near_object(self) -> bool:
        for x, y in self._trash:
            x, y = x - self.x, y - self.y
            ahead = x * self._dx + y * self._dy
            if abs(x * self._dy - y * self._dx) <= ahead * _EYE_BEAM and length(x, y) <= _EYE_RANGE_MM:
                return True
        return bool(self._walls) and self._ray(0, False)[0] <= _EYE_RANGE_MM

    def is_pressed(self, side: int) -> bool:
        """`side` is 1 for the right bumper and -1 for the left."""
        room, is_side_wall = self._ray(0, True)
        if room > 0.5:
            return False
        # Positive when the wall lies to the robot's right.
        lean = (
            math.copysign(1, self._dx) * self._dy if is_side_wall else -math.copysign(1, self._dy) * self._dx
        )
        return lean * side >= -_BOTH_BUMPERS

    def _ray(self, angle: int, is_body: bool) -> tuple[float, bool]:
        """How far the nearest wall is. Driving straight only shifts that, so it is kept until a turn."""
        known = self._rays.get((angle, is_body))
        if known is None or (angle % 180 and known[1] != self._odometer):
            boxes = self._solid if is_body else self._walls
            away, is_side = first_hit(boxes, self.x, self.y, *direction(self.rotation + angle))
            known = self._rays[angle, is_body] = (away, self._odometer, is_side)
        driven = self._odometer - known[1]
        return known[0] - (-driven if angle == 180 else driven), known[2]

    def _move(self, motion: Motion, ticks: int) -> None:
        is_turn = motion.is_turn
        speed = self.turn_velocity * _DEGREES_PER_TICK if is_turn else self.drive_velocity * _MM_PER_TICK
        room = math.inf
        if self._solid and not is_turn:
            room = self._ray(0 if motion.sign > 0 else 180, True)[0]
        is_held = speed == 0 or room < 1e-6
        if ticks > 1:
            ticks = int(min(ticks, motion.deadline - self.ticks))
            if not is_held or not motion.remaining:
                reach = min(motion.remaining, room, math.inf if is_turn else self._clear_mm)
                is_close = self._clear_mm <= 0 or not speed
                ticks = 1 if is_close else max(1, int(min(ticks, reach / speed)))
        step = 0.0 if is_held else min(speed * ticks, motion.remaining, room)
        self._was_moving = self.outcome.last_moved == self.ticks / TICKS_PER_S
        self.ticks += ticks
        if step:
            motion.remaining -= step
            self.outcome.last_moved = self.ticks / TICKS_PER_S
            if is_turn:
                self._turn(motion.sign * step)
            else:
                self._drive(motion.sign, step)
        if motion.remaining <= 1e-6 or self.ticks >= motion.deadline:
            self.motion = None
            self.outcome.stops += 1
        if room - step < 1e-6 and not self._is_pushing:
            self._is_pushing = True
            self.outcome.collisions += 1
            self.log("wall", "")

    def _turn(self, degrees: float) -> None:
        self.rotation += degrees
        self.outcome.turned += abs(degrees)
        self._dx, self._dy = direction(self.rotation)
        self._rays.clear()
        self.log("turn", degrees)

    def _drive(self, sign: int, mm: float) -> None:
        line = self._line
        if line is None or line[1] != self.rotation or line[2] != sign or line[3] != self.pen:
            self._end_line()
            self._line = ((self.x, self.y), self.rotation, sign, self.pen)
        self.x += sign * mm * self._dx
        self.y += sign * mm * self._dy
        self._odometer += sign * mm
        self._clear_mm -= mm
        self._is_pushing = False
        self.log("drive", sign * mm)

    def _end_line(self) -> None:
        if self._line:
            self.outcome.path.append(Line(self._line[0], (self.x, self.y), self._line[3]))

    def _drop(self) -> None:
        rules = self._field.trash
        assert rules
        self._next_drop += rules.every_seconds * TICKS_PER_S
        if len(self._trash) < rules.most:
            self._trash.append(self._somewhere())
            self._clear_mm = 0

    def _somewhere(self) -> Point:
        assert self._field.trash
        far = self._field.trash.within
        while True:
            x, y = far * (2 * self._random.random() - 1), far * (2 * self._random.random() - 1)
            if length(x - self.x, y - self.y) > _DROP_CLEAR_MM:
                return x, y

    def _look_around(self) -> None:
        x, y, outcome = self.x, self.y, self.outcome
        clear = math.inf
        for piece in tuple(self._trash):
            away = length(piece[0] - x, piece[1] - y) - _REACH_MM
            if away <= 0:
                self._trash.remove(piece)
                outcome.collected.append(piece)
                self.log("trash", "")
            elif away < clear:
                clear = away
        eye_x, eye_y = x + _DOWN_EYE_MM * self._dx, y + _DOWN_EYE_MM * self._dy
        name = self.floor = "none"
        for zone in self._field.zones:
            box = zone.box
            clear = min(clear, distance_to_edge(box, x, y) - _DOWN_EYE_MM)
            if name == "none" and box[0] <= eye_x <= box[2] and box[1] <= eye_y <= box[3]:
                name, self.floor = zone.name, zone.color
        if name != outcome.zone:
            outcome.zone = name
            if name != "none":
                outcome.visited.append(name)
                if self.ticks:
                    self.log("zone", name)
        if coral := self._field.coral:
            if max(abs(x) + _NOSE_MM * abs(self._dx), abs(y) + _NOSE_MM * abs(self._dy)) >= coral:
                raise RunEndedError("crashed")
            clear = min(clear, coral - max(abs(x), abs(y)) - _NOSE_MM)
        self._clear_mm = clear
