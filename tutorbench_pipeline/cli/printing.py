"""Tables and figures for the terminal. Model text is never read as markup."""

import re
import sys
from collections.abc import Iterable, Sequence

import click
from rich import box
from rich.console import Console
from rich.table import Table

_CONTROL_CHARACTERS = re.compile(r"[\x00-\x08\x0b-\x1f\x7f-\x9f]")
_CODE_COLOURS = {
    "comment": "bright_black",
    "keyword": "magenta",
    "string": "green",
    "number": "cyan",
    "name": "blue",
}


def console(*, stderr: bool = False) -> Console:
    """Output to a pipe or a log isn't folded at 80 columns."""
    is_terminal = (sys.stderr if stderr else sys.stdout).isatty()
    return Console(
        stderr=stderr, markup=False, highlight=False, emoji=False, width=None if is_terminal else 160
    )


def say(text: str = "", style: str | None = None, *, stderr: bool = False) -> None:
    console(stderr=stderr).print(printable(text), style=style, soft_wrap=True)


def print_table(
    headers: Sequence[str], rows: Iterable[Sequence[object]], *, right: Sequence[str] = ()
) -> None:
    """Columns named in `right` are aligned as numbers."""
    table = Table(box=box.SIMPLE_HEAD, pad_edge=False, show_edge=False, collapse_padding=True)
    for header in headers:
        table.add_column(header, justify="right" if header in right else "left", overflow="fold")
    for row in rows:
        table.add_row(*("" if cell is None else printable(str(cell)) for cell in row))
    console().print(table)


def print_code(name: str, code: str) -> None:
    """Through click, since rich would turn its tabs into spaces."""
    from tutorbench_pipeline.reports.highlight import highlighted

    runs = highlighted(name, printable(code))
    styled = "".join(click.style(text, fg=_CODE_COLOURS.get(part)) for part, text in runs)
    click.echo(styled, color=False if console().no_color else None)


def printable(text: str) -> str:
    return _CONTROL_CHARACTERS.sub("\N{REPLACEMENT CHARACTER}", text)


def percent(value: float | None) -> str:
    return "–" if value is None else f"{value:.1f}"


def interval(low: float | None, high: float | None) -> str:
    if low is None or high is None:
        return ""
    # Beside a minus sign, a dash would be misread.
    return f"{low:.1f} to {high:.1f}" if low < 0 else f"{low:.1f}–{high:.1f}"


def dollars(value: float | None) -> str:
    if value is None:
        return "unknown"
    return f"${value:,.2f}" if value >= 0.1 or value == 0 else f"${value:.4f}"
