"""`query` gives JSON that other programs can read."""

import json


def test_json_keeps_columns_of_one_name_and_an_empty_query_is_bad_input(bench, server):
    bench.add_tiny_suite(questions=1)
    bench.configure(server)
    bench.cli("report")
    output = bench.cli("query", "SELECT 1 a, 2 a, 3 a_1, 'nan'::DOUBLE b", "--format", "json")
    assert json.loads(output) == [{"a": 1, "a_2": 2, "a_1": 3, "b": None}]
    assert "the query is empty" in bench.cli("query", " ;", expect=2)
