import pytest

from tests.support.model_server import ModelServer, Raw
from tests.support.provider_calls import KEY, KEY_VARIABLE


@pytest.fixture(autouse=True)
def key(monkeypatch):
    monkeypatch.setenv(KEY_VARIABLE, KEY)


@pytest.fixture
def server():
    with ModelServer() as running:
        yield running


@pytest.fixture
def answer_with(server):
    """Makes the server give one body to every call."""

    def set_reply(body, status=200, headers=None):
        server.respond = lambda call: Raw(status, body, headers or {})

    return set_reply
