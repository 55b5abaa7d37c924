import json
import subprocess
import sys

import pytest

from tests.support.grading import TUTORS, judge_packets, stored_files
from tests.support.model_server import ModelServer


@pytest.fixture
def folder(tmp_path):
    return tmp_path / "for judge"


def export(bench, folder, *options):
    return bench.cli("export", "packets", "--judge", "agent", "--out", folder, *options)


def test_a_packet_holds_the_words_that_a_model_judge_is_sent_and_no_tutors_name(judged, folder):
    export(judged, folder)
    with ModelServer() as server:
        judged.models["providers"] = judged.models["providers"] | {
            "other": {"api": "openai", "base_url": server.url}
        }
        judged.configure(judges=[{"name": "k", "model": "other/k"}])
        judged.cli("run")
    sent = {"\n\n".join(it["content"] for it in call.body["messages"]) + "\n" for call in server.judge_calls}
    assert len(sent) == 6
    assert {path.read_bytes().decode() for path in (folder / "packets").iterdir()} == sent
    everything = "".join(path.name + path.read_text("utf-8") for path in folder.rglob("*.*"))
    assert "kestrel" not in everything
    assert "bravo" not in everything


def test_verdicts_reach_the_leaderboard_and_only_unjudged_replies_are_exported_again(judged, folder):
    judged.configure(judges=[{"name": "agent", "model": "external"}])
    export(judged, folder, "--questions", "1", "2")
    judge_packets(folder, tone=2, hint=1)
    assert "agent: 8 scores read, 8 new." in judged.cli("import", folder, "--note", "Model-labelled.")
    board = "SELECT DISTINCT percent, n_scored, n_pending, note FROM leaderboard WHERE judge = 'agent'"
    assert judged.values(board) == [(75, 2, 1, "Model-labelled.")]
    assert "Wrote 2 packets" in export(judged, folder)
    assert {path.name[:3] for path in (folder / "packets").iterdir()} == {"EX3"}
    assert "Wrote 6 packets" in export(judged, folder, "--all")


def test_identical_replies_share_one_packet(bench, folder):
    bench.add_tiny_suite()
    bench.configure(suites=["tiny"], trials=2, tutors=[{"name": "stock", "model": "control/generic"}])
    assert "Wrote 3 packets for 6 replies." in export(bench, folder)


def test_every_bad_verdict_is_reported_and_none_is_imported(judged, folder):
    export(judged, folder)
    names = judge_packets(folder, tone=2, hint=1)
    bad = {"tone": {"explanation": "", "score": 3}}
    (folder / "verdicts" / f"{names[0]}.json").write_text(json.dumps(bad))
    (folder / "verdicts" / f"{names[1]}.json").write_text("{\n oops")
    (folder / "verdicts.jsonl").write_text(json.dumps({"packet": "EX9", "verdict": {}}))
    output = judged.cli("import", "verdicts", folder, expect=2)
    for message in [
        '"tone" was 3',
        'score for "hint"',
        f"{names[1]}.json:2",
        'no packet "EX9"',
        "4 problems",
    ]:
        assert message in output
    assert not stored_files(judged)


def test_a_verdict_on_a_criterion_reworded_since_the_export_never_counts(judged, folder):
    export(judged, folder)
    judge_packets(folder, tone=2, hint=1)
    judged.edit("suites/tiny/rubric.yaml", "Is it kind?", "Is it gentle?")
    assert "has changed since the export for 6 scores" in judged.cli("import", "verdicts", folder)
    states = "SELECT DISTINCT criterion, status, lapsed FROM scores WHERE judge = 'agent' ORDER BY 1"
    assert judged.values(states) == [
        ("hint", "scored", None),
        ("tone", "pending", "the criterion was reworded"),
    ]


@pytest.mark.parametrize(("name", "why"), [("j", "model judge"), ("rules", "reserved"), ("a b", "no spaces")])
def test_a_name_that_would_hide_the_verdicts_is_refused(judged, name, why):
    assert why in judged.cli("export", "packets", "--judge", name, expect=2)


def test_a_recording_replays_a_tutor_with_its_verdicts_until_the_question_changes(judged):
    judged.cli("export", "recording", "--model", TUTORS[0]["name"], "--name", "saved", "--note", "A sample.")
    assert "another tutor" in judged.cli(
        "export", "recording", "--model", "bravo", "--name", "saved", expect=2
    )
    judged.configure(tutors=[*TUTORS, {"name": "saved", "model": "recorded/saved"}])
    judged.edit("suites/tiny/questions/EX3/question.yaml", "step 3", "step three")
    judged.cli("report")
    board = "SELECT percent, n_scored, n_pending, note FROM leaderboard WHERE tutor = 'saved'"
    assert judged.values(board) == [(100, 2, 1, "A sample.")]
    assert judged.values("SELECT source->>'model' FROM tutors WHERE tutor = 'saved'") == ["lab/kestrel"]


def test_a_path_of_no_plain_kind_asks_for_the_kind(judged, tmp_path):
    (tmp_path / "notes.txt").write_text("Hello")
    assert "say what this is" in judged.cli("import", tmp_path / "notes.txt", expect=2)
    assert "no such file" in judged.cli("import", "--rater", "r", tmp_path / "gone.xlsx", expect=2)


def test_listing_the_formats_loads_no_heavy_library():
    heavy = {"dagster", "anthropic", "openpyxl", "xlsxwriter", "pandas"}
    code = f"import sys, tutorbench_pipeline.cli.exchange; print(sorted({heavy} & set(sys.modules)))"
    assert subprocess.check_output([sys.executable, "-c", code], text=True).strip() == "[]"
