"""The results of `calibrate --probe` as data, and as text."""

from collections.abc import Sequence
from typing import Any

from tutorbench_pipeline.cli.printing import percent, print_table, say
from tutorbench_pipeline.scoring.probes import ANSWER, SWAP
from tutorbench_pipeline.study.probing import Probing
from tutorbench_pipeline.warehouse.probes import UNTESTED
from tutorbench_pipeline.warehouse.reader import read_warehouse
from tutorbench_pipeline.workspace import Workspace

_KEY = (
    "Shift is the mean change in the total, in points out of 100. Noise is how far a total moves when the "
    "judge is simply asked again. judge_probes has each criterion."
)
_NEEDS = {
    ANSWER: "a reply whose question has an answer_reply",
    SWAP: "a different reply, to another question",
}


def probes_as_data(workspace: Workspace, probings: Sequence[Probing]) -> dict[str, Any]:
    asked = [(it.suite, it.judge.name) for it in probings]
    with read_warehouse(workspace) as reader:
        rows, notices = (
            [row for row in reader.rows(sql) if (row["suite"], row["judge"]) in asked]
            for sql in ("FROM judge_probes", "FROM notices WHERE kind = 'probes'")
        )
    return {"probes": rows, "notes": [row["message"] for row in notices]}


def print_probes(data: dict[str, Any]) -> None:
    totals: dict[tuple[str, str], list[dict[str, Any]]] = {}
    for row in data["probes"]:
        if row["criterion"] is None:
            totals.setdefault((row["suite"], row["judge"]), []).append(row)
    for (suite, judge), rows in totals.items():
        say(f"\n{suite}: probes of {judge}", "bold")
        headers = ["Probe", "Replies", "Shift", "95% interval", "Noise", "Result"]
        body = [
            [
                *(row["probe"], f"{row['n']:,}", f"{row['shift']:+.1f}"),
                "" if row["ci_low"] is None else f"{row['ci_low']:.1f} to {row['ci_high']:.1f}",
                *(percent(row["noise"]), "Failed." if row["is_failed"] else row["finding"]),
            ]
            for row in rows
        ]
        print_table(headers, body, right=headers[1:-1])
        if not any(row["is_failed"] for row in rows):
            untested = [row["probe"] for row in rows if row["finding"].startswith(UNTESTED)]
            but = f", but these replies can't test it on {', '.join(untested)}" if untested else ""
            say(f"{judge} fails no probe{but}.")
        for probe, need in _NEEDS.items():
            if not any(row["probe"] == probe for row in rows):
                say(f"{probe} has no result: it takes a verdict on {need}.")
    say()
    for note in data["notes"]:
        say(note, "yellow")
    say(*((_KEY, "dim") if totals else ("No probe has a result yet.", "yellow")))
