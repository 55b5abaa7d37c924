"""Each way in which a teacher's work could be lost, in real Chromium."""

from urllib.parse import urlsplit

import pytest

from tests.builder.browser.teacher import Teacher, listings, saved_case, serving
from tests.builder.helpers import QUESTIONS, files_under, picture
from tutorbench_pipeline.suites.load import load_suite

pytestmark = pytest.mark.slow

NOTED = """<xml><comment x="400" y="20" h="120" w="200">Ask Robin Pupil</comment>
<block type="pg_events_when_started" x="20" y="200"><comment>By Robin Pupil</comment><next>
<block type="pg_looks_print"><value name="TEXT"><shadow type="text">
<field name="TEXT">Robin Pupil</field></shadow></value></block></next></block></xml>"""
REMARK = "# From period 3.\n"


@pytest.fixture
def remarked(bench):
    """EX1 with a comment, which like its `tell_judge` is not in the form."""
    path = bench.data / QUESTIONS / "EX1/question.yaml"
    path.write_text(REMARK + path.read_text())
    return path


def assert_whole_copy(bench):
    text = (bench.data / QUESTIONS / "EX18/question.yaml").read_text()
    assert text.startswith(REMARK)
    assert "tell_judge: false" in text


def test_ctrl_s_keeps_what_is_being_typed_in_a_note_a_comment_or_a_block(bench, teacher):
    page = teacher.page
    path = bench.write(f"{QUESTIONS}/EX1/VEX.xml", NOTED)
    teacher.open("EX1")

    def retype(*clicks):
        for place in clicks:
            page.locator(place).click()
        page.keyboard.press("Control+a")
        page.keyboard.type("someone")
        teacher.save(by_keys=True)
        return path.read_text().count("Robin"), path.read_text().count("someone")

    assert retype(".blocklyComment textarea") == (2, 1)
    assert retype(".blocklySvg .text .blocklyFieldText") == (1, 2)
    assert retype(".blocklyCommentIcon", ".blocklyTextInputBubble textarea") == (0, 3)


@pytest.mark.parametrize("gap_ms", [0, 90])
def test_duplicating_twice_at_once_keeps_what_the_form_lacks(bench, teacher, remarked, gap_ms):
    teacher.open("EX1")
    teacher.page.locator("#duplicate").evaluate(
        "(it, gap) => (it.click(), new Promise((done) => setTimeout(() => done(it.click()), gap)))", gap_ms
    )
    teacher.wait_for("#title", "New question")
    teacher.save()
    assert_whole_copy(bench)


def test_work_on_a_renamed_question_is_kept_whole_as_a_copy(bench, teacher, remarked):
    teacher.open("EX1")
    remarked.parent.rename(remarked.parent.with_name("OLD"))
    teacher.page.get_by_label("Student's message").fill("Mine.")
    assert "was removed" in teacher.save()
    teacher.press("Keep mine as a new question")
    teacher.wait_for("#title", "New question")
    teacher.save()
    assert_whole_copy(bench)
    assert saved_case(bench, "EX18").tutor_view.student_message == "Mine."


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


def test_duplicating_says_where_unsaved_edits_go(bench, teacher):
    before = files_under(bench.data / QUESTIONS / "EX1")
    teacher.open("EX1")
    teacher.page.get_by_label("Student's message").fill("Mine.")
    teacher.press("Duplicate")
    assert "EX1 stays as it was last saved" in teacher.text("dialog")
    teacher.press("Move them to the copy")
    teacher.wait_for("#notice", "with your unsaved changes")
    teacher.save()
    assert saved_case(bench, "EX18").tutor_view.student_message == "Mine."
    assert files_under(bench.data / QUESTIONS / "EX1") == before


def test_a_removed_criterion_and_dropped_wording_can_be_brought_back(bench, teacher):
    page = teacher.page
    teacher.open("EX1")
    teacher.tab("Rubric")
    page.locator("summary", has_text="Tone").click()
    page.locator("[data-field='rubric.tone']").get_by_label("Extra guidance").fill("They are cross.")
    teacher.press("Use the suite's wording")
    assert teacher.text("#state") == "Saved"
    teacher.press("Bring back my wording")
    teacher.press("+ Add a criterion for this question")
    teacher.type("asks", "Does it ask?", "No.", "Vaguely.", "Yes.")
    teacher.press("Remove this criterion")
    teacher.press("Undo")
    teacher.save()
    text = (bench.data / QUESTIONS / "EX1/question.yaml").read_text()
    assert "They are cross." in text
    assert saved_case(bench, "EX1").scorer_view.criteria[-1].anchors[1] == "Vaguely."


def test_undo_outlives_a_change_of_tab_and_a_save(bench, teacher):
    before = listings(bench, "EX1")
    teacher.open("EX1")
    teacher.drag_in("Control", "pg_control_forever")
    teacher.tab("Fix")
    teacher.tab("Student's program")
    teacher.save()
    assert listings(bench, "EX1") != before
    teacher.page.locator(".blocklyMainBackground").click(position={"x": 140, "y": 600})
    teacher.page.keyboard.press("Control+z")
    teacher.save()
    assert listings(bench, "EX1") == before


def test_what_is_typed_during_a_save_stays_unsaved_on_screen(bench, teacher):
    page, held = teacher.page, []
    teacher.open("EX1")
    page.route("**/save", lambda route: held.append(route), times=1)
    page.get_by_label("Student's message").fill("First")
    with page.expect_request("**/save"):
        page.keyboard.press("Control+s")
    page.keyboard.type(" and second")
    held[0].continue_()
    teacher.wait_for("#state", "Unsaved changes")
    assert saved_case(bench, "EX1").tutor_view.student_message == "First"
    teacher.save()
    assert saved_case(bench, "EX1").tutor_view.student_message == "First and second"


def test_a_loaded_file_asks_before_it_replaces_blocks(teacher):
    teacher.open("EX1")
    with teacher.page.expect_file_chooser() as chooser:
        teacher.press("Load a file…")
    chooser.value.set_files({"name": "a.blocks", "mimeType": "text/plain", "buffer": b"when started"})
    teacher.press("Cancel")
    assert teacher.text("#state") == "Saved"


def test_changing_suite_with_unsaved_work_asks_first(bench, teacher):
    bench.add_tiny_suite()
    teacher.visit("?suite=coral_reef")
    teacher.page.get_by_label("Student's message").fill("Mine.")
    teacher.page.locator("#suite").select_option("tiny")
    teacher.press("Keep editing")
    teacher.page.locator("#suite:has([value=coral_reef]:checked)").wait_for()
    assert teacher.page.get_by_label("Student's message").input_value() == "Mine."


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


def test_work_and_its_image_outlive_a_restart_of_the_builder(served, bench, server):
    with serving(bench, server) as url:
        teacher = Teacher(served[1], url)
        teacher.visit()
        teacher.page.get_by_label("Student's message").fill("Mine.")
        teacher.add_part("Images")
        teacher.pick_file("+ Add an image…", "shot.png", picture())
    teacher.press("Save")
    teacher.wait_for("#notice", "The builder has stopped.")
    with serving(bench, server, urlsplit(url).port):
        teacher.wait_for("#notice", "The builder is back.")
        assert "Saved EX18." in teacher.save()
    teacher.page.context.close()
    assert saved_case(bench, "EX18").path.with_name("shot.png").read_bytes() == picture()


def test_a_file_asks_before_it_replaces_a_lone_block_with_a_comment(bench, teacher):
    lone = '<xml><block type="pg_events_when_started"><comment>My plan</comment></block></xml>'
    bench.write(f"{QUESTIONS}/EX1/VEX.xml", lone)
    teacher.open("EX1")
    with teacher.page.expect_file_chooser() as chooser:
        teacher.press("Load a file…")
    chooser.value.set_files({"name": "other.xml", "mimeType": "text/xml", "buffer": NOTED.encode()})
    teacher.wait_for("dialog", "Replace the blocks?")
