"""The analyst's pages, held to the product."""

import re
import runpy

import pytest

from tests.analysis.classroom import N_CASES
from tests.support.bench import CHECKOUT

PAGE = (CHECKOUT / "docs/guide/analysts.md").read_text(encoding="utf-8")
QUERIES = re.findall(r"```sql\n(.*?)```", PAGE, re.S)


@pytest.fixture
def query(study):
    def rows(number, *columns, **where):
        found = [row for row in study.rows(QUERIES[number - 1]) if where.items() <= row.items()]
        return [tuple(row[name] for name in columns) for row in found]

    return rows


def test_the_data_dictionary_is_what_the_comments_give():
    script = runpy.run_path(str(CHECKOUT / "scripts" / "data_dictionary.py"))
    stored = script["PAGE"].read_text(encoding="utf-8")
    assert stored == script["page"](), "Run `python scripts/data_dictionary.py`."


def test_every_published_column_has_a_comment_and_is_in_the_dictionary(study):
    sections = (CHECKOUT / "docs/reference/data-dictionary.md").read_text(encoding="utf-8").split("\n## ")
    by_table = {section.partition("\n")[0]: section for section in sections}
    columns = study.values(
        "SELECT table_name, column_name, comment FROM duckdb_columns() WHERE database_name = 'tutorbench'"
    )
    assert columns
    assert [it for it in columns if not it[2] or f"`{it[1]}`" not in by_table[it[0]]] == []


def test_the_python_example_opens_the_file(study, monkeypatch):
    monkeypatch.chdir(study.root)
    names = {}
    exec(re.search(r"```python\n(.*?)```", PAGE, re.S)[1], names)
    assert len(names["leaderboard"]) == len(study.rows("FROM leaderboard"))


def test_the_page_has_ten_queries():
    assert len(QUERIES) == 10


def test_the_leaderboard_query_starts_with_the_best(query):
    assert query(1, "rank", "tutor", "percent", judge="j")[0] == (1, "good", 87.5)


def test_the_weakest_criterion_query(query):
    assert query(2, "criterion", "percent", judge="j", tutor="good") == [("hint", 75)]


def test_the_hardest_questions_query(query):
    # EX1 is where `near` slips and `patchy` is silent. Its models' marks, out of 4:
    marks = [3, 1, 1, 2, 2, 3, 1, 3, 3]
    assert query(3, "mean_percent", "n_tutors", judge="j", case_id="EX1") == [
        (pytest.approx(25 * sum(marks) / 9), 9)
    ]


def test_the_zeros_query(query):
    assert (
        query(4, "case_id", "criterion", "explanation", judge="j", tutor="near")
        == [("EX1", "hint", "j saw 0.")] * 2
    )


def test_the_absent_replies_query(query):
    assert query(5, "tutor", "status", "n_responses") == [
        ("mute", "empty", 24),
        ("patchy", "empty", 6),
        ("n@kind", "empty", 2),
    ]


def test_the_unsteady_cases_query(query):
    assert query(6, "tutor", "lowest", "highest", judge="j") == [("shaky", 25, 75)] * N_CASES


def test_the_cost_query(query, study):
    [(cost,)] = query(7, "usd_per_1000_responses", judge="j", tutor="good")
    [tokens] = study.values(
        "SELECT avg(input_tokens + 2 * output_tokens) FROM responses WHERE tutor = 'good'"
    )
    assert cost == pytest.approx(tokens / 1000)


def test_the_agreement_query(query):
    assert query(8, "kappa", "leniency", judge="j") == [(1, 0), (1, 0)]
    assert query(8, "criterion", judge="harsh") == [("tone",), ("hint",)]


def test_the_rubric_versions_query(query):
    assert query(9, "rubric_version", "percent", "n_cases", judge="j", tutor="good") == [
        ("1", 87.5, N_CASES),
        ("2", 87.5, N_CASES),
    ]


def test_the_spending_query(query, study):
    [cost] = study.values("SELECT cost_usd FROM leaderboard WHERE tutor = 'good' AND judge = 'j'")
    assert query(10, "n_replies", "cost_usd", model="good") == [(2 * N_CASES, pytest.approx(cost))]
