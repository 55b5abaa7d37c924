"""Averages over the suites that share a skill."""

from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress
from statistics import fmean

from tutorbench_pipeline.errors import InputError
from tutorbench_pipeline.study.study import Study
from tutorbench_pipeline.suites.load import read_settings
from tutorbench_pipeline.suites.settings import SuiteFile
from tutorbench_pipeline.warehouse.writer import Row

Board = Sequence[Row]
"""The leaderboard of one suite under one judge, without floors."""

_COUNTS = ("n_expected", "n_scored", "n_absent", "n_judge_failed", "n_pending", "n_not_applicable")


def board_to_average(by_judge: Mapping[str, Board]) -> Board:
    """One judge speaks for a suite, so that every tutor's average is made of the same things."""
    boards = [by_judge[judge] for judge in sorted(by_judge, key=lambda judge: judge != "rules")]
    with_figures = [board for board in boards if any(row["percent"] is not None for row in board)]
    return next(iter(with_figures or boards), ())


def skill_suite_rows(study: Study, boards: Mapping[str, Board]) -> list[Row]:
    members = sorted(
        (settings.skill, settings.title or suite, suite)
        for suite, settings in _settings_by_suite(study).items()
        if settings.skill
    )
    return [
        {"skill": skill, "suite": suite, "title": title, "position": position}
        | {column: board[0][column] for column in ("judge", "metric") if (board := boards.get(suite))}
        for position, (skill, title, suite) in enumerate(members, start=1)
    ]


def skill_summary_rows(members: Sequence[Row], boards: Mapping[str, Board]) -> Iterator[Row]:
    for skill in dict.fromkeys(member["skill"] for member in members):
        suites = [member["suite"] for member in members if member["skill"] == skill]
        by_tutor: dict[str, list[Row]] = {}
        for suite in suites:
            for row in boards.get(suite, ()):
                by_tutor.setdefault(row["tutor"], []).append(row)
        for tutor, rows in by_tutor.items():
            # Suites may be built on the same problems, so their errors need not cancel. Averaging the
            # ends is what perfectly correlated errors would give, and is too wide otherwise.
            yield {
                "tutor": tutor,
                "skill": skill,
                **{column: _mean(rows, column, len(suites)) for column in ("percent", "ci_low", "ci_high")},
                "n_suites": sum(row["percent"] is not None for row in rows),
                "is_partial": any(row["is_partial"] for row in rows),
                "n_suites_expected": len(suites),
                **{column: sum(row[column] for row in rows) for column in _COUNTS},
            }


def _mean(rows: Sequence[Row], column: str, needed: int) -> float | None:
    values = [row[column] for row in rows if row[column] is not None]
    return fmean(values) if len(values) == needed else None


def _settings_by_suite(study: Study) -> dict[str, SuiteFile]:
    """Suites that were not run count too, or one easy suite could stand for its whole skill."""
    found = {participants.name: participants.suite.settings for participants in study.all_participants()}
    if not any(settings.skill for settings in found.values()):
        return {}
    for suite in set(study.config.all_suites) - found.keys():
        # A broken suite that nobody asked to run is for `check` to report.
        with suppress(InputError):
            found[suite] = read_settings(study.workspace.suites_dir / suite)[1]
    return found
