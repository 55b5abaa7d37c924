"""A run in plain words. Judges read these, so any change to them bills users for judging again."""

from itertools import groupby

from tutorbench_pipeline.contrib.vex.simulator.machine import shown
from tutorbench_pipeline.contrib.vex.simulator.outcome import Ending, Event, Outcome
from tutorbench_pipeline.errors import counted

ENDINGS: dict[Ending, str] = {
    "finished": "every stack had finished",
    "stopped": "it ran stop project",
    "time_up": "time ran out",
    "crashed": "the robot hit the coral",
    "error": "of an error",
    "too_deep": "it went too deep",
    "too_big": "something grew too big",
    "too_many_steps": "it did too much",
    "unsupported": "the simulator lacks a block",
}
_MAX_ROWS = 12
_MAX_CHARS = 80


def describe(outcome: Outcome, events: int = 24) -> str:
    """The first few events, then how it ended."""
    lines = []
    for words, group in groupby(outcome.events, key=_event):
        first, *repeats = group
        times = f", {len(repeats) + 1} times by {repeats[-1].seconds:.1f} s" if repeats else ""
        lines.append(f"{first.seconds:.1f} s: {words}{times}")
    if len(lines) > events or outcome.has_more_events:
        lines[events:] = ["(and so on)"]
    return "\n".join([*lines, summarize(outcome)])


def summarize(outcome: Outcome) -> str:
    measures = outcome.measures
    reason = f": {outcome.reason}" if outcome.reason else ""
    zone = f" (zone: {outcome.zone})" if outcome.zone != "none" else ""
    lines = [
        f"The run ended at {outcome.seconds:.1f} s because {ENDINGS[outcome.ended]}{reason}.",
        f"The robot was at {_place(outcome.x, outcome.y)}{zone}, heading {round(outcome.heading) % 360}.",
        f"It drove {measures['driven']:.0f} mm and turned {outcome.turned:.0f} degrees in all, "
        f"and last moved at {outcome.last_moved:.1f} s."
        if outcome.last_moved
        else "It never moved.",
    ]
    if outcome.collected or outcome.trash_left:
        lines.append(f"It collected {counted(len(outcome.collected), 'piece')} of trash.")
    if outcome.collisions:
        lines.append(f"It ran into a wall {counted(outcome.collisions, 'time')}.")
    if outcome.drawing:
        colors = ", ".join(dict.fromkeys(_short(str(line.pen)) for line in outcome.drawing))
        lines.append(
            f"It drew {counted(len(outcome.drawing), 'straight line')} in {colors}, "
            f"{measures['width']:.0f} mm wide and {measures['height']:.0f} mm high in all, "
            f"ending {'where' if measures['closed'] else 'away from where'} the drawing began."
        )
    if rows := outcome.console.splitlines():
        quoted = [f'"{_short(row)}"' for row in rows]
        if len(rows) > _MAX_ROWS:
            quoted[_MAX_ROWS - 2 : -2] = ["..."]
        lines.append(f"The console shows {counted(len(rows), 'row')}: {', '.join(quoted)}.")
    if outcome.variables:
        values = (f"{name} = {_short(in_words(value))}" for name, value in outcome.variables.items())
        lines.append(f"At the end, {', '.join(values)}.")
    if outcome.unsupported:
        lines.append(f"The simulator lacks: {', '.join(outcome.unsupported)}.")
    return " ".join(lines)


def in_words(value: object) -> str:
    if isinstance(value, list):
        return f"[{', '.join(map(in_words, value))}]"
    assert isinstance(value, int | float | str)
    return shown(value)


def _event(event: Event) -> str:
    place = _place(event.x, event.y)
    match event.kind, event.detail:
        case "drive", float(mm):
            return f"drove {'forward' if mm > 0 else 'in reverse'} {abs(mm):.0f} mm, to {place}"
        case "turn", float(degrees):
            side = "right" if degrees > 0 else "left"
            return f"turned {side} {abs(degrees):.0f} degrees, to heading {round(event.heading) % 360}"
        case "wall", _:
            return f"ran into a wall at {place}"
        case "trash", _:
            return "collected a piece of trash"
        case "zone", name:
            return f"the down eye came over the {name}, with the robot at {place}"
    return f'printed "{_short(str(event.detail))}"'


def _place(x: float, y: float) -> str:
    return f"X {round(x)}, Y {round(y)}"


def _short(text: str) -> str:
    return text if len(text) <= _MAX_CHARS else f"{text[:_MAX_CHARS]}..."
