"""One builder, served by the real command, and one browser for each file of tests."""

import shutil

import pytest

from tests.builder.browser.teacher import Teacher, serving
from tests.support.bench import Bench
from tests.support.browser import chromium
from tests.support.model_server import ModelServer


@pytest.fixture(scope="module")
def server():
    with ModelServer() as server:
        yield server


@pytest.fixture(scope="module")
def served(tmp_path_factory, server):
    bench = Bench(tmp_path_factory.mktemp("builder"))
    bench.add_shipped_suite("coral_reef")
    bench.configure(server)
    with chromium() as browser, serving(bench, server) as url:
        yield bench, browser, url


@pytest.fixture
def bench(served, server):
    bench = served[0]
    shutil.rmtree(bench.data / "suites")
    bench.add_shipped_suite("coral_reef")
    bench.configure(server)
    server.reset()
    server.respond = None
    return bench


@pytest.fixture
def teacher(served, bench):
    teacher = Teacher(*served[1:])
    teacher.visit()
    yield teacher
    teacher.page.context.close()
    assert [url for url in teacher.requests if not url.startswith(teacher.url)] == []
    # Chromium logs each refusal by the server, which some tests ask for.
    expected = [*(f"status of {number}" for number in (400, 409, 410, 422)), "ERR_CONNECTION_REFUSED"]
    assert [it for it in teacher.errors if not any(words in it for words in expected)] == []
