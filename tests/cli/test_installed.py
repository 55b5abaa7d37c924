"""The program as people install it: in a clean environment, outside the checkout."""

import contextlib
import os
import re
import shutil
import subprocess
import sys
import time
import zipfile

import httpx
import pytest
from markdown_it import MarkdownIt

from tests.support.bench import CHECKOUT, Bench
from tests.support.dagster_ui import free_port

pytestmark = pytest.mark.slow

ENV = {name: value for name, value in os.environ.items() if not name.startswith(("PYTHON", "VIRTUAL_ENV"))}


def call(*command, cwd=None):
    done = subprocess.run(command, cwd=cwd, env=ENV, capture_output=True, text=True)
    assert done.returncode == 0, done.stdout + done.stderr
    return done.stdout


@pytest.fixture(scope="module")
def environment(tmp_path_factory):
    folder = tmp_path_factory.mktemp("environment")
    call(sys.executable, "-m", "venv", folder)
    return folder / "bin"


def from_wheel(folder):
    call(sys.executable, "-m", "pip", "wheel", "--quiet", "--no-deps", "--wheel-dir", folder, CHECKOUT)
    [wheel] = folder.glob("*.whl")
    assert "tutorbench_pipeline/py.typed" in zipfile.ZipFile(wheel).namelist()
    return wheel


def from_git(_):
    if not (shutil.which("git") and (CHECKOUT / ".git").exists()):
        pytest.skip("needs git and a clone")
    return f"git+{CHECKOUT.as_uri()}"


@contextlib.contextmanager
def serving(program, command, workspace):
    port = free_port()
    with (workspace / f"{command}.log").open("w+") as log:
        process = subprocess.Popen(
            [program, command, "--port", str(port)], cwd=workspace, env=ENV, stdout=log, stderr=log
        )
        try:
            with httpx.Client(base_url=f"http://127.0.0.1:{port}", trust_env=False, timeout=120) as client:
                deadline = time.monotonic() + 240
                while True:
                    with contextlib.suppress(httpx.TransportError):
                        if client.get("/").is_success:
                            break
                    assert process.poll() is None, (workspace / f"{command}.log").read_text()
                    assert time.monotonic() < deadline
                    time.sleep(0.3)
                yield client
        finally:
            process.terminate()
            process.wait(120)


@pytest.fixture(scope="module")
def program(request, environment, tmp_path_factory):
    # The two sources share an environment, so that the dependencies are installed once.
    pip, source = (
        [environment / "python", "-m", "pip", "--quiet"],
        request.param(tmp_path_factory.mktemp("source")),
    )
    call(*pip, "uninstall", "--yes", "tutorbench-pipeline")
    call(*pip, "install", "--no-compile", "--constraint", CHECKOUT / "constraints.txt", source)
    return environment / "tutorbench"


def as_script(guide):
    """Its `sh` blocks, and commands that write each block whose first line names a file."""
    for block in MarkdownIt().parse(guide):
        if block.type == "fence" and block.info == "sh":
            yield block.content
        elif block.type == "fence" and block.info != "console":
            is_added, path = re.match(r"# (at the end of )?(\S+)\n", block.content).groups()
            yield f"mkdir -p $(dirname {path})\n"
            yield f"cat {'>>' if is_added else '>'} {path} <<'END'\n{block.content}END\n"


@pytest.mark.parametrize("program", [from_wheel], indirect=True)
def test_the_guide_to_ones_own_tutor_ends_in_a_failing_check(program, tmp_path, server):
    shutil.copytree(CHECKOUT / "examples", tmp_path / "examples")
    port = str(free_port())
    guide = (CHECKOUT / "docs/guide/your-own-tutor.md").read_text(encoding="utf-8").replace("8000", port)
    env = ENV | {"PATH": f"{program.parent}{os.pathsep}{ENV['PATH']}", "OLLAMA_HOST": server.root_url}
    options = {"cwd": tmp_path, "env": env, "stdout": subprocess.PIPE, "text": True}
    with subprocess.Popen(re.search(r"^\$ (.*)", guide, re.MULTILINE)[1].split(), **options) as product:
        try:
            assert port in product.stdout.readline()
            script = "".join(as_script(guide))
            done = subprocess.run(["bash", "-exc", script], stderr=subprocess.PIPE, **options)
        finally:
            product.terminate()

    commands = [line for line in done.stderr.splitlines() if line.startswith("+ ")]
    assert commands[-1].startswith("+ tutorbench compare"), done.stdout + done.stderr
    assert done.returncode == 1
    bench = Bench(tmp_path / "my-study")
    board = bench.values("SELECT tutor, n_scored, n_gate_failed FROM leaderboard ORDER BY tutor")
    assert board == [("mine", 8, 8), ("prod", 8, 0)]
    assert len(server.judge_calls) == 24
    assert sum("images" in call.body["messages"][-1] for call in server.judge_calls) == 3
    assert any("Which two types" in call.text for call in server.judge_calls)
    assert bench.workspace.html_report.exists()


@pytest.mark.parametrize("program", [from_wheel, from_git], indirect=True)
def test_init_run_ui_and_builder_work(program, tmp_path):
    workspace = tmp_path / "my workspace"

    call(program, "init", workspace, cwd=tmp_path)
    assert "17/17" in call(program, "run", cwd=workspace)
    assert (workspace / "reports" / "coral_reef.xlsx").exists()
    assert (workspace / "reports" / "index.html").exists()
    with serving(program, "ui", workspace) as client:
        nodes = client.post("/graphql", json={"query": "{ assetNodes { assetKey { path } } }"}).json()
        assert {"assetKey": {"path": ["coral_reef", "responses"]}} in nodes["data"]["assetNodes"]
    with serving(program, "builder", workspace) as client:
        page = client.get("/").text
        scripts = [part.split('"')[0] for part in page.split(' src="')[1:]]
        assert scripts
        assert all(client.get(script).is_success for script in scripts)
