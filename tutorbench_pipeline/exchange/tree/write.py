"""Writes `Responses/` and `Evaluations/`."""

import json
from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import suppress
from pathlib import Path
from typing import Any

from tutorbench_pipeline.config.roles import Judge
from tutorbench_pipeline.errors import InputError
from tutorbench_pipeline.exchange.recording import recorded_reply, tutor_source
from tutorbench_pipeline.exchange.replies import selected_responses
from tutorbench_pipeline.exchange.tree.layout import (
    EVALUATIONS,
    INDEX,
    RESPONSES,
    SUMMARY,
    TreeIndex,
    TreeJudge,
    TreeTutor,
    as_file_text,
    read_index,
    safe_names,
)
from tutorbench_pipeline.files.atomic import write_text
from tutorbench_pipeline.files.model import FORMAT_VERSION
from tutorbench_pipeline.scoring.evaluation import Evaluation
from tutorbench_pipeline.scoring.score import Score
from tutorbench_pipeline.study.participants import Participants
from tutorbench_pipeline.study.scope import Partition
from tutorbench_pipeline.study.study import Study
from tutorbench_pipeline.tutoring.response import Response
from tutorbench_pipeline.warehouse.rows import judge_note, tutor_note
from tutorbench_pipeline.warehouse.summaries import Summary

_FIGURES = (
    "percent",
    "ci_low",
    "ci_high",
    "n_expected",
    "n_scored",
    "n_absent",
    "n_judge_failed",
    "n_pending",
)


class TreeWriter:
    def __init__(self, study: Study, participants: Participants, judges: Sequence[Judge]) -> None:
        self._study = study
        self._participants = participants
        self._judges = judges
        self._tutor_folders = safe_names(participants.tutors)
        self._judge_folders = safe_names(participants.scorers)
        self._stems = safe_names(participants.suite.by_id)
        self._index = TreeIndex(suite=participants.name)
        self._texts: dict[str, str] = {}
        self.n_evaluations = 0
        by_partition: dict[Partition, list[Response]] = {}
        for response in selected_responses(study, participants):
            if response.status != "error":
                by_partition.setdefault(Partition(response.tutor, response.trial), []).append(response)
        for partition, responses in by_partition.items():
            self._add_responses(partition, responses)
            self._add_evaluations(partition)

    @property
    def n_replies(self) -> int:
        return len(self._index.replies)

    def write(self, root: Path) -> None:
        earlier = read_index(root)
        if earlier is None and any((root / name).exists() for name in (RESPONSES, EVALUATIONS)):
            raise InputError.at(
                "this folder holds a tree that was not exported here. Give another --out.", root
            )
        if earlier and earlier.suite != self._participants.name:
            raise InputError.at(f"this folder holds the tree of {earlier.suite}. Give another --out.", root)
        _remove(root, set(earlier.files if earlier else ()) - self._texts.keys())
        index = self._index.model_dump(mode="json", exclude_defaults=True) | {"files": sorted(self._texts)}
        write_text(root / INDEX, _json({"format_version": FORMAT_VERSION} | index))
        for name, text in self._texts.items():
            write_text(root / name, text)

    def _add_responses(self, partition: Partition, responses: list[Response]) -> None:
        participants, folder = self._participants, self._tutor_folders[partition.tutor]
        note = tutor_note(participants, participants.tutors[partition.tutor]) or ""
        about = {"name": partition.tutor, "note": note, "source": tutor_source(participants, responses)}
        self._index.tutors[folder] = TreeTutor.model_validate(about)
        for response in responses:
            name = f"{RESPONSES}/{folder}/Trial{partition.trial}/{self._stems[response.case.id]}.txt"
            text = as_file_text(response.text)
            self._texts[name] = text and f"{text}\n"
            exact = "" if text == response.text else response.text
            self._index.replies[name] = recorded_reply(response).model_copy(update={"text": exact})

    def _add_evaluations(self, partition: Partition) -> None:
        participants, results = self._participants, self._study.results(self._participants.name)
        wanted = {case.id for case in participants.scope.cases}
        responses = [response for response in results.responses(partition) if response.case.id in wanted]
        for judge in self._judges:
            evaluations = results.evaluations(judge, partition, responses)
            scored = [it for it in evaluations if any(score.source for score in it.scores)]
            if not scored:
                continue
            name = self._judge_folders[judge.name]
            folder = f"{EVALUATIONS}/{self._tutor_folders[partition.tutor]}/Trial{partition.trial}/{name}"
            ratings = participants.ratings.get(judge.name)
            self._index.judges[name] = TreeJudge(
                name=judge.name,
                kind="human" if judge.kind == "human" else "external",
                note=ratings.header.note if ratings else judge_note(participants, judge) or "",
            )
            self.n_evaluations += len(scored)
            for evaluation in scored:
                stem = self._stems[evaluation.response.case.id]
                self._texts[f"{folder}/{stem}.json"] = _json(_evaluation_record(evaluation))
            summary = Summary(participants, judge, {partition.tutor: evaluations})
            self._texts[f"{folder}/{SUMMARY}"] = _json(_summary_record(summary, partition))


def _evaluation_record(evaluation: Evaluation) -> dict[str, Any]:
    response, total = evaluation.response, evaluation.total
    counted = [it for it in evaluation.scores if it.status == "scored" and not it.criterion.gate]
    return {
        "id": response.case.id,
        "type": response.case.type,
        "model": response.tutor,
        "trial": response.trial,
        "judge": evaluation.judge,
        "rubric_version": evaluation.suite.rubric.version,
        "status": evaluation.status,
        "total_score": None if total is None else sum(score.points or 0 for score in counted),
        "max_score": None if total is None else sum(score.criterion.max_points for score in counted),
        "percent": None if total is None else round(100 * total, 4),
        "gate": evaluation.gate,
        "criteria": list(map(_score_record, evaluation.scores)),
        "reply_hash": response.text_hash,
    }


def _score_record(score: Score) -> dict[str, Any]:
    return {
        "name": score.criterion.id,
        "score": score.points,
        "max_score": score.criterion.max_points,
        "status": score.status,
        "source": score.source,
        "reasoning": score.explanation,
        "evidence": score.evidence,
        "criterion_hash": score.criterion.text_hash,
    } | ({"is_blind": score.is_blind} if score.source == "human" else {})


def _summary_record(summary: Summary, partition: Partition) -> dict[str, Any]:
    [overall] = summary.leaderboard()
    by_type = summary.by_case_field(partition.tutor, "type")
    return {
        "model": partition.tutor,
        "trial": partition.trial,
        **{name: overall[name] for name in ("suite", "judge", "rubric_version", "metric", "note")},
        **{name: overall[name] for name in _FIGURES},
        "by_criterion": dict(_figures(summary.by_criterion(partition.tutor), "criterion")),
        "by_type": dict(_figures(by_type, "type")),
    }


def _figures(rows: Iterable[Mapping[str, Any]], key: str) -> Iterator[tuple[str, dict[str, Any]]]:
    for row in rows:
        yield row[key], {name: row[name] for name in _FIGURES}


def _remove(root: Path, names: Iterable[str]) -> None:
    for path in ((root / name).resolve() for name in names):
        if path.is_relative_to(root.resolve()):
            # Its folders go too, as far up as they are empty.
            with suppress(OSError):
                path.unlink()
                for folder in path.parents[:3]:
                    folder.rmdir()


def _json(value: object) -> str:
    return json.dumps(value, indent=2, ensure_ascii=False) + "\n"
