"""How the figures were made: the rubric, and the run's settings."""

import json
from collections.abc import Iterator

from tutorbench_pipeline.reports.blocks import Block, Column, Field, Row, Table, Text, table_of
from tutorbench_pipeline.reports.facts import MAX_COLUMNS, Facts, SuiteFacts
from tutorbench_pipeline.reports.sections.figures import TUTOR

_TOTALS = {
    "points": "Points earned ÷ points possible",
    "mean": "The mean of the criteria's shares",
    "categories": "The mean of the categories' weighted means",
    "top_label": "The share of criteria at their top score",
}
_SCORERS = {
    "judge": "the judge",
    "rule": "a rule",
    "reward": "a reward model",
    "pairwise": "a pairwise judge",
    "student": "the simulated student's attempts",
}
_PARTS = {"system": "System prompt", "user": "Message template"}


def rubric(suite: SuiteFacts) -> Iterator[Block]:
    fields = [
        Field("Criterion", "name", "criterion"),
        Field("What it asks", "prose", _description),
        Field("What each score means", "prose", _anchors),
        Field("Scored by", "name", _scorer),
        Field("Weight", "ratio", lambda row: None if row["is_gate"] else row["weight"]),
        Field("Category", "name", "category", is_optional=True),
    ]
    yield Text("heading", f"Rubric, version {suite.about['rubric_version']}")
    if shared := [row for row in suite.criteria if row["is_shared"]]:
        yield table_of(shared, fields)
    if own := [row for row in suite.criteria if not row["is_shared"]]:
        yield Text("note", "These criteria belong to particular questions.")
        yield table_of(own, fields, folded="List them" if len(own) > MAX_COLUMNS else "")


def _has_no_one_wording(criterion: Row) -> bool:
    return not criterion["is_shared"] and criterion["n_wordings"] > 1


def _description(criterion: Row) -> str:
    if _has_no_one_wording(criterion):
        return f"The questions word it in {criterion['n_wordings']:,} ways. Each shows its own."
    reworded = "\nSome questions reword it or add to it, and show how." if criterion["n_wordings"] > 1 else ""
    return f"{criterion['description']}{reworded}"


def _anchors(criterion: Row) -> str | None:
    if _has_no_one_wording(criterion):
        return None
    anchors = json.loads(criterion["anchors"] or "null")
    return "\n".join(f"{score}: {text}" for score, text in anchors.items()) if anchors else "From 0 to 1."


def _scorer(criterion: Row) -> str:
    cap = f", capped by the {criterion['cap']} rule" if criterion["cap"] else ""
    return _SCORERS[criterion["scored_by"]] + cap + (", as a gate" if criterion["is_gate"] else "")


def settings(facts: Facts, suite: SuiteFacts) -> Iterator[Block]:
    yield Text("heading", "This run")
    yield Table([Column("Setting", "name"), Column("Value", "prose")], _run(facts, suite))
    model = [
        Field("Model", "prose", _model),
        Field("Kind", "word", "kind"),
    ]
    yield Text("heading", "Tutors")
    tutors = tutor_rows(facts, suite)
    yield table_of(
        tutors,
        [
            TUTOR,
            *model,
            Field("Prompt", "word", "prompt"),
            Field("Trials", "count", lambda row: row.get("n_trials")),
            Field("Tokens in", "count", lambda row: row.get("input_tokens"), is_optional=True),
            Field("Tokens out", "count", lambda row: row.get("output_tokens"), is_optional=True),
            Field("Cost (USD)", "usd", "cost_usd"),
            Field("Median latency (s)", "ratio", latency_s),
        ],
    )
    if any(row["cost_usd"] is None for row in tutors):
        yield Text("note", "A blank cost means that the price is unknown.")
    yield Text("heading", "Judges")
    yield table_of([facts.judges[judge] for judge in suite.judges], [Field("Judge", "name", "judge"), *model])


def prompts(suite: SuiteFacts) -> Iterator[Block]:
    if not suite.prompts:
        return
    yield Text("heading", "Prompts")
    yield Text(
        "note",
        "A tutor's prompt is a template that each question fills in, unless the question has its own. "
        "A judge's instructions follow a question's criteria and assignment, and are shown for one question.",
    )
    names: dict[tuple[str, str, str | None, str], list[str]] = {}
    for row in suite.prompts:
        names.setdefault((row["role"], row["part"], row["case_id"], row["text"]), []).append(row["name"])
    for (role, part, case_id, text), sharing in names.items():
        title = f"{_PARTS[part]} of {role} {', '.join(sharing)}" + (f", for {case_id}" if case_id else "")
        # A row for each paragraph, since a spreadsheet's row shows only so many lines.
        paragraphs = [[it] for it in text.strip().split("\n\n") if it.strip()]
        yield Table([Column(title, "prose")], paragraphs, folded=title)


def tutor_rows(facts: Facts, suite: SuiteFacts) -> list[Row]:
    usage = {row["tutor"]: row for row in suite.usage}
    boards = {row["tutor"]: row for row in suite.leaderboard}
    return [
        {**row, **facts.tutors[name], **usage.get(name, {}), "params": row["params"]}
        for name, row in sorted(boards.items())
    ]


def latency_s(row: Row) -> float | None:
    return None if row["median_latency_ms"] is None else float(row["median_latency_ms"]) / 1000


def _model(role: Row) -> str:
    details = {
        "Parameters": role["params"] not in ("{}", "null") and role["params"],
        "Revision": role["revision"],
        "Source": role.get("source") and ", ".join(_facts(json.loads(role["source"]))),
        "Server version": role.get("server_version"),
        "Request adjusted": role.get("adjustments"),
        "Corrects": role.get("corrects"),
    }
    name = role["model"] and f"{role['provider']}/{role['model']}"
    lines = [name, *(f"{label}: {value}" for label, value in details.items() if value), role["note"]]
    return "\n".join(filter(None, lines))


def _facts(source: Row) -> Iterator[str]:
    for name, value in source.items():
        if isinstance(value, dict):
            yield f"{name} ({', '.join(_facts(value))})"
        else:
            yield f"{name}: {value if isinstance(value, str) else json.dumps(value)}"


def _run(facts: Facts, suite: SuiteFacts) -> list[list[str]]:
    about = suite.about
    values = {
        "Suite": suite.name,
        "Questions": f"{about['n_cases']:,}",
        "Rubric": f"Version {about['rubric_version']}, content hash {about['rubric_hash']}",
        "A reply's total": _TOTALS[about["total_method"]],
        "Pass mark": about["pass_percent"] is not None and f"{about['pass_percent']:g}%",
        "Simulated student": about["student"],
        "Skill": about["skill"],
        "Credit": about["credit"],
        "Published": published(facts),
        "Fingerprint": about["content_hash"],
    }
    return [[name, value] for name, value in values.items() if value]


def published(facts: Facts) -> str:
    publication = facts.publication
    return (
        f"{publication['published_at']:%Y-%m-%d %H:%M} UTC by tutorbench {publication['tutorbench_version']}"
    )
