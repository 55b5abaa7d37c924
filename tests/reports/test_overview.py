"""The sentences that the report opens on."""

from dataclasses import replace

import pytest

from tutorbench_pipeline.reports.blocks import Bars, Table, Text
from tutorbench_pipeline.reports.facts import read_facts
from tutorbench_pipeline.reports.sections.overview import overview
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
