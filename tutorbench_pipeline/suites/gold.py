"""A case's gold answer as a number. A reply is read leniently; a gold answer is certain or refused."""

import re
from functools import lru_cache

from tutorbench_pipeline.errors import InputError
from tutorbench_pipeline.files.numbers import readings
from tutorbench_pipeline.suites.case import Case

_LEAD_IN = re.compile(r"\A.*(?:####|=|\\boxed(?=\{)|\banswer\b(?: is)?[*:]*)", re.I)
_LATEX_FRACTION = re.compile(r"\\[dt]?frac\{(\d+)\}\{(\d+)\}")
_WORDS_BEFORE = re.compile(r"\A(?:[^\W\d¼-¾⅐-⅞]+['’]?[^\W\d]*[,:]? )*")
_WORDS_AFTER = re.compile(
    r"(?:(?: |(?<=\d)(?=°[CF]|(?:[kcm]?m|[km]?g|ml)\b))°?[^\W\d¼-¾⅐-⅞]+(?:/\w+)?)*[.!]?\Z"
)
# Beside a number, these make it a date, a bound or another number.
_CHANGES_IT = re.compile(
    r"\b(?:jan(?:uary)?|feb(?:ruary)?|mar(?:ch)?|apr(?:il)?|may|june?|july?|aug(?:ust)?|sep(?:t|tember)?"
    r"|oct(?:ober)?|nov(?:ember)?|dec(?:ember)?|minus|negative|not|or|than|least|most|root|sqrt|squared|cubed"
    r"|pi|π|[kx]|half|halves|(?:third|quarter|fifth|tenth|dozen|hundred|thousand|[mb]illion)(?:th)?s?)\b",
    re.I,
)
_SAY_WHICH_MARK = 'Write all its numbers one way, or give the data set `options: {decimal: ","}` or `"."`.'


def gold_number(case: Case) -> float:
    """From a number, or from the end of a worked solution. Raises InputError, which names the cell."""
    answer, cell = case.scorer_view.expected.get("answer"), case.scorer_view.answer_cell
    if isinstance(answer, int | float) and not isinstance(answer, bool):
        return float(answer)
    found = _readings(answer) if isinstance(answer, str) else {}
    # Outside a table, a number such as 0,75 has only itself to go by.
    mark = cell.decimal_mark if cell else "." if "." in found else ","
    if mark in found:
        return found[mark]
    if mark is None and len(values := set(found.values())) == 1:
        return values.pop()
    if found:
        raise InputError.at(
            unusable_answer(case, "a number whose decimal mark is not in doubt", _SAY_WHICH_MARK)
        )
    raise InputError.at(unusable_answer(case, "a number"))


def unusable_answer(
    case: Case, wanted: str, fix: str = "Correct it, or the column that `answer` is read from."
) -> str:
    answer, cell = case.scorer_view.expected.get("answer"), case.scorer_view.answer_cell
    found = "it has none" if answer in (None, "") else f'found "{str(answer)[-40:]}"'
    return f"its answer should be {wanted} ({found}{f' in {cell.place}' if cell else ''}). {fix}"


def last_line(answer: str) -> str:
    """Where a worked solution states its answer, without the words and markup that lead up to it."""
    line = _LEAD_IN.sub("", answer.strip().rpartition("\n")[2][-200:])
    return _LATEX_FRACTION.sub(r" \1/\2", line).replace("- ", "-").replace("{,}", ",").strip(" *{}")


@lru_cache(maxsize=4096)
def _readings(answer: str) -> dict[str, float]:
    line = last_line(answer)
    if found := readings(line):
        return found
    number = _WORDS_AFTER.sub("", _WORDS_BEFORE.sub("", line), count=1)
    return {} if _CHANGES_IT.search(line) else readings(number.strip("*"))
