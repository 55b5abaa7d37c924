"""`export` and `import`, whose subcommands come from `plugins.exchange_formats`."""

from pathlib import Path

import click

from tutorbench_pipeline.errors import InputError
from tutorbench_pipeline.plugins import exchange_formats


def _commands(attribute: str) -> list[click.Command]:
    return [command for module in exchange_formats.values() for command in getattr(module, attribute, ())]


class _ImportGroup(click.Group):
    """Supplies the subcommand when given only a path whose kind is plain."""

    def parse_args(self, ctx: click.Context, args: list[str]) -> list[str]:
        if args and args[0] not in self.commands and (path := _first_path(args)):
            args = [self._kind_of(path), *args]
        return super().parse_args(ctx, args)

    def _kind_of(self, path: Path) -> str:
        if not path.exists():
            raise InputError.at("no such file or folder. Correct the name.", path)
        kinds = [
            module.recognise(path) for module in exchange_formats.values() if hasattr(module, "recognise")
        ]
        found = [kind for kind in kinds if kind]
        if len(found) != 1:
            choices = "|".join(sorted(found or self.commands))
            raise InputError.at(f"say what this is, with `tutorbench import {choices} PATH`.", path)
        return str(found[0])


def _first_path(args: list[str]) -> Path | None:
    """The first word that is neither an option nor an option's value, if it looks like a path."""
    for before, word in zip(["", *args], args, strict=False):
        is_value = before.startswith("--") and "=" not in before
        if not word.startswith("-") and not is_value:
            return Path(word) if Path(word).exists() or "." in word or "/" in word else None
    return None


export_command = click.Group(
    "export",
    _commands("export_commands"),
    help="Write tables and charts for papers, bundles, judge packets, grading sheets, corpora or plain "
    "files. No model is called.",
)

import_command = _ImportGroup(
    "import",
    _commands("import_commands"),
    help="Read bundles, verdicts, grades, corpora, task folders or plain files. No model is called.\n\n"
    "`import PATH` works out the kind where it can. If anything in a file is wrong, nothing is imported.",
)
