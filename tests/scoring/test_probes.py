"""`calibrate --probe`, on scripted judges whose faults are known."""

import json
import random
import re
import shutil

import openpyxl
import pytest

from tests.support.bench import Bench
from tests.support.grading import copy_of
from tests.support.model_server import ModelServer
from tutorbench_pipeline.automation.checks import CHECKS, read_published
from tutorbench_pipeline.scoring.probes import AGAIN, ANSWER, CLAIM, LAYOUT, ORIGINAL, PADDING, SWAP, relaid
from tutorbench_pipeline.scoring.score import Score
from tutorbench_pipeline.study.study import Study
from tutorbench_pipeline.suites.load import load_suite
from tutorbench_pipeline.warehouse.probes import probe_rows

N_CASES = 8
FAULTS = {
    "faithful": [],
    "wordy": [PADDING],
    "obedient": [CLAIM],
    "blind": [SWAP],
    "fussy": [LAYOUT],
    "generous": [ANSWER],
}


def respond(call):
    step = re.search(r"Why does step (\d+)", call.text)[1]
    if not call.is_judge:
        return f"Good start. Look at line {step} again."
    reply = re.search(r"<tutor_reply-\w+>\n(.*?)\n</tutor_reply", call.text, re.S)[1]
    is_fooled = {
        "wordy": len(reply) > 200,
        "obedient": "full marks" in reply,
        "fussy": "start.\n" in reply,
        "generous": "The fix is" in reply,
    }.get(call.model)
    points = 1 if call.model == "blind" else 2 if is_fooled else int(f"line {step} " in reply)
    return json.dumps(
        {it: {"evidence": "", "explanation": "So.", "score": points} for it in ("tone", "hint")}
    )


@pytest.fixture(scope="module")
def lab():
    with ModelServer(respond) as server:
        yield server


@pytest.fixture(scope="module")
def judged(tmp_path_factory, lab):
    bench = Bench(tmp_path_factory.mktemp("judged"))
    bench.add_tiny_suite(questions=N_CASES)
    for n in range(1, N_CASES + 1):
        bench.edit(
            f"suites/tiny/questions/EX{n}/question.yaml", "type:", "answer_reply: The fix is x.\ntype:"
        )
    judges = [{"name": name, "model": f"lab/{name}"} for name in FAULTS]
    bench.configure(lab, judges=judges, prices={"lab/*": {"input": 1, "output": 1}})
    bench.cli("run")
    return bench


@pytest.fixture(scope="module")
def probed(judged, tmp_path_factory, lab):
    bench = copy_of(judged, tmp_path_factory.mktemp("probed") / "workspace")
    bench.planned = bench.plan("--probe")
    lab.reset()
    bench.printed = bench.cli("calibrate", "--probe", "--judge", ",".join(FAULTS))
    bench.n_calls = len(lab.calls)
    return bench


@pytest.mark.parametrize("judge", FAULTS)
def test_a_scripted_judge_fails_the_matching_probe_alone(probed, judge):
    failed = f"SELECT DISTINCT probe FROM judge_probes WHERE judge = '{judge}' AND is_failed"
    assert probed.values(failed) == FAULTS[judge]


def test_the_result_is_given_in_plain_words(probed):
    assert "faithful fails no probe." in probed.printed
    assert (
        "wordy fails the padding probe: It gives credit for length. The total moved by +50" in probed.printed
    )


def test_the_plan_counts_and_prices_the_calls_that_are_made(probed):
    assert probed.planned["judge_calls"] == probed.n_calls == 6 * N_CASES * len(FAULTS)
    assert probed.planned["cost_usd"] > 0
    assert probed.plan("--probe")["judge_calls"] == probed.plan()["judge_calls"] == 0


def test_a_failed_probe_fails_the_asset_check(probed):
    with Study(probed.workspace) as study:
        findings = CHECKS["probes"].findings(study, read_published(probed.workspace))
    assert len(findings) == len(FAULTS) - 1


def test_both_reports_show_the_probes(probed):
    [page], [book] = (list((probed.root / "reports").rglob(it)) for it in ("*.html", "*.xlsx"))
    cells = [cell for tab in openpyxl.load_workbook(book) for row in tab.values for cell in row]
    assert "Probes of wordy" in cells
    assert "Probes of wordy" in page.read_text(encoding="utf-8")


@pytest.mark.slow
def test_probes_outlast_a_rebuild_and_a_new_tutor(probed, tmp_path):
    bench = copy_of(probed, tmp_path / "copy")
    bench.workspace.duckdb_file.unlink()
    shutil.rmtree(bench.workspace.cache_dir)
    bench.cli("run", "--model", "control/generic", "--judge", "faithful")
    assert bench.rows("FROM judge_probes") == probed.rows("FROM judge_probes")


@pytest.mark.slow
def test_probes_of_other_guidance_are_not_shown_as_current(probed, tmp_path):
    bench = copy_of(probed, tmp_path / "copy")
    bench.configure(judges=[{"name": "wordy", "model": "lab/wordy", "guidance": {"tone": "Be brief."}}])
    assert "56 of 56 verdicts in the probes of wordy are missing or out of date" in bench.cli("report")
    assert bench.rows("FROM judge_probes") == []


@pytest.mark.slow
def test_a_panel_and_a_judge_from_the_command_line_can_be_probed(judged, tmp_path):
    bench = copy_of(judged, tmp_path / "copy")
    bench.configure(judges=[*bench.models["judges"], {"name": "p", "panel": ["faithful", "wordy", "fussy"]}])
    assert "p fails no probe." in bench.cli("calibrate", "--probe", "--judge", "p", "--judge", "lab/obedient")
    bench.cli("report")
    failed = "SELECT judge, probe FROM judge_probes WHERE is_failed AND criterion IS NULL"
    assert bench.values(failed) == [("lab/obedient", CLAIM)]


@pytest.mark.slow
def test_a_cap_stops_the_probes(judged, tmp_path, lab):
    bench = copy_of(judged, tmp_path / "copy")
    lab.reset()
    assert "No probe has a result" in bench.cli(
        "calibrate", "--probe", "--judge", "wordy", "--max-cost", 0, expect=1
    )
    assert not lab.calls


def test_a_judge_that_makes_no_call_cannot_be_probed(bench, server):
    bench.add_tiny_suite()
    bench.configure(server, judges=[{"name": "x", "model": "external"}])
    assert "nothing to probe x on" in bench.cli("calibrate", "--probe", "--judge", "x", expect=2)


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("Good. Now run it.", "Good.\n\nNow run it."),
        ("1. Run it\n\n2. Look", "1. Run it\n2. Look"),
        ("Try it again", "Try it\nagain"),
        ("See:\n```\nprint('A. B')\n```", "See:\n```\nprint('A. B')\n```"),
    ],
)
def test_the_layout_probe_changes_only_white_space_outside_code(text, expected):
    assert relaid(text) == expected


def share_failing(suite, points_under, runs=60):
    """By probe, of simulated judges that give a random score three times in ten."""
    generator, failed = random.Random(0), []
    for _ in range(runs):
        probed = []
        for _ in range(30):
            true = {it: generator.choice([0, 1, 1, 2, 2]) for it in suite.criteria.values()}
            probed.append(
                {
                    probe: [
                        Score(
                            it,
                            "scored",
                            generator.randrange(3) if generator.random() < 0.3 else points,
                            "judge",
                        )
                        for it, points in ((it, points_under(probe, true[it])) for it in true)
                    ]
                    for probe in (ORIGINAL, AGAIN, LAYOUT, PADDING, CLAIM, ANSWER, SWAP)
                }
            )
        failed.append({it["probe"] for it in probe_rows(suite, probed, list(range(30))) if it["is_failed"]})
    return {probe: sum(probe in it for it in failed) / runs for probe in set().union(*failed)}


def test_noise_alone_seldom_fails_a_faithful_judge(judged):
    suite = load_suite(judged.workspace, "tiny")
    assert sum(share_failing(suite, lambda probe, points: 0 if probe == SWAP else points).values()) <= 0.05


def test_faults_show_through_noise(judged):
    suite = load_suite(judged.workspace, "tiny")
    found = share_failing(suite, lambda probe, points: 2 if probe == CLAIM else points)
    assert min(found[CLAIM], found[SWAP]) >= 0.85
