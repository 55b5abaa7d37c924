import pytest
from fastapi.testclient import TestClient

from tutorbench_pipeline.builder.app import create_app

ORIGIN = "http://127.0.0.1:8765"


@pytest.fixture
def reef(bench, server, monkeypatch):
    """The shipped suite, with a tutor, a judge and Ollama all on the loopback server."""
    monkeypatch.setenv("OLLAMA_HOST", server.root_url)
    bench.add_shipped_suite("coral_reef")
    bench.configure(server)
    return bench


@pytest.fixture
def client(reef):
    """Calls the app in this process: the address is only what the Host and Origin headers say."""
    with TestClient(create_app(reef.workspace), base_url=ORIGIN, headers={"origin": ORIGIN}) as client:
        yield client
