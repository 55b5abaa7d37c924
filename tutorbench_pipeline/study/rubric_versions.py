"""The labels that each wording of a suite's rubric has had, so that a new label stores no evaluation again.

An evaluation's id covers a label and a hash. They are those that its wording was first stored under.
"""

from dataclasses import replace
from functools import cached_property
from typing import Any

from tutorbench_pipeline.hashing import canonical_json
from tutorbench_pipeline.ledger import Records
from tutorbench_pipeline.suites.rubric import Criterion
from tutorbench_pipeline.suites.suite import Suite, with_judge_prompt

_KIND = "rubric_version"


class RubricVersions:
    def __init__(self, records: Records, suite: str) -> None:
        self._records = records
        self._suite = suite

    def attach(self, suite: Suite) -> Suite:
        """The suite, knowing what its wording was first stored under."""
        same = [it for it in self._stored(_KIND) if it["rubric_hash"] == suite.rubric_hash][:1]
        if not same:
            # Format 1 stored evaluations under each label in turn, so the fullest set is the present one's.
            same = [it for it in self._of_format_1 if it["rubric_hash"] == suite.rubric_hash]
            same.sort(key=lambda it: it["rubric_version"] == suite.rubric.version)
        first = tuple(same[-1]["stored_as"]) if same else suite.stored_as
        return suite if first == suite.stored_as else replace(suite, first_stored_as=first)

    def remember(self, suite: Suite) -> None:
        version = {
            "suite": self._suite,
            "rubric_version": suite.rubric.version,
            "rubric_hash": suite.rubric_hash,
        }
        self._records.save_snapshots(_KIND, [version | {"stored_as": suite.stored_as}])

    def labels(self) -> list[tuple[str, str]]:
        """Each label with its hash, oldest first."""
        versions = [*self._of_format_1, *self._stored(_KIND)]
        return list(dict.fromkeys((it["rubric_version"], it["rubric_hash"]) for it in versions))

    def upgraded(self, evaluation: dict[str, Any]) -> dict[str, Any]:
        """One stored in format 1 lacks its lowest anchors, and its hash leaves out the judge's prompt."""
        if all("min_points" in score for score in evaluation["scores"]):
            return evaluation
        hashes = {it["stored_as"][1]: it["rubric_hash"] for it in self._of_format_1}
        scores = [
            it | {"min_points": self._lowest.get(it["criterion_hash"], 0)} for it in evaluation["scores"]
        ]
        rubric_hash = hashes.get(evaluation["rubric_hash"], evaluation["rubric_hash"])
        return evaluation | {"rubric_hash": rubric_hash, "scores": scores}

    @cached_property
    def _of_format_1(self) -> list[dict[str, Any]]:
        """Where judge prompts shared a hash, its evaluations are taken to be the last one's."""
        snapshots = self._stored("suite")
        prompts = {it["rubric_hash"]: it["settings"].get("judge_prompt") for it in snapshots}
        return [
            {
                "rubric_version": it["rubric_version"],
                "rubric_hash": with_judge_prompt(it["rubric_hash"], prompts[it["rubric_hash"]]),
                "stored_as": [it["rubric_version"], it["rubric_hash"]],
            }
            for it in snapshots
        ]

    @cached_property
    def _lowest(self) -> dict[str, int]:
        records = self._records.snapshots_holding('"anchors":{"', ["criterion"])
        criteria = (Criterion.model_validate(it) for it in records if "0" not in it.get("anchors", "0"))
        return {criterion.text_hash: criterion.min_points for criterion in criteria}

    def _stored(self, kind: str) -> list[dict[str, Any]]:
        # A name with escapes can't be searched for, since databases differ on a backslash in a pattern.
        text = f'"suite":{canonical_json(self._suite)}'.partition("\\")[0]
        return [it for it in self._records.snapshots_holding(text, [kind]) if it["suite"] == self._suite]
