"""The playground of assignments/CoralReefRescue.txt, as simply as its rules allow.

Speeds and sensor ranges are published measurements of VEXcode VR. The robot has no inertia.
"""

import math
import random
from dataclasses import dataclass

TICK_S = 1 / 60
BATTERY_S = 180
SAND_EDGE_MM = 1000
CORAL_EDGE_MM = 1200
START = (0, -800)
DRIVE_MM_PER_S = 494 / 50  # for each percent of velocity
TURN_DEGREES_PER_S = 208 / 50
NOSE_MM = 67
NOTHING_FOUND_MM = 3000

# Nothing published gives these two.
DOWN_EYE_MM = 40
REACH_MM = 100


@dataclass
class Motion:
    is_turn: bool
    sign: int
    remaining: float = math.inf


class Playground:
    def __init__(self, seed=0, trash=None):
        """Given `trash`, there are just those pieces, and no more drop."""
        self.random = random.Random(seed)
        self._drops = trash is None
        self.trash = [self._somewhere() for _ in range(5)] if trash is None else list(trash)
        self.x, self.y = START
        self.rotation = 0.0
        self.velocity = 50
        self.motion = None
        self.ticks = 0
        self.has_crashed = False
        self.collected = []
        self.printed = []
        self.path = [START]
        self.turns = []
        self.edge_visits = []
        self.stops = 0
        self.last_moved_s = 0.0
        self._was_on_blue = False

    @property
    def seconds(self):
        return self.ticks * TICK_S

    @property
    def heading(self):
        return self.rotation % 360

    def sees_blue(self):
        return self._from_centre(DOWN_EYE_MM) > SAND_EDGE_MM

    def distance(self):
        in_beam = (
            away
            for away, off_axis in self._sightings()
            if away <= 2000 and off_axis <= (5 if away <= 1000 else 2.5)
        )
        return min(in_beam, default=NOTHING_FOUND_MM)

    def is_near_trash(self):
        return any(away <= NOSE_MM + 124 and off_axis <= 6.5 for away, off_axis in self._sightings())

    def tick(self):
        self.ticks += 1
        if self.motion:
            self._move(self.motion)
        for piece in [piece for piece in self.trash if math.dist(piece, (self.x, self.y)) <= REACH_MM]:
            self.trash.remove(piece)
            self.collected.append(piece)
        if self._drops and self.ticks % round(5 / TICK_S) == 0 and len(self.trash) < 6:
            self.trash.append(self._somewhere())
        is_on_blue = self.sees_blue()
        if is_on_blue and not self._was_on_blue:
            self.edge_visits.append((self.x, self.y))
        self._was_on_blue = is_on_blue
        self.has_crashed = max(self._from_centre(NOSE_MM), self._from_centre(-NOSE_MM)) >= CORAL_EDGE_MM

    def _move(self, motion):
        speed = TURN_DEGREES_PER_S * 50 if motion.is_turn else DRIVE_MM_PER_S * self.velocity
        step = min(speed * TICK_S, motion.remaining)
        motion.remaining -= step
        if motion.is_turn:
            self.rotation += motion.sign * step
        else:
            self.x, self.y = self._ahead(motion.sign * step)
            self.path.append((self.x, self.y))
        self.last_moved_s = self.seconds
        if motion.remaining <= 0:
            self.motion = None
            self.stops += 1

    def _ahead(self, mm):
        angle = math.radians(self.rotation)
        return self.x + mm * math.sin(angle), self.y + mm * math.cos(angle)

    def _from_centre(self, mm_ahead):
        return max(map(abs, self._ahead(mm_ahead)))

    def _sightings(self):
        for x, y in self.trash:
            bearing = math.degrees(math.atan2(x - self.x, y - self.y))
            yield math.hypot(x - self.x, y - self.y), abs(shortest_turn(self.heading, bearing))

    def _somewhere(self):
        return self.random.uniform(-900, 900), self.random.uniform(-900, 900)


def shortest_turn(heading, target):
    return (target - heading + 180) % 360 - 180
