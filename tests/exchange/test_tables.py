import datetime

import openpyxl
import pytest

from tutorbench_pipeline.errors import InputError
from tutorbench_pipeline.files.grid import read_grid
from tutorbench_pipeline.files.tables import read_rows

ROWS = [{"id": "007", "text": "a, b;\nç"}, {"id": "8", "text": ""}]


def saved(tmp_path, name, text, encoding="utf-8"):
    (tmp_path / name).write_bytes(text.encode(encoding))
    return tmp_path / name


@pytest.mark.parametrize(
    ("name", "text", "encoding", "lines"),
    [
        ("a.csv", 'id,text\n007,"a, b;\nç"\n8,\n', "utf-8", [2, 4]),
        ("a.csv", '\r\n id ;text;\r\n007;"a, b;\r\nç";\r\n;;\r\n8\r\n', "utf-8-sig", [3, 6]),
        ("a.csv", '\n```csv\nid,text\n007,"a, b;\nç"\n8,\n```\n', "utf-8", [4, 6]),
        ("a.csv", '```\r\nid;text\r\n007;"a, b;\nç"\r\n8;\r\n```', "utf-8", [3, 5]),
        ("a.csv", 'sep=;\nid;text\n007;"a, b;\nç"\n8;\n', "utf-8", [3, 5]),
        ("a.csv", 'id;text\r\n007;"a, b;\nç"\r\n8;', "cp1252", [2, 4]),
        ("a.csv", 'Class 7, spring\n\nID;Text \n007;"a, b;\nç"\nID;Text \n8;', "utf-8", [4, 7]),
        ("a.json", '[{"ID": "007", "Text": "a, b;\\nç"}, {"ID": "8", "Text": ""}]', "utf-8", [1, 2]),
        ("a.txt", 'id\ttext\r\n007\t"a, b;\nç"\r\n8\t', "utf-16", [2, 4]),
        ("a.jsonl", '{"id": "007", "text": "a, b;\\nç"}\n\n{"id": "8", "text": ""}', "utf-8-sig", [1, 3]),
        ("a.json", '[{"id": "007", "text": "a, b;\\nç"}, {"id": "8", "text": ""}]', "utf-8", [1, 2]),
    ],
)
def test_every_dialect_gives_the_same_rows(tmp_path, name, text, encoding, lines):
    rows = read_rows(saved(tmp_path, name, text, encoding), ["id", "text"])
    assert [{name: row.values[name] for name in ("id", "text")} for row in rows] == ROWS
    assert [row.line or row.number for row in rows] == lines


@pytest.mark.parametrize(
    ("name", "text", "message"),
    [
        ("a.csv", "id,id\n1,2\n", ':1: the column "id" appears twice'),
        ("a.csv", "id,text\n1,a,b\n", ":2: this row has 3 cells and the header has 2"),
        ("a.csv", 'id,text\n1,"open\n2,b\n', ":2: a quotation mark is out of place"),
        ("a.csv", "ID,Id,text\n1,2,a\n", ':1: the column "id" appears twice'),
        ("a.jsonl", '{"id": 1}\n3\n', ":2: row 2 should be an object"),
    ],
)
def test_an_ambiguous_table_is_refused_at_its_line(tmp_path, name, text, message):
    with pytest.raises(InputError, match=message):
        read_rows(saved(tmp_path, name, text), ["id", "text"])


def workbook(tmp_path, **tabs):
    book = openpyxl.Workbook()
    for title, rows in tabs.items():
        tab = book.create_sheet(title)
        for row in rows:
            tab.append(row)
    return book, tmp_path / "a.xlsx"


def test_a_workbook_is_read_from_the_tab_that_has_the_columns(tmp_path):
    rows = [["Class 7"], [], ["ID", "Text"], [7, 0.1 + 0.2], [8.0, datetime.datetime(2026, 1, 2)], [9, 0.07]]
    book, path = workbook(tmp_path, Notes=[["Read me"]], Work=rows)
    book["Work"]["B6"].number_format = "0%"
    book.save(path)
    found = [(row.values["id"], row.values["text"]) for row in read_rows(path, ["id", "text"])]
    assert found == [("7", "0.3"), ("8", "2026-01-02"), ("9", "7%")]


def test_two_tabs_with_the_columns_are_refused(tmp_path):
    book, path = workbook(tmp_path, Old=[["id"], [1]], New=[["id"], [2]])
    book.save(path)
    with pytest.raises(InputError, match='"Old" and "New" both'):
        read_rows(path, ["id"])


def test_formatting_in_the_last_column_and_row_adds_no_cells(tmp_path):
    book, path = workbook(tmp_path, Work=[["id"], [1]])
    for address in ("XFD1", "XFD2", "XFD3", "A1048576"):
        book["Work"][address].number_format = "0.00"
    book.save(path)
    assert [row.cells for row in read_grid(path, bool)] == [["id"], ["1"]]


def test_a_cell_of_several_lines_keeps_its_first_indent(tmp_path):
    rows = read_rows(saved(tmp_path, "a.csv", 'code\n"  x = 1\ny = 2"\n  padded\n'))
    assert [row.values["code"] for row in rows] == ["  x = 1\ny = 2", "padded"]
