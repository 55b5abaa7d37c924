"""Makes one small slip at a time in a working block program, and lists those that change what it does."""

from collections.abc import Sequence
from pathlib import Path

import click

from tutorbench_pipeline.contrib.vex.program import read_any_program
from tutorbench_pipeline.contrib.vex.proofs.mutants import mutants
from tutorbench_pipeline.contrib.vex.proofs.proof import runs
from tutorbench_pipeline.contrib.vex.simulator import Outcome, playground
from tutorbench_pipeline.contrib.vex.simulator.words import in_words
from tutorbench_pipeline.errors import InputError

_TOO_FINE = ("turned", "driven", "stops", "crossings", "rows")


def spread(outcomes: Sequence[Outcome]) -> dict[str, str]:
    """Each measure over the seeds: one value, a range of numbers, or the choices."""
    found = {}
    for name in outcomes[0].measures:
        values = [outcome.measures[name] for outcome in outcomes]
        numbers = sorted({round(value) for value in values if type(value) in (int, float)})  # type: ignore[arg-type]
        words = "|".join(dict.fromkeys(in_words(value)[:60] for value in values))
        found[name] = f"{numbers[0]}..{numbers[-1]}" if len(numbers) > 1 else str(*numbers) or words
    return found


@click.command(help=__doc__)
@click.argument("file", type=click.Path(path_type=Path))
@click.option("--playground", "name", required=True)
@click.option("--seeds", type=click.IntRange(1, 200), default=3, show_default=True)
@click.option("--seconds", type=click.IntRange(1, 600), help="In place of the playground's limit.")
@click.option("--out", type=click.Path(file_okay=False, path_type=Path), help="Write each here as N.blocks.")
def main(file: Path, name: str, seeds: int, seconds: int | None, out: Path | None) -> None:
    try:
        program, field = read_any_program(file), playground(name).changed(seconds)
    except InputError as error:
        raise click.ClickException(str(error)) from None
    working = spread([run for _, run in runs(program.xml, field, seeds)])
    click.echo("as it is: " + ", ".join(f"{name} {value}" for name, value in working.items()))
    for number, mutant in enumerate(mutants(program), start=1):
        found = spread([run for _, run in runs(mutant.program.xml, field, seeds)])
        changed = [
            f"{name} {value}"
            for name, value in found.items()
            if value != working[name] and name not in _TOO_FINE
        ]
        if changed:
            click.echo(f"{number}. {mutant.change}\n     {', '.join(changed)}")
            if out:
                out.mkdir(parents=True, exist_ok=True)
                (out / f"{number}.blocks").write_text(f"{mutant.program.listing}\n", encoding="utf-8")


if __name__ == "__main__":
    main()
