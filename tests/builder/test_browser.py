"""The builder in real Chromium, served by the real command."""

import json
import shutil

import pytest

from tests.builder.helpers import QUESTIONS, files_under
from tests.builder.teacher import Teacher, serving
from tests.support.bench import CHECKOUT, SHARED_DATA, Bench, needs_shared
from tests.support.browser import chromium
from tests.support.model_server import ModelServer
from tutorbench_pipeline.contrib.vex import block_table, parse_program, read_program
from tutorbench_pipeline.suites.load import load_suite

pytestmark = pytest.mark.slow

MARKUP = '<img src="missing.png"><b>bold</b>'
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
    with bench.start("run") as process:
        output = process.stdout.read()
    assert process.returncode == 0, output


@pytest.fixture(scope="module")
def server():
    with ModelServer() as server:
        yield server


@pytest.fixture(scope="module")
def served(tmp_path_factory, server):
    """One finished run, and one builder and browser for all the tests."""
    bench = Bench(tmp_path_factory.mktemp("builder"))
    bench.add_shipped_suite("coral_reef")
    bench.configure(server)
    with chromium() as browser, serving(bench, server) as url:
        run(bench)
        yield bench, browser, url


@pytest.fixture
def bench(served, server):
    bench = served[0]
    shutil.rmtree(bench.data / QUESTIONS)
    shutil.copytree(CHECKOUT / "data_sources" / QUESTIONS, bench.data / QUESTIONS)
    server.reset()
    server.respond = None
    return bench


@pytest.fixture
def teacher(served, bench):
    teacher = Teacher(*served[1:])
    teacher.visit()
    yield teacher
    teacher.page.context.close()
    assert [url for url in teacher.requests if not url.startswith(teacher.url)] == []
    # Chromium logs each refusal by the server, which some tests ask for.
    assert [it for it in teacher.errors if not any(f"status of {n}" in it for n in (400, 409, 422))] == []


def listings(bench, question_id):
    return [
        it.listing for it in load_suite(bench.workspace, "coral_reef").by_id[question_id].tutor_view.programs
    ]


def test_a_teacher_builds_tests_and_saves_a_question_and_only_it_is_run(bench, teacher, server):
    page = teacher.page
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


def test_shipped_questions_save_unchanged_for_free_and_keep_their_listings_when_edited(bench, teacher):
    cases = load_suite(bench.workspace, "coral_reef").cases
    assert len(cases) == 17
    for case in cases:
        folder, programs = bench.data / QUESTIONS / case.id, case.tutor_view.programs
        attempts = teacher.page.locator("#attempt-tabs button", has_not_text="Fix")
        before = files_under(folder)
        teacher.open(case.id)
        for attempt in attempts.all():
            attempt.click()
        assert "No file was rewritten" in teacher.save()
        assert files_under(folder) == before
        for attempt in attempts.all():
            attempt.click()
            teacher.page.evaluate(ADD_A_BLOCK)
        teacher.save()
        assert listings(bench, case.id) == [program.listing + ADDED_LISTING for program in programs]


def survives_the_trip(bench, teacher, name, text):
    """Returns the XML that the builder wrote after an edit."""
    teacher.press("+ New question")
    teacher.page.locator("#title", has_text="New question").wait_for()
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


def test_the_form_works_by_keyboard_and_shows_problems_at_their_fields(bench, teacher):
    page, keys = teacher.page, teacher.page.keyboard

    def tab_to(id_or_text):
        for _ in range(30):
            keys.press("Tab")
            if page.evaluate("document.activeElement.id || document.activeElement.textContent") == id_or_text:
                return
        pytest.fail(f"Tab never reached {id_or_text}")

    keys.press("Tab")
    keys.press("Enter")
    tab_to("type")
    keys.type("Conc")
    keys.press("Control+s")
    page.locator("[data-field=student_message]").get_by_text("Fill this in.").wait_for()
    assert not (bench.data / QUESTIONS / "EX18").exists()
    keys.type("How does it see?")
    for field in ("evaluator_notes", "reference_reply", "answer_reply"):
        tab_to(field)
        keys.type(field)
    page.get_by_text("Fill this in.").wait_for(state="detached")
    while page.evaluate("document.activeElement.textContent") != "Rubric":
        keys.press("Shift+Tab")
    keys.press("Enter")
    tab_to("+ Add a criterion for this question")
    keys.press("Enter")
    for text in ("asks", "Does it ask?", "No.", "Vaguely.", "Yes."):
        keys.type(text)
        keys.press("Tab")
    keys.press("Control+s")
    page.get_by_text("Saved EX18.").wait_for()
    case = load_suite(bench.workspace, "coral_reef").by_id["EX18"]
    assert (case.type, case.tutor_view.student_message) == ("conceptual", "How does it see?")
    assert case.scorer_view.answer_reply == "answer_reply"
    assert case.scorer_view.criteria[-1].anchors == {0: "No.", 1: "Vaguely.", 2: "Yes."}


def test_leaving_with_unsaved_work_warns(teacher):
    page = teacher.page
    teacher.open("EX1")
    teacher.drag_in("Control", "pg_control_forever")
    page.locator("#questions").get_by_text("EX2", exact=True).click()
    teacher.press("Keep editing")
    assert page.locator("#title").inner_text() == "EX1"
    warnings = []
    page.on("dialog", lambda dialog: (warnings.append(dialog.type), dialog.accept()))
    teacher.visit()
    assert warnings == ["beforeunload"]
    teacher.visit()
    assert len(warnings) == 1


def test_work_on_a_question_that_changed_on_disk_can_be_kept_as_a_copy(bench, teacher):
    teacher.open("EX1")
    teacher.page.get_by_label("Student's message").fill("Mine.")
    bench.edit(f"{QUESTIONS}/EX1/question.yaml", "my robot spins", "theirs spins")
    assert "changed on disk" in teacher.save()
    teacher.press("Keep mine as a new question")
    teacher.page.locator("#title", has_text="New question").wait_for()
    teacher.save()
    cases = load_suite(bench.workspace, "coral_reef").by_id
    assert cases["EX1"].tutor_view.student_message.startswith("theirs")
    assert cases["EX18"].tutor_view.student_message == "Mine."
    assert cases["EX18"].tutor_view.programs == cases["EX1"].tutor_view.programs


def test_all_text_is_shown_as_text(bench, teacher, server):
    server.respond = lambda _: MARKUP
    question = {"type": "debugging", "student_message": MARKUP, "rubric": {"tone": {"add": MARKUP}}}
    bench.write(f"{QUESTIONS}/M1/question.yaml", question)
    teacher.visit("?suite=coral_reef&question=M1")
    teacher.drop_file(
        "<b>.xml", '<xml><block type="&lt;b&gt;x"><field name="A">&lt;b&gt;y</field></block></xml>'
    )
    teacher.tab("Test")
    teacher.press("Ask the tutor")
    assert teacher.page.locator(".bubble").inner_text() == MARKUP
    assert teacher.page.locator("b, img[src='missing.png']").count() == 0
