"""Options that several commands share."""

from collections.abc import Callable
from functools import wraps
from itertools import takewhile
from pathlib import Path
from typing import Any

import click

from tutorbench_pipeline.study.scope import RunOptions, split_names
from tutorbench_pipeline.workspace import Workspace

Handler = Callable[..., Any]


def workspace_option(handler: Handler) -> Handler:
    """Passes `workspace`. The flag works before the command's name or after it."""

    @click.option(
        "--workspace", type=click.Path(path_type=Path), metavar="DIR", help="Default: the current folder."
    )
    @wraps(handler)
    def with_workspace(workspace: Path | None, **options: Any) -> Any:
        return handler(workspace=find_workspace(workspace), **options)

    return with_workspace


def find_workspace(folder: Path | None) -> Workspace:
    return Workspace.find(folder or click.get_current_context().find_root().params.get("workspace"))


class SelectingCommand(click.Command):
    """Lets `--questions` take several words, as in `--questions 1 3 7`."""

    def parse_args(self, ctx: click.Context, args: list[str]) -> list[str]:
        if sum(word.partition("=")[0] == "--questions" for word in args) > 1:
            raise click.UsageError("Give --questions once, with a list such as 1,3,7.", ctx)
        if "--questions" in args:
            start = args.index("--questions") + 1
            words = list(takewhile(lambda word: not word.startswith("--"), args[start:]))
            args[start : start + len(words)] = [" ".join(words)] if words else []
        return super().parse_args(ctx, args)


def selection_options(handler: Handler) -> Handler:
    """Passes `run_options`. Use with `cls=SelectingCommand`."""
    count = click.IntRange(min=1)

    @click.option(
        "--suite", "suites", multiple=True, metavar="NAME", help="A suite, or a pattern such as 'math_*'."
    )
    @click.option("--model", "models", multiple=True, metavar="NAME", help="A tutor's name, or provider/id.")
    @click.option("--judge", "judges", multiple=True, metavar="NAME", help="A judge's name, or provider/id.")
    @click.option("--trials", type=click.IntRange(1, 1000), metavar="N", help="Trials 1 to N.")
    @click.option("--new-trial", is_flag=True, help="Add the next trial.")
    @click.option("--questions", metavar="IDS", help="Such as 7, 1-5 or 1,3,7. Two bare numbers are a range.")
    @click.option("--limit", type=count, metavar="N", help="The first N cases of each suite.")
    @click.option("--retry-absent", is_flag=True, help="Ask again where a reply was empty or blocked.")
    @wraps(handler)
    def with_selection(**options: Any) -> Any:
        given = {name: options.pop(name) for name in RunOptions.__dataclass_fields__ if name in options}
        for name in ("suites", "models", "judges"):
            given[name] = split_names(name.removesuffix("s"), given[name])
        return handler(run_options=RunOptions(**given), **options)

    return with_selection
