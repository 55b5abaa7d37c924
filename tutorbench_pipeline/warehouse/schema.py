"""The tables in `sql/`. The comment above a table, and the one after each column, become its `COMMENT`."""

import re
from dataclasses import dataclass
from functools import cache
from pathlib import Path

_TABLE = re.compile(r"^-- (?P<comment>.+)\nCREATE TABLE (?P<name>\w+) \(\n(?P<columns>(?:.+\n)+?)\);", re.M)
_LIKE = re.compile(r"\s*LIKE (?P<name>\w+),")
"""As a first line, it stands for all the columns of an earlier table."""
_COLUMN = re.compile(r"\s*(?P<name>\w+) (?P<type>\w+),? -- (?P<comment>.+)")


@dataclass(frozen=True)
class Column:
    name: str
    type: str
    comment: str


@dataclass(frozen=True)
class Table:
    name: str
    comment: str
    columns: tuple[Column, ...]

    def statements(self) -> list[str]:
        comments = [
            f"COMMENT ON COLUMN {self.name}.{it.name} IS {literal(it.comment)};" for it in self.columns
        ]
        create = f"CREATE TABLE {self.name} ({', '.join(f'{it.name} {it.type}' for it in self.columns)});"
        return [create, f"COMMENT ON TABLE {self.name} IS {literal(self.comment)};", *comments]


@cache
def tables() -> dict[str, Table]:
    found: dict[str, Table] = {}
    for path in sorted((Path(__file__).parent / "sql").glob("*.sql")):
        for table in _TABLE.finditer(path.read_text(encoding="utf-8")):
            like = _LIKE.match(table["columns"])
            own = (Column(*column.groups()) for column in _COLUMN.finditer(table["columns"]))
            columns = (*(found[like["name"]].columns if like else ()), *own)
            found[table["name"]] = Table(table["name"], table["comment"], columns)
    return found


def literal(text: object) -> str:
    return "'" + str(text).replace("'", "''") + "'"
