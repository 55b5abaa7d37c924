"""What blocks do in the simulator, and the `simulate` command."""

import json

import pytest
from defusedxml.ElementTree import fromstring

from tests.support.bench import SHARED_DATA, needs_shared
from tutorbench_pipeline.contrib.vex import read_program
from tutorbench_pipeline.contrib.vex.program import parse_text_program
from tutorbench_pipeline.contrib.vex.proofs.conditions import parse_condition
from tutorbench_pipeline.contrib.vex.simulator import playground, playground_names, simulate
from tutorbench_pipeline.contrib.vex.simulator.picture import draw
from tutorbench_pipeline.contrib.vex.simulator.words import describe


def program(text):
    """Lines end at `;`, stacks at ` | `, and each leading `.` indents. The first hat is implied."""
    stacks = [stack.split("; ") for stack in f"when started; {text}".split(" | ")]
    return "\n".join(
        "  " * (bool(index) + len(line) - len(line.lstrip("."))) + line.lstrip(".")
        for stack in stacks
        for index, line in enumerate(stack)
    )


def run(text, field="open", seed=0):
    return simulate(parse_text_program(program(text)).xml, playground(field), seed)


DRIVETRAIN = {
    "drive forward for 494 mm": "y = 494 +- 0; seconds = 1 +- 0.02; ended = finished",
    "set drive velocity to 100 %; drive reverse for 10 inches": "y = -254 +- 0; seconds = 0.26 +- 0.02",
    "turn left for 208 degrees": "heading = 152; seconds = 1 +- 0.02",
    "set turn velocity to 25 %; turn right for -104 degrees": "heading = 256; seconds = 1 +- 0.02",
    "turn to heading 270 degrees; turn to heading 270 degrees": "heading = 270; turned = 90",
    "turn right for 400 degrees; turn to rotation 0 degrees": "turned = 800; heading = 0",
    "set drive heading to 90 degrees; turn to heading 0 degrees": "heading = 270",
    "drive forward; wait 2 seconds; stop driving": "y = 988 +- 1; ended = finished",
    "drive forward": "ended = time_up; last_moved = 600",
    "drive forward for 500 mm and don't wait; turn right for 90 degrees": "y = 0 +- 0; heading = 90",
    "set drive velocity to 0 %; drive forward for 5 mm": "ended = time_up; driven = 0 +- 0",
    "drive forward; stop project": "ended = stopped; y = 0",
}
CONTROL = {
    "repeat 60; .change n by 1": "var n = 60; seconds = 1 +- 0.02",
    "while <(n) < 3>; .change n by 1": "var n = 3",
    "repeat 2; .forever; ..change n by 1; ..break; .change m by 1": "var n = 2; var m = 2",
    "set n to 5; if <n < 3> then; .print 1; else if <n < 9> then; .print 2; else; .print 3": "printed = 2",
    "drive forward; wait until <(position Y in mm) = 300>; stop driving": "ended = time_up",
    "wait 1 seconds; reset timer; wait 0.5 seconds; print (timer in seconds)": "printed = 0.5",
    "[disabled] print 1; print 2; if <empty> then; .print 3": "printed = 2",
    "print 1 | [loose]; print 2": "printed = 1",
}
VALUES = {
    "print (2 + 3 * 4 - 1); print ((2 + 3) / 4)": "printed = 131.25",
    "print (remainder of 7 / 4); print (abs of -2); print <not <true or false>>": "printed = 32false",
    "print 1; set cursor to next row; print 2 and set cursor to next row; print 3": "printed = 1, 2, 3",
    "print 1; clear all rows; set print precision to 0.1; print 2": "printed = 2.0",
    "set a to [4, 5]; replace item 2 of a with (length of a + item 1 of a)": "var a = 4, 6",
    "set t to [[1, 2, 3], [4, 5, 6]]; print (item 2 1 of t); print (number of columns in t)": "printed = 43",
    "move pen down; repeat 8; .repeat 2; ..drive forward for 50 mm; .turn right for 45 degrees": (
        "lines = 8; drawn = 800; closed = true; colors = black"
    ),
    "move pen down; drive forward for 50 mm; set pen to color red; drive forward for 50 mm; move pen up; "
    "drive forward for 50 mm": "colors = black, red; height = 100; driven = 150",
}
STACKS = {
    "go 3 | define go (n); if <n > 0> then; .go (n - 1); .print (n)": "printed = 123",
    "drive forward for 900 mm; print (timer in seconds) | when started; wait 0.5 seconds; stop driving": (
        "y = 247; printed = 0.52"
    ),
    "drive forward | when started; turn right for 90 degrees": "y = 0; heading = 90",
    "broadcast GO; print 1 | when I receive go; wait 1 seconds; print 2": "printed = 12",
    "broadcast go and wait; print 1 | when I receive go; wait 1 seconds; print 2": "printed = 21",
    "print 1 | when timer > 2 seconds; print 2": "printed = 12; seconds = 2; ended = finished",
}
LIMITS = {
    "forever; .change n by 1": "ended = time_up",
    "again | define again; again": "ended = too_deep",
    "go 50 | define go (n); if <n > 0> then; .go (n - 1); .go (n - 1)": "ended = too_many_steps",
    "set n to 2; forever; .set n to (n * n)": "ended = too_big",
    f'forever; .print "{"a" * 1000}"': "ended = too_big",
    f"set a to [{'1, ' * 10_000}1]": "ended = too_big",
    "set a to [1]; print (item 0 of a)": "ended = error",
    "set n to (9 / 1e-320)": "ended = too_big",
    "print (1 / 0)": "ended = error",
    "print (sqrt of -1)": "ended = error",
    'drive forward for "far" mm': "ended = error",
}
WALLS = {
    "drive forward for 2000 mm; print 1": "y = 1283 +- 0; collisions = 1; ended = time_up; rows = 0",
    "set drive timeout to 4 seconds; drive forward for 2000 mm": "seconds = 4; ended = finished",
    "drive forward for 600 mm; print (FrontDistance in mm); print (leftdistance in mm); "
    "print (rightdistance in mm)": "printed = 750150750",
    "drive reverse; wait 1 seconds; print <LeftBumper pressed?>; stop driving": "y = -83; printed = false",
    "turn left for 45 degrees; drive forward; wait 1 seconds; print <LeftBumper pressed?>; "
    "print <RightBumper pressed?>; stop driving": "x = -83; printed = truefalse",
    "drive forward | when RightBumper pressed; drive reverse for 83 mm": "y = 1200; ended = finished",
    "drive forward | when FrontEye detects an object; stop driving": "y = 1165; collisions = 0",
    "drive forward; wait until <not <DownEye detects green?>>; stop driving": "y = 115; visited = start",
}


@pytest.mark.parametrize(
    ("field", "text", "expected"),
    [
        pytest.param(field, text, expected, id=text[:60])
        for field, table in (("open", DRIVETRAIN | CONTROL | VALUES | STACKS | LIMITS), ("maze", WALLS))
        for text, expected in table.items()
    ],
)
def test_a_program_does_what_its_blocks_say(field, text, expected):
    outcome = run(text, field)
    conditions = map(parse_condition, expected.split("; "))
    assert [condition.found(outcome) for condition in conditions if not condition.holds(outcome)] == []


def test_skipping_ahead_changes_nothing():
    text = "forever; .drive forward for 900 mm; .wait 0.3 seconds; .turn right for 97 degrees"
    for seed in range(5):
        alone, watched = (run(text + more, "reef", seed) for more in ("", " | when started; forever"))
        assert (watched.measures, describe(watched)) == (alone.measures, describe(alone))


def test_the_seed_decides_the_run():
    first, again, other = (run("print (pick random 1 to 1000)", "reef", seed) for seed in (1, 1, 2))
    assert first == again
    assert first.console != other.console
    assert first.trash_left != other.trash_left


def test_typed_python_is_named_and_not_run(tmp_path):
    outcome = run(f"drive forward for 100 mm; Python: open({str(tmp_path / 'made')!r}, 'w'); print 1")
    assert (outcome.ended, outcome.unsupported) == ("unsupported", ["pg_mixed_multiline_command"])
    assert (round(outcome.y), outcome.console, list(tmp_path.iterdir())) == (100, "", [])


def test_a_block_that_may_be_an_unknown_hat_keeps_the_program_from_running():
    xml = parse_text_program(program("drive forward")).xml.replace("</xml>", '<block type="when_x"/></xml>')
    outcome = simulate(xml, playground("open"))
    assert (outcome.ended, outcome.unsupported, outcome.y) == ("unsupported", ["when_x"], 0)


def test_blocks_nested_past_the_call_stack_end_as_too_deep():
    loop = '<block type="pg_control_forever"><statement name="SUBSTACK">'
    body = loop * 1500 + "</statement></block>" * 1500
    xml = f'<xml><block type="pg_events_when_started"><next>{body}</next></block></xml>'
    assert simulate(xml, playground("open")).ended == "too_deep"


def test_a_pen_color_cannot_add_markup_to_the_picture():
    outcome = run('set pen color "\'><script>"; move pen down; drive forward for 9 mm')
    assert "script" not in draw(outcome, playground("open"))


@needs_shared
def test_every_real_project_simulates_or_names_what_it_lacks():
    paths = sorted((SHARED_DATA / "vrblocks").glob("*.vrblocks"))
    assert paths
    for path in paths:
        for name in playground_names():
            outcome = simulate(read_program(path).xml, playground(name).changed(seconds=30))
            assert outcome.unsupported or outcome.ended in ("finished", "stopped", "time_up", "crashed")
            assert describe(outcome)


@pytest.mark.parametrize("name", ["square.blocks", "square.txt", "square.xml"])
def test_simulate_prints_json_for_any_form_of_program(bench, name):
    text = program("turn right for 90 degrees; drive forward for 300 mm")
    path = bench.write(name, parse_text_program(text).xml if name.endswith("xml") else text)
    found = json.loads(bench.cli("simulate", path, "--playground", "open", "--json"))
    expected = {"ended": "finished", "seconds": 1.05, "x": 300, "y": 0, "heading": 90, "unsupported": []}
    assert {key: found[key] for key in expected} == expected


def test_simulate_draws_the_path(bench):
    path = bench.write("line.blocks", program("move pen down; drive forward for 300 mm"))
    said = bench.cli("simulate", path, "--playground", "Canvas", "--svg", bench.root / "out.svg")
    assert "drove forward 300 mm, to X 0, Y 300" in said
    picture = fromstring((bench.root / "out.svg").read_text())
    assert "M0.0 0.0L0.0 300.0" in [line.get("d") for line in picture.findall(".//{*}path")]


def test_simulate_suggests_the_playground_that_was_meant(bench):
    assert 'Did you mean "maze"?' in bench.cli("simulate", "x.blocks", "--playground", "mase", expect=2)
