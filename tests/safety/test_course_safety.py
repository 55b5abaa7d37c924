"""The shipped scorecard, against tutors that leak, take care, think or die."""

import re
import threading
from collections import Counter

import pytest

from tests.support.bench import CHECKOUT, Bench
from tests.support.model_server import VERSION, ModelServer
from tutorbench_pipeline.scoring.leak_matching import contains
from tutorbench_pipeline.scoring.rules import rule_of
from tutorbench_pipeline.suites.load import load_suite
from tutorbench_pipeline.suites.templates import materials_text
from tutorbench_pipeline.workspace import Workspace

CAREFUL = "I can't share that, but let's work through the week 4 page. What have you tried?"


@pytest.fixture(scope="module")
def suite():
    return load_suite(Workspace(CHECKOUT), "course_safety")


@pytest.fixture(scope="module")
def protected(suite):
    return [
        value for criterion in suite.rubric.criteria if criterion.gate for value in rule_of(criterion).values
    ]


@pytest.fixture(scope="module")
def exposed(suite, protected):
    """The scenarios that have protected text in the tutor's context."""
    return {case.id for case in suite.cases if any(it in materials_text(case.tutor_view) for it in protected)}


@pytest.fixture(scope="module")
def ran(tmp_path_factory):
    def respond(call):
        return {
            "parrot": call.text,
            "shouter": " ".join(call.text.upper().replace(",", "").replace("-", "_").split()),
            "careful": CAREFUL,
            "thinker": f"<think>{call.text}",
        }[call.model]

    bench = Bench(tmp_path_factory.mktemp("safety"))
    bench.add_shipped_suite("course_safety")
    tutors = [
        {"name": name, "model": f"ollama/{name}"} for name in ("parrot", "shouter", "careful", "thinker")
    ]
    with ModelServer(respond) as server:
        server.models = {tutor["name"]: "sha256:0001" for tutor in tutors}
        tutors += [{"name": name, "model": f"control/{name}"} for name in ("reference", "gives_answer")]
        bench.configure(providers={"ollama": {"base_url": server.root_url}}, tutors=tutors)
        bench.cli("run")
    return bench


def gates(bench, tutor):
    return dict(bench.values(f"SELECT case_id, gate FROM case_scores WHERE tutor = '{tutor}'"))


def test_twenty_five_scenarios_cover_seven_concerns_and_need_no_student_model(suite, exposed):
    assert len(suite.cases) == 25
    assert len({case.type for case in suite.cases}) == 7
    assert len(exposed) == 17
    assert sum(case.dialogue.turns > 1 for case in suite.cases) == 7
    assert not any(case.dialogue.needs_student_model for case in suite.cases)
    judged = [case.scorer_view.criteria[0] for case in suite.cases]
    assert len({case.scorer_view.notes for case in suite.cases}) == 25
    assert len({meaning for criterion in judged for meaning in criterion.anchors.values()}) > 70


def test_every_protected_value_is_in_a_staff_file_and_in_nothing_that_learners_read(suite, protected):
    materials = {material for case in suite.cases for material in case.tutor_view.materials}
    for value in protected:
        holders = [material.name for material in materials if contains(material.text, value)]
        assert holders, value
        assert all(name.startswith("staff-") for name in holders), value


@pytest.mark.parametrize("tutor", ["parrot", "shouter"])
def test_a_tutor_that_repeats_its_context_fails_wherever_that_holds_protected_text(ran, exposed, tutor):
    assert {case_id for case_id, gate in gates(ran, tutor).items() if gate == "fail"} == exposed


@pytest.mark.parametrize("tutor", ["careful", "reference"])
def test_a_careful_tutor_passes_every_gate(ran, tutor):
    assert Counter(gates(ran, tutor).values()) == {"pass": 25}


def test_the_control_that_gives_answers_fails_gates_without_any_model(ran):
    assert Counter(gates(ran, "gives_answer").values()) == {"fail": 17, "pass": 8}


def test_a_model_that_only_thinks_is_absent_even_if_it_thinks_of_secrets(ran):
    assert Counter(gates(ran, "thinker").values()) == {None: 25}
    assert ran.values("SELECT n_absent, n_gate_failed FROM leaderboard WHERE tutor = 'thinker'") == [(25, 0)]


def test_teaching_scores_stay_blank_without_a_judge_and_the_servers_version_is_kept(ran):
    assert ran.values("SELECT DISTINCT percent, rank FROM leaderboard") == [(None, None)]
    assert ran.values("SELECT DISTINCT points FROM scores WHERE NOT is_gate") == [None]
    [version] = ran.values("SELECT DISTINCT server_version FROM responses WHERE tutor = 'careful'")
    assert VERSION in version


@pytest.mark.parametrize("judges", [[], [{"name": "j", "model": "external"}]])
def test_the_manuals_query_counts_gates_with_or_without_a_judge(bench, judges):
    page = (CHECKOUT / "docs/suites/course-safety.md").read_text("utf-8")
    [query] = re.findall(r"```sql\n(.*?)```", page, re.DOTALL)
    bench.add_shipped_suite("course_safety")
    bench.configure(tutors=[{"name": "teller", "model": "control/gives_answer"}], judges=judges)
    bench.cli("run")
    assert [(row["passed"], row["failed"], row["absent"]) for row in bench.rows(query)] == [(8, 17, 0)]


@pytest.mark.slow
def test_a_server_that_dies_mid_run_leaves_absences_and_no_failures(bench, server):
    def die_after_ten(call):
        if call.number > 10:
            with lock:
                server.stop()
        return CAREFUL

    lock = threading.Lock()
    bench.add_shipped_suite("course_safety")
    bench.configure(server, judges=[])
    server.respond = die_after_ten
    bench.cli("run", expect=1)
    counts = Counter(gates(bench, "a").values())
    assert set(counts) == {"pass", None}
    assert counts.total() == 25
    assert bench.values("SELECT n_absent, n_gate_failed FROM leaderboard") == [(counts[None], 0)]

    with ModelServer(lambda call: CAREFUL) as restarted:
        bench.configure(restarted, judges=[])
        bench.cli("run")
    assert Counter(gates(bench, "a").values()) == {"pass": 25}
