"""Distances on the field.

What a run did is part of judges' paid requests, so it must come out the same on every machine. Hence only
arithmetic and square roots, which IEEE 754 fixes exactly, and sines rounded clear of their last digits.
"""

import math
from collections.abc import Iterable

from tutorbench_pipeline.contrib.vex.simulator.playground import Box, Point

_TOUCH_MM = 1e-6


def direction(degrees: float) -> Point:
    angle = math.radians(degrees % 360)
    return round(math.sin(angle), 10), round(math.cos(angle), 10)


def length(dx: float, dy: float) -> float:
    return math.sqrt(dx * dx + dy * dy)


def shortest_turn(heading: float, target: float) -> float:
    return (target - heading + 180) % 360 - 180


def first_hit(boxes: Iterable[Box], x: float, y: float, dx: float, dy: float) -> tuple[float, bool]:
    """How far a ray goes before it enters a box, and whether it enters by the left or right side."""
    nearest, is_side = math.inf, False
    for left, bottom, right, top in boxes:
        if dx:
            near = left if dx > 0 else right
            away = (near - x) / dx
            if (near - x) * dx >= -_TOUCH_MM and away < nearest and _within(y + away * dy, dy, bottom, top):
                nearest, is_side = away, True
        if dy:
            near = bottom if dy > 0 else top
            away = (near - y) / dy
            if (near - y) * dy >= -_TOUCH_MM and away < nearest and _within(x + away * dx, dx, left, right):
                nearest, is_side = away, False
    return max(nearest, 0.0), is_side


def _within(at: float, slope: float, low: float, high: float) -> bool:
    # A ray that runs along a box's edge misses it, and one aimed into its corner does not.
    return low + _TOUCH_MM < at + 10 * _TOUCH_MM * slope < high - _TOUCH_MM


def distance_to_edge(box: Box, x: float, y: float) -> float:
    """At least this far, from inside or outside."""
    left, bottom, right, top = box
    return abs(max(left - x, x - right, bottom - y, y - top))


def distance_to_line(point: Point, start: Point, end: Point) -> float:
    dx, dy, px, py = end[0] - start[0], end[1] - start[1], point[0] - start[0], point[1] - start[1]
    along = min(1.0, max(0.0, (px * dx + py * dy) / (dx * dx + dy * dy))) if dx or dy else 0.0
    return length(px - along * dx, py - along * dy)
