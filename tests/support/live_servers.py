"""Real Ollama and llama.cpp servers with SmolLM2-135M, which scripts/live-tools.sh installs.

The model tests plumbing. Its answers mean nothing.
"""

import contextlib
import os
import shutil
import signal
import socket
import subprocess
import tempfile
import time
from pathlib import Path

import httpx
import pytest

MODEL = "smol"
TOOLS = Path(os.environ.get("TUTORBENCH_TOOLS") or Path(__file__).parents[2] / ".tools").resolve()

_START_TIMEOUT_S = 120


def model_folder():
    """The safetensors folder, for `local/`."""
    pytest.importorskip("mistralrs", reason="the local extra is not installed")
    _require("download")
    return TOOLS / MODEL


@contextlib.contextmanager
def ollama_server():
    """Yields the root URL. Models that a test creates or deletes last only as long as the server."""
    _require("ollama", "convert")
    with tempfile.TemporaryDirectory() as home:
        models = Path(home) / "models"
        shutil.copytree(TOOLS / "models/manifests", models / "manifests")
        shutil.copytree(TOOLS / "models/blobs", models / "blobs", copy_function=os.symlink)
        address = f"127.0.0.1:{_free_port()}"
        env = {"OLLAMA_HOST": address, "OLLAMA_MODELS": str(models), "OLLAMA_NO_CLOUD": "1", "HOME": home}
        with _serving([TOOLS / "ollama/bin/ollama", "serve"], env, f"http://{address}/api/version"):
            yield f"http://{address}"


@contextlib.contextmanager
def llama_server(context_tokens=4096):
    """Yields the base URL, which ends in /v1."""
    _require("llama-cpp", "convert")
    port = _free_port()
    command = [TOOLS / "llama-cpp/bin/llama-server", "-m", TOOLS / "smol.gguf", "--alias", MODEL, "--offline"]
    command += ["--host", "127.0.0.1", "--port", port, "-t", 1, "-np", 1, "-c", context_tokens]
    with _serving(command, {}, f"http://127.0.0.1:{port}/health"):
        yield f"http://127.0.0.1:{port}/v1"


def _require(*steps):
    if not all((TOOLS / f"{step}.done").exists() for step in steps):
        pytest.skip("no real model is installed; run scripts/live-tools.sh")


def _free_port():
    with socket.socket() as probe:
        probe.bind(("127.0.0.1", 0))
        return probe.getsockname()[1]


@contextlib.contextmanager
def _serving(command, env, health_url):
    with tempfile.TemporaryFile() as log:
        # In a group of its own, so that Ollama's model runners end with it.
        process = subprocess.Popen(
            list(map(str, command)), env=os.environ | env, stdout=log, stderr=log, start_new_session=True
        )
        try:
            if not _becomes_healthy(process, health_url):
                log.seek(0)
                pytest.fail(f"{command[0]} did not start:\n{log.read().decode(errors='replace')[-2000:]}")
            yield
        finally:
            with contextlib.suppress(ProcessLookupError):
                os.killpg(process.pid, signal.SIGKILL)
            process.wait()


def _becomes_healthy(process, url):
    deadline = time.monotonic() + _START_TIMEOUT_S
    with httpx.Client(trust_env=False) as client:
        while process.poll() is None and time.monotonic() < deadline:
            with contextlib.suppress(httpx.TransportError):
                if client.get(url).is_success:
                    return True
            time.sleep(0.1)
    return False
