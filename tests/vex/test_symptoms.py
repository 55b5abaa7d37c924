"""What the coral_reef questions' notes claim beyond their proofs."""

from statistics import mean

import pytest

from tests.vex.shipped import programs
from tutorbench_pipeline.contrib.vex.program import parse_text_program
from tutorbench_pipeline.contrib.vex.simulator import playground, simulate

SEEK = "if <FrontDistance found an object?> then\n        drive forward\n      else\n        turn right"


def run(case_id, *edits, seed=0, seconds=None, trash=None):
    text = programs(case_id)[-1].listing
    for old, new in edits:
        assert old in text
        text = text.replace(old, new)
    return simulate(parse_text_program(text).xml, playground("reef").changed(seconds, trash), seed)


@pytest.mark.parametrize(
    ("case_id", "edits"),
    [
        ("EX2", [("700 mm", "700 mm and don't wait")]),
        ("EX2", [("700 mm", "100 mm")]),
        ("EX10", [("forward for 300", "forward for 100")]),
        ("EX11", [("turn left", "@"), ("drive forward", "turn left"), ("@", "drive forward")]),
        ("EX15", []),
        ("EX16", []),
        ("EX17", []),
    ],
)
def test_other_fixes_and_working_programs_keep_going_for_the_whole_battery(case_id, edits):
    for seed in range(3):
        outcome = run(case_id, *edits, seed=seed)
        assert outcome.ended == "time_up"
        assert outcome.last_moved > 179
        assert outcome.measures["driven"] > 20_000


def test_ex4_turns_at_the_blue_after_meeting_trash():
    outcome = run("EX4", trash=[(0, 0)])
    assert (outcome.console, round(outcome.turned)) == ("Got one!", 130)


def test_ex5_backs_away_from_trash():
    outcome = run("EX5", trash=[(0, 0)])
    assert (round(outcome.turned), outcome.collected) == (110, [])


def test_ex5_still_crashes_with_a_bigger_number():
    assert run("EX5", ("< 200", "< 1000"), trash=[]).ended == "crashed"


def test_ex7_collects_the_four_pieces_that_it_was_measured_for():
    assert len(run("EX7", trash=[(0, -350), (600, -350), (600, 400), (-500, 400)]).collected) == 4


def test_ex8_is_no_slower_at_half_the_velocity():
    assert run("EX8", ("100 %", "50 %"), seconds=1).y == run("EX8", seconds=1).y


def test_ex9_crashes_with_trash_dead_ahead():
    assert run("EX9", trash=[(0, 0)]).ended == "crashed"


def test_ex15_goes_from_about_twenty_pieces_to_over_thirty_once_it_looks_for_trash():
    assert 17 <= mean(len(run("EX15", seed=seed).collected) for seed in range(8)) <= 25
    assert mean(len(run("EX15", ("drive forward", SEEK), seed=seed).collected) for seed in range(8)) > 30


def test_ex16_fetches_first_the_piece_on_the_side_that_it_turns_to():
    near, far = (-200, -800), (600, 700)
    assert run("EX16", seconds=20, trash=[near, far]).collected == [far, near]
    assert run("EX16", ("turn right", "turn left"), seconds=20, trash=[near, far]).collected == [near, far]


def test_ex17_collects_the_same_without_its_magnet():
    assert run("EX17", ("  energize Magnet to boost\n", "")).collected == run("EX17").collected
