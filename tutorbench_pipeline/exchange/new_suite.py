"""A suite to start from: one example question, or the rows of a table."""

import zipfile
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from pathlib import Path

from tutorbench_pipeline.errors import InputError, Problems, unknown
from tutorbench_pipeline.exchange.column_guess import guess_columns, headings_of, read_table
from tutorbench_pipeline.exchange.suite_folder import (
    STARTER,
    as_yaml,
    check_suite_name,
    starter_files,
    write_suite,
)
from tutorbench_pipeline.files.grid import as_heading, embedded_pictures
from tutorbench_pipeline.files.tables import Row
from tutorbench_pipeline.suites.formats.attached import FILE_FIELDS, CellAttachments
from tutorbench_pipeline.workspace import Workspace

EMBEDDED = "embedded"
"""The folder that takes copies of a workbook's own pictures."""

_EXAMPLE_CODE = """\
def average(numbers):
    total = 0
    for number in numbers:
        total = number
    return total / len(numbers)
"""


@dataclass
class NewSuite:
    n_cases: int = 0
    columns: Mapping[str, str] = field(default_factory=dict)
    unused: Sequence[str] = ()
    """Headings that fill no field."""
    rows: Sequence[Row] = ()
    skipped: Sequence[Row] = ()
    """Those with no message from the student."""
    n_embedded: int = 0


def create_suite(workspace: Workspace, name: str, table: Path | None, given: Mapping[str, str]) -> NewSuite:
    """`given` says which column fills a field, in place of a guess. A blank leaves the field out."""
    check_suite_name(name, "NAME")
    if (workspace.suites_dir / name).exists():
        raise InputError.at(
            "this suite exists. Choose another name, or remove it.", workspace.suites_dir / name
        )
    title = as_yaml({"title": name.replace("_", " ").capitalize()})
    files: dict[str, str | bytes | Path] = {**starter_files(), "suite.yaml": title}
    new = _understood(table, given) if table else NewSuite()
    if table:
        pictures = _embedded(table)
        new.n_embedded = len(pictures)
        files |= {table.name: table, "suite.yaml": title + _dataset(table, new), **pictures}
        files |= _named_files(table, new)
    else:
        files["questions/Q1/question.yaml"] = STARTER / "example" / "question.yaml"
        files["questions/Q1/average.py"] = _EXAMPLE_CODE
    new.n_cases = write_suite(workspace, name, files)
    return new


def _understood(table: Path, given: Mapping[str, str]) -> NewSuite:
    if not (rows := read_table(table)):
        raise InputError.at("this table has no rows under a row of headings. Add some.", table)
    headings = headings_of(rows)
    spelt = {"": ""} | {as_heading(it): it for it in headings if as_heading(it)} | {it: it for it in headings}
    chosen = {}
    for name, heading in given.items():
        if heading not in spelt and as_heading(heading) not in spelt:
            raise InputError.at(f"--column {name}: {unknown('column', heading, headings)}")
        chosen[name] = spelt.get(heading) or spelt[as_heading(heading)]
    columns = {name: heading for name, heading in guess_columns(rows, chosen).items() if heading}
    message = columns.get("student_message") or columns.get("conversation", "")
    return NewSuite(
        columns=columns,
        unused=[it for it in headings if it not in columns.values()],
        rows=[row for row in rows if row.values.get(message)],
        skipped=[row for row in rows if not row.values.get(message)],
    )


def _dataset(table: Path, new: NewSuite) -> str:
    options = {"options": {"skip_empty": True}} if new.skipped else {}
    dataset = {"files": [{"path": table.name}], **options, "columns": dict(new.columns)}
    unused = f"    # Not used: {' '.join(', '.join(new.unused).split())}\n" if new.unused else ""
    confirm = (
        "# Confirm the columns, which were guessed from their headings. Each line is `field: your column`.\n"
    )
    return confirm + as_yaml({"dataset": dataset}) + unused


def _named_files(table: Path, new: NewSuite) -> dict[str, Path]:
    """The files that cells name, in the places that they have beside the table."""
    attachments, problems, found = CellAttachments(table.parent), Problems(), {}
    for row in new.rows:
        for name in filter(new.columns.__contains__, FILE_FIELDS):
            try:
                attachments.read(name, row, new.columns[name])
                for path in attachments.paths(name, row, new.columns[name]) or ():
                    found[path.relative_to(table.parent).as_posix()] = path
            except InputError as error:
                problems.add(str(error))
    problems.raise_any()
    if taken := found.keys() & {*starter_files(), "suite.yaml"}:
        raise InputError.at("a suite has a file of its own by this name. Rename it.", found[taken.pop()])
    return found


def _embedded(table: Path) -> dict[str, bytes]:
    if not (members := embedded_pictures(table)):
        return {}
    with zipfile.ZipFile(table) as archive:
        return {f"{EMBEDDED}/{Path(name).name}": archive.read(name) for name in members}
