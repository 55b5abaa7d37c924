"""`run`, `plan` and `report`."""

import json
import math
import sys
from collections.abc import Callable
from contextlib import AbstractContextManager

import click

from tutorbench_pipeline.calls.limits import RunLimits, RunStats, checked_cap
from tutorbench_pipeline.cli.leaderboard import print_results
from tutorbench_pipeline.cli.main import EXIT_INCOMPLETE, EXIT_INTERRUPTED
from tutorbench_pipeline.cli.options import SelectingCommand, selection_options, workspace_option
from tutorbench_pipeline.cli.plan_output import print_plan
from tutorbench_pipeline.cli.printing import dollars, say
from tutorbench_pipeline.cli.progress import progress_bar
from tutorbench_pipeline.config.providers import CONTROL, FLOOR
from tutorbench_pipeline.engine.plan import Plan, make_plan
from tutorbench_pipeline.engine.plan_data import plan_as_data
from tutorbench_pipeline.engine.probing import plan_probes
from tutorbench_pipeline.engine.run import run
from tutorbench_pipeline.errors import counted, display_path
from tutorbench_pipeline.ledger.loss import set_warehouse_aside
from tutorbench_pipeline.study.probing import chosen_probings
from tutorbench_pipeline.study.scope import RunOptions
from tutorbench_pipeline.study.study import Study
from tutorbench_pipeline.suites.question_ids import describe_cases
from tutorbench_pipeline.warehouse.comparisons.shortfalls import shortfalls
from tutorbench_pipeline.warehouse.reader import read_warehouse
from tutorbench_pipeline.workspace import Workspace

max_cost_option = click.option(
    "--max-cost",
    type=click.FloatRange(min=0),
    metavar="USD",
    callback=lambda _context, _option, value: checked_cap(value),
    help="Stop before spending more than this.",
)
batch_option = click.option(
    "--batch", is_flag=True, help="Half price, in batches, wherever a provider has them."
)
start_afresh_option = click.option(
    "--start-afresh", is_flag=True, help="Go on although the ledger is lost. The old warehouse is kept."
)


@click.command("run", cls=SelectingCommand)
@workspace_option
@selection_options
@max_cost_option
@start_afresh_option
@click.option(
    "--fail-under",
    type=click.FloatRange(0, 100),
    metavar="N",
    help="Exit 1 if a tutor's headline is under N.",
)
@batch_option
@click.option("--no-wait", is_flag=True, help="Submit, collect what is ready, and exit 1 while any is out.")
def run_command(
    workspace: Workspace,
    run_options: RunOptions,
    max_cost: float | None,
    start_afresh: bool,
    fail_under: float | None,
    batch: bool,
    no_wait: bool,
) -> None:
    """Make the missing calls, publish, and print the leaderboard.

    Exits 0 when nothing is left that a rerun could mend, 1 when calls failed or the cap was reached, and
    2 for bad input, before any call. --suite, --model and --judge may be repeated.
    """
    if fail_under is not None and math.isnan(fail_under):
        raise click.UsageError("--fail-under takes a number from 0 to 100.")
    if start_afresh:
        _start_afresh(workspace)
    with Study(workspace, run_options, writable=True) as study:

        def watch(plan: Plan) -> AbstractContextManager[Callable[[RunStats], None]]:
            _say_selection(study)
            return progress_bar(plan)

        stats = run(study, max_cost, watch, batch=batch, wait=not no_wait)
        print_results(workspace, [name for name in study.selected_suites if name not in study.unavailable])
        finish(study, stats)
        if fail_under is not None:
            _require_at_least(study, fail_under)


@click.command("plan", cls=SelectingCommand)
@workspace_option
@selection_options
@max_cost_option
@click.option("--json", "as_json", is_flag=True, help="Print JSON.")
@click.option("--show-requests", is_flag=True, help="Add the exact first request to each model.")
@batch_option
@click.option("--probe", is_flag=True, help="Price `calibrate --probe` for these judges instead.")
def plan_command(
    workspace: Workspace,
    run_options: RunOptions,
    max_cost: float | None,
    as_json: bool,
    show_requests: bool,
    batch: bool,
    probe: bool,
) -> None:
    """Say what a run would do, why, and at what cost. It spends nothing."""
    if probe and batch:
        raise click.UsageError("Probes are not sent in batches: leave out --batch.")
    with Study(workspace, run_options) as study:
        study.look_for_new_weights()
        if probe:
            plan = plan_probes(study, chosen_probings(study, run_options.limit))
        else:
            plan = make_plan(study, batch=batch)
        data = plan_as_data(study, plan, max_cost, with_requests=show_requests)
        if as_json:
            click.echo(json.dumps(data, indent=2))
        else:
            _say_selection(study)
            print_plan(data)


@click.command("report")
@workspace_option
@start_afresh_option
def report_command(workspace: Workspace, start_afresh: bool) -> None:
    """Rebuild the warehouse and reports from data_sources and the ledger, with no call."""
    if start_afresh:
        _start_afresh(workspace)
    publish(workspace)


def publish(workspace: Workspace, suites: list[str] | None = None, *, with_benchmarks: bool = False) -> None:
    """Publishes what is stored, and prints these suites' leaderboards, or all."""
    with Study(workspace, writable=True) as study:
        shown = [participants.name for participants in study.all_participants()]
        from tutorbench_pipeline.deploy.command_run import materialize_plan

        materialize_plan(
            study, Plan(shown if with_benchmarks else []), RunLimits(), RunStats(), lambda _: None
        )
    print_results(workspace, shown if suites is None else suites)


def finish(study: Study, stats: RunStats) -> None:
    """Says what the run did and what it left, and exits unless it is complete."""
    say(f"Calls:     {_calls_and_cost(stats)}")
    missing = study.left_out()
    for message in [*stats.messages(), *missing]:
        say(message, "red" if stats.has_failed or missing else "yellow", stderr=True)
    again = "again without --new-trial" if study.options.new_trial else "again"
    if stats.is_interrupted:
        say(f"Interrupted. What arrived is saved and published; run {again} to go on.", "red", stderr=True)
        sys.exit(EXIT_INTERRUPTED)
    if missing or not stats.is_complete:
        is_only_rules = not missing and stats.messages() == stats.rule_failures
        fix = f"Mend the rule and run {again}" if is_only_rules else f"Run {again} to make the missing calls"
        if missing or stats.has_failed:
            say(f"The results so far are published. {fix}.", "red", stderr=True)
        sys.exit(EXIT_INCOMPLETE)


def _require_at_least(study: Study, least: float) -> None:
    """Holds the tutors that this run covers to it. Controls and floors are meant to score low."""
    with read_warehouse(study.workspace) as reader:
        found = [
            shortfall
            for it in study.selected_participants()
            for tutor in dict.fromkeys(partition.tutor for partition in it.scope.to_collect)
            if it.tutors[tutor].kind not in (CONTROL, FLOOR)
            for shortfall in shortfalls(reader, it.name, tutor, it.scope.judges, least)
        ]
    for message in found:
        say(message, "red", stderr=True)
    if found:
        sys.exit(EXIT_INCOMPLETE)


def _calls_and_cost(stats: RunStats) -> str:
    calls = [f"{count:,} {role}" for role, count in stats.made.items()]
    if stats.n_lost:
        calls.append(f"{counted(stats.n_lost, 'try', 'tries')} with no reply")
    if not calls:
        return "none"
    cost = dollars(stats.cost_usd if stats.n_priced else None)
    if stats.estimated_usd:
        cost += f", of which {dollars(stats.estimated_usd)} estimated"
    if stats.n_priced and stats.n_unpriced:
        cost += f"; {stats.n_unpriced:,} at an unknown price"
    return f"{', '.join(calls)} (cost: {cost})"


def _start_afresh(workspace: Workspace) -> None:
    if kept := set_warehouse_aside(workspace):
        say(f"Starting afresh. The earlier replies and scores are kept in {display_path(kept)}.", "yellow")


def _say_selection(study: Study) -> None:
    for participants in study.selected_participants():
        if not participants.tutors:
            say(
                f"{participants.name}: no tutor takes part. Add one to models.yaml, or give --model.",
                "yellow",
            )
        if study.options.questions or study.options.limit:
            say(f"{participants.name}: selected {describe_cases(participants.scope.cases)}")
