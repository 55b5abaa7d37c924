"""A run as an SVG picture: the playground, the path, and what the pen drew."""

import re
from itertools import groupby

from tutorbench_pipeline.contrib.vex.simulator.outcome import Line, Outcome
from tutorbench_pipeline.contrib.vex.simulator.playground import Box, Playground

_FLOORS = {"none": "#f6ecd0", "blue": "#a9d2f5", "green": "#b5e3b0", "red": "#f5b0aa"}
_COLOR = re.compile(r"[a-z]{3,12}|#[0-9a-fA-F]{6,8}")


def draw(outcome: Outcome, field: Playground) -> str:
    boxes = [*field.walls, *(zone.box for zone in field.zones)]
    points = [
        field.start,
        *(line.end for line in outcome.path),
        *(b[i : i + 2] for b in boxes for i in (0, 2)),
    ]
    xs, ys = zip(*points, strict=True)
    unit = max(max(xs) - min(xs), max(ys) - min(ys), 600) / 400
    frame = (min(xs) - 20 * unit, min(ys) - 20 * unit, max(xs) + 20 * unit, max(ys) + 20 * unit)
    shapes = [_rectangle(frame, "white")]
    shapes += [_rectangle(zone.box, _FLOORS[zone.color]) for zone in reversed(field.zones)]
    if far := field.coral:
        ring = (-far - 50, -far - 50, far + 50, far + 50)
        shapes.append(_rectangle(ring, "none", 'stroke="#f08a76" stroke-width="100"'))
    shapes.append(_strokes([Line(wall[:2], wall[2:], None) for wall in field.walls], "#333", 3 * unit))
    for pen, lines in groupby(outcome.path, key=lambda line: line.pen):
        # A program chooses the pen's color, so it is checked before it goes into markup.
        color = "#8a94a0" if pen is None else pen if _COLOR.fullmatch(pen) else "black"
        shapes.append(_strokes(list(lines), color, unit * (2 if pen else 0.7)))
    for pieces, fill in ((outcome.collected, "#2e8b57"), (outcome.trash_left, "white")):
        shapes += [
            f'<circle cx="{x:.1f}" cy="{y:.1f}" r="22" fill="{fill}" stroke="#2e8b57" stroke-width="8"/>'
            for x, y in pieces
        ]
    shapes.append(f'<circle cx="{field.start[0]}" cy="{field.start[1]}" r="{4 * unit:.1f}" fill="#555"/>')
    place = f"translate({outcome.x:.1f} {outcome.y:.1f}) rotate({-outcome.heading:.1f}) scale({unit:.2f})"
    shapes.append(f'<path d="M0 11L7 -7L0 -3L-7 -7Z" fill="#e07b00" transform="{place}"/>')
    width, height = frame[2] - frame[0], frame[3] - frame[1]
    return (
        f'<svg xmlns="http://www.w3.org/2000/svg" width="{1.5 * width / unit:.0f}" '
        f'height="{1.5 * height / unit:.0f}" '
        f'viewBox="{frame[0]:.1f} {-frame[3]:.1f} {width:.1f} {height:.1f}">\n'
        "<title>The robot's path, from the dot to the arrow</title>\n"
        '<g transform="scale(1 -1)" stroke-linecap="round">\n' + "\n".join(shapes) + "\n</g>\n</svg>\n"
    )


def _rectangle(box: Box, fill: str, more: str = "") -> str:
    left, bottom, right, top = box
    size = f'width="{right - left:.1f}" height="{top - bottom:.1f}"'
    return f'<rect x="{left:.1f}" y="{bottom:.1f}" {size} fill="{fill}" {more}/>'


def _strokes(lines: list[Line], color: str, width: float) -> str:
    moves = "".join(f"M{a:.1f} {b:.1f}L{c:.1f} {d:.1f}" for (a, b), (c, d), _ in lines)
    return f'<path d="{moves}" fill="none" stroke="{color}" stroke-width="{width:.1f}"/>'
