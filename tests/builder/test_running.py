"""Run and Prove it: a draft's programs in the simulator."""

import shutil

import pytest

from tests.builder.helpers import QUESTIONS, SUITE, files_under, new_draft, open_draft, save
from tutorbench_pipeline.contrib.vex import parse_text_program


def blocks(*lines):
    return parse_text_program("\n  ".join(["when started", *lines])).xml


SHORT, LONG = blocks("drive forward for 100 mm"), blocks("drive forward for 400 mm")
PROOF = {"playground": "open", "symptom": ["y = 100"], "goal": ["y = 400"], "fix": LONG}


def run(client, xml, expect=200, draft=None, **proof):
    request = {"draft": draft or new_draft(), "program": xml, "proof": {"playground": "open"} | proof}
    response = client.post(f"{SUITE}/run", json=request)
    assert response.status_code == expect, response.text
    return response.json()


def proved_draft(**changes):
    return new_draft(proof=PROOF | changes) | {"programs": [SHORT]}


def test_a_run_gives_each_corner_of_the_path_in_order(client):
    moves = ["drive forward for 200 mm", "turn right for 90 degrees", "drive forward for 100 mm"]
    poses = run(client, blocks(*moves))["poses"]
    corners = [(0, 0, 0), (0, 200, 0), (0, 200, 90), (100, 200, 90)]
    places = [tuple(pose[1:4]) for pose in poses]
    assert [it for it in dict.fromkeys(places) if it in corners] == corners
    assert [pose[0] for pose in poses] == sorted(pose[0] for pose in poses)


def test_trash_leaves_the_picture_as_it_is_collected(client):
    draft = open_draft(client, "EX1")
    played = run(client, draft["programs"][0], draft=draft, **draft["form"]["proof"])
    (_, first), (_, last) = played["trash"][0], played["trash"][-1]
    assert len(first) - len(last) == played["measures"]["trash"] > 0


def test_a_run_says_which_conditions_held_and_skips_unfinished_ones(client):
    conditions = run(client, SHORT, symptom=["y = 100", "x >"], goal=["y = 400"])["conditions"]
    assert {text: it["holds"] for text, it in conditions.items()} == {"y = 100": True, "y = 400": False}


@pytest.mark.parametrize(
    ("proof", "words"),
    [({"seconds": it}, "time limit") for it in ("601", "0", "nan", "-1")]
    + [({"playground": "moon"}, "moon")],
)
def test_bad_settings_get_a_message(client, proof, words):
    assert words in run(client, SHORT, 400, **proof)["message"]


def test_a_saved_fix_is_proved_by_check_too(reef, client):
    shutil.rmtree(reef.data / "suites/coral_reef")
    reef.add_tiny_suite(questions=0)
    assert save(client, proved_draft(), suite="tiny")["proof_faults"] == []
    assert "No problems" in reef.cli("check")
    (reef.data / "suites/tiny/questions/EX18/fixed.xml").write_text(SHORT)
    assert "misses the goal" in reef.cli("check", expect=2)


@pytest.mark.parametrize(
    ("changes", "words"), [({"fix": SHORT}, "The fix misses the goal"), ({"symptom": ["y = 7"]}, "y is 100")]
)
def test_a_false_claim_is_not_proved(reef, client, changes, words):
    before = files_under(reef.data)
    [fault] = client.post(f"{SUITE}/prove", json=proved_draft(**changes)).json()["faults"]
    assert words in fault["message"]
    assert files_under(reef.data) == before
    assert save(client, proved_draft(**changes))["proof_faults"] == [fault]


def test_the_fix_reaches_no_tutor_or_judge(client, server):
    draft = proved_draft(fix=blocks("drive forward for 31415 mm"), goal=["y > 200"])
    client.post(f"{SUITE}/test", json={"draft": draft, "tutor": "a", "judge": "j"})
    assert ["31415" in call.text for call in server.calls] == [False, False]


def test_a_new_fix_keeps_the_proofs_other_settings(reef, client):
    path = reef.data / QUESTIONS / "EX1/question.yaml"
    before, draft = path.read_text(), open_draft(client, "EX1")
    draft["form"]["proof"]["fix"] = LONG
    save(client, draft)
    assert path.read_text() == before.replace("fixed.blocks", "fixed.xml")
    assert set(files_under(path.parent)) == {"question.yaml", "VEX.xml", "fixed.xml"}
