"""`show --requests`: what was sent for one response, and to its judges."""

import json
import re
import sys
from collections.abc import Iterator
from dataclasses import replace
from typing import Any

import click

from tutorbench_pipeline.calls.call import Attempt, Call, Outcome
from tutorbench_pipeline.calls.drivers.replay import replay
from tutorbench_pipeline.cli.printing import dollars, say
from tutorbench_pipeline.ledger.call_log import StoredTry
from tutorbench_pipeline.providers.registry import open_model
from tutorbench_pipeline.study.scope import Partition
from tutorbench_pipeline.study.study import Study
from tutorbench_pipeline.workspace import Workspace

_NOT_STORED = "It was stored by ledger format 1, which kept no requests. This request has the same key."


def print_requests(workspace: Workspace, response: dict[str, Any], only_judge: str | None) -> None:
    with Study(workspace, download=False) as study:
        calls = _calls_behind(study, response, only_judge)
        if not calls:
            say("\nNo request: as data_sources stands, this response and its scores come from no call.")
        for call in calls:
            heading = f"{call.role.title()} request to {call.provider}/{call.request.model}"
            tries = list(_tries(study, call))
            if not tries:
                say(f"\n{heading}: as data_sources stands, it has reached no server.", "bold")
            for number, (stored, is_rebuilt) in enumerate(tries, start=1):
                say(f"\n{heading}, try {number} of {len(tries)}, {stored.created_at}", "bold")
                say(_result(call, stored.attempt))
                for adjustment in stored.attempt.reply.adjustments if stored.attempt.reply else ():
                    say(f"Adjusted: {adjustment}", "yellow")
                if is_rebuilt:
                    say(_NOT_STORED, "yellow")
                if stored.sent:
                    click.echo(_as_text(stored.sent))


def _calls_behind(study: Study, response: dict[str, Any], only_judge: str | None) -> list[Call]:
    calls: dict[str, Call] = {}

    def note(call: Call, outcome: Outcome) -> Outcome:
        calls[call.key] = call
        return outcome

    results, log = study.results(response["suite"]), study.ledger.calls
    participants, partition = results.participants, Partition(response["tutor"], response["trial"])
    if partition not in participants.partitions:
        return []
    for found in results.responses(partition):
        if found.case.id == response["case_id"]:
            if participants.is_live(partition.tutor):
                replay([results.conversation(partition, found.case)], log, note)
            for name, judge in participants.scorers.items():
                if only_judge in (None, name):
                    replay([results.evaluation(judge, found)], log, note)
    return list(calls.values())


def _tries(study: Study, call: Call) -> Iterator[tuple[StoredTry, bool]]:
    """Each with whether its request had to be laid out afresh."""
    earlier: list[Attempt] = []
    for stored in study.ledger.calls.tries(call.key):
        if stored.sent or not stored.attempt.reply:
            yield stored, False
        else:
            model = open_model(call.provider, study.config.providers[call.provider])
            yield replace(stored, sent=model.wire_request(call.request_after(call.outcome(earlier)))), True
        earlier.append(stored.attempt)


def _result(call: Call, attempt: Attempt) -> str:
    outcome = call.outcome([attempt])
    what = {"ok": "Answered.", "unusable": f"Not usable: {outcome.problem}"}.get(outcome.state)
    cost = dollars(attempt.cost_usd) + (", estimated" if attempt.is_estimate and attempt.cost_usd else "")
    return f"{what or f'Failed: {outcome.problem}'} Cost: {cost}."


def _as_text(sent: dict[str, Any]) -> str:
    """JSON in which any script is readable, and nothing can act on a terminal."""
    text = json.dumps(sent, indent=2, ensure_ascii=False, default=str)
    if sys.stdout.isatty():
        text = re.sub(r"([\w+/]{40})[\w+/]{2000,}=*", r"\1… (the rest is printed to a file or pipe)", text)
    return "".join(it if it.isprintable() or it == "\n" else json.dumps(it)[1:-1] for it in text)
