import sys

import pytest

from tests.released.saved import FULL, restore
from tests.support.bench import Bench
from tests.support.model_server import ModelServer


@pytest.fixture(scope="session")
def rerun(tmp_path_factory):
    """The full saved workspace after `run` without torch, its server, and the calls that the run made."""
    with ModelServer() as server, pytest.MonkeyPatch.context() as patch:
        patch.setitem(sys.modules, "torch", None)
        server.models = {"gemma:1b": "sha256:2222222222222222", "gemma:4b": "sha256:3333333333333333"}
        bench = restore(FULL, Bench(tmp_path_factory.mktemp("released")), server)
        bench.cli("run")
        patch.undo()
        yield bench, server, list(server.calls)
