import os
import signal

# With Dagster loaded, a command run in this process starts no second process to load it.
import dagster  # noqa: F401
import pytest
from hypothesis import HealthCheck, settings

from tests.support.bench import SHARED_DATA, Bench
from tests.support.model_server import ModelServer
from tests.support.small_disk import SmallDisk

for switch in ("DAGSTER_DISABLE_TELEMETRY", "HF_HUB_DISABLE_TELEMETRY", "DO_NOT_TRACK"):
    os.environ[switch] = "1"
for setting in [name for name in os.environ if name.startswith("TUTORBENCH_") and name != "TUTORBENCH_TOOLS"]:
    del os.environ[setting]

# A shell starts a background job with Ctrl-C ignored. Dagster copies that to SIGTERM, so no child would stop.
signal.signal(signal.SIGINT, signal.default_int_handler)

settings.register_profile(
    "seeded", derandomize=True, database=None, deadline=None, suppress_health_check=list(HealthCheck)
)
settings.load_profile("seeded")


def pytest_addoption(parser):
    parser.addoption("--quick", action="store_true", help="skip the tests marked slow")
    parser.addoption("--no-skips", action="store_true", help="fail a test that skips for want of a program")


def pytest_collection_modifyitems(config, items):
    if config.getoption("--quick"):
        for item in items:
            if item.get_closest_marker("slow"):
                item.add_marker(pytest.mark.skip("slow, or starts real programs; run `make test SLOW=1`"))


@pytest.hookimpl(wrapper=True)
def pytest_runtest_makereport(item):
    return _refuse_skip(item.config, (yield))


@pytest.hookimpl(wrapper=True)
def pytest_make_collect_report(collector):
    return _refuse_skip(collector.config, (yield))


def _refuse_skip(config, report):
    """CI installs every program, so there a skip would hide a test that never runs."""
    if report.skipped and config.getoption("--no-skips"):
        reason = report.longrepr[2]
        if "GPU" not in reason and not ("shared" in reason and not SHARED_DATA.is_dir()):
            report.outcome, report.longrepr = "failed", reason
    return report


@pytest.fixture
def bench(tmp_path):
    return Bench(tmp_path / "workspace")


@pytest.fixture
def server():
    with ModelServer() as server:
        yield server


@pytest.fixture
def small_disk(bench):
    with SmallDisk(bench.root) as disk:
        yield disk
