"""A workspace saved in format 1 opens whole. Never regenerate `workspace_v1`: users hold files like it."""

import pytest

from tests.released.saved import SMALL, restore, run_script
from tutorbench_pipeline.ledger import migrations, open_ledger


@pytest.fixture
def saved(bench, server):
    return restore(SMALL, bench, server)


def test_it_reruns_with_no_call_and_keeps_its_guests_ratings_and_history(saved, server):
    saved.cli("run")
    assert not server.calls
    assert saved.values("SELECT tutor, judge, percent, n_scored FROM leaderboard ORDER BY ALL") == [
        ("a", "j", 100, 2),
        ("a", "sheet", 50, 1),
        ("lab/guest", "j", 100, 1),
        ("lab/guest", "sheet", None, 0),
        ("saved", "j", 100, 2),
        ("saved", "sheet", 50, 1),
    ]
    history = "SELECT rubric_version, is_current, count(*) FROM score_history GROUP BY ALL ORDER BY ALL"
    assert saved.values(history) == [("1", False, 4), ("2", True, 20)]


def test_its_programs_may_be_reindented_with_no_call(saved):
    path = saved.data / "suites/tiny/questions/EX1/VEX.xml"
    path.write_text(path.read_text(encoding="utf-8").replace("><", ">\n    <"), encoding="utf-8")
    plan = saved.plan()
    assert (plan["tutor_calls"], plan["judge_calls"]) == (0, 0)


def test_later_migrations_apply_in_order_once_and_a_failed_one_changes_nothing(saved, monkeypatch):
    later = [["CREATE TABLE notes (text TEXT)"], ["INSERT INTO notes VALUES ('once')"]]
    monkeypatch.setattr(migrations, "MIGRATIONS", [*migrations.MIGRATIONS, *later, ["NOT SQL"]])
    assert "Could not use the ledger" in saved.cli("report", expect=1)
    monkeypatch.setattr(migrations, "MIGRATIONS", migrations.MIGRATIONS[:-1])
    for _ in range(2):
        with open_ledger(saved.workspace) as ledger:
            assert ledger.database.query("SELECT text FROM notes") == [("once",)]
    assert saved.plan()["judge_calls"] == 0


def test_a_newer_ledger_is_refused_untouched(saved, server):
    run_script(saved.workspace.ledger_file, "INSERT INTO ledger_format VALUES (99)")
    before = saved.workspace.ledger_file.read_bytes()
    assert "format 99" in saved.cli("run", expect=2)
    assert saved.workspace.ledger_file.read_bytes() == before
    assert not server.calls
