"""The sentences that the report opens on."""

from dataclasses import replace

import pytest

from tutorbench_pipeline.reports.blocks import Bars, Scatter, Table, Text
from tutorbench_pipeline.reports.facts import read_facts
from tutorbench_pipeline.reports.sections.overview import overview
from tutorbench_pipeline.reports.sections.skills import skills
from tutorbench_pipeline.reports.sections.tradeoffs import tradeoffs
from tutorbench_pipeline.warehouse.reader import read_warehouse


def facts_of(bench, *names):
    with read_warehouse(bench.workspace) as reader:
        facts = read_facts(reader)
    return replace(facts, suites=[it for it in facts.suites if not names or it.name in names])


def sentences(facts):
    return "\n".join(block.text for block in overview(facts) if isinstance(block, Text))


@pytest.mark.slow
class TestWithTutorsThatDiffer:
    def test_a_certain_lead_is_called_clear(self, compared):
        words = sentences(facts_of(compared, "python"))
        assert "ace leads on Python help with 97.9 (" in words
        assert "clearly ahead of weak with 31.2 (" in words

    def test_a_lead_on_four_questions_is_not_certain(self, compared):
        assert "but that is not certain" in sentences(facts_of(compared, "math_learning"))

    def test_a_partial_run_names_no_leader(self, compared):
        words = sentences(facts_of(compared, "big"))
        assert "Nobody leads yet" in words
        assert "Only some questions have been asked: 8 of 120 in Big." in words

    def test_leads_are_counted_over_the_suites_that_rank(self, compared):
        words = sentences(facts_of(compared))
        assert "helper leads on 1 of the 2 suites that rank two tutors or more. Its lead could be" in words
        assert "ace leads on 1 of them. It is clearly ahead on Python help." in words

    def test_suites_are_never_averaged(self, compared):
        [table] = [it for it in overview(facts_of(compared)) if isinstance(it, Table)]
        assert len(table.rows) == 3
        assert {it.title for it in table.columns} == {"Suite", "ace", "weak", "helper", "teller"}

    def test_a_lone_suite_gets_a_chart_that_leads_to_its_replies(self, compared):
        [bars] = [it for it in overview(facts_of(compared, "python")) if isinstance(it, Bars)]
        assert bars.links[0] == {"suite": "python", "judge": "j", "tutor": "ace", "metric": "score"}

    def test_failed_gates_are_counted(self, compared):
        assert "Python help: weak in 2 of 12 replies." in sentences(facts_of(compared))

    def test_costs_are_the_warehouses(self, compared):
        [each] = compared.values("SELECT 100 * avg(cost_usd) FROM responses WHERE tutor = 'ace'")
        [judges] = compared.values("SELECT sum(cost_usd) FROM spending WHERE role = 'judge'")
        words = sentences(facts_of(compared))
        assert f"${each:.2f} from ace" in words
        assert f"${judges:.2f} on judges" in words

    def test_a_judge_that_nobody_has_checked_is_called_unmeasured(self, compared):
        assert "Agreement with people is not measured on Python help." in sentences(facts_of(compared))


def test_a_measured_judge_is_described(published):
    assert "j and rater gave the same score 100% of the time" in sentences(facts_of(published, "tiny"))


def test_an_unknown_price_is_not_taken_for_free(published):
    assert "The price of odd is unknown." in sentences(facts_of(published))


def test_absent_replies_are_counted_by_suite(published):
    assert "2 replies are empty, blocked or failed: A tiny suite (2)." in sentences(
        facts_of(published, "tiny")
    )


def test_a_failed_probe_is_a_warning(published):
    facts = facts_of(published, "tiny")
    probes = [{"judge": "j", "probe": "padding", "shift": 20.0, "is_failed": True}]
    probed = replace(facts, suites=[replace(facts.suites[0], probes=probes)])
    [warning] = [it.text for it in overview(probed) if isinstance(it, Text) and it.style == "notice"]
    assert warning == "On A tiny suite, j failed 1 of 1 probe with altered replies: padding."


def altered(facts, table, change):
    """With `change(row)` laid over each row of one of the first suite's tables."""
    rows = [{**row, **change(row)} for row in getattr(facts.suites[0], table)]
    return replace(facts, suites=[replace(facts.suites[0], **{table: rows}), *facts.suites[1:]])


def test_a_trial_that_was_never_run_is_incomplete(published):
    facts = facts_of(published, "short")
    assert "every reply is in" in sentences(facts)
    words = sentences(altered(facts, "leaderboard", lambda row: {"n_expected": 6, "n_pending": 3}))
    assert "6 replies are still to be asked for: " in words
    assert "every reply is in" not in words


def test_controls_that_wait_for_a_verdict_are_incomplete_where_there_is_no_tutor(published):
    facts = altered(
        facts_of(published, "short"), "leaderboard", lambda _: {"kind": "control", "n_pending": 1}
    )
    assert "3 replies are waiting to be scored" in sentences(facts)


def test_tutors_whose_calls_all_failed_are_not_called_recorded(published):
    words = sentences(altered(facts_of(published, "short"), "usage", lambda _: {"n_answered": 0}))
    assert "No model has answered as a tutor yet" in words


def test_a_model_is_measured_even_where_people_have_scored_more(published):
    facts = facts_of(published, "tiny")
    facts = altered(facts, "leaderboard", lambda row: {"n_scored": 99} if row["judge"] == "rater" else {})
    assert facts.suites[0].judges[0] == "rater"
    assert "j and rater gave the same score" in sentences(facts)


@pytest.mark.slow
class TestGates:
    def test_a_failure_that_only_the_second_judge_found_is_told(self, compared):
        lenient = {"n_gate_failed": 0, "n_gate_passed": 12}
        facts = facts_of(compared, "python")
        words = sentences(altered(facts, "leaderboard", lambda row: lenient if row["judge"] == "j" else {}))
        assert "weak in 2 of 12 replies. Checked by strict." in words

    def test_unchecked_replies_are_not_left_out_of_the_count(self, compared):
        facts = altered(facts_of(compared, "python"), "gates", lambda _: {"n_unchecked": 10})
        facts = altered(facts, "leaderboard", lambda _: {"n_gate_passed": 0})
        assert "weak in at least 2 of 12 replies." in sentences(facts)
        words = sentences(altered(facts, "leaderboard", lambda _: {"n_gate_failed": 0, "n_gate_passed": 2}))
        assert "No failure has been found on Python help, but some replies are still unchecked." in words


@pytest.mark.slow
def test_a_lead_among_many_suites_names_who_had_no_rank(compared):
    facts = facts_of(compared, "python", "math_learning")
    first = facts.suites[0]
    late = {**first.board(first.judges[0])[-1], "tutor": "late", "kind": "model", "rank": None}
    facts = replace(facts, suites=[replace(first, leaderboard=[*first.leaderboard, late]), facts.suites[1]])
    assert f"too few replies scored for a rank: late on {first.title}." in sentences(facts)


def test_a_partial_figure_has_its_interval(published):
    partial = {"is_partial": True, "rank": None, "percent": 41.7, "ci_low": 30.1, "ci_high": 54.3}
    facts = altered(facts_of(published, "short"), "leaderboard", lambda _: partial)
    [table] = [it for it in overview(facts) if isinstance(it, Table)]
    assert table.rows[0][1].coverage == "41.7 so far\n(30 to 54)\n3 of 3"


def test_skills_and_scatter_charts_say_where_lower_is_better(published):
    facts = altered(facts_of(published, "short"), "metrics", lambda _: {"kind": "fault_rate"})
    facts = altered(facts, "leaderboard", lambda row: {"kind": "model", "median_latency_ms": 5})
    charts = [it for it in tradeoffs(facts.suites[0], "rules") if isinstance(it, Scatter)]
    assert {it.y_title for it in charts} == {"Brevity (%; lower is better)"}
    facts = altered(facts, "leaderboard", lambda row: {"kind": "floor", "percent": len(row["tutor"])})
    blocks = list(skills(facts))
    assert any(it.text.startswith("Lower is better on") for it in blocks if isinstance(it, Text))
    best = next(it for it in blocks if isinstance(it, Table)).rows[-1]
    assert [it.coverage for it in best[1:] if it] == ["odd"]
