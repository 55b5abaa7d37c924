"""MRBench V2 itself, through the whole pipeline."""

import json
import zlib

import pytest
from click.testing import CliRunner
from sklearn.metrics import cohen_kappa_score, f1_score

from tests.support.bench import SHARED_DATA, Bench, needs_shared
from tests.support.model_server import ModelServer, example_of
from tutorbench_pipeline.cli.main import main

pytestmark = needs_shared

RATER = "mrbench-annotators"


def respond(call):
    """`top` always gives the top label. `erratic` gives one that depends on the text."""
    seed = zlib.crc32(call.text.encode())
    return json.dumps(
        example_of(call.schema, max if call.model == "top" else lambda it: it[min(seed % 5, 2)])
    )


def set_up(bench, server):
    bench.add_shipped_suite("mrbench")
    bench.configure(server, judges=[{"name": name, "model": f"lab/{name}"} for name in ("top", "erratic")])


@pytest.fixture(scope="module", autouse=True)
def data_folder():
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("TUTORBENCH_DATA_DIR", str(SHARED_DATA))
        yield


@pytest.fixture(scope="module")
def calibrated(tmp_path_factory):
    bench = Bench(tmp_path_factory.mktemp("mrbench"))
    with ModelServer(respond) as server:
        set_up(bench, server)
        arguments = [
            "calibrate",
            "--workspace",
            str(bench.root),
            "--judge",
            "erratic",
            "--limit",
            "20",
            "--json",
        ]
        bench.trial = json.loads(CliRunner().invoke(main, arguments, catch_exceptions=False).stdout)
        server.reset()
        bench.printed = bench.cli("calibrate", "--judge", "top")
        bench.calls = (len(server.tutor_calls), len(server.judge_calls))
    return bench


def test_plan_counts_a_limited_run(bench, server):
    set_up(bench, server)
    plan = bench.plan("--suite", "mrbench", "--judge", "top", "--limit", 3)
    # Eight recorded tutors on each dialogue, the novice on the one from Bridge, and tutor a.
    assert (plan["tutor_calls"], plan["judge_calls"]) == (3, 3 * 8 + 1 + 3)


@pytest.mark.slow
def test_the_human_labels_give_the_recomputed_rates(calibrated):
    rates = dict(
        calibrated.values(
            "SELECT tutor, percent FROM criterion_summary "
            f"WHERE judge = '{RATER}' AND criterion = 'mistake_identification' AND n_scored > 0"
        )
    )
    assert (rates["GPT4"], rates["Expert"], rates["Phi3"]) == pytest.approx((94.5, 81.0, 28.5))
    assert len(rates) == 9


@pytest.mark.slow
def test_each_label_keeps_its_own_class(calibrated):
    def counts(criterion):
        return calibrated.values(
            f"SELECT count(*) FROM scores WHERE judge = '{RATER}' AND criterion = '{criterion}' "
            "GROUP BY points ORDER BY points DESC"
        )

    assert counts("mistake_identification") == [1326, 96, 233]
    assert counts("revealing_of_the_answer") == [1389, 237, 29]
    assert counts("tutor_tone") == [528, 1126, 1]


@pytest.mark.slow
def test_always_giving_the_top_label_gets_kappa_zero_and_the_baselines_f1(calibrated):
    rows = {row["criterion"]: row for row in calibrated.rows("FROM judge_agreement WHERE judge = 'top'")}
    row = rows["mistake_identification"]
    assert [it["n"] for it in rows.values()] == [1655] * 8
    assert row["kappa"] == pytest.approx(0)
    assert round(row["macro_f1"], 4) == round(row["majority_macro_f1"], 4) == 0.2965
    assert "0.2965" in calibrated.printed


@pytest.mark.slow
def test_six_repeated_replies_share_a_call_and_the_output_says_so(calibrated):
    assert calibrated.calls == (0, 1649)
    assert "1,655 rated replies" in calibrated.printed
    assert "they take 1,649" in calibrated.printed


@pytest.mark.slow
def test_kappa_and_f1_agree_with_scikit_learn(calibrated):
    assert len(calibrated.trial["agreement"]) == 8
    for row in calibrated.trial["agreement"]:
        pairs = calibrated.values(
            "SELECT h.points AS truth, j.points AS given FROM scores h "
            "JOIN scores j USING (tutor, case_id, criterion) "
            f"WHERE h.judge = '{RATER}' AND j.judge = 'erratic' AND j.status = 'scored' "
            f"AND criterion = '{row['criterion']}'"
        )
        truth, given = zip(*pairs, strict=True)
        assert row["kappa"] == pytest.approx(cohen_kappa_score(truth, given))
        assert row["macro_f1"] == pytest.approx(f1_score(truth, given, average="macro"))
        for measure in ("exact", "kappa", "macro_f1", "leniency"):
            assert row[f"{measure}_low"] < row[measure] < row[f"{measure}_high"]


@pytest.mark.slow
def test_a_short_trial_covers_both_sources_of_dialogues(calibrated):
    sources = calibrated.values("SELECT DISTINCT category FROM cases WHERE position <= 3 ORDER BY 1")
    assert sources == ["Bridge", "MathDial"]
