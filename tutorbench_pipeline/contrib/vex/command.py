"""`simulate`."""

import json
from pathlib import Path

import click

from tutorbench_pipeline.cli.printing import say
from tutorbench_pipeline.contrib.vex.program import read_any_program
from tutorbench_pipeline.contrib.vex.simulator import playground, playground_names, simulate
from tutorbench_pipeline.contrib.vex.simulator.picture import draw
from tutorbench_pipeline.contrib.vex.simulator.words import describe
from tutorbench_pipeline.errors import InputError


@click.command("simulate")
@click.argument("file", type=click.Path(path_type=Path))
@click.option("--playground", "name", required=True, metavar="NAME", help=f"{', '.join(playground_names())}.")
@click.option(
    "--seed", type=int, default=0, metavar="N", help="Decides the trash and pick random. Default: 0."
)
@click.option(
    "--seconds", type=click.IntRange(1, 600), metavar="N", help="In place of the playground's limit."
)
@click.option("--json", "as_json", is_flag=True, help="Print every measure as JSON.")
@click.option("--svg", type=click.Path(path_type=Path), metavar="OUT", help="Draw the path in this file.")
def simulate_command(
    file: Path, name: str, seed: int, seconds: int | None, as_json: bool, svg: Path | None
) -> None:
    """Run a VEXcode VR block program, and say what the robot did.

    FILE is a .vrblocks project, block XML, or a program in the text form.
    """
    field = playground(name).changed(seconds)
    outcome = simulate(read_any_program(file).xml, field, seed)
    if svg:
        try:
            svg.parent.mkdir(parents=True, exist_ok=True)
            svg.write_text(draw(outcome, field), encoding="utf-8")
        except OSError as error:
            raise InputError.at(f"cannot be written: {error.strerror}. Choose another file.", svg) from None
    if as_json:
        more = {"reason": outcome.reason, "unsupported": outcome.unsupported, "variables": outcome.variables}
        click.echo(json.dumps(outcome.measures | more, indent=2))
    else:
        say(describe(outcome))
