"""A case as a line of `benchmark.jsonl`, and back."""

import json
from collections.abc import Mapping
from itertools import chain
from pathlib import Path
from typing import Any

from tutorbench_pipeline import plugins
from tutorbench_pipeline.suites.case import Case, Cell, Dialogue, Document, ScorerView, Turn, TutorView
from tutorbench_pipeline.suites.extensions import read_extensions
from tutorbench_pipeline.suites.rubric import Criterion, RubricFile

Line = tuple[bytes, bytes]
"""A line up to its criteria, and the rest. Many cases share the rest, which is then read and kept once."""

_CRITERIA = b', "criteria": '


class BenchmarkRows:
    def __init__(
        self, folder: Path, rubric: RubricFile, assignments: Mapping[str, Document], cache_dir: Path
    ) -> None:
        self._cache_dir = cache_dir
        self._folder = folder
        self._heading = {"suite": folder.name, "rubric_version": rubric.version}
        self._shared = {criterion.id: criterion for criterion in rubric.criteria}
        self._assignments = assignments
        self._written: dict[tuple[Criterion, ...], bytes] = {}
        self._read: dict[bytes, tuple[Criterion, ...]] = {}

    def line(self, case: Case) -> Line:
        row = self._heading | case.record()
        if attachments := case.tutor_view.attachments:
            # Their texts are in the tutor's view.
            row["attachments"] = [
                {"kind": it.kind}
                | {name: value for name, value in it.record(self._folder).items() if name != "text"}
                for it in attachments
            ]
        if cell := case.scorer_view.answer_cell:
            row["answer_cell"] = vars(cell)
        if case.tags:
            row["tags"] = dict(case.tags)
        if extensions := case.scorer_view.extensions:
            row["extensions"] = {name: it.settings.model_dump(mode="json") for name, it in extensions.items()}
        criteria = case.scorer_view.criteria
        if criteria not in self._written:
            self._written[criteria] = _CRITERIA + _encoded([it.record for it in criteria]) + b"}\n"
        return _encoded(row).removesuffix(b"}"), self._written[criteria]

    def case(self, line: Line, path: Path | None) -> Case:
        row = json.loads(line[0] + b"}")
        scorer_view, cell = row.get("scorer_view", {}), row.get("answer_cell")
        tutor_view = self._tutor_view(row)
        return Case(
            type=row["type"],
            tutor_view=tutor_view,
            scorer_view=ScorerView(
                criteria=self._criteria(line[1]),
                notes=scorer_view.get("evaluator_notes", ""),
                expected=scorer_view.get("expected", {}),
                reference_reply=scorer_view.get("reference_reply"),
                answer_reply=scorer_view.get("answer_reply"),
                answer_cell=cell and Cell(**cell),
                extensions=read_extensions(
                    row.get("extensions", {}), tutor_view.attachments, path, self._cache_dir
                )
                if path
                else {},
            ),
            dialogue=Dialogue(
                row["turns"], tuple(row.get("student_followups", ())), row.get("student_situation", "")
            ),
            category=row.get("category"),
            group=row.get("group"),
            path=path,
            tags=row.get("tags", {}),
        )

    def _tutor_view(self, row: dict[str, Any]) -> TutorView:
        view = row.get("tutor_view", {})
        texts = chain(view.get("materials", {}).values(), view.get("programs", ()), view.get("images", ()))
        return TutorView(
            case_id=row["id"],
            student_message=view.get("student_message", ""),
            history=tuple(Turn(**turn) for turn in view.get("history", ())),
            attachments=tuple(
                plugins.attachments[fields.pop("kind")].from_record(fields | {"text": text}, self._folder)
                for fields, text in zip(row.get("attachments", ()), texts, strict=False)
            ),
            assignment=self._assignments.get(view.get("assignment")),
            tutor_prompt=view.get("tutor_prompt"),
            variables=view.get("variables", {}),
            task=tuple(Document(*part) for part in row.get("task", {}).items()),
        )

    def _criteria(self, rest: bytes) -> tuple[Criterion, ...]:
        if rest not in self._read:
            self._read[rest] = tuple(map(self._criterion, json.loads(rest[len(_CRITERIA) : -2])))
        return self._read[rest]

    def _criterion(self, record: dict[str, Any]) -> Criterion:
        shared = self._shared.get(record["id"])
        return shared if shared and shared.record == record else Criterion.model_validate(record)


def _encoded(value: Any) -> bytes:
    # Half of a surrogate pair, which a JSON data file may hold, becomes the escape that it came as.
    return json.dumps(value, ensure_ascii=False).encode(errors="backslashreplace")
