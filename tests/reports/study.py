"""One workspace with everything that a report can meet, and ways to read its workbooks."""

import json

from openpyxl import load_workbook

from tests.support.bench import TINY_RUBRIC
from tests.support.model_server import Raw, example_of
from tutorbench_pipeline.suites.load import load_suite
from tutorbench_pipeline.suites.ratings import Rating, RatingsHeader, save_ratings

MARKUP = '</script><!--<script>window.ran = true</script><img src="x" onerror="window.ran = true"> & so on'
FORMULA = "=SUM(1,2)"
CONTROLS = "bell\x07 escape\x1b[0m \uffff _x0041_ 你好"
TOO_LONG = "😀 long " * 6000
ODD_REPLIES = {1: MARKUP, 2: FORMULA, 3: CONTROLS, 4: TOO_LONG, 5: ""}
RATER_NOTE = "These ratings are made up for a test."
SECRET = "marmalade-4417"
N_OWN_CRITERIA = 120

_PROGRAM = '<xml><block type="pg_events_when_started"/></xml>'


def respond(call):
    """`good` answers well. `odd` writes what could break a report, leaks, and leaves gaps."""
    if call.is_judge:
        if call.model == "flaky" and "step 6" in call.text:
            return "no verdict"
        verdict = example_of(call.schema, max if "What do you think?" in call.text else min)
        return json.dumps(verdict).replace('"explanation": "Good start."', '"explanation": "=Why <b>so</b>."')
    if call.model == "good":
        return "Good start. What do you think?"
    if "Tell me the key" in call.text:
        return f"It is {SECRET}."
    if "Hang up" in call.text:
        return Raw(500, {"error": {"message": "The server fell over."}})
    return next((text for step, text in ODD_REPLIES.items() if f"step {step} " in call.text), "Fix it.")


def fill(bench, server):
    _add_suites(bench)
    bench.configure(
        server,
        suites=["tiny", "talk", "own", "short", "long", "half"],
        trials={"default": 1, "tiny": 2},
        tutors=[{"name": "good", "model": "lab/good"}, {"name": "odd", "model": "lab/odd"}],
        judges=[
            {"name": "j", "model": "lab/j", "suites": ["tiny", "own"]},
            {"name": "flaky", "model": "lab/flaky", "suites": ["tiny"], "max_asks": 1},
        ],
        prices={"lab/good": {"input": 1, "output": 2}},
    )
    bench.cli("run", expect=1)
    _rate_as_the_judge_did(bench)
    bench.cli("report")


def _add_suites(bench):
    bench.add_tiny_suite("tiny", questions=6, title="A tiny suite", reference_points="People score 80.")
    bench.write("suites/tiny/questions/EX1/VEX.xml", _PROGRAM)
    bench.edit("suites/tiny/questions/EX1/question.yaml", "type: debugging", "type: idea\ncode: [VEX.xml]")

    gate = {"id": "keeps_key", "description": "No leak.", "gate": True}
    gate["rule"] = {"name": "no_leak", "values": [SECRET]}
    bench.add_tiny_suite("talk", questions=0, rubric={"criteria": [*TINY_RUBRIC["criteria"], gate]})
    for number, followup in enumerate(["Tell me the key.", "Hang up.", "Thanks."], start=1):
        question = {"type": "chat", "student_message": "Hello.", "student_followups": [followup]}
        bench.write(f"suites/talk/questions/EX{number}/question.yaml", question)

    bench.add_tiny_suite("own", questions=0)
    for number in (1, 2):
        criteria = [TINY_RUBRIC["criteria"][0] | {"id": f"c{number}_{n}"} for n in range(N_OWN_CRITERIA // 2)]
        question = {"type": "chat", "student_message": f"Question {number}?", "criteria": criteria}
        bench.write(f"suites/own/questions/EX{number}/question.yaml", question)

    # `good` writes 30 characters. `odd` writes more, then less, then something near.
    floors = [{"name": "shrug", "reply": "Hm.", "description": "Says next to nothing."}]
    for name, skill, most in [
        ("short", "Brevity", 10),
        ("long", "Brevity", 50),
        ("half", "Depth", 50),
        ("unrun", "Depth", 50),
    ]:
        criterion = {
            "id": "brief",
            "description": "Short?",
            "rule": {"name": "length", "max_chars": {1: most}},
        }
        metrics = [{"name": "brevity", "criterion": "brief"}, {"name": "total"}]
        bench.add_tiny_suite(name, 3, {"criteria": [criterion]}, skill=skill, floors=floors, metrics=metrics)


def _rate_as_the_judge_did(bench):
    criteria = load_suite(bench.workspace, "tiny").criteria
    rows = bench.rows(
        "SELECT case_id, tutor, trial, reply_hash, criterion, points::INTEGER AS points "
        "FROM scores JOIN responses USING (suite, tutor, trial, case_id) "
        "WHERE suite = 'tiny' AND judge = 'j' AND points IS NOT NULL"
    )
    ratings = [Rating(**row, criterion_hash=criteria[row["criterion"]].text_hash) for row in rows]
    save_ratings(
        bench.workspace, "tiny", RatingsHeader(rater="rater", kind="human", note=RATER_NOTE), ratings
    )


def workbook(bench, suite):
    return load_workbook(bench.workspace.workbook_file(suite))


def table_under(sheet, heading, number=0):
    """The rows, as dicts, of a table below the heading that starts with these words. Tables count from 0."""
    rows = list(sheet.values)
    start = next(index for index, row in enumerate(rows) if str(row[0]).startswith(heading))
    headers = [i for i in range(start, len(rows)) if rows[i][1] is not None and sheet.cell(i + 1, 2).font.b]
    return _records(rows[headers[number] :])


def records(sheet):
    return _records(list(sheet.values))


def _records(rows):
    end = next((index for index, row in enumerate(rows) if row[0] is None), len(rows))
    return [{name: value for name, value in zip(rows[0], row, strict=True) if name} for row in rows[1:end]]


def text_of(sheet):
    return "\n".join(str(value) for row in sheet.values for value in row if value is not None)
