"""Programs as text, to blocks and back."""

import random
from pathlib import Path

import pytest

from tests.support.bench import SHARED_DATA, needs_shared
from tests.vex.shipped import QUESTIONS, programs
from tutorbench_pipeline.contrib.vex import block_table, read_program
from tutorbench_pipeline.contrib.vex.program import parse_text_program
from tutorbench_pipeline.contrib.vex.proofs.mutants import mutants
from tutorbench_pipeline.errors import InputError

NAMES = {"": "side", "boolean": "isDone", "list": "steps", "array2d": "grid", "broadcast_msg": "go home"}
START = """when started
  set side to 1
  set isDone to true
  set steps to [1, -2.5]
  set grid to [[1], [2]]
"""
WRITABLE = [
    block
    for block in block_table().blocks.values()
    if block.toolbox or (block.category == "variables" and block.fields and not block.series)
    if block.category != "switch"
]


def random_words(block, chance, depth):
    def slot(name):
        if name in block.fields:
            field = block.fields[name]
            return chance.choice(list(field.options.values()) or [NAMES[field.variable_type]])
        if block.inputs[name].shadow == "comment_text":
            return "is 1 < 2 & (so)?"
        if block.inputs[name].accepts == "boolean":
            return f"<{pick(['boolean'])}>" if depth < 3 else "<empty>"
        if depth < 3 and chance.random() < 0.4 and block.message != "set {VARIABLE} to {VALUE}":
            return f"({pick(['number'])})"
        return chance.choice(["0", "-12", "3.5", '"a < b, (c)"', "#00ff00ff", "(empty)"])

    def pick(shapes):
        return random_words(chance.choice([it for it in WRITABLE if it.shape in shapes]), chance, depth + 1)

    return "".join(slot(part) if index % 2 else part for index, part in enumerate(block.parts)).strip()


def random_rows(chance, depth):
    for _ in range(chance.randint(1, 4)):
        block = chance.choice([it for it in WRITABLE if it.shape in ("statement", "cap")])
        mark = "  " * depth + "[disabled] " * (chance.random() < 0.1)
        yield mark + random_words(block, chance, 0)
        for heading in block.bodies.values():
            yield from [mark + heading] * bool(heading)
            yield from random_rows(chance, depth + 1) if depth < 3 else ["  " * (depth + 1) + "(empty)"]


@pytest.mark.parametrize("seed", range(5))
def test_random_programs_list_as_they_were_written(seed):
    chance = random.Random(seed)
    for _ in range(30):
        hat = random_words(chance.choice([it for it in WRITABLE if it.shape == "hat"]), chance, 0)
        text = START + "\n".join([*random_rows(chance, 1), "", hat, *random_rows(chance, 1)])
        assert parse_text_program(text).listing == text


def test_shipped_programs_survive_the_round_trip():
    for program in (program for case_id in QUESTIONS for program in programs(case_id)):
        assert parse_text_program(program.listing).listing == program.listing


@needs_shared
def test_real_projects_survive_the_round_trip():
    for path in (SHARED_DATA / "vrblocks").glob("*.vrblocks"):
        listing = read_program(path).listing
        assert parse_text_program(listing).listing == listing


@pytest.mark.parametrize(
    ("typed", "meant"),
    [
        ("Drive  Forward for 200MM", "drive forward for 200 mm"),
        ("turn right for 1 degree and dont wait", "turn right for 1 degrees and don't wait"),
        ("set drive velocity to 80", "set drive velocity to 80 %"),
        ("wait until down eye detects BLUE", "wait until <DownEye detects blue?>"),
        ("wait until (Front Distance in mm < 200):", "wait until <(FrontDistance in mm) < 200>"),
        ("wait until not isdone and SIDE > 2", "wait until <<not <isDone>> and <(side) > 2>>"),
        ("set turn velocity to 80 percent", "set turn velocity to 80 %"),
        ("Repeat 4 times:", "repeat 4\n    (empty)"),
        ("print “hi”", 'print "hi"'),
        ("print 9 - side - 2 * 3", "print ((9 - (side)) - (2 * 3))"),
        ("print (neverSet)", "print (neverSet)"),
    ],
)
def test_a_line_may_be_typed_loosely(typed, meant):
    assert (
        parse_text_program(f"```\n{START}  {typed}\n```".replace("\n", "\r\n")).listing
        == START + f"  {meant}"
    )


@pytest.mark.parametrize(
    ("text", "message"),
    [
        (
            "when started\n  drive foward",
            'line 2: "drive foward" is not a block. The nearest is "drive forward".',
        ),
        (
            "when started\n  drive forward for fiv mm",
            'line 2: "fiv" is not a number or a variable that is set.',
        ),
        ("when started\n  wait until <DownEye sees blue>", 'The nearest is "DownEye detects blue?".'),
        (
            "when started\n  print (1 + 2",
            'line 2: in "print (1 + 2", a bracket or a quotation mark is not closed',
        ),
        ("when started\ndrive forward", 'line 2: this is under no hat. Indent it under "when started"'),
        ("when started\n  stop driving\n    print 1", "line 3: the block on line 2 holds no others."),
        ("when started\n  forever\n      print 1\n    print 2", "line 4: this lines up with nothing."),
        ("when started\n  print 1\n  else\n    print 2", 'line 3: this "else" follows no "if".'),
        ("when started\n  run My Block go\ndefine go (far)", "matches no My Block. Use one of: go ()."),
        ("when started\n  when started", "line 2: this starts a stack of its own."),
        ("when started\n  print " + "1 + " * 400, "line 2: this line is too"),
        ("when started\n  print " + "(" * 900 + "1" + ")" * 900, "line 2: this line is"),
        ("when started\n" + "  print 1\n" * 2001, "a program may have 2,000 lines"),
        ("  \n", "the program is empty"),
    ],
    ids=lambda value: value[:40],
)
def test_a_mistake_is_named_with_its_line(text, message):
    with pytest.raises(InputError) as caught:
        parse_text_program(text)
    assert message in str(caught.value)


def test_the_xml_that_tutors_pay_for_never_changes():
    text = "when started\n  set n to 2\n  repeat (n)\n    go 5\ndefine go (far)\n  drive forward for far mm"
    assert parse_text_program(text).xml == read_program(Path(__file__).with_name("written.xml")).xml


def test_mutants_are_one_slip_from_the_program():
    working = parse_text_program("when started\n  repeat 4\n    move pen down\n    turn right for 90 degrees")
    found = [mutant.program.listing for mutant in mutants(working)]
    assert len(set(found)) == len(found)
    assert working.listing not in found
    for old, new in (("4", "3"), ("right for", "to heading"), ("    turn", "  turn")):
        assert working.listing.replace(old, new) in found
