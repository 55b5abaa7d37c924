"""The program as people install it: in a clean environment, outside the checkout."""

import contextlib
import os
import shutil
import subprocess
import sys
import time
import zipfile

import httpx
import pytest

from tests.support.bench import CHECKOUT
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


@pytest.mark.parametrize("source", [from_wheel, from_git])
def test_init_run_ui_and_builder_work(environment, tmp_path, source):
    # The two sources share an environment, so that the dependencies are installed once.
    pip = [environment / "python", "-m", "pip", "--quiet"]
    call(*pip, "uninstall", "--yes", "tutorbench-pipeline")
    call(*pip, "install", "--no-compile", "--constraint", CHECKOUT / "constraints.txt", source(tmp_path))
    program, workspace = environment / "tutorbench", tmp_path / "my workspace"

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
