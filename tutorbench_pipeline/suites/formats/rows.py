"""Walks the rows of data files, and reports the bad ones with their places."""

from collections.abc import Callable, Mapping, Sequence
from itertools import count
from pathlib import Path

from tutorbench_pipeline.errors import InputError, Problems
from tutorbench_pipeline.files.tables import Row
from tutorbench_pipeline.suites.case import Case
from tutorbench_pipeline.suites.erased import is_erased_row

_MOST_PROBLEMS = 20


def cases_from_rows(
    tables: Mapping[Path, Sequence[Row]], cases_of: Callable[[Row, str], list[Case]]
) -> list[Case]:
    """`cases_of` is given each row and an id for it: `row1`, `row2` and so on, through all the files."""
    problems, cases, numbers = Problems(), [], count(1)
    for path, rows in tables.items():
        for row in rows:
            row_id = f"row{next(numbers)}"
            try:
                cases += [] if is_erased_row(row.values) else cases_of(row, row_id)
            except InputError as error:
                problems.found += (row.problem(problem.message) for problem in error.problems)
            if len(problems.found) >= _MOST_PROBLEMS:
                problems.add("more rows may have problems. Mend these first.", path)
                problems.raise_any()
        if not rows:
            problems.add("this file has no rows. Add some, or take it out of `files`.", path)
    problems.raise_any()
    return cases
