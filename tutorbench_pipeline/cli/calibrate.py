"""`calibrate`."""

import json
import math
import sys
from contextlib import nullcontext, redirect_stdout
from dataclasses import asdict
from typing import Any

import click

from tutorbench_pipeline.calls.limits import RunStats
from tutorbench_pipeline.cli.calibrate_output import calibration_as_data, print_calibration
from tutorbench_pipeline.cli.calibrate_probes import print_probes, probes_as_data
from tutorbench_pipeline.cli.options import workspace_option
from tutorbench_pipeline.cli.plan_output import calls_and_cost, print_plan
from tutorbench_pipeline.cli.printing import say
from tutorbench_pipeline.cli.progress import progress_bar
from tutorbench_pipeline.cli.run import finish, max_cost_option
from tutorbench_pipeline.config.roles import RUBRIC_JUDGES
from tutorbench_pipeline.engine.calibration import (
    HoldOut,
    hold_out,
    judging_only,
    rated_responses,
    rated_suites,
)
from tutorbench_pipeline.engine.plan import make_plan
from tutorbench_pipeline.engine.plan_data import plan_as_data
from tutorbench_pipeline.engine.probing import plan_probes, run_probes
from tutorbench_pipeline.engine.run import run
from tutorbench_pipeline.errors import InputError, counted, unknown
from tutorbench_pipeline.scoring.judge_prompt import case_text
from tutorbench_pipeline.study.participants import Participants
from tutorbench_pipeline.study.probing import chosen_probings
from tutorbench_pipeline.study.scope import RunOptions, split_names
from tutorbench_pipeline.study.study import Study
from tutorbench_pipeline.suites.calibration import read_calibration
from tutorbench_pipeline.tutoring.response import Response
from tutorbench_pipeline.workspace import Workspace

_DEFAULT_SUITE = "mrbench"


@click.command("calibrate")
@click.option(
    "--judge",
    "judges",
    required=True,
    multiple=True,
    metavar="NAME",
    callback=lambda _context, _option, names: tuple(dict.fromkeys(split_names("judge", names))),
    help="A judge's name, or provider/id. Repeat it to compare judges.",
)
@click.option(
    "--suite",
    metavar="NAME",
    help=f"One with human ratings. Default: {_DEFAULT_SUITE}; to probe, all that run.",
)
@click.option(
    "--limit",
    type=click.IntRange(min=1),
    metavar="N",
    help="The replies to the first N rated cases; or N replies to probe.",
)
@click.option(
    "--hold-out",
    "share",
    type=click.FloatRange(0, 1, min_open=True, max_open=True),
    metavar="SHARE",
    help="Measure on this share of the questions, such as 0.5, and list disagreements from the rest.",
)
@click.option("--seed", type=int, default=0, metavar="N", help="Chooses the held-out questions.")
@click.option(
    "--disagreements",
    "n_disagreements",
    type=click.IntRange(min=0),
    default=5,
    metavar="N",
    help="How many to list for each judge. Default: 5.",
)
@click.option("--probe", is_flag=True, help="Test the judge on altered replies. It needs no human label.")
@max_cost_option
@click.option("--plan", "is_plan", is_flag=True, help="Say what it would cost, and spend nothing.")
@click.option("--json", "as_json", is_flag=True, help="Print JSON.")
@workspace_option
def calibrate_command(
    workspace: Workspace,
    judges: tuple[str, ...],
    suite: str | None,
    limit: int | None,
    share: float | None,
    seed: int,
    n_disagreements: int,
    probe: bool,
    max_cost: float | None,
    is_plan: bool,
    as_json: bool,
) -> None:
    """Measure a judge against human labels, or with --probe on altered replies.

    The judge scores the replies that people rated, and no others. No tutor is called. Exits as `run` does.
    At a terminal it asks before spending, unless --suite is given.
    """
    if share is not None and math.isnan(share):
        raise click.UsageError("--hold-out takes a share between 0 and 1.")
    if probe:
        if share:
            raise click.UsageError(
                "--hold-out splits people's ratings, which --probe doesn't use. Remove one."
            )
        options = RunOptions(suites=() if suite is None else (suite,), judges=judges)
        _probe(workspace, options, limit, max_cost, is_plan=is_plan, as_json=as_json)
        return
    is_default = suite is None
    suite = _DEFAULT_SUITE if suite is None else suite
    if is_default:
        say(_describe_default(workspace), stderr=as_json)
    rated = _find_rated(workspace, suite, limit)
    with Study(workspace, judging_only(suite, judges, rated), writable=not is_plan) as study:
        study.look_for_new_weights()
        [participants] = study.selected_participants()
        _check_judges(participants, judges)
        held = hold_out(participants, judges, rated, share, seed) if share else None
        published = read_calibration(workspace, participants.suite)
        say(_describe(suite, rated, held), stderr=as_json)
        plan = plan_as_data(study, make_plan(study), max_cost) | {"held_out": held and asdict(held)}
        if is_plan:
            (_print_json if as_json else print_plan)(plan)
            return
        if plan["models"]:
            say(calls_and_cost(plan), "bold", stderr=as_json)
            if is_default and sys.stdin.isatty():
                click.confirm(f"Spend this on {suite}?", abort=True, err=True)
        stats = run(study, max_cost, progress_bar)
        show = _print_json if as_json else print_calibration
        show(calibration_as_data(study, suite, published, held, judges, n_disagreements))
        _finish(study, stats, as_json)


def _probe(
    workspace: Workspace,
    options: RunOptions,
    limit: int | None,
    max_cost: float | None,
    *,
    is_plan: bool,
    as_json: bool,
) -> None:
    with Study(workspace, options, writable=not is_plan) as study:
        study.look_for_new_weights()
        probings = chosen_probings(study, limit)
        plan = plan_probes(study, probings)
        priced = plan_as_data(study, plan, max_cost)
        if is_plan:
            (_print_json if as_json else print_plan)(priced)
            return
        say(calls_and_cost(priced), "bold", stderr=as_json)
        stats = run_probes(study, probings, plan, max_cost, progress_bar)
        (_print_json if as_json else print_probes)(probes_as_data(workspace, probings))
        _finish(study, stats, as_json)


def _finish(study: Study, stats: RunStats, as_json: bool) -> None:
    with redirect_stdout(sys.stderr) if as_json else nullcontext():
        finish(study, stats)


def _describe_default(workspace: Workspace) -> str:
    own = [name for name in rated_suites(workspace) if name != _DEFAULT_SUITE]
    choices = " or ".join(f"--suite {name}" for name in own)
    hint = f" To calibrate on the ratings that you imported, add {choices}." if own else ""
    return f"No suite is named, so this uses {_DEFAULT_SUITE}.{hint}"


def _find_rated(workspace: Workspace, suite: str, limit: int | None) -> list[Response]:
    with Study(workspace) as study:
        if suite not in study.config.all_suites:
            raise InputError.at(
                f"--suite: {unknown('suite', suite, study.config.all_suites)} "
                "`tutorbench init DIR` makes a workspace with the shipped suites, which you can copy."
            )
        return rated_responses(study.results(suite), limit)


def _check_judges(participants: Participants, names: tuple[str, ...]) -> None:
    for name in names:
        judge = participants.scorers.get(name)
        if judge is None or judge.kind not in RUBRIC_JUDGES:
            raise InputError.at(
                f"--judge: {name} is not a model that applies the rubric of {participants.name}. Name one."
            )


def _describe(suite: str, rated: list[Response], held: HoldOut | None) -> str:
    n_cases = len({response.case.id for response in rated})
    n_distinct = len({(it.trial, it.case.scorer_view.criteria, case_text(it.case, it.turns)) for it in rated})
    shared = (
        f" Identical replies to one question share a call, so they take {n_distinct:,}."
        if n_distinct < len(rated)
        else ""
    )
    replies = counted(len(rated), "rated reply", "rated replies")
    split = held and (
        f" Figures come from {counted(len(held.questions), 'held-out question')}, and disagreements from "
        f"{counted(len(held.learning_questions), 'other')}."
    )
    return f"{suite}: {replies} to {n_cases:,} of its questions.{shared}{split or ''}"


def _print_json(data: dict[str, Any]) -> None:
    click.echo(json.dumps(data, indent=2))
