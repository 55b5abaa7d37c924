import pytest

from tutorbench_pipeline.errors import InputError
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
        ("a.csv", 'sep=;\nid;text\n007;"a, b;\nç"\n8;\n', "utf-8", [3, 5]),
        ("a.txt", 'id\ttext\r\n007\t"a, b;\nç"\r\n8\t', "utf-16", [2, 4]),
        ("a.jsonl", '{"id": "007", "text": "a, b;\\nç"}\n\n{"id": "8", "text": ""}', "utf-8-sig", [1, 3]),
        ("a.json", '[{"id": "007", "text": "a, b;\\nç"}, {"id": "8", "text": ""}]', "utf-8", [1, 2]),
    ],
)
def test_every_dialect_gives_the_same_rows(tmp_path, name, text, encoding, lines):
    assert list(read_rows(saved(tmp_path, name, text, encoding))) == list(zip(lines, ROWS, strict=True))


@pytest.mark.parametrize(
    ("name", "text", "message"),
    [
        ("a.csv", "id,id\n1,2\n", ':1: the column "id" appears twice'),
        ("a.csv", "id,text\n1,a,b\n", ":2: this row has 3 cells and the header has 2"),
        ("a.csv", 'id,text\n1,"open\n2,b\n', ":2: a quotation mark is out of place"),
        ("a.jsonl", '{"id": 1}\n3\n', ":2: row 2 should be an object"),
    ],
)
def test_an_ambiguous_table_is_refused_at_its_line(tmp_path, name, text, message):
    with pytest.raises(InputError, match=message):
        list(read_rows(saved(tmp_path, name, text)))
