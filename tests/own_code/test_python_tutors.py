"""A tutor that is a Python function."""

import functools
import os
import sys

import pytest

import tutorbench_pipeline as tb
from tests.support.bench import Bench
from tests.support.provider_calls import ask, failure, request, using
from tutorbench_pipeline.config.code import Code
from tutorbench_pipeline.config.function_hash import function_hash
from tutorbench_pipeline.config.providers import ProviderSettings
from tutorbench_pipeline.providers.registry import unusable_model

MODEL = "plugins/tutor.py:reply"
RUBRIC = {"criteria": [{"id": "asks", "description": "Asks.", "rule": {"name": "regex", "pattern": "[?]"}}]}


def with_tutor(bench, source, **settings):
    bench.write("plugins/tutor.py", source)
    return ProviderSettings(api="python", **settings).with_code(Code(bench.data))


def workspace_with(bench, source, **fields):
    bench.add_tiny_suite(rubric=RUBRIC)
    bench.write("plugins/tutor.py", source)
    bench.configure(tutors=[{"name": "mine", "model": f"python/{MODEL}"}], **fields)


@pytest.mark.parametrize("kind", ["def", "async def"])
def test_a_function_gets_the_messages_of_a_chat_model(bench, kind):
    settings = with_tutor(bench, f"{kind} reply(messages):\n    return str(messages)")
    sent = [{"role": "system", "content": "Be a tutor."}, {"role": "user", "content": "Why does it stop?"}]
    assert ask(settings, model=MODEL).text == str(sent)


def test_only_a_param_replaces_a_functions_own_default(bench):
    source = "def reply(history, case_id, model='own', tone='cold'):\n    return f'{case_id} {model} {tone}'"
    reply = ask(with_tutor(bench, source), model=MODEL, params={"tone": "warm", "seed": 1})
    assert (reply.text, reply.adjustments) == ("EX1 own warm", ("params not taken: seed",))


def test_a_function_may_say_what_it_cost(bench):
    settings = with_tutor(bench, "def reply(messages):\n    return {'text': 'Hi', 'cost_usd': 0.02}")
    assert ask(settings, model=MODEL).cost_usd == 0.02


@pytest.mark.parametrize(
    ("source", "said"),
    [
        (
            "import json\ndef reply(m):\n    json.loads('')",
            "data_sources/plugins/tutor.py:3: JSONDecodeError",
        ),
        ("async def reply(m):\n    raise TimeoutError('mine')", "tutor.py:2: TimeoutError: mine"),
        ("def reply(m):\n    raise SystemExit(3)", "tutor.py:2: SystemExit: 3"),
        ("async def reply(m):\n    raise SystemExit(3)", "tutor.py:2: SystemExit: 3"),
        ("def reply(m):\n    next(iter([]))", "tutor.py:2: StopIteration"),
        ("def reply(m):\n    pass", "tutor.py:1 returned None"),
        ("def reply(m):\n    yield 'Hi'", "tutor.py:1 returned generator"),
        ("import os\ndef reply(m):\n    raise OSError(os.environ['OWN_TOKEN'])", "OSError: [redacted]"),
    ],
)
def test_a_fault_fails_one_request_and_names_its_line(bench, monkeypatch, source, said):
    monkeypatch.setenv("OWN_TOKEN", "a-token-of-its-own")
    error = failure(with_tutor(bench, source), model=MODEL)
    assert (said in str(error), error.kind) == (True, "request"), error


@pytest.mark.parametrize(
    ("model", "source", "said"),
    [
        (MODEL, "def replyy(m): ...", 'unknown function "reply". Did you mean "replyy"?'),
        ("plugins/tutr.py:reply", "", 'Did you mean "plugins/tutor.py"?'),
        ("../tutor.py:reply", "", "inside data_sources"),
        ("plugins/tutor.py", "", "names no function"),
        (MODEL, "\ndef reply(m)\n", "tutor.py:2: this file fails as it loads, with SyntaxError"),
        (MODEL, "import no_such_thing", "tutor.py:1: this file fails as it loads, with ModuleNotFound"),
        (MODEL, "def reply(): ...", "must take the messages first"),
        (MODEL, "def reply(m, caseid): ...", 'Did you mean "case_id"?'),
    ],
)
def test_a_tutor_that_cannot_be_called_is_found_before_any_call(bench, model, source, said):
    assert said in unusable_model(with_tutor(bench, source), model, {})


def test_a_missing_function_is_bad_input_at_its_entry(bench):
    workspace_with(bench, "")
    for command in ("check", "run"):
        assert 'models.yaml:2: plugins/tutor.py: unknown function "reply"' in bench.cli(command, expect=2)


def test_an_async_tutor_keeps_one_event_loop_between_runs(bench):
    source = "import asyncio\nasync def reply(m):\n    return str(id(asyncio.get_running_loop()))"
    settings = with_tutor(bench, source)
    assert ask(settings, model=MODEL).text == ask(settings, model=MODEL).text


def test_each_workspace_imports_its_own_helper_as_it_stands(tmp_path):
    def said_by(name, word):
        bench = Bench(tmp_path / name)
        bench.write("plugins/helper.py", f"WORD = '{word}'")
        settings = with_tutor(bench, "import helper\ndef reply(m):\n    return helper.WORD")
        return using(settings, lambda model: model.reply(request(model=MODEL))).text

    assert [said_by("a", "one"), said_by("b", "two"), said_by("b", "six")] == ["one", "two", "six"]
    assert not list(tmp_path.rglob("*.pyc"))
    assert str(tmp_path / "a" / "data_sources" / "plugins") not in sys.path


@pytest.mark.slow
def test_a_tutor_is_asked_again_only_for_its_errors_its_file_and_its_revision(bench):
    source = "def reply(messages):\n    assert 'step 2' not in messages[-1]['content']\n    return 'Why?'\n"
    workspace_with(bench, source)
    assert "plugins/tutor.py:2: AssertionError" in bench.cli("run", expect=1)
    assert bench.values("SELECT status FROM responses ORDER BY case_id") == ["ok", "error", "ok"]
    assert bench.values("SELECT DISTINCT cost_usd FROM responses") == [None]
    (bench.data / "plugins/tutor.py").write_bytes(source.replace("\n", "\r\n").encode())
    assert bench.plan()["tutor_calls"] == 1

    bench.edit("plugins/tutor.py", "step 2", "step 9")
    assert "tutor mine changed" in bench.cli("plan")
    assert tb.run(bench.root).calls == {"tutor": 3}
    assert bench.plan()["tutor_calls"] == 0
    bench.configure(tutors=[bench.models["tutors"][0] | {"revision": 2}])
    assert bench.plan()["tutor_calls"] == 3


@pytest.mark.slow
def test_a_cap_needs_a_price_and_then_counts_what_the_function_reports(bench):
    source = "def reply(messages):\n    return {'text': 'Why?', 'cost_usd': 0.4}"
    workspace_with(bench, source, providers={"python": {"concurrency": 1}})
    assert f'"python/{MODEL}": {{input: 0, output: 0}}' in bench.cli("run", "--max-cost", 1, expect=2)
    bench.configure(prices={"python/*": {"input": 0, "output": 0}})
    outcome = tb.run(bench.root, max_cost=1)
    assert not outcome.is_complete
    assert 0 < outcome.cost_usd <= 1


@pytest.mark.slow
def test_a_hung_function_holds_up_neither_the_run_nor_its_exit(bench):
    source = "import time\ndef reply(m):\n    time.sleep(600)\nasync def blocks(m):\n    time.sleep(600)"
    workspace_with(bench, source, providers={"python": {"timeout_s": 0.2, "max_retries": 0}})
    bench.configure(
        tutors=[*bench.models["tutors"], {"name": "b", "model": "python/plugins/tutor.py:blocks"}]
    )
    with bench.start("run") as process:
        try:
            assert "Raise timeout_s" in process.communicate(timeout=120)[0]
        finally:
            process.kill()
    assert process.returncode == 1
    assert bench.values("SELECT count(*) FROM responses WHERE status = 'error'") == [6]


def cell(source, **names):
    """As a notebook runs one: with no file behind it."""
    names = {"__name__": "__main__", **names}
    exec(compile(source, "<cell>", "exec"), names)
    return names["reply"]


@pytest.mark.slow
def test_a_notebooks_function_is_paid_for_once_and_stays_in_the_results(bench):
    bench.add_tiny_suite(rubric=RUBRIC)
    bench.configure(tutors=[])
    source, seen = "def reply(messages):\n    seen.append(1)\n    return HINT", []
    assert tb.run(bench.root, model=cell(source, seen=seen, HINT="Why?")).is_complete
    assert tb.run(bench.root, model=cell(source, seen=seen, HINT="Why?")).calls == {}
    assert tb.plan(bench.root, model=cell(source, seen=seen, HINT="Why?"), revision="2")["tutor_calls"] == 3
    assert tb.run(bench.root, model=cell(source, seen=seen, HINT="No.")).calls == {"tutor": 3}
    bench.cli("report")
    assert bench.values("SELECT tutor, percent, n_scored FROM leaderboard") == [("python/reply", 0, 3)]
    assert len(seen) == 6


def test_two_functions_of_one_name_are_refused(bench):
    with pytest.raises(tb.InputError, match='Two functions are named "lambda"'):
        tb.plan(bench.root, model=[lambda m: "a", lambda m: "b"])


@pytest.mark.parametrize(
    "source",
    [
        "def reply(m):\n    return WORD",
        "def reply(m, word=WORD):\n    return word",
        "def helper():\n    return WORD\ndef reply(m):\n    return helper()",
        "def make(word):\n    return lambda m: word\nreply = make(WORD)",
        "reply = partial(lambda m, word: word, word=WORD)",
        "class T:\n    def __init__(s, w): s.w = w\n    def ask(s, m): return s.w\nreply = T(WORD).ask",
        "class T:\n    word = WORD\n    def __call__(s, m): return s.word\nreply = T()",
    ],
)
def test_a_functions_hash_follows_the_constants_that_it_uses(source):
    a, again, b = (function_hash(cell(source, WORD=word, partial=functools.partial)) for word in "aab")
    assert a == again != b


def test_a_functions_hash_leaves_out_what_it_counts():
    reply = cell("n = 0\ndef reply(m):\n    global n\n    n += 1\n    return os.sep", os=os)
    before = function_hash(reply)
    reply([])
    assert function_hash(reply) == before
