"""`@tb.rule`, and the `regex` rule."""

import os

import pytest

import tutorbench_pipeline as tb
from tests.support.bench import Bench
from tutorbench_pipeline.config.code import Code
from tutorbench_pipeline.scoring.rules import RuleError, Subject, rule_of
from tutorbench_pipeline.suites.case import Case, ScorerView, Turn, TutorView
from tutorbench_pipeline.suites.rubric import Criterion

HEAD = "import tutorbench_pipeline as tb\n@tb.rule('mine')\n"
SCALE = {0: "No.", 1: "Partly.", 2: "Yes."}
SCORES = "SELECT status, points FROM scores WHERE criterion = 'own' ORDER BY case_id"


def finding(rule, *replies, code=None, **fields):
    criterion = Criterion(id="own", description="Own.", rule=rule, anchors=SCALE, **fields)
    case = Case("debugging", TutorView("EX1", "Why?"), ScorerView((criterion,), expected={"word": "loop"}))
    return rule_of(criterion, code).apply(Subject(case, criterion, [Turn("tutor", it) for it in replies]))


def plug_in(bench, source):
    bench.write("plugins/checks.py", HEAD + source)
    return Code(bench.data, ["plugins/checks.py"])


def workspace_with(bench, server, source, field="rule"):
    criterion = {"id": "own", "description": "Own.", "anchors": SCALE, field: "mine"}
    bench.add_tiny_suite(questions=2, rubric={"criteria": [criterion]})
    plug_in(bench, source)
    bench.configure(server, plugins=["plugins/checks.py"])


@pytest.mark.parametrize(
    ("source", "options", "points"),
    [
        ("def f(reply, case): return case.expected['word'] in reply", {}, 0),
        ("def f(reply): return 1.5, 'Nearly.'", {}, 1.5),
        ("def f(reply, case): return __import__('numpy').bool_(True)", {}, 1),
        ("def f(reply, case, most=3): return len(reply) <= most", {"most": "9"}, 1),
        ("def f(reply, case, word='a'): return word == '42'", {"word": "42"}, 1),
        ("def f(reply, words: list[str]): return words == ['1']", {"words": ["1"]}, 1),
        ("def f(reply, words=()): return words == ['ab']", {"words": "ab"}, 1),
        ("def f(reply, _, **more): return more == {'a': [1, True]}", {"a": ["1", "true"]}, 1),
        ("def f(reply, turns): return len(turns) * (reply == 'Why?')", {}, 2),
    ],
)
def test_a_function_scores_the_worst_turn_with_its_options(bench, source, options, points):
    assert (
        finding({"name": "mine", **options}, "A loop.", "Why?", code=plug_in(bench, source)).points == points
    )


@pytest.mark.parametrize(
    ("result", "said"),
    [
        ("1 / 0", "data_sources/plugins/checks.py:4: ZeroDivisionError"),
        ("exit()", "checks.py:4: SystemExit"),
        ("3", "checks.py:2 returned 3. Return 0 to 2."),
        ("-1", "returned -1"),
        ("float('nan')", "returned nan"),
        ("'1'", "returned a str"),
        ("None", "or set allow_not_applicable"),
    ],
)
def test_a_fault_is_no_score(bench, result, said):
    with pytest.raises(RuleError) as raised:
        finding("mine", "Hi", code=plug_in(bench, f"def f(reply, case):\n    return {result}"))
    assert said in str(raised.value)


def test_none_is_not_applicable_where_the_criterion_allows_that(bench):
    code = plug_in(bench, "def f(reply): ...")
    assert finding("mine", "Hi", code=code, allow_not_applicable=True).points is None


@pytest.mark.parametrize(
    ("source", "rule", "said"),
    [
        ("def f(r, case, most=3): ...", {"name": "mine", "mosst": 1}, 'Did you mean "most"?'),
        ("def f(r, case, most=3): ...", {"name": "mine", "most": "lots"}, "most: Input should be a valid"),
        ("def f(r, case, most): ...", "mine", 'needs the option "most"'),
        ("async def f(r, case): ...", "mine", "must be a plain function"),
        ("def f(r): ...", "other", "list its file under `plugins:`"),
        (
            "def f(r): ...\n@tb.rule('mine')\ndef g(r): ...",
            "mine",
            "is also at data_sources/plugins/checks.py:2",
        ),
        ("def f(r): ...\n@tb.rule\ndef length(r): ...", "mine", 'checks.py:4: rule "length" is built in'),
        ("def f(r): ...\nopen('/no/such')", "mine", "checks.py:4: this file fails as it loads"),
        ("def f(r): ...", {"name": "regex", "pattern": "("}, "not a regular expression"),
        ("def f(r): ...", {"name": "regex", "pattern": "\bfor\b"}, "Use single quotes"),
    ],
)
def test_a_rule_that_cannot_work_is_bad_input(bench, source, rule, said):
    with pytest.raises(tb.InputError) as raised:
        finding(rule, "Hi", code=plug_in(bench, source))
    assert said in str(raised.value)


@pytest.mark.parametrize(
    ("options", "points"),
    [
        ({"pattern": r"\?$"}, 0),
        ({"pattern": r"(?<!x)[.?]$"}, 2),
        ({"pattern": "LOOP", "forbidden": True}, 2),
        ({"pattern": "LOOP", "forbidden": True, "ignore_case": True}, 0),
    ],
)
def test_regex_reads_every_tutor_turn(options, points):
    assert finding({"name": "regex", **options}, "A loop.", "Why?").points == points


def test_a_pattern_that_backtracks_without_end_is_no_score():
    with pytest.raises(RuleError, match="takes too long"):
        finding({"name": "regex", "pattern": r"^(a|aa|a\w)+\1$"}, "a" * 90 + "!")


@pytest.mark.slow
@pytest.mark.parametrize("field", ["rule", "cap"])
def test_a_failed_rule_shows_in_every_run_until_it_is_mended(bench, server, field):
    workspace_with(bench, server, "def f(reply, case):\n    return 2 // (case.id == 'EX1')", field)
    for _ in range(2):
        said = " ".join(bench.cli("run", expect=1).split())
        assert "1 reply has no score for own. The rule failed. data_sources/plugins/checks.py:4: Zero" in said
    assert bench.values(SCORES) == [("scored", 2), ("judge_failed", None)]
    assert bench.values("SELECT percent FROM case_scores ORDER BY case_id") == [100, None]
    server.reset()
    bench.edit("plugins/checks.py", "2 // ", "")
    bench.cli("run")
    assert bench.values(SCORES) == [("scored", 1), ("scored", 0)]
    assert not server.calls


@pytest.mark.slow
def test_a_rule_that_failed_for_an_outside_cause_is_tried_again(bench, server, monkeypatch):
    workspace_with(bench, server, "def f(reply): return int(__import__('os').environ['OWN_POINTS'])")
    assert "KeyError" in tb.run(bench.root).messages[0]
    monkeypatch.setenv("OWN_POINTS", "2")
    assert tb.run(bench.root).is_complete
    assert bench.values(SCORES) == [("scored", 2)] * 2


@pytest.mark.slow
def test_an_edit_to_what_a_rule_reads_rescores_in_the_same_process(bench, server):
    bench.write("plugins/helper.py", "POINTS = 1")
    source = "def f(reply, case):\n    import helper\n    return int(case.tags.get('points', helper.POINTS))"
    workspace_with(bench, server, source)
    tb.run(bench.root)
    bench.edit("plugins/helper.py", "1", "2")
    assert bench.plan()["work"][0]["reasons"] == ["plug-in file plugins/helper.py changed"]
    assert tb.run(bench.root).calls == {}
    assert bench.values(SCORES) == [("scored", 2)] * 2
    bench.edit("suites/tiny/questions/EX1/question.yaml", "type:", "tags: {points: 0}\ntype:")
    bench.cli("report")
    assert bench.values(SCORES) == [("scored", 0), ("scored", 2)]


def test_a_plug_in_runs_only_for_the_workspace_that_names_it(bench, server, tmp_path):
    other = Bench(tmp_path / "other")
    workspace_with(bench, server, "def f(reply): print('noise')\nprint('noise')")
    workspace_with(other, server, "def f(reply): ...\nraise SystemExit")
    other.configure(plugins=[])
    assert tb.plan(bench.root)["tutor_calls"] == 2
    assert 'rubric.yaml:8: criterion "own": unknown rule "mine"' in other.cli("check", expect=2)
    other.configure(plugins=["plugins/check.py"])
    assert 'Did you mean "plugins/checks.py"?' in " ".join(other.cli("run", expect=2).split())


@pytest.mark.slow
def test_an_installed_packages_rule_is_found_and_its_upgrade_rescores(bench, server, tmp_path):
    workspace_with(bench, server, "")
    bench.configure(plugins=[])
    metadata = tmp_path / "site" / "our_checks-1.0.dist-info"
    metadata.mkdir(parents=True)
    (metadata / "METADATA").write_text("Metadata-Version: 2.1\nName: our-checks\nVersion: 1.0\n")
    (metadata / "entry_points.txt").write_text("[tutorbench]\nours = our_checks\nbroken = no_such_module\n")
    path = os.pathsep.join([str(metadata.parent), os.environ.get("PYTHONPATH", "")])
    for points in (1, 2):
        (metadata.parent / "our_checks.py").write_text(f"{HEAD}def f(reply): return {points}{' ' * points}")
        with bench.start("run", env={"PYTHONPATH": path}) as process:
            assert process.wait() == 0, process.stdout.read()
        assert bench.values(SCORES) == [("scored", points)] * 2
