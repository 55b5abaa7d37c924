"""What every suite of a study shares when it builds a call."""

from collections.abc import Callable
from dataclasses import asdict, dataclass
from typing import Any

from tutorbench_pipeline.calls.call import Call, CallRole, call_key
from tutorbench_pipeline.config.load import Config
from tutorbench_pipeline.config.roles import ModelChoice
from tutorbench_pipeline.hashing import short_hash
from tutorbench_pipeline.providers.base import Reply, Request


@dataclass(frozen=True)
class CallFactory:
    config: Config
    student: ModelChoice | None
    reward: ModelChoice
    reward_prompt: str | None
    """The user's replacement for the reward model's system prompt."""

    def call(
        self,
        role: CallRole,
        model: ModelChoice,
        request: Request,
        trial: int,
        read: Callable[[Reply], Any],
        max_asks: int = 1,
    ) -> Call:
        key = call_key(self.config.identity(model.provider), model.revision, request, trial)
        return Call(key, role, model.provider, request, read, max_asks)

    @property
    def content_hash(self) -> str:
        providers = {name: [self.config.identity(name), it.api] for name, it in self.config.providers.items()}
        return short_hash(
            [providers, self.student and asdict(self.student), asdict(self.reward), self.reward_prompt]
        )
