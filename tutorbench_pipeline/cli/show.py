"""`show`."""

import json
import re
import sys
import textwrap
from collections.abc import Iterator
from pathlib import Path
from typing import Any

import click

from tutorbench_pipeline.cli.options import find_workspace
from tutorbench_pipeline.cli.printing import console, percent, print_code, print_table, say
from tutorbench_pipeline.errors import InputError, unknown
from tutorbench_pipeline.scoring.prose import count, formatting_findings
from tutorbench_pipeline.warehouse.reader import Reader, read_warehouse

_ONE_RESPONSE = "suite = {} AND tutor = {} AND trial = {} AND case_id = {}"
_MATERIAL_NAME = re.compile(r'^<material name="(.+)">$', re.MULTILINE)
_READING_WIDTH = 110


@click.command("show")
@click.argument("tutor", required=False)
@click.argument("question", required=False)
@click.option("--model", "--tutor", "named_tutor", metavar="NAME", help="The same as TUTOR.")
@click.option(
    "--question", "--questions", "--case", "named_question", metavar="ID", help="The same as QUESTION."
)
@click.option("--suite", metavar="NAME", help="Needed only if the question's id is in several suites.")
@click.option("--trial", type=click.IntRange(min=1), default=1, metavar="N", show_default=True)
@click.option("--judge", metavar="NAME", help="Show only this judge's scores.")
@click.option(
    "--requests",
    "--show-requests",
    "with_requests",
    is_flag=True,
    help="Add each request, exactly as it was sent.",
)
@click.option("--text", help="Give the counts and findings for this text instead.")
@click.option(
    "--workspace", type=click.Path(path_type=Path), metavar="DIR", help="Default: the current folder."
)
def show_command(
    workspace: Path | None, text: str | None, trial: int, with_requests: bool, **names: str | None
) -> None:
    """Show one response with its scores, such as `show reference 7`, or the findings for any --text."""
    if text is not None:
        _print_findings(text)
        return
    tutor, question = names["named_tutor"] or names["tutor"], names["named_question"] or names["question"]
    if names["named_tutor"] and names["tutor"] and not question:
        question = names["tutor"]
    if not (tutor and question):
        raise click.UsageError("Name a tutor and a question, such as `show reference 7`, or give --text.")
    with read_warehouse(find_workspace(workspace)) as reader:
        response = _find_response(reader, tutor, question, names["suite"], trial)
        _print_response(reader, response)
        _print_scores(reader, response, names["judge"])
    if with_requests:
        from tutorbench_pipeline.cli.show_requests import print_requests

        print_requests(find_workspace(workspace), response, names["judge"])


def _find_response(
    reader: Reader, tutor: str, question: str, suite: str | None, trial: int
) -> dict[str, Any]:
    tutors = [row["tutor"] for row in reader.rows("SELECT tutor FROM tutors")]
    if tutor not in tutors:
        raise InputError.at(unknown("tutor", tutor, tutors))
    asked = reader.rows("SELECT suite, case_id, trial FROM responses WHERE tutor = {}", tutor)
    if suite and suite not in (suites := {row["suite"] for row in asked}):
        raise InputError.at(f"{tutor}: {unknown('suite', suite, suites)}")
    asked = [row for row in asked if suite in (None, row["suite"])]
    found = [row for row in asked if row["case_id"].casefold() == question.casefold()]
    if not found and question.isdecimal():
        found = [row for row in asked if re.search(rf"(?<!\d)0*{int(question)}$", row["case_id"])]
    if not found:
        raise InputError.at(f"{tutor}: {unknown('question', question, (row['case_id'] for row in asked))}")
    cases = sorted({f"{row['case_id']} in {row['suite']}" for row in found})
    if len(cases) > 1:
        raise InputError.at(
            f'"{question}" could be {", ".join(cases[:6])}. Give its whole id, or add --suite.'
        )
    if trial not in (trials := sorted(row["trial"] for row in found)):
        raise InputError.at(f"{tutor} has no trial {trial} of it. Use --trial with one of {trials}.")
    key = (found[0]["suite"], tutor, trial, found[0]["case_id"])
    return reader.rows(f"FROM responses JOIN cases USING (suite, case_id) WHERE {_ONE_RESPONSE}", *key)[0]


def _print_response(reader: Reader, response: dict[str, Any]) -> None:
    about = ", ".join(filter(None, [response["type"], response["category"]]))
    case = f"{response['suite']} {response['case_id']} ({about})"
    say(f"{case}: {response['tutor']}, trial {response['trial']}", "bold")
    [tutor] = reader.rows("SELECT note FROM tutors WHERE tutor = {}", response["tutor"])
    if tutor["note"]:
        say(tutor["note"], "yellow")
    if response["server_version"]:
        say(f"Server version: {response['server_version']}")
    if materials := _MATERIAL_NAME.findall(response["materials"] or ""):
        say(f"Materials: {', '.join(materials)}")
    if images := json.loads(response.get("images") or "[]"):
        say(f"Images, which the HTML report shows: {', '.join(it['name'] for it in images)}")
    if tags := json.loads(response.get("tags") or "{}"):
        say("Tags: " + ", ".join(f"{name}: {value}" for name, value in tags.items()))
    if response["task"]:
        say("\nThe task", "bold")
        say(_indented(response["task"]))
    for file in json.loads(response.get("code") or "[]"):
        say(f"\n{file['name']}", "bold")
        print_code(file["name"], file["text"])
    if response["listing"] and not response.get("code"):
        say(f"\n{response['listing']}")
    for heading, text in _conversation(response):
        say(f"\n{heading}", "bold")
        say(_indented(text))
    say()
    is_dialogue = response["turns"] > 1
    if response["status"] != "ok":
        what = "The dialogue broke off" if is_dialogue and response["transcript"] else "No reply"
        say(f"{what} ({response['status']}). {response['detail'] or ''}", "yellow")
        return
    if response["is_truncated"]:
        say(f"{'A turn' if is_dialogue else 'The reply'} was cut off at the token limit.", "yellow")
    _print_findings(response["text"], "Last turn: " if is_dialogue else "")


def _conversation(response: dict[str, Any]) -> Iterator[tuple[str, str]]:
    """Each turn with its heading. Tutor turns are numbered as the rules' findings number them."""
    for turn in json.loads(response["history"] or "[]"):
        yield f"{turn['role'].title()} (earlier)", turn["text"]
    yield "Student", response["student_message"]
    lone = [{"role": "tutor", "text": response["text"]}] if response["text"] else []
    number, turns = 1, response["turns"]
    for turn in json.loads(response["transcript"] or "[]") or lone:
        if turn["role"] == "student":
            number += 1
            yield "Student", turn["text"]
        elif turn["role"] == "tool":
            yield f"The tutor called {turn['call']}", turn["text"]
        else:
            yield f"Tutor, turn {number} of {turns}" if 1 < turns >= number else "Tutor", turn["text"]


def _indented(text: str) -> str:
    """A terminal would fold long lines mid-word and lose the indent. A pipe gets them whole."""
    if sys.stdout.isatty():
        width = max(20, min(console().width, _READING_WIDTH) - 2)
        text = "\n".join(textwrap.fill(line, width, break_on_hyphens=False) for line in text.split("\n"))
    return textwrap.indent(text, "  ")


def _print_scores(reader: Reader, response: dict[str, Any], only_judge: str | None) -> None:
    key = [response[name] for name in ("suite", "tutor", "trial", "case_id")]
    totals = reader.rows(
        f"FROM case_scores JOIN judges USING (judge) WHERE {_ONE_RESPONSE} ORDER BY judge", *key
    )
    scores = reader.rows(
        f"FROM scores JOIN criteria USING (suite, criterion) WHERE {_ONE_RESPONSE} ORDER BY position", *key
    )
    if only_judge and only_judge not in (judges := [total["judge"] for total in totals]):
        raise InputError.at(unknown("judge", only_judge, judges))
    for total in totals:
        if only_judge not in (None, total["judge"]):
            continue
        say(f"\n{total['judge']}: {_verdict(total)}", "bold")
        if total["note"]:
            say(total["note"], "yellow")
        print_table(
            ["Criterion", "Points", "Why"],
            [_score_row(row) for row in scores if row["judge"] == total["judge"]],
        )


def _verdict(total: dict[str, Any]) -> str:
    parts = [
        total["status"].replace("_", " ") if total["percent"] is None else f"{percent(total['percent'])}%"
    ]
    if total["is_passed"] is not None:
        parts.append("passed" if total["is_passed"] else "not passed")
    if total["gate"]:
        parts.append(f"gate: {total['gate']}")
    return ", ".join(parts)


def _score_row(score: dict[str, Any]) -> list[str]:
    points = (
        score["status"].replace("_", " ")
        if score["points"] is None
        else f"{round(score['points'], 3):g}/{score['max_points']:g}"
    )
    # Why there is no reply is said once, under the transcript.
    why = [] if score["status"] == "no_reply" else [score["explanation"]]
    if score["evidence"]:
        why.append(f'"{score["evidence"]}"' + ("" if score["is_evidence_found"] else " (not in the reply)"))
    if score["lapsed"]:
        why.append(f"An earlier rating lapsed: {score['lapsed']}.")
    return [score["criterion"] + (" (gate)" if score["is_gate"] else ""), points, " ".join(filter(None, why))]


def _print_findings(text: str, label: str = "") -> None:
    counts = count(text)
    sizes = {"character": counts.characters, "word": counts.words, "sentence": counts.sentences}
    say(label + ", ".join(f"{size:,} {unit}{'' if size == 1 else 's'}" for unit, size in sizes.items()))
    findings = formatting_findings(text)
    for kind, example in findings.items():
        say(f'Found {kind}: "{example}"')
    if not findings:
        say("No markdown, raw XML or chained clauses.")
