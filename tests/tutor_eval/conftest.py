import pytest

from tests.support.bench import SHARED_DATA


@pytest.fixture
def published(bench, monkeypatch):
    """The workspace, with both shipped suites. Tests that use it need `needs_shared`."""
    monkeypatch.setenv("TUTORBENCH_DATA_DIR", str(SHARED_DATA))
    bench.add_shipped_suite("tutor_eval", "tutor_eval_smoke")
    return bench
