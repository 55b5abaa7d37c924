"""Names may be added to what the release had, and never removed. See tests/inputs/README.md."""

import sys

import pytest

from tests.released.interface import KINDS
from tests.released.saved import INPUTS
from tests.support.grading import copy_of


@pytest.mark.parametrize("kind", KINDS, ids=lambda kind: kind.__name__)
def test_every_released_name_is_still_there(rerun, tmp_path, monkeypatch, kind):
    monkeypatch.setitem(sys.modules, "torch", None)
    released = (INPUTS / "release_v1" / f"{kind.__name__}.txt").read_text(encoding="utf-8").splitlines()
    today = set(kind(copy_of(rerun[0], tmp_path / "copy")))
    # A field that lists no values takes any, the released ones included.
    open_fields = today - {name.partition(" = ")[0] for name in today if " = " in name}
    gone = [name for name in released if name not in today and name.partition(" = ")[0] not in open_fields]
    assert gone == []


def test_the_launcher_is_where_saved_cluster_settings_look_for_it():
    pytest.importorskip("dagster_celery", reason="the cluster extra is not installed")
    from tutorbench_pipeline.defs import launcher

    assert hasattr(launcher, "PublisherAndWorkersLauncher")


def test_the_environment_package_finds_its_classes():
    pytest.importorskip("verifiers", reason="the verifiers extra is not installed")
    from tutorbench_pipeline.rl import plugin

    assert {"SuiteConfig", "SuiteTaskset", "TutorEnv", "TutorHarness"} <= set(vars(plugin))
