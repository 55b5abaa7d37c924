import os

import pytest

from tests.support.bench import Bench
from tests.support.model_server import ModelServer

for switch in ("DAGSTER_DISABLE_TELEMETRY", "HF_HUB_DISABLE_TELEMETRY", "DO_NOT_TRACK"):
    os.environ[switch] = "1"
for setting in [name for name in os.environ if name.startswith("TUTORBENCH_") and name != "TUTORBENCH_TOOLS"]:
    del os.environ[setting]


@pytest.fixture
def bench(tmp_path):
    return Bench(tmp_path / "workspace")


@pytest.fixture
def server():
    with ModelServer() as server:
        yield server
