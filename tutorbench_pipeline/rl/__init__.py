"""A suite as a Verifiers environment, whose reward is the suite's total."""

import sys
from importlib.util import find_spec
from pathlib import Path
from typing import TYPE_CHECKING, Any

from tutorbench_pipeline.errors import InputError

if TYPE_CHECKING:
    from tutorbench_pipeline.rl.plugin import TutorEnv

__all__ = ["load_environment"]

_PLUGIN_ID = "tutorbench_env"


def load_environment(
    suite: str = "teaching_dialogues", *, workspace: Path | str | None = None, **options: Any
) -> "TutorEnv":
    """Calls no model. `options` are the other fields of `plugin.SuiteConfig`, such as `judge`."""
    if find_spec("verifiers") is None:
        raise InputError.at('this needs Verifiers. Run `pip install ".[verifiers]"` in the checkout.')
    from tutorbench_pipeline.rl import plugin

    # Verifiers imports a plugin by a top-level name, which is otherwise the package in environments/.
    if find_spec(_PLUGIN_ID) is None:
        sys.modules[_PLUGIN_ID] = plugin
    taskset = {"id": _PLUGIN_ID, "suite": suite, "workspace": workspace, **options}
    return plugin.TutorEnv(plugin.TutorEnvConfig.model_validate({"taskset": taskset}))
