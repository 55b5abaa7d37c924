"""A playground's layout, from playgrounds/*.yaml. Lengths are in mm, with Y up and heading 0 along it."""

import re
from functools import cache, cached_property
from pathlib import Path

from tutorbench_pipeline.errors import InputError, unknown
from tutorbench_pipeline.files.model import FileModel
from tutorbench_pipeline.files.yaml_file import YamlFile

Point = tuple[float, float]
Box = tuple[float, float, float, float]
"""Left, bottom, right, top. A wall is a box with no thickness."""

_FOLDER = Path(__file__).with_name("playgrounds")


class Zone(FileModel):
    name: str
    color: str = "none"
    """What the down eye reports there."""
    box: Box


class Trash(FileModel):
    pieces: int
    most: int
    every_seconds: int
    """Another piece drops this often, while there are fewer than `most`."""
    within: float
    """How far from the centre a piece can lie, in X and in Y."""


class Maze(FileModel):
    square: float
    corner: Point
    """Of the plan's bottom left."""
    plan: str
    """Each square is three characters wide and two lines high."""

    def walls(self) -> list[Box]:
        rows = self.plan.splitlines()[::-1]
        columns = ["".join(row[index] for row in rows) for index in range(0, len(rows[0]), 3)]
        spans = [
            (wall.start() // 3, number, wall.end() // 3, number)
            for number, row in enumerate(rows[::2])
            for wall in re.finditer(r"\+(--\+)+", row)
        ] + [
            (number, wall.start() // 2, number, wall.end() // 2)
            for number, column in enumerate(columns)
            for wall in re.finditer(r"\+(\|\+)+", column)
        ]
        (x, y), size = self.corner, self.square
        return [(x + a * size, y + b * size, x + c * size, y + d * size) for a, b, c, d in spans]


class Playground(FileModel):
    seconds: float
    """When the run is ended, if it has not ended by itself."""
    in_vexcode: str | None = None
    """A part of the name that VEXcode VR's projects give the playground that this one is like."""
    start: Point = (0, 0)
    fence: float | None = None
    """A wall all around, this far from the centre."""
    coral: float | None = None
    """Touching anything this far from the centre, in X or in Y, ends the run."""
    maze: Maze | None = None
    zones: tuple[Zone, ...] = ()
    """Where they overlap, the first counts."""
    trash: Trash | None = None
    placed_trash: tuple[Point, ...] = ()

    @cached_property
    def walls(self) -> list[Box]:
        walls = self.maze.walls() if self.maze else []
        if far := self.fence:
            walls += [(-far, y, far, y) for y in (-far, far)] + [(x, -far, x, far) for x in (-far, far)]
        return walls

    def changed(self, seconds: float | None = None, trash: list[Point] | None = None) -> "Playground":
        """With another time limit, or with just these pieces of trash and no more dropping."""
        placed = {} if trash is None else {"trash": None, "placed_trash": tuple(trash)}
        return self.model_copy(update={"seconds": seconds or self.seconds, **placed})


@cache
def playground_names() -> list[str]:
    return sorted(path.stem for path in _FOLDER.glob("*.yaml"))


@cache
def playground(name: str) -> Playground:
    if name.lower() not in playground_names():
        raise InputError.at(unknown("playground", name, playground_names()))
    return YamlFile.read(_FOLDER / f"{name.lower()}.yaml").validate(Playground)
