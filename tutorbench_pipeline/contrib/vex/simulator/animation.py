"""A run moment by moment, for the Question Builder to play."""

from typing import Any

from tutorbench_pipeline.contrib.vex.simulator.machine import Machine
from tutorbench_pipeline.contrib.vex.simulator.outcome import Outcome
from tutorbench_pipeline.contrib.vex.simulator.playground import Playground, Point
from tutorbench_pipeline.contrib.vex.simulator.robot import TICKS_PER_S
from tutorbench_pipeline.contrib.vex.simulator.run import simulate

_CONSOLE_PIECES, _CONSOLE_CHARS = 40, 240


def animate(xml: str, field: Playground, seed: int) -> tuple[Outcome, dict[str, Any]]:
    """Each entry of `poses`, `trash` and `console` starts with its time in seconds."""
    poses: list[tuple[float, float, float, float, str | None]] = []
    trash: list[tuple[float, list[Point]]] = []
    console: list[tuple[float, str]] = []

    def watch(machine: Machine) -> None:
        robot = machine.robot
        now = round(robot.ticks / TICKS_PER_S, 3)
        # From one pose to the next the robot moves evenly, with the later pose's pen.
        pose = (round(robot.x, 1), round(robot.y, 1), round(robot.rotation, 1), robot.pen)
        if len(poses) > 1 and poses[-1][1:] == poses[-2][1:] == pose:
            poses.pop()
        poses.append((now, *pose))
        if not trash or trash[-1][1] != robot.outcome.trash_left:
            trash.append((now, list(robot.outcome.trash_left)))
        latest = "".join(machine.console[-_CONSOLE_PIECES:])[-_CONSOLE_CHARS:]
        if not console or console[-1][1] != latest:
            # It was printed before the time that has just passed.
            console.append((poses[-2][0] if len(poses) > 1 else now, latest))

    outcome = simulate(xml, field, seed, watch)
    zones = [zone.model_dump() for zone in field.zones]
    layout = {"walls": field.walls, "zones": zones, "coral": field.coral}
    return outcome, {"field": layout, "poses": poses, "trash": trash, "console": console}
