"""A small judged workspace, and what graders and external judges do to the files that it exports."""

import csv
import json
import shutil

import openpyxl

from tests.support.bench import Bench

TUTORS = [{"name": "lab/kestrel:1b", "model": "lab/kestrel"}, {"name": "bravo", "model": "lab/bravo"}]
AWKWARD_REPLY = '=SUM(A1)\r\nIs it "café"; or \x07not?'


def judged_workspace(root, server):
    """Two tutors on three questions, with six distinct replies. Judge `j` gives each full points."""
    server.respond = lambda call: (
        AWKWARD_REPLY if call.model == "kestrel" and "step 1" in call.text and not call.is_judge else None
    )
    bench = Bench(root)
    bench.add_tiny_suite()
    bench.configure(server, tutors=TUTORS, suites=["tiny"])
    bench.cli("run")
    return bench


def copy_of(bench, root):
    shutil.copytree(bench.root, root)
    copy = Bench(root)
    copy.models = bench.models.copy()
    return copy


def sheet_rows(path):
    """The first tab's rows under its header, as dicts."""
    grid = [list(row) for row in openpyxl.load_workbook(path).worksheets[0].iter_rows(values_only=True)]
    start = next(index for index, row in enumerate(grid) if "Row ID" in row)
    return [dict(zip(grid[start], row, strict=True)) for row in grid[start + 1 :]]


def fill_in(path, column, values):
    """Types down a column from its first row. None skips a cell."""
    book = openpyxl.load_workbook(path)
    tab = book.worksheets[0]
    heading = next(cell for row in tab.iter_rows() for cell in row if cell.value == column)
    for offset, value in enumerate(values, start=1):
        if value is not None:
            tab.cell(heading.row + offset, heading.column).value = value
    book.save(path)


def save_csv(path, grid, delimiter=",", encoding="utf-8"):
    with path.open("w", encoding=encoding, newline="") as file:
        csv.writer(file, delimiter=delimiter).writerows(grid)
    return path


def judge_packets(folder, **scores):
    """Answers every packet with these scores, by criterion."""
    verdict = {name: {"evidence": "", "explanation": "So.", "score": it} for name, it in scores.items()}
    names = sorted(packet.stem for packet in (folder / "packets").iterdir())
    for name in names:
        (folder / "verdicts" / f"{name}.json").write_text(json.dumps(verdict), encoding="utf-8")
    return names


def stored_files(bench):
    folders = [bench.data / "ratings", bench.data / "recorded"]
    return {path: path.read_bytes() for folder in folders for path in folder.rglob("*.jsonl")}
