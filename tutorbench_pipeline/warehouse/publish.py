"""Publishes a study's results. Everything here follows from `data_sources/` and the ledger.

A cache says what the published file holds, so that only the difference is written. Without the cache, or with
any other file in its place, the difference is everything.
"""

from collections.abc import Mapping
from datetime import UTC, datetime
from pathlib import Path

import duckdb

from tutorbench_pipeline import __version__
from tutorbench_pipeline.config.providers import FLOOR
from tutorbench_pipeline.files.cache import file_hash, read_cache, write_cache
from tutorbench_pipeline.study.study import Study
from tutorbench_pipeline.warehouse import rows, skills
from tutorbench_pipeline.warehouse.history import history_rows
from tutorbench_pipeline.warehouse.outputs import Output, publishing, save_output
from tutorbench_pipeline.warehouse.probes import probe_tables
from tutorbench_pipeline.warehouse.schema import tables
from tutorbench_pipeline.warehouse.suite_update import (
    CallsSince,
    PublishedSuite,
    Tables,
    hash_of,
    update_suite,
)
from tutorbench_pipeline.warehouse.writer import Draft, Row, next_warehouse
from tutorbench_pipeline.workspace import Workspace, code_hash

_MAX_GROWTH = 3
"""Replaced rows leave gaps, so a file that is this many times its size when new is built anew.
A small file doubles at its first change, since DuckDB writes the new blocks before it frees the old."""


def publish_warehouse(study: Study) -> Output:
    workspace = study.workspace
    path, cache_key = workspace.duckdb_file, f"{code_hash()} {duckdb.__version__}"
    with publishing(workspace, "warehouse"):
        # Taken first: a call that lands while the rows are gathered then leaves the file marked out of date.
        results_hash = study.results_hash()
        saved = read_cache(_cache_file(workspace), cache_key)
        with next_warehouse(path) as draft:
            is_update = saved and not saved["is_overgrown"] and draft.start_from(path, saved["file_hash"])
            before = {name: PublishedSuite(**it) for name, it in saved["suites"].items()} if is_update else {}
            calls = CallsSince(study.ledger.calls, saved and saved["calls"])
            suites = _update_suites(study, draft, before, calls)
            short_tables = _short_tables(study, suites)
            for table, found in short_tables.items():
                draft.add(table, found)
            draft.add(
                "leaderboard_history", history_rows(study.ledger.records, short_tables.get("leaderboard", []))
            )
            draft.add("publication", [_publication_row(results_hash)])
        size = path.stat().st_size
        new_size = saved["new_size"] if is_update else size
        state = {
            "file_hash": file_hash(path),
            "calls": calls.position,
            "new_size": new_size,
            "is_overgrown": size > _MAX_GROWTH * new_size,
            "suites": {name: vars(suite) for name, suite in suites.items()},
        }
        write_cache(_cache_file(workspace), cache_key, state)
        content_hash = hash_of([short_tables, [sorted(it.hashes["superseded"]) for it in suites.values()]])
        return save_output(workspace, "warehouse", Output(results_hash, content_hash, [path]))


def _update_suites(
    study: Study, draft: Draft, before: Mapping[str, PublishedSuite], calls: CallsSince
) -> dict[str, PublishedSuite]:
    """A suite that is not shown keeps its place in `score_history`."""
    shown = {participants.name: study.results(participants.name) for participants in study.all_participants()}
    names = dict.fromkeys([*shown, *study.ledger.records.evaluated_suites()])
    for name in before.keys() - names.keys():
        for subject, hashes in before[name].hashes.items():
            draft.remove(subject, hashes)
    return {
        name: update_suite(study, name, shown.get(name), draft, before.get(name) or PublishedSuite(), calls)
        for name in names
    }


def _short_tables(study: Study, suites: Mapping[str, PublishedSuite]) -> Tables:
    found: Tables = {table: [] for table in tables()}
    boards = {}
    for name, suite in suites.items():
        own = suite.short_tables()
        for table, its_rows in own.items():
            found[table] += its_rows
        if own:
            boards[name] = _board_to_average(own)
    for table, probed in probe_tables(study).items():
        found[table] += probed
    found["tutors"] = rows.one_row_a_tutor(found["tutors"])
    found["judges"] = list({row["judge"]: row for row in reversed(found["judges"])}.values())[::-1]
    found["skill_suites"] = skills.skill_suite_rows(study, boards)
    found["skill_summary"] = list(skills.skill_summary_rows(found["skill_suites"], boards))
    found["notices"] += [
        {"suite": name, "kind": "unavailable", "message": str(why)} for name, why in study.unavailable.items()
    ]
    columns = [column.name for column in tables()["spending"].columns]
    found["spending"] = [dict(zip(columns, row, strict=True)) for row in study.ledger.calls.spending()]
    return {table: its_rows for table, its_rows in found.items() if its_rows}


def _board_to_average(suite: Tables) -> skills.Board:
    floors = {row["tutor"] for row in suite["tutors"] if row["kind"] == FLOOR}
    board = [row for row in suite.get("leaderboard", ()) if row["tutor"] not in floors]
    judges = [row["judge"] for row in suite["judges"]]
    return skills.board_to_average({name: [it for it in board if it["judge"] == name] for name in judges})


def _publication_row(results_hash: str) -> Row:
    moment = datetime.now(UTC).replace(tzinfo=None).isoformat(timespec="seconds")
    return {"published_at": moment, "tutorbench_version": __version__, "fingerprint": results_hash}


def _cache_file(workspace: Workspace) -> Path:
    return workspace.cache_dir / "outputs" / "warehouse-rows.json"
