"""Final responses and evaluations, kept by content, so that a run replays and scores only what changed.

There is a file for each partition of each asset. Its key hashes what all of its rows were made from, and
each row is filed under its own case and reply.
"""

from collections.abc import Callable, Iterable, Mapping
from contextlib import suppress
from dataclasses import asdict, astuple, fields
from functools import cached_property
from operator import attrgetter
from pathlib import Path
from typing import Any, TypeVar

from tutorbench_pipeline.calls.factory import CallFactory
from tutorbench_pipeline.config.roles import Judge, Tutor
from tutorbench_pipeline.files.cache import read_cache, write_cache
from tutorbench_pipeline.hashing import short_hash
from tutorbench_pipeline.ledger import CallLog
from tutorbench_pipeline.scoring.evaluation import Evaluation, Usage
from tutorbench_pipeline.scoring.score import Score
from tutorbench_pipeline.study.participants import Participants
from tutorbench_pipeline.study.scope import Partition
from tutorbench_pipeline.suites.case import Case, Turn
from tutorbench_pipeline.tutoring.response import Response
from tutorbench_pipeline.workspace import Workspace, code_hash

T = TypeVar("T")

_RESPONSE_FIELDS = [field.name for field in fields(Response) if field.name not in ("case", "turns")]
_score_values = attrgetter(*(field.name for field in fields(Score) if field.name != "criterion"))
_DERIVED = ("id", "status", "total", "gate", "is_passed")
"""The cached properties of an evaluation, which publishing reads for every one."""


class ResultCache:
    def __init__(
        self, workspace: Workspace, factory: CallFactory, participants: Participants, log: CallLog
    ) -> None:
        self._folder = workspace.cache_dir / "results" / participants.name
        self._factory = factory
        self._suite = participants.suite
        self._ratings = participants.ratings
        self._rule_inputs = participants.rule_inputs
        self._log = log
        self._rows: dict[Path, dict[str, Any]] = {}
        """What each file held when it was read."""
        self._is_held: dict[tuple[int, str], bool] = {}

    def responses(self, tutor: Tutor, trial: int) -> dict[str, Response]:
        rows = self._read(self._path(None, Partition(tutor.name, trial)), self._tutor_inputs(tutor))
        return {it.id: _response(it, row) for it in self._suite.cases if (row := rows.get(it.content_hash))}

    def evaluations(
        self, judge: Judge, partition: Partition, responses: Iterable[Response]
    ) -> dict[str, Evaluation]:
        rows = self._read(self._path(judge.name, partition), self._judge_inputs(judge))
        return {
            it.case.id: self._evaluation(judge, it, row) for it in responses if (row := rows.get(_key(it)))
        }

    def save(
        self,
        participants: Participants,
        responses: Mapping[Partition, dict[str, Response]],
        evaluations: Mapping[tuple[str, Partition], dict[str, Evaluation]],
    ) -> None:
        """Writes the files that changed, and removes those of partitions that are gone."""
        position, current = self._log.position(), set()
        for partition in participants.partitions:
            tutor = participants.tutors[partition.tutor]
            current.add(path := self._path(None, partition))
            if tutor.model.makes_calls and partition in responses:
                found = {it.case.content_hash: it for it in responses[partition].values()}
                self._write(path, self._tutor_inputs(tutor), position, found, _response_row)
            for judge in participants.scorers.values():
                current.add(path := self._path(judge.name, partition))
                if (judge.name, partition) in evaluations:
                    scored = {_key(it.response): it for it in evaluations[judge.name, partition].values()}
                    self._write(path, self._judge_inputs(judge), position, scored, _evaluation_row)
        for path in set(self._folder.glob("[!.]*")) - current:
            with suppress(OSError):
                path.unlink()

    @cached_property
    def _suite_inputs(self) -> str:
        suite = self._suite
        return short_hash(
            [
                code_hash(),
                self._factory.content_hash,
                suite.settings.model_dump(mode="json"),
                {name: document.text for name, document in suite.assignments.items()},
            ]
        )

    def _tutor_inputs(self, tutor: Tutor) -> str:
        return short_hash(
            [self._suite_inputs, asdict(tutor), self._suite.tutor_setup.prompts[tutor.prompt].text]
        )

    def _judge_inputs(self, judge: Judge) -> str:
        ratings = [stored.content_hash for stored in self._ratings.values()]
        rubric = [self._suite.stored_as, self._suite.rubric_hash, self._rule_inputs]
        return short_hash([self._suite_inputs, asdict(judge), rubric, ratings])

    def _path(self, judge: str | None, partition: Partition) -> Path:
        return self._folder / f"{short_hash([judge, *partition])}.json"

    def _read(self, path: Path, inputs: str) -> dict[str, Any]:
        saved = read_cache(path, inputs)
        self._rows[path] = saved["rows"] if saved and self._ledger_holds(*saved["ledger"]) else {}
        return self._rows[path]

    def _ledger_holds(self, count: int, moment: str) -> bool:
        """A ledger that was replaced, restored from a backup or erased from may give other results."""
        if (count, moment) not in self._is_held:
            self._is_held[count, moment] = self._log.position(until=moment) == (count, moment)
        return self._is_held[count, moment]

    def _write(
        self, path: Path, inputs: str, position: tuple[int, str], found: dict[str, T], row: Callable[[T], Any]
    ) -> None:
        earlier = self._rows.get(path, {})
        if found.keys() == earlier.keys() and (found or not path.exists()):
            return
        self._rows[path] = {key: earlier.get(key) or row(it) for key, it in found.items()}
        write_cache(path, inputs, {"ledger": position, "rows": self._rows[path]})

    def _evaluation(self, judge: Judge, response: Response, row: list[Any]) -> Evaluation:
        derived, usage, scores = row
        criteria = {criterion.id: criterion for criterion in response.case.scorer_view.criteria}
        found = [Score(criteria[name], *values) for name, *values in scores]
        evaluation = Evaluation(self._suite, response, judge.name, found, Usage(*usage))
        vars(evaluation).update(zip(_DERIVED, derived, strict=True))
        return evaluation


def _key(response: Response) -> str:
    return response.case.content_hash + response.reply_hash


def _evaluation_row(evaluation: Evaluation) -> list[Any]:
    scores = [(score.criterion.id, *_score_values(score)) for score in evaluation.scores]
    return [[getattr(evaluation, name) for name in _DERIVED], astuple(evaluation.usage), scores]


def _response_row(response: Response) -> list[Any]:
    _ = response.reply_hash
    return [[it.record() for it in response.turns], [getattr(response, name) for name in _RESPONSE_FIELDS]]


def _response(case: Case, row: list[Any]) -> Response:
    turns, values = row
    given: dict[str, Any] = {
        name: tuple(value) if isinstance(value, list) else value
        for name, value in zip(_RESPONSE_FIELDS, values, strict=True)
    }
    return Response(case, turns=[Turn(**turn) for turn in turns], **given)
