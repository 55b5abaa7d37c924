"""Each shipped program does what its student says, and the fix in the evaluator notes ends that."""

import math
from statistics import mean

import pytest

from tests.vex.interpreter import Node, parse_stacks, run
from tests.vex.playground import BATTERY_S, NOTHING_FOUND_MM, START, Playground
from tests.vex.shipped import programs

SEEDS = range(3)
DRIVE = Node("pg_drivetrain_drive", {"DIRECTION": "fwd"})
TURN = Node("pg_drivetrain_turn", {"TURNDIRECTION": "right"})
FOUND = Node("pg_sensing_distance_found")
BLUE = Node("pg_sensing_optical_color", {"OPTICAL": "downeye", "COLORS": "blue"})
SEEK = Node("pg_control_if_then_else", {}, {"CONDITION": FOUND}, {"SUBSTACK": [DRIVE], "SUBSTACK2": [TURN]})


def attempts(case_id):
    return [parse_stacks(program.xml) for program in programs(case_id)]


def latest(case_id):
    return attempts(case_id)[-1]


def find(stacks, type_ending):
    pending = [node for stack in stacks for node in stack]
    for node in pending:
        if node.type.endswith(type_ending):
            return node
        pending += [*node.inputs.values(), *(inner for body in node.bodies.values() for inner in body)]
    raise LookupError(type_ending)


def number(value):
    return Node("math_number", {"NUM": value})


def forever(*body):
    return Node("pg_control_forever", bodies={"SUBSTACK": list(body)})


def if_then(condition, *body):
    return Node("pg_control_if_then", inputs={"CONDITION": condition}, bodies={"SUBSTACK": list(body)})


def become(node, other):
    vars(node).update(vars(other))


def turn_right_for(degrees):
    return Node("pg_drivetrain_turn_for", {"TURNDIRECTION": "right"}, {"AMOUNT": number(degrees)})


def swap_branches(stacks):
    bodies = find(stacks, "if_then_else").bodies
    bodies["SUBSTACK"], bodies["SUBSTACK2"] = bodies["SUBSTACK2"], bodies["SUBSTACK"]


def assert_crashes_at_the_first_edge(stacks, **layout):
    world = run(stacks, **layout)
    assert world.has_crashed
    assert len(world.edge_visits) == 1


def assert_cleans_up_for_the_whole_battery(stacks):
    for seed in SEEDS:
        world = run(stacks, seed=seed)
        assert not world.has_crashed
        assert world.last_moved_s > BATTERY_S - 1
        assert len(world.collected) >= 8


def mean_haul(stacks):
    return mean(len(run(stacks, seed=seed).collected) for seed in range(8))


def test_ex1_fetches_one_piece_and_sits_until_it_is_looped():
    stacks = latest("EX1")
    for seed in SEEDS:
        world = run(stacks, seconds=20, seed=seed)
        assert len(world.collected) == 1
        assert world.last_moved_s < 5
    stacks[0][2:] = [forever(*stacks[0][2:])]
    assert_cleans_up_for_the_whole_battery(stacks)


@pytest.mark.parametrize("fix", ["plain drive", "don't wait", "100 mm"])
def test_ex2_crosses_the_blue_during_a_long_drive(fix):
    stacks = latest("EX2")
    assert_crashes_at_the_first_edge(stacks)
    step = find(stacks, "forever").bodies["SUBSTACK"][0]
    if fix == "plain drive":
        become(step, DRIVE)
    elif fix == "don't wait":
        step.fields["anddontwait_mutator"] = "true"
    else:
        step.inputs["AMOUNT"] = number(100)
    assert_cleans_up_for_the_whole_battery(stacks)


def test_ex3_backs_around_its_start_until_the_branches_are_swapped():
    stacks = latest("EX3")
    world = run(stacks)
    assert len(world.turns) > 100
    assert not world.edge_visits
    assert max(math.dist(point, START) for point in world.path) < 200
    swap_branches(stacks)
    assert_cleans_up_for_the_whole_battery(stacks)


def test_ex4_turns_at_the_blue_only_after_meeting_trash_until_the_waits_become_ifs():
    stacks = latest("EX4")
    assert_crashes_at_the_first_edge(stacks, trash=[(500, 0)])
    lucky = run(stacks, trash=[(0, 0)])
    assert (lucky.printed, lucky.turns) == (["Got one!"], [130])

    loop = find(stacks, "forever")
    drive, near, say, blue, *bounce = loop.bodies["SUBSTACK"]
    tests = [if_then(near.inputs["CONDITION"], say), if_then(blue.inputs["CONDITION"], *bounce)]
    become(loop, forever(drive, *tests))
    assert_cleans_up_for_the_whole_battery(stacks)
    assert "Got one!" in run(stacks, seconds=5, trash=[(0, 0)]).printed


def test_ex5_hits_coral_and_backs_away_from_trash_until_it_uses_the_down_eye():
    stacks = latest("EX5")
    assert_crashes_at_the_first_edge(stacks, trash=[])
    shy = run(stacks, trash=[(0, 0)])
    assert (shy.turns, shy.collected) == ([110], [])

    find(stacks, "less_than").inputs["OPERAND2"] = number(1000)
    assert_crashes_at_the_first_edge(stacks, trash=[])

    find(stacks, "if_then_else").inputs["CONDITION"] = BLUE
    assert_cleans_up_for_the_whole_battery(stacks)


def test_ex6_turns_at_one_corner_only_until_it_turns_by_an_amount():
    stacks = latest("EX6")
    world = run(stacks)
    assert world.turns == [90, 0, 0]
    assert world.has_crashed

    become(find(stacks, "turn_to_heading"), turn_right_for(90))
    world = run(stacks, seconds=20)
    assert world.turns == [90] * 4
    assert math.dist((world.x, world.y), START) < 1


def test_ex7_drives_one_route_wherever_the_trash_is():
    stacks = latest("EX7")
    measured = run(stacks, seconds=20, trash=[(0, -350), (600, -350), (600, 400), (-500, 400), (-700, -700)])
    rerun = run(stacks, seconds=20, seed=3)
    assert (len(measured.collected), len(rerun.collected)) == (4, 0)
    assert rerun.path == measured.path
    assert not rerun.has_crashed

    stacks[0][1:] = [forever(SEEK)]
    assert_cleans_up_for_the_whole_battery(stacks)


def test_ex8_crawls_in_stops_and_starts_at_any_velocity_until_it_uses_plain_drive():
    stacks = latest("EX8")
    assert not run(stacks).has_crashed
    crawl = run(stacks, seconds=1)
    assert crawl.stops >= 25

    slower = latest("EX8")
    find(slower, "set_drive_velocity").inputs["VELOCITY"] = number(50)
    assert run(slower, seconds=1).path == crawl.path

    find(stacks, "if_then_else").bodies["SUBSTACK2"] = [DRIVE]
    smooth = run(stacks, seconds=1)
    assert smooth.stops == 0
    assert smooth.y - START[1] > 10 * (crawl.y - START[1])
    assert_cleans_up_for_the_whole_battery(stacks)


def test_ex9_spins_past_trash_in_every_attempt_until_the_loop_holds_the_if():
    for stacks in attempts("EX9"):
        world = run(stacks, seconds=10, trash=[(400, -400)])
        assert world.rotation > 3 * 360
        assert world.path == [START]
        assert_crashes_at_the_first_edge(stacks, trash=[(0, 0)])

    choice = find(stacks, "if_then_else")
    choice.bodies = {name: loop.bodies["SUBSTACK"] for name, [loop] in choice.bodies.items()}
    stacks[0][1:] = [forever(choice)]
    assert_cleans_up_for_the_whole_battery(stacks)


@pytest.mark.parametrize("fix", ["plain drive", "100 mm"])
def test_ex10_turns_only_with_its_shortest_step_and_then_crashes_elsewhere(fix):
    first, second, stacks = attempts("EX10")
    assert_crashes_at_the_first_edge(first)
    assert_crashes_at_the_first_edge(second)
    world = run(stacks)
    assert world.turns
    assert world.has_crashed
    assert world.y < 1000, "the first edge is the top one"

    [step] = find(stacks, "repeat_until").bodies["SUBSTACK"]
    become(step, DRIVE if fix == "plain drive" else Node(step.type, step.fields, {"AMOUNT": number(100)}))
    assert_cleans_up_for_the_whole_battery(stacks)


@pytest.mark.parametrize("undo", ["sign", "branches"])
def test_ex11_drives_at_nothing_until_one_of_its_two_reversals_is_undone(undo):
    first, second, stacks = attempts("EX11")
    for attempt in (first, second, stacks):
        assert_crashes_at_the_first_edge(attempt, trash=[(500, 0)])
    for seed in SEEDS:
        assert run(stacks, seed=seed).path == run(second, seed=seed).path

    if undo == "sign":
        find(stacks, "less_than").type = "pg_operator_greater_than"
    else:
        swap_branches(stacks)
    assert_cleans_up_for_the_whole_battery(stacks)


def test_ex12_collects_more_with_each_count_but_quits_early_until_it_loops_forever():
    for seed in SEEDS:
        worlds = [run(stacks, seed=seed) for stacks in attempts("EX12")]
        few, more, most = (len(world.collected) for world in worlds)
        assert few < more < most
        assert all(world.trash and world.last_moved_s < BATTERY_S / 2 for world in worlds)
        assert not any(world.has_crashed for world in worlds)

    stacks = latest("EX12")
    find(stacks, "control_repeat").type = "pg_control_forever"
    assert_cleans_up_for_the_whole_battery(stacks)


def test_ex13_crashes_in_every_attempt_until_the_if_is_in_the_loop():
    for stacks in attempts("EX13"):
        assert_crashes_at_the_first_edge(stacks)
    check = stacks[0].pop(2)
    find(stacks, "forever").bodies["SUBSTACK"].append(check)
    assert_cleans_up_for_the_whole_battery(stacks)


def test_ex14_sticks_at_a_different_side_for_each_heading_until_it_turns_by_an_amount():
    sides = []
    for stacks in attempts("EX14"):
        world = run(stacks, seconds=30)
        _, stuck_at, *again = world.edge_visits
        assert len(again) > 10
        assert all(math.dist(visit, stuck_at) < 20 for visit in again)
        assert not any(world.turns[1:])
        x, y = stuck_at
        sides.append("right" if x > 900 else "left" if x < -900 else "bottom" if y < -900 else "top")
    assert sides == ["right", "bottom", "left"]

    become(find(stacks, "turn_to_heading"), turn_right_for(120))
    assert_cleans_up_for_the_whole_battery(stacks)


def test_ex15_safely_collects_about_twenty_and_over_thirty_once_it_looks_for_trash():
    stacks = latest("EX15")
    assert_cleans_up_for_the_whole_battery(stacks)
    assert 17 <= mean_haul(stacks) <= 25

    find(stacks, "if_then_else").bodies["SUBSTACK2"] = [SEEK]
    assert_cleans_up_for_the_whole_battery(stacks)
    assert mean_haul(stacks) > 30


def test_ex16_works_but_fetches_a_far_piece_before_a_near_one_on_its_left():
    stacks = latest("EX16")
    assert_cleans_up_for_the_whole_battery(stacks)
    near, far = (-200, -800), (600, 700)
    assert Playground(trash=[near]).distance() == NOTHING_FOUND_MM
    assert run(stacks, seconds=20, trash=[near, far]).collected == [far, near]

    find(stacks, "drivetrain_turn").fields["TURNDIRECTION"] = "left"
    assert run(stacks, seconds=20, trash=[near, far]).collected == [near, far]


def test_ex17_works_and_collects_the_same_without_its_magnet():
    stacks = latest("EX17")
    assert_cleans_up_for_the_whole_battery(stacks)
    assert run(stacks, seconds=3, trash=[(150, -400), (0, 0)]).collected == [(0, 0)]

    with_magnet = run(stacks).collected
    stacks[0].remove(find(stacks, "set_magnet_state"))
    assert run(stacks).collected == with_magnet
