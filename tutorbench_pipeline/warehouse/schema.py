"""The tables in `sql/`. The comment above a table, and the one after each column, become its `COMMENT`."""

import re
from dataclasses import dataclass
from functools import cache
from pathlib import Path

_TABLE = re.compile(r"^-- (?P<comment>.+)\nCREATE TABLE (?P<name>\w+) \(\n(?P<columns>(?:.+\n)+?)\);", re.M)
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
    create: str

    def statements(self) -> list[str]:
        comments = [
            f"COMMENT ON COLUMN {self.name}.{it.name} IS {literal(it.comment)};" for it in self.columns
        ]
        return [self.create, f"COMMENT ON TABLE {self.name} IS {literal(self.comment)};", *comments]


@cache
def tables() -> dict[str, Table]:
    found = {}
    for path in sorted((Path(__file__).parent / "sql").glob("*.sql")):
        for table in _TABLE.finditer(path.read_text(encoding="utf-8")):
            columns = tuple(Column(*column.groups()) for column in _COLUMN.finditer(table["columns"]))
            found[table["name"]] = Table(table["name"], table["comment"], columns, table[0])
    return found


def literal(text: object) -> str:
    return "'" + str(text).replace("'", "''") + "'"
