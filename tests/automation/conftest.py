import pytest

from tests.support.automation import Daemon


@pytest.fixture
def daemon(bench, server):
    """Tutor `a` and judge `j` on three questions, with reconcile on."""
    bench.add_tiny_suite()
    bench.configure(server, automation={"reconcile": True})
    with Daemon(bench) as daemon:
        yield daemon
