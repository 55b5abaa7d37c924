"""Checks and proves only the questions named, without loading the rest of their suite."""

import sys
from pathlib import Path

import click

from tutorbench_pipeline.errors import InputError
from tutorbench_pipeline.scoring.rules import case_problems
from tutorbench_pipeline.suites.load import load_suite
from tutorbench_pipeline.suites.questions import QuestionReader
from tutorbench_pipeline.workspace import Workspace


@click.command(help=__doc__)
@click.argument(
    "folders", nargs=-1, required=True, type=click.Path(exists=True, file_okay=False, path_type=Path)
)
@click.option("--trace", is_flag=True, help="Also print what the judge is told that the robot did.")
def main(folders: list[Path], trace: bool) -> None:
    readers: dict[Path, QuestionReader] = {}
    failed = 0
    for folder in map(Path.resolve, folders):
        try:
            home = folder.parent.parent
            if home not in readers:
                workspace = Workspace.find(home.parent.parent.parent)
                suite = load_suite(workspace, home.name, with_cases=False)
                readers[home] = QuestionReader(home, suite.rubric, suite.assignments, workspace.cache_dir)
            case = readers[home].read(folder)[0]
            for _, text in case.scorer_view.extension_notes() if trace else ():
                click.echo(f"--- {case.id}\n{text}")
            for message in case_problems(case):
                raise InputError.at(message, case.path)
            for extension in case.scorer_view.extensions.values():
                extension.check()
            click.echo(f"{case.id}: {'proved' if case.scorer_view.extensions else 'has no proof'}")
        except InputError as error:
            failed += 1
            click.echo(str(error))
    sys.exit(2 if failed else 0)


if __name__ == "__main__":
    main()
