"""A changed key bills every user of that suite again. See tests/inputs/README.md."""

import json
import sys

import pytest

from tests.released.saved import INPUTS
from tests.released.shipped_keys import DATA_SET_SUITES, WRITTEN_SUITES, keys_of_a_run
from tests.support.bench import SHARED_DATA, needs_shared


def released(name):
    return json.loads((INPUTS / "release_v1" / f"{name}.json").read_text(encoding="utf-8"))


def test_the_written_suites_make_the_keys_that_the_release_made(bench, server):
    assert keys_of_a_run(bench, server, WRITTEN_SUITES) == released("written_suite_keys")


@pytest.mark.slow
@needs_shared
def test_the_data_set_suites_make_the_keys_that_the_release_made(bench, server, monkeypatch):
    monkeypatch.setenv("TUTORBENCH_DATA_DIR", str(SHARED_DATA))
    monkeypatch.setitem(sys.modules, "torch", None)
    assert keys_of_a_run(bench, server, DATA_SET_SUITES, "--limit", 3) == released("data_set_keys")
