"""Every suite on one screen. Suites measure different things, so no score is averaged across them."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from tutorbench_pipeline.errors import counted
from tutorbench_pipeline.reports.blocks import Bars, Block, Column, Figure, Link, Row, Table, Text
from tutorbench_pipeline.reports.facts import Facts, SuiteFacts, grouped, judged_by
from tutorbench_pipeline.reports.sections.figures import dollars, in_words, listed, so_far_text
from tutorbench_pipeline.reports.sections.leaderboard import (
    headline_figure,
    is_lower_better,
    leaderboard,
    partly_asked,
    scored_by,
)
from tutorbench_pipeline.reports.sections.leaders import Standings, standings, who_leads
from tutorbench_pipeline.reports.sections.trust import trust
from tutorbench_pipeline.warehouse.beside import SOUND_COLUMNS, SOUND_KEY
from tutorbench_pipeline.warehouse.partial import PARTIAL, has_score

_KEY = (
    "Each figure is out of 100, with its 95% interval. Suites measure different things, so compare tutors "
    "within a suite."
)
_METRIC_KEYS = {
    "sound_rate": "Sound rate is the share of replies with full points on every essential criterion.",
    "clean_gain": "Clean gain is how much more often a simulated student succeeds, where no answer leaked.",
}
_PAYERS = {"tutor": "tutors", "judge": "judges", "student": "the simulated student"}
_GAPS = (
    ("", "n_unasked", "{} still to be asked for"),
    ("absent", "n_absent", "{} empty, blocked or failed"),
    ("judge_failed", "n_judge_failed", "{} without a usable verdict"),
    ("pending", "n_unscored", "{} waiting to be scored"),
)
_MAX_SUITES_NAMED = 4
_NO_YARDSTICKS: Link = {"tutor": "*real"}
"""The counts here leave out controls and floors, so their links must too. `matching.js` reads it."""


def overview(facts: Facts) -> Iterator[Block]:
    found = standings(facts.suites)
    yield Text("title", "Overview")
    yield Text("heading", "Who leads")
    yield from who_leads(found)
    if len(found) == 1 and found[0].tutors and all(map(has_score, found[0].tutors)):
        yield from _one_suite(facts, found[0])
    elif found:
        yield _tutors_by_suite(found)
        yield Text("note", " ".join([_KEY, *_metric_keys(found)]))
    yield from _sound_rates(found)
    notes = [
        row for it in found for row in it.suite.notices if (row["kind"], row["judge"]) == ("note", it.judge)
    ]
    if notes:
        yield Text("note", " ".join(grouped(notes, "message")))
    yield from _gates(facts.suites)
    yield from _cost(facts, found)
    yield from trust(facts, found)
    yield from _incomplete(facts, found)


def _one_suite(facts: Facts, it: Standings) -> Iterator[Block]:
    """There is room for its chart, controls and all."""
    [bars] = (block for block in leaderboard(facts, it.suite, it.judge) if isinstance(block, Bars))
    yield replace(bars, links=[{**it.link, **link} for link in bars.links])
    words = " ".join([f"{it.suite.title} is {scored_by(facts, it.judge)}.", *_metric_keys([it])])
    yield Text("body", words, {**it.link, "view": "results"})


def _sound_rates(found: Sequence[Standings]) -> Iterator[Text]:
    """A total can put a tutor that gives the answer away above one that teaches."""
    for it in found:
        board = it.suite.board(it.judge) if len(found) == 1 else it.tutors
        rows = [row for row in board if has_score(row) and row["sound_rate"] is not None]
        if rows and _metric(it) != "sound_rate":
            rates = [
                f"{row['tutor']} {SOUND_COLUMNS.text(row)}"
                for row in sorted(rows, key=lambda row: -row["sound_rate"])
            ]
            words = f"Sound replies on {it.suite.title}, in percent: {listed(rates)}. {SOUND_KEY}."
            yield Text("body", words)


def _metric_keys(found: Sequence[Standings]) -> list[str]:
    metrics = set(map(_metric, found))
    return [key for name, key in _METRIC_KEYS.items() if name in metrics]


def _tutors_by_suite(found: Sequence[Standings]) -> Table:
    """Whichever there are fewer of go across, so that the table fits."""
    real = [it.tutors for it in found]
    boards = real if any(real) else [it.suite.board(it.judge) for it in found]
    by_tutor = grouped((row for board in boards for row in board), "tutor")
    cells = [
        {row["tutor"]: _brief(it, row) for row in board} for it, board in zip(found, boards, strict=True)
    ]
    tutors = sorted(by_tutor, key=lambda name: sum(-1 / row["rank"] for row in by_tutor[name] if row["rank"]))
    titles = [_suite_title(it) for it in found]
    suite_links: list[Link] = [{**it.link, "metric": _metric(it)} for it in found]
    tutor_links: list[Link] = [{"tutor": name} for name in tutors]
    if len(found) < len(tutors) and len(tutors) > 6:
        return Table(
            [Column("Tutor", "name"), *(Column(title, "figure") for title in titles)],
            [[name, *(it.get(name) for it in cells)] for name in tutors],
            row_links=tutor_links,
            column_links=[None, *suite_links],
        )
    return Table(
        [Column("Suite", "name"), *(Column(name, "figure") for name in tutors)],
        [[title, *map(it.get, tutors)] for title, it in zip(titles, cells, strict=True)],
        row_links=suite_links,
        column_links=[{"view": "results", "metric": ""}, *tutor_links],
    )


def _metric(it: Standings) -> str:
    return str(it.suite.board(it.judge)[0]["metric"])


def _suite_title(it: Standings) -> str:
    direction = ", lower is better" if is_lower_better(it.suite, _metric(it)) else ""
    return f"{it.suite.title}\n{in_words(_metric(it))} by {it.judge}{direction}"


def _brief(it: Standings, row: Row) -> Figure:
    """Without the reasons for gaps, since what is incomplete has sentences of its own."""
    figure = headline_figure(it.suite, row)
    if row["percent"] is None:
        return figure._replace(coverage="not scored")
    scored = f"{row['n_scored']:,} of {row['n_expected']:,}"
    if row["is_partial"]:
        return figure._replace(coverage=f"{so_far_text(row) or PARTIAL}\n{scored}")
    words = ""
    if len(it.ranked) > 1 and row in it.contenders:
        words = "clearly best" if it.clear_leader else "could be best"
    return figure._replace(coverage=words if row["rank"] else f"no rank: {scored}")


def _gates(suites: Sequence[SuiteFacts]) -> Iterator[Block]:
    yield Text("heading", "Failed gates")
    gated = [suite for suite in suites if any(row["is_gate"] for row in suite.criteria)]
    clean, unfinished, sentences = [], [], []
    for suite in gated:
        # A failure that any judge found is told, even if another has checked more replies.
        boards = (Standings(suite, judge) for judge in suite.judges)
        it = max(boards, key=lambda one: (bool(_failing(one)), _n_checked(one)), default=None)
        if not it:
            continue
        if counts := [f"{row['tutor']} in {_failures(it, row)}" for row in _failing(it)]:
            whose = f" Checked by {it.judge}." if suite.judges[1:] else ""
            words = f"{suite.title}: {listed(counts)} replies.{whose}"
            sentences.append(Text("body", words, {**it.link, **_NO_YARDSTICKS, "outcome": "gate"}))
        elif any(_has_unchecked(it, row) for row in it.tutors):
            unfinished.append(suite.title)
        elif _n_checked(it):
            clean.append(suite.title)
    if clean:
        sentences.append(Text("body", f"No tutor failed a gate on {listed(clean)}."))
    if unfinished:
        words = f"No failure has been found on {listed(unfinished)}, but some replies are still unchecked."
        sentences.append(Text("body", words))
    nothing = "No tutor's reply has been checked yet." if gated else "No suite here has a gate."
    yield from sentences or [Text("body", nothing)]
    if gated:
        yield Text("note", "A gate is something that a reply must never do, such as leak a secret.")


def _failing(it: Standings) -> list[Row]:
    return sorted((row for row in it.tutors if row["n_gate_failed"]), key=lambda row: -row["n_gate_failed"])


def _failures(it: Standings, row: Row) -> str:
    """A reply fails on one gate but passes only on all, so until all are checked it would be "2 of 2"."""
    if not _has_unchecked(it, row):
        return f"{row['n_gate_failed']:,} of {_checked(row):,}"
    n_replies = it.suite.used(row["tutor"], "n_responses") - row["n_absent"]
    return f"at least {row['n_gate_failed']:,} of {max(n_replies, _checked(row)):,}"


def _has_unchecked(it: Standings, row: Row) -> bool:
    return any(
        gate["n_unchecked"] for gate in judged_by(it.judge, it.suite.gates) if gate["tutor"] == row["tutor"]
    )


def _checked(row: Row) -> int:
    return int(row["n_gate_passed"] + row["n_gate_failed"])


def _n_checked(it: Standings) -> int:
    return sum(map(_checked, it.tutors))


def _cost(facts: Facts, found: Sequence[Standings]) -> Iterator[Block]:
    yield Text("heading", "Cost")
    rows = [
        {**row, "n_answered": count}
        for it in found
        for row in it.tutors
        if row["kind"] == "model" and (count := it.suite.used(row["tutor"], "n_answered"))
    ]
    prices, unknown = {}, []
    for tutor, own in grouped(rows, "tutor").items():
        if any(row["cost_usd"] is None for row in own):
            unknown.append(tutor)
        else:
            prices[tutor] = 100 * sum(row["cost_usd"] for row in own) / sum(row["n_answered"] for row in own)
    if prices:
        each = [f"{dollars(prices[name])} from {name}" for name in sorted(prices, key=prices.__getitem__)]
        yield Text("body", f"A hundred replies cost {listed(each, 12)}.")
    if unknown:
        yield Text("body", f"The price of {listed(unknown)} is unknown. Add it to `prices:` in models.yaml.")
    if spent := [_spent(row) for row in facts.spending if row["role"] in _PAYERS]:
        yield Text("body", f"Spent so far: {listed(spent)}.")
    if not rows and any(row["kind"] == "model" for it in found for row in it.tutors):
        yield Text("body", "No model has answered as a tutor yet, so the cost of a reply is unknown.")
    elif not rows:
        yield Text("body", "No tutor was called: these replies are recorded or fixed.")
    elif len(found) > 1 and prices:
        yield Text(
            "note",
            "Over all of a tutor's replies, a dialogue counting as one. Each suite has its own figure.",
        )


def _spent(row: Row) -> str:
    payer = _PAYERS[row["role"]]
    if row["n_unpriced"] == row["n_calls"] and not row["cost_usd"]:
        return f"an unknown sum on {payer}"
    unpriced = f" (without {counted(row['n_unpriced'], 'unpriced call')})" if row["n_unpriced"] else ""
    return f"{dollars(row['cost_usd'] or 0)} on {payer}{unpriced}"


def _incomplete(facts: Facts, found: Sequence[Standings]) -> Iterator[Block]:
    yield Text("heading", "What is incomplete")
    sentences = [Text("notice", f"{row['suite']}: {row['message']}") for row in facts.unavailable]
    if partly := [_asked(it.suite) for it in found if partly_asked(it.suite)]:
        sentences.append(Text("body", f"Only some questions have been asked: {listed(partly, 12)}."))
    # Until there is a tutor, the controls are what the overview shows.
    has_tutors = any(it.tutors for it in found)
    boards = [(it, it.tutors if has_tutors else it.suite.board(it.judge)) for it in found]
    for outcome, column, words in _GAPS:
        counts = [(it, count) for it, rows in boards if (count := sum(_gap(it, row, column) for row in rows))]
        if counts:
            counts.sort(key=lambda pair: -pair[1])
            total = counted(sum(count for _, count in counts), "reply is", "replies are")
            where = listed((f"{it.suite.title} ({count:,})" for it, count in counts), _MAX_SUITES_NAMED)
            link = {**counts[0][0].link, **(_NO_YARDSTICKS if has_tutors else {}), "outcome": outcome}
            sentences.append(Text("body", f"{words.format(total)}: {where}.", link if outcome else None))
    yield from sentences or [Text("body", "Nothing: every reply is in, and scored.")]
    if sentences:
        yield Text("note", "A missing reply or score never counts as a bad one.")


def _asked(suite: SuiteFacts) -> str:
    counts = sorted(partly_asked(suite))
    span = f"{counts[0]:,}" if len(counts) == 1 else f"{counts[0]:,} to {counts[-1]:,}"
    return f"{span} of {suite.about['n_cases']:,} in {suite.title}"


def _gap(it: Standings, row: Row, column: str) -> int:
    if column == "n_unasked":
        # Later trials, say. Questions that were never asked have a sentence of their own.
        return 0 if partly_asked(it.suite) else n_unasked(it.suite, row)
    if column == "n_unscored":
        return max(0, int(row["n_pending"]) - n_unasked(it.suite, row))
    return int(row[column])


def n_unasked(suite: SuiteFacts, row: Row) -> int:
    return int(row["n_expected"]) - suite.used(row["tutor"], "n_responses")
