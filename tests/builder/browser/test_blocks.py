"""The block editor in real Chromium."""

import json
import re

import pytest

from tests.builder.browser.teacher import listings
from tests.builder.helpers import QUESTIONS, program
from tests.support.bench import SHARED_DATA, needs_shared
from tutorbench_pipeline.contrib.vex import block_table, parse_program, read_program
from tutorbench_pipeline.suites.load import load_suite

pytestmark = pytest.mark.slow

ODD_PROGRAM = """<xml><comment x="400">A &lt;note&gt;</comment>
<block type="pg_events_when_started"><next>
<block type="arm_move" lever="up"><mutation joints="2"/><field name="SPEED"> fast </field><data>kept</data>
  <value name="TO"><block type="arm_angle"><field name="UNITS">deg</field></block></value><value name="GAP"/>
  <statement name="THEN"><block type="pg_control_break"><next>
    <block type="pg_drivetrain_drive" disabled="true"><field name="DIRECTION">sideways</field>
    <comment>why?</comment></block></next></block></statement><next>
<block type="pg_control_if_elseif_else"><mutation branches="3"/>
  <value name="CONDITION2"><block type="pg_sensing_timer_value"/></value><next>
<block type="pg_mixed_multiline_command"><field name="MULTILINE_INPUT">a = 1
b = 2</field><next>
<block type="pg_variables_set_2d_array_to"><field name="ARRAY">grid</field><value name="ROW0">
  <shadow type="data_2darrayrow">
    <value name="VALUE0"><shadow type="math_number"><field name="NUM">1.50</field></shadow></value>
    <value name="VALUE1"><block type="pg_variables_variable">
      <field name="VARIABLE">größe</field></block></value>
  </shadow></value></block></next></block></next></block></next></block></next></block>
<block type="pg_control_wait"><value name="DURATION"><shadow type="math_number"/></value></block></xml>"""
# An edit that keeps the listing in sight: the builder must then write the whole program itself.
ADD_A_BLOCK = """() => Blockly.serialization.blocks.append(
    { type: "pg_sensing_reset_timer", x: -900, y: -900 }, Blockly.getMainWorkspace())  && null"""
ADDED_LISTING = "\n\n[loose: not under a hat block, so it never runs]\n  reset timer"


def run(bench):
    """In a process of its own, since Playwright keeps an event loop running in this one."""
    with bench.start("run", "--suite", "coral_reef") as process:
        output = process.stdout.read()
    assert process.returncode == 0, output


def test_a_teacher_builds_tests_and_saves_a_question_and_only_it_is_run(bench, teacher, server):
    page = teacher.page
    run(bench)
    server.reset()
    teacher.drag_in("Drivetrain", "pg_drivetrain_drive_for", under="pg_events_when_started")
    teacher.block("math_number").click()
    page.keyboard.type("450\n")
    teacher.block("pg_drivetrain_drive_for").get_by_text("▸").click()
    teacher.drag_in("Drivetrain", "pg_drivetrain_turn", under="pg_drivetrain_drive_for")
    teacher.block("pg_drivetrain_turn").get_by_text("right").click()
    page.get_by_role("option", name="left").click()
    page.get_by_label("Student's message").fill("It turns before it gets anywhere!")
    page.get_by_label("Evaluator notes").fill("The drive does not wait.")
    teacher.tab("Rubric")
    page.locator("summary", has_text="Tone").click()
    page.locator("[data-field='rubric.tone']").get_by_label("Extra guidance").fill("They are cross.")
    teacher.tab("Test")
    page.get_by_label("Judge", exact=True).select_option("j")
    teacher.press("Ask the tutor")
    page.get_by_text("Scores from j").wait_for()
    assert "What do you expect to happen" in page.locator(".bubble").inner_text()
    assert "Conciseness" in page.locator("#test-result table").first.inner_text()
    assert page.locator("#prompt pre").all_text_contents() == [
        message["content"] for message in server.tutor_calls[0].body["messages"]
    ]
    assert "They are cross." in server.judge_calls[0].text

    # Moving the stack after the test must not make its calls stale.
    hat = teacher.block("pg_events_when_started").bounding_box()
    teacher.drag((hat["x"] + 30, hat["y"] + 30), (hat["x"] + 130, hat["y"] + 200))
    assert "needs no model call" in teacher.save()
    assert listings(bench, "EX18") == [
        "when started\n  drive forward for 450 mm and don't wait\n  turn left",
    ]
    teacher.tab("Question")
    page.get_by_label("Student's message").fill("It spins too soon!")
    assert "1 tutor call and 1 judge call" in teacher.save()
    server.reset()
    run(bench)
    assert [call.is_judge for call in server.calls] == [False, True]
    assert all("It spins too soon!" in call.text for call in server.calls)


def test_each_attempt_starts_as_a_copy_of_the_last_and_there_are_three_at_most(bench, teacher):
    teacher.page.get_by_label("Type", exact=True).select_option("debugging_iterative")
    teacher.page.get_by_label("Student's message").fill("I tried three times.")
    teacher.press("+ Add attempt")
    teacher.drag_in("Drivetrain", "pg_drivetrain_drive", under="pg_events_when_started")
    teacher.tab("Attempt 1")
    teacher.press("+ Add attempt")
    teacher.drag_in("Variables", "pg_variables_change_variable", under="pg_drivetrain_drive")
    teacher.block("pg_variables_change_variable").get_by_text("myVariable").click()
    teacher.page.get_by_role("option", name="New…").click()
    teacher.page.get_by_role("dialog").get_by_role("textbox").fill("pieces")
    teacher.press("OK")
    teacher.block("pg_variables_change_variable").get_by_text("pieces").wait_for()
    assert not teacher.page.get_by_text("+ Add attempt", exact=True).is_visible()
    teacher.save()
    assert listings(bench, "EX18") == [
        "when started\n  (empty)",
        "when started\n  drive forward",
        "when started\n  drive forward\n  change pieces by 1",
    ]


def test_a_my_block_can_be_made_and_used(bench, teacher):
    teacher.page.get_by_label("Student's message").fill("Nothing happens.")
    teacher.category("My Blocks").click()
    teacher.page.locator(".blocklyFlyoutButton").click()
    teacher.page.get_by_role("dialog").get_by_role("textbox").fill("square (size)")
    teacher.press("OK")
    teacher.block("procedures_definition").wait_for()
    teacher.drag_in("My Blocks", "procedures_call", under="pg_events_when_started")
    teacher.save()
    assert listings(bench, "EX18") == [
        "when started\n  run My Block square 1\n\ndefine square (size)\n  (empty)"
    ]


def test_the_toolbox_offers_the_tables_blocks(teacher):
    offered = []
    for category in teacher.page.locator(".blocklyToolboxCategory").all():
        category.click()
        offered += teacher.page.evaluate(
            "Blockly.getMainWorkspace().getFlyout().getWorkspace().getTopBlocks(true).map((it) => it.type)"
        )
    in_table = [name for name, block in block_table().blocks.items() if block.toolbox]
    assert sorted(offered) == sorted([*in_table, "pg_control_if_elseif_else"])


def test_shipped_programs_keep_their_listings_when_edited(bench, teacher):
    cases = load_suite(bench.workspace, "coral_reef").cases
    assert len(cases) == 17
    for case in cases:
        programs = case.tutor_view.programs
        attempts = teacher.page.locator("#attempt-tabs button", has_not_text="Fix")
        teacher.open(case.id)
        for attempt in attempts.all():
            attempt.click()
            teacher.page.evaluate(ADD_A_BLOCK)
        teacher.save()
        assert listings(bench, case.id) == [it.listing + ADDED_LISTING for it in programs]


def survives_the_trip(bench, teacher, name, text):
    """Returns the XML that the builder wrote after an edit."""
    teacher.press("+ New question")
    # The title may say "New question" already. The focus moves only once it has opened.
    teacher.page.locator("#id:focus").wait_for()
    teacher.page.get_by_label("Student's message").fill("What is wrong?")
    assert teacher.drop_file(name, text) == f"Loaded {name}."
    teacher.page.evaluate(ADD_A_BLOCK)
    teacher.save()
    saved = read_program(bench.data / QUESTIONS / teacher.page.locator("#id").input_value() / "VEX.xml")
    assert saved.listing == parse_program(text).listing + ADDED_LISTING, name
    return saved.xml


@needs_shared
def test_real_projects_keep_their_listings(bench, teacher):
    paths = sorted((SHARED_DATA / "vrblocks").glob("*.vrblocks"))
    assert paths
    for path in paths:
        survives_the_trip(bench, teacher, path.name, path.read_text(encoding="utf-8"))


def test_blocks_that_we_do_not_know_survive_the_trip(bench, teacher):
    xml = survives_the_trip(bench, teacher, "arm.vrblocks", json.dumps({"workspace": ODD_PROGRAM}))
    assert all(part in xml for part in ('lever="up"', 'joints="2"', "<data>kept</data>"))
    assert "arm_move, arm_angle" in teacher.page.locator("#unknown-blocks").inner_text()


def test_a_bad_file_gets_a_message_and_leaves_the_blocks(teacher):
    teacher.open("EX1")
    assert "was not loaded: this is not valid JSON" in teacher.drop_file("half.vrblocks", '{"workspace": "<x')
    assert "limit of 2 MB" in teacher.drop_file("huge.vrblocks", " " * (2**21 + 1))
    assert teacher.page.locator("#state").inner_text() == "Saved"


def test_else_if_can_be_dragged_in_and_given_another_branch(bench, teacher):
    teacher.page.get_by_label("Student's message").fill("Which runs?")
    teacher.category("Control").click()
    teacher.page.evaluate("Blockly.getMainWorkspace().getFlyout().getWorkspace().scrollbar.setY(250)")
    teacher.drag_in(None, "pg_control_if_elseif_else", under="pg_events_when_started")
    teacher.block("pg_control_if_elseif_else").get_by_text("if", exact=True).first.click(button="right")
    teacher.page.get_by_text("Add an else if").click()
    teacher.save()
    [listing] = listings(bench, "EX18")
    assert listing.count("\n  else if ") == 2


def test_a_number_may_have_thousands_but_needs_a_digit(bench, teacher):
    teacher.page.get_by_label("Student's message").fill("Too far.")
    teacher.drag_in("Drivetrain", "pg_drivetrain_drive_for", under="pg_events_when_started")
    for typed in ("1,000", "-"):
        teacher.block("math_number").click()
        teacher.page.keyboard.type(f"{typed}\n")
    assert teacher.notice == "“-” is not a number, so the block keeps 1000."
    teacher.save()
    assert listings(bench, "EX18") == ["when started\n  drive forward for 1000 mm"]


@pytest.mark.parametrize(("playground", "is_stray"), [("CastleCrasher", True), ("CoralReefRescue", False)])
def test_a_project_from_another_playground_gets_a_warning(teacher, playground, is_stray):
    project = {"workspace": program("pg_events_when_started"), "playground": playground}
    teacher.drop_file("theirs.vrblocks", json.dumps(project))
    assert (f"the {playground} playground" in teacher.text("#other-playground")) == is_stray


def test_run_moves_the_robot_until_it_is_paused(teacher):
    page = teacher.page
    teacher.open("EX3")
    teacher.press("Run")
    teacher.wait_for("#run-result", "because time ran out")
    page.locator("#clock", has_not_text=re.compile(r"^(0\.0 s)?$")).wait_for()
    page.locator("#moment").fill("0")
    assert teacher.text("#play") == "Play"
    start = page.locator("#field").screenshot()
    assert page.locator("#field").screenshot() == start
    page.locator("#moment").fill("200")
    assert (teacher.text("#clock"), teacher.text("#play")) == ("60.0 s", "Replay")
    assert page.locator("#field").screenshot() != start
    assert teacher.text("#state") == "Saved"
    teacher.tab("Fix")
    assert page.locator("#run-is-old").is_visible()


def test_a_fix_is_written_proved_and_saved(bench, teacher):
    page = teacher.page
    page.get_by_label("Student's message").fill("It stops short.")
    teacher.drop_file("short.blocks", "when started\n  drive forward for 100 mm")
    teacher.press("Run")
    teacher.wait_for("#run-result", "It drove 100 mm")
    for kind, distance in (("symptom", "100"), ("goal", "400")):
        teacher.press(f"+ Add a {kind}")
        page.locator(f"#{kind}").get_by_label("Measure").select_option("driven")
        page.locator(f"#{kind}").get_by_label("Value").fill(distance)
    teacher.press("+ Add fix")
    teacher.press("Prove it")
    teacher.wait_for("#proof-result", "Not proved.")
    page.locator(".blocklySvg .blocklyFieldText", has_text="100").click()
    page.keyboard.type("400\n")
    teacher.press("Prove it")
    page.locator("#proof-result .good").wait_for()
    assert "Its proof holds." in teacher.save()
    assert listings(bench, "EX18") == ["when started\n  drive forward for 100 mm"]
    assert "400 mm" in read_program(bench.data / QUESTIONS / "EX18/fixed.xml").listing
