import pytest

from tests.analysis import classroom
from tests.support.bench import Bench


@pytest.fixture(scope="session")
def study(tmp_path_factory):
    """The classroom, run under rubric 1 and then a relabelled 2, with one person's ratings. Only read it."""
    bench = Bench(tmp_path_factory.mktemp("classroom"))
    with classroom.Classroom() as server:
        classroom.set_up(bench, server)
        bench.printed = bench.cli("run")
    rated = bench.rows("FROM responses WHERE tutor IN ('good', 'weak') AND trial = 1")
    classroom.rate(bench, "teacher", rated)
    bench.edit("suites/tiny/rubric.yaml", "version: 1", "version: 2")
    bench.cli("report")
    return bench
