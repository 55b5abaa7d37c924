"""Times promptfoo and Inspect AI on a job, with the fastest settings that we know.

Each is installed under .tools on first use. promptfoo's Node comes from conda-forge, through micromamba.
"""

import json
import math
import os
import shutil
import subprocess
import sys
import tempfile
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

from benchmarks.jobs import Job, expecting, servers_for, write_suite
from benchmarks.measure import Measured, measure
from benchmarks.server import Server, running_server

VERSIONS = {"promptfoo": "0.126.0", "inspect": "0.3.298"}

_CHECKOUT = Path(__file__).parents[1]
_TOOLS = Path(os.environ.get("TUTORBENCH_TOOLS") or _CHECKOUT / ".tools")


def run_promptfoo(job: Job) -> list[Measured]:
    """With an empty cache, and then again. With several trials its cache misses a few calls, so only once."""
    command = [_promptfoo_program(), "eval", "-j", str(job.in_flight), "--repeat", str(job.trials)]
    command += ["--config", "config.json", "--no-table", "--no-progress-bar"]
    with _rendered(job) as (folder, server), running_server() as closed_proxy:
        _write_promptfoo_config(folder, job, server)
        env = _node_env() | server.client_env | {"PROMPTFOO_CONFIG_DIR": str(folder / "state")}
        env |= {
            f"PROMPTFOO_DISABLE_{it}": "1" for it in ("TELEMETRY", "UPDATE", "SHARING", "REMOTE_GENERATION")
        }
        # With telemetry off it still reports that fact to its makers, so it gets a proxy that refuses.
        for name, value in {"https_proxy": closed_proxy.origin, "no_proxy": "127.0.0.1"}.items():
            env |= {name: value, name.upper(): value}
        runs = []
        for calls in (job.calls, 0) if job.trials == 1 else (job.calls,):
            with expecting(calls, [server]):
                runs.append(measure(command, folder, env))
        return runs


def run_inspect(job: Job) -> list[Measured]:
    share = str(math.ceil(job.in_flight / job.tutors))
    command = [_inspect_program(), "eval", "inspect_task.py", "--epochs", str(job.trials)]
    command += ["--model", ",".join(f"openai-api/lab/tutor{number}" for number in range(job.tutors))]
    command += ["--max-tasks", str(job.tutors), "--max-samples", share, "--max-connections", share]
    command += ["--display", "none", "--no-log-realtime", "--no-score-display", "--log-buffer", "1000"]
    command += ["--no-log-model-api", "--ctl-server", "false"]
    with _rendered(job) as (folder, server), expecting(job.calls, [server]):
        shutil.copy(Path(__file__).with_name("inspect_task.py"), folder)
        return [measure(command, folder, {"LAB_BASE_URL": server.url, "LAB_API_KEY": "unused"})]


PEERS: dict[str, Callable[[Job], list[Measured]]] = {"promptfoo": run_promptfoo, "inspect": run_inspect}


@contextmanager
def _rendered(job: Job) -> Iterator[tuple[Path, Server]]:
    """A folder with the job's `inputs.json`, and its server."""
    with servers_for(job) as [server], tempfile.TemporaryDirectory() as scratch:
        write_suite(Path(scratch), job)
        measure(
            [sys.executable, "-m", "benchmarks.peer_inputs"], Path(scratch), {"PYTHONPATH": str(_CHECKOUT)}
        )
        yield Path(scratch), server


def _write_promptfoo_config(folder: Path, job: Job, server: Server) -> None:
    def provider(model: str, **settings: Any) -> dict[str, Any]:
        return {
            "id": f"openai:chat:{model}",
            "config": {"apiBaseUrl": server.url, "apiKey": "unused", **settings},
        }

    def chat(system: str, user: str) -> str:
        system = f"{{% raw %}}{system}{{% endraw %}}"
        return json.dumps([{"role": "system", "content": system}, {"role": "user", "content": user}])

    inputs = json.loads((folder / "inputs.json").read_text(encoding="utf-8"))
    # One grader serves every type of question, which spares promptfoo a copy of the rubric in each test.
    instructions, schema = inputs["judging"][inputs["samples"][0]["type"]]
    # llm-rubric reads these three. Every verdict passes, so any failure is one of the set-up and stops us.
    schema["properties"] |= {"pass": {"enum": [True]}, "score": {"enum": [1]}, "reason": {"enum": ["Good."]}}
    verdict = {"type": "json_schema", "json_schema": {"name": "verdict", "schema": schema}}
    grading = {
        "provider": provider("judge", response_format=verdict),
        "rubricPrompt": chat(instructions, "{{ rubric }}\n{{ output }}"),
    }
    config = {
        "prompts": ["file://prompt.json"],
        "providers": [provider(f"tutor{number}") for number in range(job.tutors)],
        "defaultTest": {"options": grading},
        "tests": [
            {"vars": {"input": it["input"]}, "assert": [{"type": "llm-rubric", "value": it["context"]}]}
            for it in inputs["samples"]
        ],
    }
    (folder / "prompt.json").write_text(chat(inputs["system"], "{{ input }}"), encoding="utf-8")
    (folder / "config.json").write_text(json.dumps(config), encoding="utf-8")


def _node_env() -> dict[str, str]:
    return {"PATH": f"{_TOOLS / 'promptfoo' / 'bin'}{os.pathsep}{os.environ['PATH']}"}


def _promptfoo_program() -> str:
    prefix = _TOOLS / "promptfoo"
    program = prefix / "bin" / "promptfoo"
    if not program.exists():
        if not shutil.which("micromamba"):
            sys.exit("Installing promptfoo needs micromamba on PATH. Or leave it out with --peers.")
        # On an older Node, npm silently installs an older promptfoo.
        create = ["micromamba", "create", "-qy", "-p", str(prefix), "-c", "conda-forge", "nodejs>=22.22,<25"]
        subprocess.run(create, check=True)
        install = ["npm", "install", "--global", "--prefix", str(prefix), "--omit=optional", "--no-audit"]
        subprocess.run(
            [*install, f"promptfoo@{VERSIONS['promptfoo']}"], env=os.environ | _node_env(), check=True
        )
    return str(program)


def _inspect_program() -> str:
    program = _TOOLS / "inspect" / "bin" / "inspect"
    if not program.exists():
        subprocess.run([sys.executable, "-m", "venv", _TOOLS / "inspect"], check=True)
        packages = [f"inspect-ai=={VERSIONS['inspect']}", "openai"]
        subprocess.run([program.with_name("pip"), "install", "-q", *packages], check=True)
    return str(program)
