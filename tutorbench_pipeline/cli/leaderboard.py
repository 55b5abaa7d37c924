"""Prints the published leaderboards."""

from collections.abc import Sequence
from itertools import groupby
from typing import Any

from tutorbench_pipeline.cli.printing import interval, percent, print_table, say
from tutorbench_pipeline.config.roles import RULES
from tutorbench_pipeline.errors import display_path
from tutorbench_pipeline.warehouse.beside import LEAK_KEY, SOUND_KEY, beside_headline, with_corrected
from tutorbench_pipeline.warehouse.outputs import read_output
from tutorbench_pipeline.warehouse.partial import PARTIAL, PARTIAL_KEY, so_far
from tutorbench_pipeline.warehouse.reader import read_warehouse
from tutorbench_pipeline.workspace import Workspace

_SHOWN_IF_ANY = {
    "Absent": "n_absent",
    "Judge failed": "n_judge_failed",
    "Pending": "n_pending",
    "Not applicable": "n_not_applicable",
    "Unparsed": "n_unparsed",
    "Cut off": "n_truncated",
}


def print_results(workspace: Workspace, suites: Sequence[str]) -> None:
    with read_warehouse(workspace) as reader:
        rows = reader.rows(
            "FROM leaderboard ORDER BY suite, judge, rank NULLS LAST, is_partial OR percent IS NULL, "
            "percent DESC NULLS LAST, tutor"
        )
        rows = with_corrected(rows, reader.rows("FROM corrected_leaderboard"))
        notices = reader.rows("FROM notices")
    for suite in suites:
        in_suite = (row for row in rows if row["suite"] == suite)
        boards = {judge: list(board) for judge, board in groupby(in_suite, key=lambda row: row["judge"])}
        if len(boards) > 1 and not any(map(_has_result, boards.get(RULES, ()))):
            boards.pop(RULES, None)
        for board in boards.values():
            _print_board(board)
        shown = (
            notice for notice in notices if notice["suite"] == suite and notice["judge"] in (None, *boards)
        )
        for message in dict.fromkeys(notice["message"] for notice in shown):
            say(message, "yellow")
    if any(row["tie_group"] for row in rows if row["suite"] in suites):
        say(
            "Tutors that share a group letter can't be told apart. A rank needs 90% of replies scored.", "dim"
        )
    for column, key in (("sound_rate", SOUND_KEY), ("leak_rate", LEAK_KEY)):
        if any(row.get(column) is not None for row in rows if row["suite"] in suites):
            say(f"{key}. Brackets hold 95% intervals.", "dim")
    if any(row["is_partial"] for row in rows if row["suite"] in suites):
        say(PARTIAL_KEY, "dim")
    say()
    say(f"Warehouse: {display_path(workspace.duckdb_file)}")
    say(f"Reports:   {', '.join(map(display_path, read_output(workspace, 'reports').files))}")


def _has_result(row: dict[str, Any]) -> bool:
    return bool(row["n_scored"] or row["n_not_applicable"] or row["n_gate_failed"] or row["n_gate_passed"])


def _print_board(rows: Sequence[dict[str, Any]]) -> None:
    first = rows[0]
    counts = {title: name for title, name in _SHOWN_IF_ANY.items() if any(row[name] for row in rows)}
    if any(row["n_gate_failed"] or row["n_gate_passed"] for row in rows):
        counts = {
            "Gates passed": "n_gate_passed",
            "Gates failed": "n_gate_failed",
            "Absent": "n_absent",
        } | counts
    has_spread = any(row["trial_sd"] is not None for row in rows)
    has_so_far = any(so_far(row) is not None for row in rows)
    beside = beside_headline(rows)
    headers = [
        "Rank",
        "Tutor",
        "%",
        *(["So far"] if has_so_far else []),
        "95% interval",
        "Group",
        *(f"{it.title} %" for it in beside),
        *(["Trial SD"] if has_spread else []),
        "Scored",
        *counts,
    ]
    say()
    say(f"{first['suite']}: {first['metric']} by {first['judge']}, rubric {first['rubric_version']}", "bold")
    print_table(
        headers,
        (
            [
                *(row["rank"], row["tutor"], PARTIAL if row["is_partial"] else percent(row["percent"])),
                *([percent(so_far(row))] if has_so_far else []),
                *(interval(row["ci_low"], row["ci_high"]), row["tie_group"]),
                *(it.text(row) for it in beside),
                *([percent(row["trial_sd"])] if has_spread else []),
                f"{row['n_scored']:,}/{row['n_expected']:,}",
                *(f"{row[name]:,}" for name in counts.values()),
            ]
            for row in rows
        ),
        right=[header for header in headers if header not in ("Tutor", "Group")],
    )
