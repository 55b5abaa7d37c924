"""The taskset, harness and environment that Verifiers finds through `__all__`."""

# Verifiers is optional and has no py.typed marker, so mypy sees its classes as Any.
# mypy: allow-subclassing-any, allow-untyped-decorators

from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path

import verifiers.v1 as vf  # type: ignore[import-untyped, import-not-found, unused-ignore]
from pydantic import PrivateAttr

from tutorbench_pipeline.config.roles import DEFAULT_PROMPT
from tutorbench_pipeline.rl.episodes import Episodes, find_workspace
from tutorbench_pipeline.rl.policy import PolicyClient
from tutorbench_pipeline.rl.reward import UnscorableRolloutError, metrics_of, reward_of
from tutorbench_pipeline.study.scope import RunOptions
from tutorbench_pipeline.suites.case import Case
from tutorbench_pipeline.tutoring.response import Response

__all__ = ["SuiteTaskset", "TutorEnv", "TutorHarness"]


class SuiteConfig(vf.TasksetConfig):
    suite: str = "teaching_dialogues"
    workspace: Path | None = None
    """By default the current folder. If that is no workspace, the shipped suites, with a ledger here."""
    judge: str | None = None
    """A name in models.yaml, or provider/id. By default, the one judge that is configured."""
    student: str | None = None
    """provider/id. By default, the student in models.yaml."""
    prompt: str = DEFAULT_PROMPT
    """Which of the suite's system prompts the policy gets."""
    questions: str | None = None
    """Ids, as for `tutorbench run --questions`."""
    empty_reward: float | None = None
    """The reward when the policy says nothing. By default, such a rollout is an error."""
    failed_gate_reward: float | None = None
    """The reward when a gate fails. By default, gates are metrics and leave the total alone."""


class DialogueState(vf.State):
    """Passes from the task to the harness and back. None of it is written to the trace."""

    _task: "CaseTask | None" = PrivateAttr(None)
    _response: Response | None = PrivateAttr(None)


class CaseTask(vf.Task[vf.TaskData, DialogueState]):
    """Its data holds only what a tutor may see."""

    taskset: "SuiteTaskset"

    @property
    def case(self) -> Case:
        episodes = self.taskset.episodes
        case = episodes.suite.by_id[self.data.id or ""]
        if self.data.system_prompt == self.taskset.data_of(case).system_prompt:
            return case
        # Verifiers has replaced it, as its prompt optimiser does.
        return replace(case, tutor_view=replace(case.tutor_view, tutor_prompt=self.data.system_prompt or ""))

    async def setup(self, trace: vf.Trace, runtime: vf.Runtime) -> None:
        _state(trace)._task = self

    @vf.reward
    async def total(self, trace: vf.Trace) -> float:
        response, config = _state(trace)._response, self.taskset.config
        if response is None:
            raise UnscorableRolloutError("The dialogue was stopped before its end.")
        evaluation = await self.taskset.episodes.score(response)
        trace.record_metrics(metrics_of(evaluation))
        trace.info["explanations"] = {score.criterion.id: score.explanation for score in evaluation.scores}
        return reward_of(evaluation, if_empty=config.empty_reward, if_gate_failed=config.failed_gate_reward)


class SuiteTaskset(vf.Taskset[CaseTask, SuiteConfig]):
    def __init__(self, config: SuiteConfig) -> None:
        super().__init__(config)
        judges = (config.judge,) if config.judge else ()
        options = RunOptions(suites=(config.suite,), judges=judges, questions=config.questions)
        workspace = find_workspace(config.workspace)
        self.episodes = Episodes(workspace, options, prompt=config.prompt, student=config.student)

    def load(self) -> Iterator[CaseTask]:
        return (self.task_for(self.data_of(case)) for case in self.episodes.cases)

    def task_for(self, data: vf.TaskData) -> CaseTask:
        task = CaseTask(data, self.config.task)
        task.taskset = self
        return task

    def data_of(self, case: Case) -> vf.TaskData:
        opening = self.episodes.opening(case)
        return vf.TaskData.model_validate(
            {
                "id": case.id,
                "name": case.id,
                "system_prompt": next((it.content for it in opening if it.role == "system"), None),
                "prompt": [{"role": it.role, "content": it.content} for it in opening if it.role != "system"],
            }
        )


class TutorHarness(vf.Harness[vf.HarnessConfig]):
    """Runs the whole dialogue in this process. The policy runs no code, so it needs no sandbox."""

    APPENDS_SYSTEM_PROMPT = True
    EXECUTES_CODE = False
    NEEDS_CONTAINER = False

    async def launch(
        self,
        ctx: vf.ModelContext,
        trace: vf.Trace,
        runtime: vf.Runtime,
        endpoint: str,
        secret: str,
        mcp_urls: dict[str, str],
        data: vf.TaskData,
    ) -> vf.ProgramResult:
        state = _state(trace)
        assert state._task is not None
        policy = PolicyClient(endpoint, secret, ctx.model)
        try:
            state._response = await state._task.taskset.episodes.converse(state._task.case, policy.attempt)
        finally:
            await policy.close()
        return vf.ProgramResult(exit_code=0, stdout="", stderr="")


class TutorEnvConfig(vf.EnvConfig):
    agent: vf.AgentConfig = vf.AgentConfig(runtime=vf.SubprocessConfig())
    """The tutor. Verifiers would otherwise rent a remote sandbox for each rollout."""


class TutorEnv(vf.Env[TutorEnvConfig]):
    taskset: SuiteTaskset

    async def run(self, task: vf.Task, agents: vf.Agents) -> None:
        # An environment server rebuilds each task from its data alone.
        await agents.agent.run(self.taskset.task_for(task.data))

    async def stop(self) -> None:
        await self.taskset.episodes.close()


def _state(trace: vf.Trace) -> DialogueState:
    if not isinstance(trace.state, DialogueState):
        raise TypeError("this harness plays only tutorbench's own tasks")
    return trace.state
