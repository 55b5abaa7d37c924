"""Opens the workspaces that the first release saved, and reads the results that must not change."""

import shutil
import sqlite3
from contextlib import closing
from pathlib import Path

INPUTS = Path(__file__).parents[1] / "inputs"
SMALL, FULL = INPUTS / "workspace_v1", INPUTS / "workspace_v1_full"

SAVED_ADDRESS = "http://127.0.0.1:8000"
WRONG_SUITE = "wrong_requests"
"""The release left the task out of this suite's requests, so asking them again is right."""

_RESULTS = {
    "responses": "suite, tutor, trial, case_id, status, text, thinking, is_truncated, reply_hash",
    "scores": "suite, tutor, trial, case_id, judge, criterion, status, points, source, judge_points",
    "case_scores": "suite, tutor, trial, case_id, judge, status, round(percent, 6), gate, is_passed",
    "leaderboard": "suite, tutor, judge, metric, round(percent, 6), n_expected, n_scored, n_absent",
    "score_history": "suite, tutor, trial, case_id, judge, rubric_version, criterion, points, reply_hash",
}
# How a partly scored tutor is shown is a matter of presentation, and its scores are in case_scores.
_ONLY = {"leaderboard": "n_scored = n_expected", "score_history": "NOT is_current"}
RESULT_QUERIES = {
    name: f"SELECT {columns} FROM {name} WHERE suite <> '{WRONG_SUITE}' AND {_ONLY.get(name, 'true')} "
    "ORDER BY ALL"
    for name, columns in _RESULTS.items()
} | {
    "spending": "SELECT provider, model, role, sum(n_replies), sum(n_errors), round(sum(cost_usd), 9) "
    "FROM spending GROUP BY ALL ORDER BY ALL"
}


def restore(saved, bench, server):
    """Fills the bench from a saved workspace, with every provider pointed at the server."""
    shutil.copytree(saved / "data_sources", bench.data, dirs_exist_ok=True)
    models = (bench.data / "models.yaml").read_text(encoding="utf-8")
    bench.write("models.yaml", models.replace(SAVED_ADDRESS, server.root_url))
    warehouse = bench.workspace.warehouse_dir
    warehouse.mkdir()
    run_script(bench.workspace.ledger_file, (saved / "ledger.sql").read_text(encoding="utf-8"))
    if (saved / "dagster").is_dir():
        shutil.copytree(saved / "dagster", warehouse / "dagster")
        for dump in list(warehouse.rglob("*.sql")):
            run_script(dump.with_suffix(".db"), dump.read_text(encoding="utf-8"))
            dump.unlink()
    return bench


def run_script(database, script):
    with closing(sqlite3.connect(database)) as connection:
        connection.executescript(script)
