"""`import teachingbench`, on task folders written from its documented format."""

import pytest
import yaml

from tests.dialogues.cast import speak, verdict
from tutorbench_pipeline.suites.load import load_suite

SEED = {"seed_question": "Why?"}


def criterion(*scores, name="depth"):
    anchors = [{"score": score, "meaning": f"Worth {score}."} for score in scores]
    return {"id": name, "description": "How deep?", "anchors": anchors}


@pytest.fixture
def tasks(tmp_path, bench, server):
    bench.configure(server, student={"model": "lab/s"})
    (tmp_path / "tasks").mkdir()
    return tmp_path / "tasks"


def add_task(tasks, folder, files=None, **meta):
    for name, text in {"meta.yaml": yaml.safe_dump(meta), **(files or {})}.items():
        (tasks / folder / name).parent.mkdir(parents=True, exist_ok=True)
        (tasks / folder / name).write_text(text, encoding="utf-8")


def imported(bench, tasks):
    bench.cli("import", "teachingbench", tasks, "--suite", "theirs")
    return load_suite(bench.workspace, "theirs").by_id


def snapshot(bench):
    return {path: path.is_file() and path.read_bytes() for path in bench.root.rglob("*")}


def test_imported_tasks_keep_their_fields_and_their_scores_keep_their_shares(bench, server, tasks):
    files = {"seed_question.md": "Qu'est-ce que {{ x }}?\n\n    x: 1\n", "materials/week1.md": "Boxes."}
    add_task(tasks, "cs/variables", files, task_id="cs/variables", subject="cs", topic="variables")
    add_task(
        tasks,
        "math/limits",
        seed_question="No",
        difficulty="hard",
        turns=3,
        tutor_system_prompt="Be brief.",
        student_system_prompt="You hate limits.",
        fixed_student_followups=["007"],
        rubric=[criterion(0, 0.25, 1), criterion(0, 0.5, 1, name="clarity")],
    )
    cases = imported(bench, tasks)
    default, own = cases["cs_variables"], cases["math_limits"]
    assert default.tutor_view.student_message == files["seed_question.md"].strip()
    assert [material.text for material in default.tutor_view.materials] == ["Boxes."]
    assert (default.dialogue.turns, default.category) == (4, "cs")
    assert [c.id for c in default.scorer_view.criteria] == [
        "clarity",
        "not_overloading",
        "bridging",
        "scaffolding",
    ]
    assert (own.tutor_view.student_message, own.tutor_view.tutor_prompt) == ("No", "Be brief.")
    assert (own.dialogue.followups, own.scorer_view.notes) == (("007",), "Difficulty: hard")

    server.respond = lambda call: verdict(call, depth=1) if call.is_judge else speak(call)
    bench.cli("run")
    [student] = [call for call in server.calls if "You hate limits." in call.text]
    assert "under 50 words" in student.text
    totals = bench.values("SELECT percent, is_passed FROM case_scores ORDER BY case_id")
    assert totals == [(100, True), (100 * (0.25 + 1) / 2, True)]


@pytest.mark.parametrize(
    ("scores", "scale"),
    [
        ((1, 0.5, 0), [0, 1, 2]),
        ((0, 0.3, 0.7, 1), [0, 3, 7, 10]),
        ((0, 0.33, 0.67, 1), [0, 33, 67, 100]),
        ((0, 1 / 3, 1), [0, 1, 3]),
        ((0.2, 0.8), [1, 4, 5]),
        ((1, None), [0, 1]),
        ((), [0, 1, 2]),
    ],
)
def test_scores_become_the_smallest_whole_scale(bench, tasks, scores, scale):
    add_task(tasks, "t", **SEED, rubric=[criterion(*scores)])
    [read] = imported(bench, tasks)["t"].scorer_view.criteria
    assert list(read.anchors) == scale
    assert read.allow_not_applicable


@pytest.mark.parametrize(
    "meta",
    [
        {"fixed_student_messages": ["Why?", "How?"]},
        {**SEED, "fixed_student_messages": ["Why?", "How?"]},
        {**SEED, "fixed_student_messages": ["How?"]},
        {**SEED, "fixed_student_followups": ["How?", "Never answered."]},
    ],
)
def test_pinned_messages_are_read_in_each_of_their_forms(bench, tasks, meta):
    add_task(tasks, "t", turns=2, **meta)
    case = imported(bench, tasks)["t"]
    assert (case.tutor_view.student_message, case.dialogue.followups) == ("Why?", ("How?",))


def test_a_bare_import_finds_the_kind_and_says_what_it_left_out(bench, tasks):
    add_task(tasks, "t", **SEED, turns=1, fixed_student_followups=["Late."], quiz=["Unused."])
    output = bench.cli("import", tasks / "t")
    assert 'left out the field "quiz"' in output
    assert "left out the pinned messages" in output
    assert "teachingbench: 1 task imported" in output


@pytest.mark.parametrize(
    ("meta", "message"),
    [
        ({}, "no first message"),
        ({**SEED, "turns": 0}, "meta.yaml:2: turns"),
        ({**SEED, "task_id": "Good"}, "also has the id"),
        ({**SEED, "task_id": "../up"}, "give a task_id"),
        ({**SEED, "rubric": [criterion(0, 5)]}, "less than or equal to 1"),
        ({**SEED, "rubric": [criterion(0, 1, 1.0)]}, "same score"),
        ({**SEED, "rubric": [criterion(0, 1)] * 2}, "duplicate criterion"),
        ({**SEED, "fixed_student_followups": ["A"], "fixed_student_messages": ["B"]}, "not both"),
    ],
)
def test_one_bad_task_changes_nothing(bench, tasks, meta, message):
    add_task(tasks, "good", **SEED)
    add_task(tasks, "bad", **meta)
    before = snapshot(bench)
    assert message in bench.cli("import", "teachingbench", tasks, expect=2)
    assert snapshot(bench) == before


def test_no_tasks_a_bad_name_and_a_link_out_of_the_folder_are_refused(bench, tasks):
    assert "no meta.yaml" in bench.cli("import", "teachingbench", tasks, expect=2)
    add_task(tasks, "t", {"materials/a.md": "A."}, **SEED)
    assert "cannot be a name" in bench.cli("import", "teachingbench", tasks, "--suite", "../x", expect=2)
    (tasks / "t/materials/b.md").symlink_to(bench.workspace.models_file)
    assert "outside the folder" in bench.cli("import", "teachingbench", tasks, expect=2)


def test_importing_again_is_harmless_and_never_overwrites_edits(bench, tasks):
    add_task(tasks, "t", **SEED)
    bench.cli("import", "teachingbench", tasks)
    assert "already there" in bench.cli("import", "teachingbench", tasks)
    bench.edit("suites/teachingbench/questions/t/question.yaml", "Why?", "How?")
    before = snapshot(bench)
    assert "with other content" in bench.cli("import", "teachingbench", tasks, expect=2)
    assert snapshot(bench) == before


def test_a_listed_pdf_is_refused_until_its_text_is_beside_it(bench, tasks):
    listed = [{"path": "_materials/sheet.pdf", "description": "On ratios."}]
    add_task(tasks, "math/ratio", materials=listed, **SEED)
    output = bench.cli("import", "teachingbench", tasks, expect=2)
    assert "meta.yaml:2: the task needs _materials/sheet.pdf" in output

    (tasks / "_materials").mkdir()
    (tasks / "_materials/sheet.md").write_text("Mix 3 to 5.")
    case = imported(bench, tasks)["math_ratio"]
    assert [it.text for it in case.tutor_view.materials] == ["Mix 3 to 5."]
    assert "On ratios." in case.scorer_view.notes


def test_weights_are_kept(bench, tasks):
    rubric = [criterion(0, 1) | {"weight": 0.2}, criterion(0, 1, name="tone") | {"weight": 0.05}]
    add_task(tasks, "a", rubric=rubric, **SEED)
    assert [it.weight for it in imported(bench, tasks)["a"].scorer_view.criteria] == [0.2, 0.05]
