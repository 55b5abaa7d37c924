"""Walks the rows of data files, and reports the bad ones with their places."""

from collections.abc import Callable, Sequence
from itertools import count
from pathlib import Path
from typing import Any

from tutorbench_pipeline.errors import InputError, Problems
from tutorbench_pipeline.files.tables import read_rows
from tutorbench_pipeline.suites.case import Case

_MOST_PROBLEMS = 20


def cases_from_rows(
    files: Sequence[Path], cases_of: Callable[[dict[str, Any], str], list[Case]]
) -> list[Case]:
    """`cases_of` is given each row and an id for it: `row1`, `row2` and so on, through all the files."""
    problems, cases, numbers = Problems(), [], count(1)
    for path in files:
        # A JSON array's rows have places, and no lines of their own.
        has_lines = path.suffix.lower() != ".json"
        is_empty = True
        for place, row in read_rows(path):
            is_empty = False
            try:
                cases += cases_of(row, f"row{next(numbers)}")
            except InputError as error:
                where, line = ("", place) if has_lines else (f"row {place}: ", None)
                for problem in error.problems:
                    problems.add(where + problem.message, path, line)
            if len(problems.found) >= _MOST_PROBLEMS:
                problems.add("more rows may have problems. Mend these first.", path)
                problems.raise_any()
        if is_empty:
            problems.add("this file has no rows. Add some, or take it out of `files`.", path)
    problems.raise_any()
    return cases
