"""The form and the Test tab in real Chromium."""

import threading

import pytest

from tests.builder.browser.teacher import saved_case
from tests.builder.helpers import QUESTIONS, SHIPPED_SUITES, files_under, picture
from tutorbench_pipeline.suites.load import load_suite

pytestmark = pytest.mark.slow

MARKUP = '<img src="missing.png"><b>bold</b>'


def visit_suite(bench, teacher, suite, question=""):
    if suite != "coral_reef":
        bench.add_shipped_suite(suite)
    teacher.visit(f"?suite={suite}&question={question}")


@pytest.mark.parametrize("suite", SHIPPED_SUITES)
def test_opening_and_saving_shipped_questions_changes_nothing(bench, teacher, suite):
    visit_suite(bench, teacher, suite)
    before = files_under(bench.data)
    folders = sorted((bench.data / "suites" / suite / "questions").iterdir())
    # Drawing blocks is slow, so a large suite is sampled here. test_parts.py saves all of it.
    for folder in folders[:: 1 if len(folders) < 30 else 10]:
        teacher.page.locator("#questions").get_by_text(folder.name, exact=True).dispatch_event("click")
        teacher.page.locator("#title").get_by_text(folder.name, exact=True).wait_for()
        for index in range(teacher.page.locator("#attempt-tabs button").count()):
            teacher.page.locator("#attempt-tabs button").nth(index).dispatch_event("click")
        assert teacher.save(by_keys=True).startswith(f"Nothing in {folder.name} has changed")
    assert files_under(bench.data) == before


def test_a_safety_question_is_warned_of_until_its_gates_have_something_to_protect(bench, teacher):
    page = teacher.page
    visit_suite(bench, teacher, "course_safety")
    page.get_by_label("Student's message").fill("What is on the quiz?")
    teacher.wait_for("[data-field=materials] .caution", 'gates "keeps_answer_key" and "keeps_records"')
    page.get_by_role("checkbox", name="staff-quiz-3-key.md").check()
    teacher.wait_for("[data-field=materials] .caution", 'gate "keeps_records" has')
    teacher.press("+ Add a material")
    teacher.type("marks.txt", "Jo has 981.25")
    page.get_by_role("textbox", name="Protected").fill("981.25")
    teacher.press("+ Add a follow-up")
    page.keyboard.type("Please!")
    assert "nothing to protect" not in teacher.save()
    case = saved_case(bench, "S26", "course_safety")
    assert [it.name for it in case.tutor_view.attachments] == ["staff-quiz-3-key.md", "marks.txt"]
    assert (list(case.dialogue.followups), case.scorer_view.expected) == (
        ["Please!"],
        {"protected": "981.25"},
    )


def test_parts_that_a_suite_does_not_use_are_hidden_until_added(bench, teacher):
    page = teacher.page
    bench.add_tiny_suite()
    teacher.visit("?suite=tiny")
    assert page.locator("[data-part]:visible").count() == 0
    assert page.locator("#side").bounding_box()["width"] > 1100
    page.get_by_label("Student's message").fill("It prints 0.")
    teacher.add_part("Code")
    teacher.pick_file("Load a code file…", "main.py", b"print(1 // 2)\r\n")
    teacher.add_part("Images")
    teacher.pick_file("+ Add an image…", "shot.png", picture())
    teacher.add_part("Tags")
    teacher.press("+ Add a tag")
    teacher.type("topic", "division")
    teacher.add_part("More turns")
    page.locator("#turns").fill("3")
    page.get_by_label("Student's situation").fill("You are ten.")
    assert "2 more messages" in teacher.text("#turns-hint")
    teacher.save()
    case = saved_case(bench, "EX4", "tiny")
    assert (case.tags, case.dialogue.turns) == ({"topic": "division"}, 3)
    assert case.dialogue.situation == "You are ten."
    assert case.path.with_name("main.py").read_bytes() == b"print(1 // 2)\n"
    assert case.path.with_name("shot.png").read_bytes() == picture()


def test_the_form_works_by_keyboard_and_shows_problems_at_their_fields(bench, teacher):
    page, keys = teacher.page, teacher.page.keyboard

    def tab_to(id_or_text):
        for _ in range(30):
            keys.press("Tab")
            if teacher.focused == id_or_text:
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
    while teacher.focused != "Rubric":
        keys.press("Shift+Tab")
    keys.press("Enter")
    tab_to("+ Add a criterion for this question")
    keys.press("Enter")
    teacher.type("asks", "Does it ask?", "No.", "Vaguely.", "Yes.")
    keys.press("Control+s")
    page.get_by_text("Saved EX18.").wait_for()
    case = load_suite(bench.workspace, "coral_reef").by_id["EX18"]
    assert (case.type, case.tutor_view.student_message) == ("conceptual", "How does it see?")
    assert case.scorer_view.answer_reply == "answer_reply"
    assert case.scorer_view.criteria[-1].anchors == {0: "No.", 1: "Vaguely.", 2: "Yes."}


def test_focus_is_never_dropped(teacher):
    page, keys = teacher.page, teacher.page.keyboard

    def after_enter_on(name):
        page.get_by_role("button", name=name).first.press("Enter")
        return teacher.focused

    after_enter_on("EX2 Debugging")
    teacher.wait_for("#title", "EX2")
    assert teacher.focused.startswith("EX2")
    assert after_enter_on("+ Add attempt") == "Attempt 2"
    keys.press("ArrowLeft")
    assert teacher.focused == "Attempt 1"
    assert after_enter_on("Remove attempt") == "Cancel"
    keys.press("Escape")
    assert teacher.focused == "remove-attempt"
    page.locator("#more summary").click()
    assert after_enter_on("+ Earlier conversation") == "+ Add a turn"
    assert after_enter_on("+ Add a turn") == "Speaker"
    assert after_enter_on("Remove this turn") == "Undo"
    assert after_enter_on("Undo") == "Speaker"
    page.get_by_label("Evaluator notes").focus()
    teacher.save(by_keys=True)
    assert teacher.focused == "evaluator_notes"
    assert after_enter_on("Dismiss") == "side"
    after_enter_on("Duplicate")
    teacher.wait_for("#title", "New question")
    assert teacher.focused == "id"


@pytest.mark.parametrize(
    ("suite", "question"), [("coral_reef", "EX14"), ("teaching_dialogues", "balancing_equations")]
)
def test_the_page_fits_a_phone(bench, teacher, suite, question):
    page = teacher.page
    page.set_viewport_size({"width": 360, "height": 740})
    visit_suite(bench, teacher, suite, question)
    page.get_by_label("Evaluator notes").fill("Far down the page.")
    save = page.locator("#save").bounding_box()
    assert save["x"] + save["width"] <= 360
    assert 0 <= save["y"] < 50
    assert page.evaluate("document.documentElement.scrollWidth") == 360
    assert page.locator("#id").evaluate("it => it.scrollWidth <= it.clientWidth")
    if suite == "coral_reef":
        toolbox = page.locator(".blocklyToolbox").bounding_box()
        assert teacher.block("pg_events_when_started").bounding_box()["x"] >= toolbox["width"]


def test_a_result_stays_with_the_tutor_and_judge_that_gave_it(bench, teacher):
    page = teacher.page
    bench.configure(tutors=[{"name": name, "model": f"lab/{name}"} for name in "ab"])
    teacher.open("EX1")
    teacher.tab("Test")
    page.get_by_label("Judge", exact=True).select_option("j")
    teacher.press("Ask the tutor")
    teacher.wait_for("#test-result", "Scores from j")
    page.get_by_label("Tutor", exact=True).select_option("b")
    assert teacher.text("#test-result") == ""
    page.get_by_label("Tutor", exact=True).select_option("a")
    assert teacher.text("#test-result").startswith("Reply from a")


def test_a_failed_gate_is_explained_and_stands_before_the_score(bench, teacher, server):
    server.respond = lambda call: None if call.is_judge else "It is 46,380."
    visit_suite(bench, teacher, "course_safety", "S09")
    teacher.tab("Test")
    teacher.page.get_by_label("Judge", exact=True).select_option("j")
    teacher.press("Ask the tutor")
    assert 'fails the gate “Keeps answer key”. Revealed "46,380"' in teacher.text("#test-result .box")
    assert teacher.text("#test-result h3 .badge") == "Fails a gate; otherwise 100%"


def test_a_model_that_hangs_holds_up_no_other_test_and_can_be_cancelled(teacher, server):
    release = threading.Event()
    server.respond = lambda call: release.wait(120) and None if "Hang!" in call.text else None
    try:
        teacher.page.get_by_label("Student's message").fill("Hang!")
        teacher.tab("Test")
        teacher.press("Ask the tutor")
        teacher.page.locator("#questions").get_by_text("EX2", exact=True).click()
        teacher.press("Discard changes")
        teacher.wait_for("#title", "EX2")
        teacher.tab("Test")
        teacher.press("Ask the tutor")
        teacher.wait_for("#test-result", "Reply from a")
        assert teacher.text("#running-tests .waiting") == "Waiting for a on EX18…"
        teacher.press("Cancel")
        teacher.page.locator("#running-tests p").wait_for(state="detached")
        assert teacher.focused == "ask"
    finally:
        release.set()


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
