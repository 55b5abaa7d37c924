import pytest

from tests.support.grading import copy_of, judged_workspace
from tests.support.model_server import ModelServer


@pytest.fixture(scope="session")
def first_judged(tmp_path_factory):
    with ModelServer() as server:
        yield judged_workspace(tmp_path_factory.mktemp("judged"), server), server


@pytest.fixture
def judged(first_judged, tmp_path):
    """A copy of the judged workspace. No export or import may call a model."""
    bench, server = first_judged
    server.reset()
    yield copy_of(bench, tmp_path / "judged")
    assert not server.calls
