"""Writes docs/reference/data-dictionary.md from the warehouse's table and column comments.

Run it after changing a file in tutorbench_pipeline/warehouse/sql: `python scripts/data_dictionary.py`.
"""

from pathlib import Path

from tutorbench_pipeline.warehouse.schema import Table, tables

PAGE = Path(__file__).parents[1] / "docs" / "reference" / "data-dictionary.md"

_INTRODUCTION = """\
# Data dictionary

Every table and column of `warehouse/tutorbench.duckdb`. See also the [queries](../guide/analysts.md).
`python scripts/data_dictionary.py` writes this page from the comments in `tutorbench_pipeline/warehouse/sql`,
so edit those.
"""


def page() -> str:
    index = [f"| [`{table.name}`](#{table.name}) | {_cell(table.comment)} |" for table in tables().values()]
    parts = [_INTRODUCTION, _lines("| Table | Holds |", "|---|---|", *index)]
    return "\n".join([*parts, *map(_section, tables().values())])


def _section(table: Table) -> str:
    rows = [f"| `{column.name}` | {column.type} | {_cell(column.comment)} |" for column in table.columns]
    return _lines(
        f"## {table.name}", "", table.comment, "", "| Column | Type | Meaning |", "|---|---|---|", *rows
    )


def _cell(text: str) -> str:
    return text.replace("|", "\\|").replace("<", "&lt;")


def _lines(*lines: str) -> str:
    return "\n".join(lines) + "\n"


if __name__ == "__main__":
    PAGE.write_text(page(), encoding="utf-8")
