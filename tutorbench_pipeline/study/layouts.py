"""Keeps a program in the layout that was first sent, so that re-indenting its file repeats no paid call.

A ledger key covers a request's exact text, so one layout for all would orphan the keys made with another.
"""

from collections.abc import Sequence
from dataclasses import replace
from functools import cached_property

from tutorbench_pipeline.ledger import Records
from tutorbench_pipeline.suites.case import Case

_KIND = "programs"
_WHOLE_CASES = "case"
"""Ledgers in format 1 hold these, with the same fields but for `suite`."""


def remember_layouts(records: Records, suite: str, cases: Sequence[Case]) -> None:
    records.save_snapshots(
        _KIND,
        (
            {"suite": suite, "id": case.id, "tutor_view": {"programs": texts}}
            for case in cases
            if (texts := [it.text for it in case.tutor_view.attachments if it.has_layout])
        ),
    )


class SentLayouts:
    def __init__(self, records: Records, suite: str) -> None:
        self._records = records
        self._suite = suite
        self._n_lookups = 0

    def restore(self, case: Case) -> Case:
        """The case with its programs as they were sent, if they differ only in layout."""
        view = case.tutor_view
        programs = [it for it in view.attachments if it.has_layout]
        sent = self._versions(case.id) if programs else []
        if not sent or [it.text for it in programs] in sent:
            return case
        bare = [it.without_layout(it.text) for it in programs]
        for texts in reversed([texts for texts in sent if len(texts) == len(programs)]):
            if [it.without_layout(text) for it, text in zip(programs, texts, strict=True)] == bare:
                rest = iter(texts)
                restored = tuple(
                    replace(it, text=next(rest)) if it.has_layout else it for it in view.attachments
                )
                return replace(case, tutor_view=replace(view, attachments=restored))
        return case

    def _versions(self, case_id: str) -> list[list[str]]:
        """Each version of a case's programs, oldest first."""
        self._n_lookups += 1
        # After one edit, parsing every case's programs would cost more than the rest of the load.
        is_few = self._n_lookups <= 3 and case_id.isascii()
        return (self._read(f'"id":"{case_id}"') if is_few else self._all).get(case_id, [])

    @cached_property
    def _all(self) -> dict[str, list[list[str]]]:
        return self._read('"programs":')

    def _read(self, holding: str) -> dict[str, list[list[str]]]:
        found: dict[str, list[list[str]]] = {}
        for row in self._records.snapshots_holding(holding, [_WHOLE_CASES, _KIND]):
            if row.get("suite", self._suite) == self._suite:
                found.setdefault(row["id"], []).append(row["tutor_view"].get("programs", []))
        return found
