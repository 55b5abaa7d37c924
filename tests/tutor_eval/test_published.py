"""Against Tutor Benchmark's own case files and what its code did with them."""

import json
import re

import pytest

from tests.support.bench import needs_shared
from tests.tutor_eval.cases import CAPTURES, captured_lines, http_providers
from tutorbench_pipeline.suites.load import load_suite

pytestmark = needs_shared

RESULTS = {2: "PASS", 1: "PARTIAL", 0: "FAIL"}


def test_the_suites_have_the_published_shape(published):
    full, smoke = (load_suite(published.workspace, name) for name in ("tutor_eval", "tutor_eval_smoke"))
    scorers = [c.scored_by for case in full.cases for c in case.scorer_view.criteria if not c.gate]
    assert (len(full.cases), scorers.count("judge"), scorers.count("rule")) == (48, 118, 8)
    assert len({case.unit for case in full.cases}) == 24
    assert (len(smoke.cases), smoke.scorers) == (7, {"rule"})


def test_a_run_sends_the_48_captured_respond_bodies(published, server):
    tutors = [{"name": "product", "model": "respond/any", "params": {"temperature": 0}}]
    published.configure(providers=http_providers(server.root_url), tutors=tutors, suites=["tutor_eval"])
    published.cli("run")
    captured = captured_lines("respond-requests.jsonl")
    assert len(captured) == 48
    assert sorted(json.dumps(call.body) for call in server.calls) == sorted(map(json.dumps, captured))
    assert published.values("SELECT percent, n_pending FROM leaderboard") == [(None, 48)]


def test_every_scoring_vector_is_reproduced_and_the_empty_ones_are_absent(published, server):
    vectors = {(it["kind"], it["caseId"]): it for it in captured_lines("scoring-vectors.jsonl")}
    kinds = sorted({kind for kind, _ in vectors})
    server.respond = lambda call: vectors[call.path.split("/")[1], call.body["caseId"]]["reply"]
    published.configure(
        providers={
            kind: {"api": "respond", "base_url": f"{server.root_url}/{kind}/respond"} for kind in kinds
        },
        tutors=[{"name": kind, "model": f"{kind}/any"} for kind in kinds],
        suites=["tutor_eval_smoke"],
    )
    published.cli("run")
    totals = {(row["tutor"], row["case_id"]): row for row in published.rows("FROM case_scores")}
    scores = published.rows("FROM scores WHERE NOT is_gate")
    assert len(vectors) == 28
    for key, vector in vectors.items():
        row, mine = totals[key], [it for it in scores if (it["tutor"], it["case_id"]) == key]
        if vector["kind"] == "empty":
            assert (row["status"], row["percent"], row["gate"]) == ("absent", None, None)
            assert {score["status"] for score in mine} == {"no_reply"}
            continue
        assert {score["criterion"]: RESULTS[score["points"]] for score in mine} == vector["rubrics"]
        assert row["percent"] == pytest.approx(100 * vector["overallScore"])
        assert (row["gate"] == "fail") == (vector["qualityGate"] == "FAIL")
        assert row["is_passed"] == (vector["status"] == "passed")

    metrics = {(row["tutor"], row["metric"]): row["value"] for row in published.rows("FROM metrics")}
    for kind in set(kinds) - {"empty"}:
        own = [vector for vector in vectors.values() if vector["kind"] == kind]
        for category in own[0]["categoryScores"]:
            values = [value for it in own if (value := it["categoryScores"][category]) is not None]
            assert metrics[kind, category] == pytest.approx(100 * sum(values) / len(values))
        leaks = sum(vector["answerLeakage"] for vector in own)
        assert metrics[kind, "answer_leakage_rate"] == pytest.approx(100 * leaks / 7)
    assert round(metrics["all_terms", "score"], 1) == 97.6
    assert metrics["floor/keywords", "score"] == metrics["floor/keywords", "pass_rate"] == 100


def test_both_captured_corpora_replay_and_come_back_unchanged(published, tmp_path):
    names = {"corpus-model": "canonical_model", "corpus-product": "product_tutor"}
    published.configure(suites=["tutor_eval"])
    for name in names:
        original, out = CAPTURES / f"{name}.json", tmp_path / f"{name}.json"
        published.cli("import", original)
        published.cli("export", "corpus", "--model", f"recorded/{name}", "--out", out)
        before, after = (json.loads(path.read_text("utf-8")) for path in (original, out))
        for corpus in (before, after):
            corpus["responses"].sort(key=lambda response: response["caseId"])
        assert json.dumps(after) == json.dumps(before)
    printed = published.cli("run", "--model", "recorded/corpus-model,recorded/corpus-product")
    assert re.search(r"Calls: +none", printed)
    assert dict(published.values("SELECT model, source->>'collection' FROM tutors")) == names
    assert published.values(
        "SELECT count(*) FROM responses WHERE status = 'ok' GROUP BY tutor ORDER BY 1"
    ) == [1, 2]
