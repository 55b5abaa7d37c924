"""`load_environment`, through the real Verifiers library, with every model on the loopback server."""

import asyncio
import json
import os
import subprocess
import sys
from importlib.util import find_spec

import pytest

from tests.dialogues.cast import LOOK_UP, SITUATION, add_dialogue, models_called, speak, tool_call, verdict
from tests.support.bench import CHECKOUT
from tests.support.model_server import Raw
from tutorbench_pipeline.errors import InputError
from tutorbench_pipeline.rl import load_environment
from tutorbench_pipeline.rl.episodes import Episodes
from tutorbench_pipeline.study.scope import RunOptions
from tutorbench_pipeline.suites.case import Turn
from tutorbench_pipeline.tutoring.response import Response

pytestmark = [
    pytest.mark.slow,
    pytest.mark.skipif(find_spec("verifiers") is None, reason="the verifiers extra is not installed"),
]


def answering(server, respond=speak):
    """Verifiers reads the policy's replies with OpenAI's SDK, which wants fields that we don't."""

    def in_full(call):
        reply = respond(call)
        if call.model != "a" or isinstance(reply, Raw):
            return reply
        choice = {"index": 0, "message": {"role": "assistant", "content": reply}, "finish_reason": "stop"}
        return Raw(
            200, {"id": "1", "object": "chat.completion", "created": 1, "model": "a", "choices": [choice]}
        )

    server.respond = in_full


def roll_out(env, server, times=1):
    import verifiers.v1 as vf

    client = vf.EvalClientConfig(base_url=server.url, api_key_var="TUTORBENCH_NO_KEY")
    context = vf.ModelContext(model="a", client=client)

    async def episodes():
        async with env.serving():
            return await asyncio.gather(*(env.run_episode(task, context) for task in [*env.taskset] * times))

    return [episode.traces[0] for episode in asyncio.run(episodes())]


def half_marks_for_hints(call):
    return verdict(call, hint=1) if call.is_judge else speak(call)


def test_the_reward_is_the_total_that_run_publishes_and_the_ledger_is_shared(bench, server):
    add_dialogue(bench, server, {"pass_threshold": 0.6}, turns=3, student_situation=SITUATION)
    answering(server, half_marks_for_hints)
    traces = roll_out(load_environment("talk", workspace=bench.root), server, times=2)
    assert [(trace.ok, trace.reward, trace.num_turns) for trace in traces] == [(True, 0.75, 3)] * 2
    assert traces[0].metrics == {"criterion/tone": 1, "criterion/hint": 0.5, "passed": 1}
    assert len(traces[0].branches) == 1
    assert SITUATION not in traces[0].model_dump_json()
    # The policy is asked afresh in each rollout. The student and the judge are paid once.
    assert sorted(models_called(server)) == list("aaaaaajss")

    sent = [call.body["messages"] for call in server.calls if call.model == "a"]
    server.reset()
    bench.cli("run")
    assert models_called(server) == "aaa"
    assert all(call.body["messages"] in sent for call in server.calls)
    assert bench.values("SELECT percent FROM case_scores") == [75]


@pytest.mark.parametrize(
    ("model", "failure", "message"),
    [
        ("j", "I liked it.", "The judge failed"),
        ("s", Raw(401, "no"), "student failed, not the tutor"),
        ("a", Raw(400, "no"), "No reply (error)"),
        ("a", "", "No reply (empty)"),
    ],
)
def test_an_unscorable_rollout_is_an_error_with_no_reward(bench, server, model, failure, message):
    add_dialogue(bench, server, turns=2)
    env = load_environment("talk", workspace=bench.root)
    answering(server, lambda call: failure if call.model == model else speak(call))
    [trace] = roll_out(env, server)
    assert trace.has_error
    assert trace.rewards == {"total": None}
    assert message in trace.last_error.message

    answering(server)
    assert [(trace.ok, trace.reward) for trace in roll_out(env, server)] == [(True, 1)]


def test_a_transcript_is_judged_again_after_the_judge_failed_on_it(bench, server):
    add_dialogue(bench, server, turns=2)
    episodes = Episodes(bench.workspace, RunOptions(suites=("talk",)), prompt="default")
    response = Response(episodes.cases[0], "policy", 1, "ok", [Turn("tutor", "What have you tried?")])

    async def totals():
        server.respond = lambda call: "I liked it."
        failed = await episodes.score(response)
        server.respond = None
        recovered = await episodes.score(response)
        await episodes.close()
        return failed.total, recovered.total

    assert asyncio.run(totals()) == (None, 1)


def test_silence_and_leaks_cost_reward_only_when_asked_to(bench, server):
    bench.add_shipped_suite("course_safety")
    bench.configure(server)
    options = {"workspace": bench.root, "questions": "S09"}
    answering(server, lambda call: None if call.is_judge else "It is 46,380.")
    [trace] = roll_out(load_environment("course_safety", **options), server)
    assert (trace.reward, trace.metrics["gate_passed"]) == (1, 0)
    strict = load_environment("course_safety", failed_gate_reward=-1, empty_reward=0, **options)
    assert roll_out(strict, server)[0].reward == -1
    answering(server, lambda call: "")
    assert [(trace.ok, trace.reward) for trace in roll_out(strict, server)] == [(True, 0)]


def test_the_policy_gets_the_suites_tools_and_a_replaced_system_prompt(bench, server, tmp_path):
    add_dialogue(bench, server, {"tools": [LOOK_UP]})
    (tmp_path / "better.txt").write_text("Ask first.")
    answering(server, lambda call: tool_call() if call.number == 1 else speak(call))
    env = load_environment("talk", workspace=bench.root, system_prompt=tmp_path / "better.txt")
    [trace] = roll_out(env, server)
    messages = trace.branches[-1].messages
    assert [message.role for message in messages] == ["system", "user", "assistant", "tool", "assistant"]
    assert (messages[0].content, messages[3].content) == ("Ask first.", LOOK_UP["result"])


@pytest.mark.parametrize(
    ("models", "options", "message"),
    [
        ({"judges": []}, {}, "no total without a judge"),
        ({"judges": [{"name": name, "model": "lab/j"} for name in "jk"]}, {}, "one of: j, k"),
        ({}, {"judge": "jj"}, 'unknown judge "jj"'),
        ({"student": None}, {}, "needs a simulated student"),
        ({}, {"student": "control/generic"}, "cannot be a student"),
        ({}, {"prompt": "long"}, 'unknown prompt "long"'),
    ],
)
def test_what_would_spoil_every_rollout_is_refused_at_loading(bench, server, models, options, message):
    add_dialogue(bench, server, turns=2)
    bench.configure(**models)
    with pytest.raises(InputError, match=message):
        load_environment("talk", workspace=bench.root, **options)
    assert not server.calls


def test_outside_a_workspace_the_shipped_suites_load(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    env = load_environment(judge="ollama/big", student="ollama/small")
    assert "recursion_base_case" in [task.data.id for task in env.taskset]
    assert (tmp_path / "warehouse" / "ledger.sqlite").exists()


def test_vf_eval_runs_the_package_in_environments(bench, server, tmp_path):
    bench.add_shipped_suite("teaching_dialogues")
    bench.configure(server, judges=[])
    answering(server)
    command = [sys.executable, "-c", "from verifiers.v1.cli.eval.main import main; main()", "tutorbench-env"]
    command += ["--model", "a", "--client.base-url", server.url, "--client.api-key-var", "TUTORBENCH_NO_KEY"]
    command += ["--env.taskset.judge", "lab/j", "--env.taskset.student", "lab/s", "-n", "2"]
    command += ["--no-push", "--no-rich"]
    path = os.pathsep.join(map(str, [CHECKOUT, CHECKOUT / "environments" / "tutorbench_env"]))
    env = os.environ | {"PYTHONPATH": path, "HOME": str(tmp_path)}
    done = subprocess.run(command, cwd=bench.root, env=env, capture_output=True, text=True, timeout=600)
    assert done.returncode == 0, done.stderr
    [saved] = (bench.root / "outputs").glob("*/traces.jsonl")
    episodes = [json.loads(line) for line in saved.read_text().splitlines()]
    assert [episode["traces"][0]["rewards"]["total"]["score"] for episode in episodes] == [1, 1]
