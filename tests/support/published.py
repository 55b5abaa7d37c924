"""What a workspace has published, in a form that can be compared with another's."""

import re
import shutil
from collections import Counter
from zipfile import ZipFile

from tests.support.bench import Bench
from tutorbench_pipeline.reports.build import build_reports
from tutorbench_pipeline.study.study import Study
from tutorbench_pipeline.warehouse.outputs import read_output
from tutorbench_pipeline.warehouse.publish import publish_warehouse
from tutorbench_pipeline.warehouse.reader import read_warehouse

_MOMENT = re.compile(r"\d{4}-\d\d-\d\d[ T]\d\d:\d\d( UTC|:\d\dZ)")


def publish(bench):
    """As `report` does, without Dagster."""
    with Study(bench.workspace, writable=True) as study:
        publish_warehouse(study)
    build_reports(bench.workspace)


def rebuilt(bench, folder):
    """A workspace published from nothing but this one's `data_sources/` and ledger."""
    shutil.rmtree(folder, ignore_errors=True)
    shutil.copytree(bench.data, folder / "data_sources")
    fresh = Bench(folder)
    fresh.workspace.warehouse_dir.mkdir()
    for path in bench.workspace.warehouse_dir.glob("ledger.sqlite*"):
        shutil.copy(path, fresh.workspace.warehouse_dir)
    publish(fresh)
    return fresh


def contents(bench):
    """Every relation's rows and every part of every report, but for the time of publication."""
    found = {name: read_output(bench.workspace, name).content_hash for name in ("warehouse", "reports")}
    with read_warehouse(bench.workspace) as reader:
        for row in reader.rows("SHOW TABLES"):
            if row["name"] != "publication":
                found[row["name"]] = Counter(reader.table(f"FROM {row['name']}")[1])
    for path in bench.workspace.reports_dir.iterdir():
        if path.suffix == ".xlsx":
            with ZipFile(path) as book:
                found |= {f"{path.name}/{part}": _lines(book.read(part)) for part in book.namelist()}
        else:
            found[path.name] = _lines(path.read_bytes())
    return found


def assert_as_rebuilt(bench, folder, after=""):
    ours, fresh = contents(bench), contents(rebuilt(bench, folder))
    assert ours.keys() == fresh.keys(), after
    for name in reversed(fresh):
        assert ours[name] == fresh[name], f"{name} differs {after}"


def _lines(data):
    return _MOMENT.sub("", data.decode()).replace("><", ">\n<").splitlines()
