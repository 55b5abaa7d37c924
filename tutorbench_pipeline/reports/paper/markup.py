"""A table as Markdown or LaTeX. Names and notes stay text in both."""

import re
import textwrap
import unicodedata
from collections.abc import Iterable

from tutorbench_pipeline.reports.paper.tables import PaperTable

_MARKDOWN_MARKS = re.compile(r"([\\`*\[\]<>|~&$]|(?<![^\W_])_|_(?![^\W_]))")
_LATEX = str.maketrans(
    {mark: f"\\{mark}" for mark in "#$%&_{}"}
    | {
        "\\": r"\textbackslash{}",
        "^": r"\textasciicircum{}",
        "~": r"\textasciitilde{}",
        "`": r"\textasciigrave{}",
        "<": r"\textless{}",
        ">": r"\textgreater{}",
        "|": r"\textbar{}",
        '"': "''",
        "\N{MINUS SIGN}": "$-$",
        "≥": r"$\geq$",
        "≤": r"$\leq$",
    }
)
_LATEX_HEAD = r"% Needs \usepackage{booktabs} and \usepackage{graphicx}."
_HEADING_WIDTH = 12


def one_line(text: str) -> str:
    """Without the characters that no document can hold."""
    return "".join(
        "\N{REPLACEMENT CHARACTER}"
        if unicodedata.category(it) in ("Cc", "Cs") or it in "\ufffe\uffff"
        else it
        for it in " ".join(text.split())
    )


def markdown_text(text: str) -> str:
    return _MARKDOWN_MARKS.sub(r"\\\1", one_line(text))


def markdown(tables: Iterable[PaperTable]) -> str:
    return "\n".join(map(_markdown_table, tables))


def _markdown_table(paper: PaperTable) -> str:
    columns = paper.table.columns
    lines = [
        _markdown_row(markdown_text(it.title) for it in columns),
        _markdown_row("---" if it.kind == "name" else "--:" for it in columns),
        *(
            # A figure is our own text, and its brackets are easier to read as they are.
            _markdown_row(
                text if it.kind == "figure" else markdown_text(text)
                for it, text in zip(columns, row, strict=True)
            )
            for row in paper.table.rows
        ),
    ]
    parts = [f"### {markdown_text(paper.caption)}", "\n".join(lines), markdown_text(" ".join(paper.notes))]
    return "\n\n".join(parts) + "\n"


def _markdown_row(cells: Iterable[str]) -> str:
    return f"| {' | '.join(cells)} |"


def latex_text(text: str) -> str:
    # Two hyphens would be set as a dash.
    return re.sub("-(?=-)", "-{}", one_line(text).translate(_LATEX))


def latex(tables: Iterable[PaperTable]) -> str:
    return "\n\n".join([_LATEX_HEAD, *map(_latex_table, tables)]) + "\n"


def _latex_table(paper: PaperTable) -> str:
    columns = paper.table.columns
    sides = ["l" if it.kind == "name" else "r" for it in columns]
    lines = [
        r"\begin{table}[htbp]",
        r"\centering\small",
        rf"\caption{{{latex_text(paper.caption)}.}}",
        rf"\label{{tab:{re.sub('[^A-Za-z0-9_.]+', '-', paper.name)}}}",
        r"\resizebox{\ifdim\width>\linewidth\linewidth\else\width\fi}{!}{%",
        rf"\begin{{tabular}}{{{''.join(sides)}}}",
        r"\toprule",
        _latex_row(_latex_heading(it.title, side) for it, side in zip(columns, sides, strict=True)),
        r"\midrule",
        *(_latex_row(map(latex_text, row)) for row in paper.table.rows),
        r"\bottomrule",
        r"\end{tabular}}",
        r"\par\smallskip",
        rf"\parbox{{\linewidth}}{{\footnotesize\raggedright {latex_text(' '.join(paper.notes))}}}",
        r"\end{table}",
    ]
    return "\n".join(lines)


def _latex_heading(title: str, side: str) -> str:
    width = _HEADING_WIDTH + 4 if "%" in title else _HEADING_WIDTH // 2
    lines = [latex_text(it) for it in textwrap.wrap(title, width, break_long_words=False)]
    stacked = r"\\".join(map(_guarded, lines))
    return rf"\begin{{tabular}}[b]{{@{{}}{side}@{{}}}}{stacked}\end{{tabular}}" if lines[1:] else stacked


def _latex_row(cells: Iterable[str]) -> str:
    return _guarded(" & ".join(cells)) + r" \\"


def _guarded(line: str) -> str:
    """The command that ended the line before would take these marks for its own argument."""
    return f"{{}}{line}" if line.startswith(("[", "*", "(")) else line
