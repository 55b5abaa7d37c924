"""Plays a suite's cases against a policy, with the pipeline's own prompts, student, judge and ledger."""

import os
from collections.abc import Awaitable, Callable
from dataclasses import replace
from pathlib import Path
from typing import TypeVar

from tutorbench_pipeline.calls.call import Attempt, Steps
from tutorbench_pipeline.calls.caller import Caller
from tutorbench_pipeline.calls.limits import RunLimits, RunStats
from tutorbench_pipeline.config.load import model_problem
from tutorbench_pipeline.config.roles import Judge, ModelChoice, Tutor
from tutorbench_pipeline.errors import InputError, unknown
from tutorbench_pipeline.plugins import scorers
from tutorbench_pipeline.providers.base import Message, Request
from tutorbench_pipeline.providers.registry import missing_setup
from tutorbench_pipeline.scoring.evaluate import evaluate
from tutorbench_pipeline.scoring.evaluation import Evaluation
from tutorbench_pipeline.study.scope import RunOptions
from tutorbench_pipeline.study.study import Study
from tutorbench_pipeline.suites.case import Case
from tutorbench_pipeline.tutoring.conversation import Conversation
from tutorbench_pipeline.tutoring.requests import tutor_request
from tutorbench_pipeline.tutoring.response import Response
from tutorbench_pipeline.workspace import WORKSPACE_ENV, Workspace, starter_folder

T = TypeVar("T")
Policy = Callable[[Request], Awaitable[Attempt]]

# With one trial for all, rollouts that say the same thing share their student messages and their verdict.
_TRIAL = 1


class _ShippedWorkspace(Workspace):
    """The shipped suites, with a ledger under `root`."""

    @property
    def data_sources(self) -> Path:
        return starter_folder() / "data_sources"


def find_workspace(folder: Path | None) -> Workspace:
    if folder or os.environ.get(WORKSPACE_ENV) or Path("data_sources").is_dir():
        return Workspace.find(folder)
    return _ShippedWorkspace(Path.cwd())


class Episodes:
    """Whatever would leave every rollout without a reward is refused here, before the first."""

    def __init__(
        self, workspace: Workspace, options: RunOptions, *, prompt: str, student: str | None = None
    ) -> None:
        self._study = Study(workspace, options, writable=True)
        if len(self._study.selected_suites) != 1:
            raise InputError.at(f"name one suite, not {', '.join(self._study.selected_suites)}.")
        self._participants = self._study.participants(self._study.selected_suites[0])
        for name in set(options.judges) - set(self._participants.judges):
            if "judge" in self._participants.suite.scorers:
                raise InputError.at(unknown("judge", name, (it.name for it in self._study.config.judges)))
        self.suite, self.cases = self._participants.suite, self._participants.scope.cases
        if prompt not in self.suite.tutor_setup.prompts:
            raise InputError.at(unknown("prompt", prompt, self.suite.tutor_setup.prompts))
        self._tutor = Tutor("policy", ModelChoice("openai", "policy"), prompt, mode="chat")
        self._judge = self._choose_judge()
        self._factory = replace(self._study.factory, student=self._choose_student(student))
        self._check_setup()
        self._caller: Caller | None = None

    def opening(self, case: Case) -> tuple[Message, ...]:
        return tutor_request(self.suite.tutor_setup, case.tutor_view, self._tutor, "openai", _TRIAL).messages

    async def converse(self, case: Case, policy: Policy) -> Response:
        script = Conversation(self._factory, self.suite.tutor_setup, self._tutor, _TRIAL, case).script()
        return await self._perform(script, policy)

    async def score(self, response: Response) -> Evaluation:
        return await self._perform(
            evaluate(self._factory, self.suite, self._participants.ratings, self._judge, response), None
        )

    async def close(self) -> None:
        """Ends the connections, which belong to one event loop. A later rollout opens new ones."""
        caller, self._caller = self._caller, None
        if caller:
            await caller.close()

    async def _perform(self, script: Steps[T], policy: Policy | None) -> T:
        caller = self._caller = self._caller or Caller(
            self._study.config, self._study.ledger.calls, RunLimits(), RunStats()
        )
        try:
            call = next(script)
            while True:
                if policy and call.role == "tutor":
                    # Never replayed: a policy changes under one name, and its trainer needs the tokens.
                    outcome = call.outcome([await policy(call.request)])
                else:
                    outcome, _ = await caller.settle(call)
                    if outcome.state != "ok":
                        # A run gives up on a failed call, but training meets the same transcript again.
                        caller.forget_failures()
                call = script.send(outcome)
        except StopIteration as finished:
            result: T = finished.value
            return result

    def _choose_judge(self) -> Judge:
        participants = self._participants
        judges = [participants.judges[name] for name in participants.scope.judges]
        needs_model = "judge" in self.suite.scorers
        usable = [judge for judge in judges if judge.kind == ("model" if needs_model else "rules")]
        if len(usable) == 1:
            return usable[0]
        if usable:
            names = ", ".join(judge.name for judge in usable)
            raise InputError.at(f"a reward comes from one judge. Set `judge` to one of: {names}.")
        raise InputError.at(
            f"{self.suite.name} has no total without a judge. Set `judge` to a name in models.yaml, or to "
            "provider/id."
        )

    def _choose_student(self, named: str | None) -> ModelChoice | None:
        if not any(map(self.suite.needs_student, self.cases)):
            return None
        if named is None and self._study.factory.student is None:
            raise InputError.at(f"{self.suite.name} needs a simulated student. Set `student` to provider/id.")
        if named is None:
            return self._study.factory.student
        if message := model_problem(named, "student", self._study.config.providers):
            raise InputError.at(f"student: {message}")
        provider, _, model_id = named.partition("/")
        return ModelChoice(provider, model_id)

    def _check_setup(self) -> None:
        if shown := next((case for case in self.cases if case.tutor_view.images), None):
            raise InputError.at(f"question {shown.id} has an image, and a policy gets only text. Exclude it.")
        given = (self._factory, self.suite, self._participants.ratings, self._judge)
        models = [scorers[name](*given).model for name in sorted(self.suite.scorers)]
        for model in filter(None, [*models, self._factory.student]):
            if message := missing_setup(model.provider, self._study.config.providers[model.provider]):
                raise InputError.at(message)
