import pytest

from tests.analysis.classroom import Classroom, compare
from tests.support.bench import Bench

RUBRIC = "suites/tiny/rubric.yaml"


def by_name(distances):
    return {distance["name"]: distance for distance in distances}


def test_two_judges_differ_by_criterion_and_question(study):
    scores = compare(study, "j", "harsh")["scores"]
    criteria = by_name(scores["by_criterion"])
    lowered, total = study.values(
        "SELECT count(*) FILTER (points > 0), count(points) FROM scores "
        "WHERE judge = 'j' AND criterion = 'tone'"
    )[0]
    assert (criteria["tone"]["n_unequal"], criteria["tone"]["n_scores"]) == (lowered, total)
    assert criteria["tone"]["absolute"]["percent"] == pytest.approx(-criteria["tone"]["difference"]["points"])
    assert criteria["tone"]["absolute_points"] == pytest.approx(lowered / total, abs=0.01)
    assert criteria["hint"]["absolute"]["percent"] == 0
    apart = [question["absolute"]["percent"] for question in scores["by_question"]]
    assert (len(apart), apart) == (12, sorted(apart, reverse=True))


def test_the_largest_disagreements_show_both_explanations(study):
    printed = study.cli("compare", "--by", "judge", "j", "harsh", "--top", 1)
    assert "EX1, good, trial 1: tone\n  2/2  j: j saw 2.\n  1/2  harsh: harsh saw 1." in printed
    assert len({it["case_id"] for it in compare(study, "j", "harsh")["scores"]["largest"]}) == 5


def test_scores_that_only_one_side_has_are_counted_and_left_out(study):
    scores = compare(study, "j", "teacher")["scores"]
    counts = dict(study.values("SELECT judge, count(points) FROM scores GROUP BY ALL"))
    assert (scores["overall"]["n_scores"], scores["overall"]["n_unequal"]) == (counts["teacher"], 0)
    assert (scores["n_only_a"], scores["n_only_b"]) == (counts["j"] - counts["teacher"], 0)


def test_a_new_label_on_the_same_words_is_called_that(study):
    assert "two labels for one wording" in study.cli("compare", "1", "2", "--judge", "j")


@pytest.fixture(scope="module")
def revised(tmp_path_factory):
    """Rubric 1; 1 again with notes on EX1; 2, reworded; and 2 reworded again, when EX2 was edited too."""
    bench = Bench(tmp_path_factory.mktemp("revised"))
    bench.add_tiny_suite(questions=4)
    with Classroom() as server:
        tutors = [{"name": "j", "model": "lab/good"}, {"name": "k", "model": "lab/weak"}]
        bench.configure(server, tutors=tutors)
        bench.cli("run")
        bench.edit("suites/tiny/questions/EX1/question.yaml", "type:", "evaluator_notes: Be strict.\ntype:")
        bench.cli("run")
        bench.edit(RUBRIC, "version: 1", "version: 2")
        bench.edit(RUBRIC, "Does it guide?", "Does it guide? Be strict.")
        bench.cli("run")
        bench.strict_hash = bench.values("SELECT rubric_hash FROM suites")[0]
        bench.edit(RUBRIC, "Be strict.", "Be fair.")
        bench.edit("suites/tiny/questions/EX2/question.yaml", "fail?", "stop?")
        bench.configure(judges=[{"name": "j", "model": "lab/j"}, {"name": "k", "model": "lab/harsh"}])
        bench.cli("run")
    return bench


@pytest.mark.slow
def test_rubric_versions_are_compared_on_each_responses_newest_scores(revised):
    found = compare(revised, "1", revised.strict_hash[:6])
    criteria = by_name(found["scores"]["by_criterion"])
    # Hints of 2 on EX2 and EX4 and 1 on EX3 fall to 0, as does weak's 1 on EX2. EX1's had fallen already.
    assert (criteria["hint"]["n_scores"], criteria["hint"]["n_unequal"]) == (8, 4)
    assert criteria["hint"]["absolute_points"] == pytest.approx(6 / 8)
    assert criteria["tone"]["n_unequal"] == 0
    assert found["scores"]["largest"][0]["a"]["explanation"] == "j saw 2."
    assert any("scored more than once" in note for note in found["notes"])


@pytest.mark.slow
def test_a_label_with_two_wordings_means_the_newest_and_says_so(revised):
    found = compare(revised, "--by", "rubric", "1", "2")
    assert found["b"] == f"2 ({revised.values('SELECT rubric_hash FROM suites')[0][:8]})"
    assert f'The label "2" has 2 wordings, oldest first: {revised.strict_hash[:8]}' in found["notes"][0]


@pytest.mark.slow
def test_a_response_whose_question_changed_is_not_put_down_to_the_rubric(revised):
    found = compare(revised, "1", "2")
    assert sorted(by_name(found["scores"]["by_question"])) == ["EX1", "EX3", "EX4"]
    assert any(note.startswith("2 responses are left out") for note in found["notes"])


@pytest.mark.slow
def test_no_names_or_one_label_twice_mean_the_last_two_wordings(revised):
    found = compare(revised, "--by", "rubric")
    assert found["a"] == f"2 ({revised.strict_hash[:8]})"
    assert compare(revised, "2", "2") == found


@pytest.mark.slow
def test_names_of_two_kinds_need_by(revised):
    assert "Add --by tutor or --by judge" in revised.cli("compare", "j", "k", expect=2)


@pytest.mark.slow
def test_a_judge_with_one_version_has_nothing_to_compare(revised):
    assert "The warehouse has: tiny 2" in revised.cli("compare", "--by", "rubric", "--judge", "k", expect=2)


@pytest.mark.slow
def test_too_few_cases_to_show_a_regression_do_not_pass_the_gate(revised):
    printed = revised.cli("compare", "--by", "tutor", "j", "k", "--fail-on-regression", expect=2)
    assert "takes 6 independent cases to show, and they share 4" in printed
