"""Which replies a judge is probed on.

The ledger keeps which replies were chosen. The results are replayed from their calls, as all others are.
"""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import Any

from tutorbench_pipeline.calls.call import Steps, for_case
from tutorbench_pipeline.config.providers import CONTROL, FLOOR
from tutorbench_pipeline.config.roles import Judge, ModelChoice
from tutorbench_pipeline.errors import InputError
from tutorbench_pipeline.hashing import short_hash
from tutorbench_pipeline.scoring.judge_prompt import judged_criteria
from tutorbench_pipeline.scoring.probes import Probed, probe_script
from tutorbench_pipeline.study.results import Results
from tutorbench_pipeline.study.scope import Partition
from tutorbench_pipeline.study.study import Study
from tutorbench_pipeline.tutoring.response import Response

USUAL_REPLIES = 30

_KIND = "probes"

_Key = tuple[str, int, str]
"""Tutor, trial and case."""


@dataclass(frozen=True)
class Probing:
    """One judge's probes in one suite."""

    results: Results
    judge: Judge
    replies: Sequence[tuple[Response, Response | None]]
    """Each with the reply to another question that is swapped in for it."""

    @property
    def suite(self) -> str:
        return self.results.participants.name

    @property
    def models(self) -> list[ModelChoice]:
        return _models(self.judge)

    def scripts(self) -> Iterator[Steps[Probed]]:
        factory, participants = self.results.factory, self.results.participants
        for reply, other in self.replies:
            script = probe_script(factory, participants.suite, participants.ratings, self.judge, reply, other)
            yield for_case(script, self.suite, reply.case.id)

    def record(self) -> dict[str, Any]:
        replies = [[_key(reply), other and _key(other)] for reply, other in self.replies]
        return {"suite": self.suite, "judge": self.judge.name, "replies": replies}


def save_probings(study: Study, probings: Sequence[Probing]) -> None:
    study.ledger.records.save_snapshots(_KIND, [it.record() for it in probings])


def stored_probings(study: Study, suite: str) -> list[Probing]:
    """Of the judges that have been probed, on those of the chosen replies that still exist."""
    results = study.results(suite)
    records = _records(study, suite)
    judges = [it for it in results.participants.scorers.values() if _models(it)]
    return [
        Probing(results, judge, _stored_replies(results, own))
        for judge in judges
        if (own := [it for it in records if it["judge"] == judge.name])
    ]


def chosen_probings(study: Study, count: int | None) -> list[Probing]:
    """For the judges that the study's options name, or for all that can be probed."""
    found, named = [], study.options.judges
    for participants in study.selected_participants():
        judges = [it for it in participants.scorers.values() if _models(it)]
        judges = [it for it in judges if it.name in (named or participants.scope.judges)]
        results = study.results(participants.name)
        if judges and (
            replies := _sample(results, _records(study, participants.name), count or USUAL_REPLIES)
        ):
            found += [Probing(results, judge, replies) for judge in judges]
    missing = [name for name in named if not any(it.judge.name == name for it in found)]
    if missing or not found:
        raise InputError.at(
            f"--probe: there is nothing to probe{' ' if missing else ''}{', '.join(missing)} on. That takes "
            "a model that applies a rubric, or a panel of such, and replies: run `tutorbench run` first."
        )
    return found


def _models(judge: Judge) -> list[ModelChoice]:
    """Those that a probe calls. Empty for a judge that can't be probed."""
    judges = judge.members or [judge]
    return [it.model for it in judges if it.model] if all(it.kind == "model" for it in judges) else []


def _key(response: Response) -> _Key:
    return response.tutor, response.trial, response.case.id


def _records(study: Study, suite: str) -> list[Any]:
    return [it for it in study.ledger.records.snapshots_holding(suite, [_KIND]) if it["suite"] == suite]


def _replies(results: Results, partitions: Sequence[Partition]) -> dict[_Key, Response]:
    found = (it for partition in partitions for it in results.responses(partition))
    return {_key(it): it for it in found if it.status == "ok" and judged_criteria(it.case)}


def _stored_replies(results: Results, records: Sequence[Any]) -> list[tuple[Response, Response | None]]:
    pairs = {tuple(key): other and tuple(other) for record in records for key, other in record["replies"]}
    used = {key[:2] for pair in pairs.items() for key in pair if key}
    replies = _replies(results, [it for it in results.participants.partitions if it in used])
    return [(replies[key], replies.get(other)) for key, other in pairs.items() if key in replies]


def _sample(results: Results, records: Sequence[Any], count: int) -> list[tuple[Response, Response | None]]:
    """Those probed before come first, so that a repeat costs nothing and judges meet the same replies."""
    participants = results.participants
    stored = _stored_replies(results, records)[:count]
    # A control's reply may hold the answer already, or suit any question.
    partitions = [
        it for it in participants.partitions if participants.tutors[it.tutor].kind not in (CONTROL, FLOOR)
    ]
    replies = _replies(results, partitions) or _replies(results, participants.partitions)
    seen: Counter[str] = Counter()
    turns = {}
    for key in sorted(replies, key=short_hash):
        turns[key] = seen[replies[key].case.unit]
        seen[replies[key].case.unit] += 1
    ordered = [replies[key] for key in sorted(turns, key=turns.__getitem__)]

    def words(reply: Response) -> tuple[str, str]:
        return reply.case.id, reply.text_hash

    chosen = {words(reply): (reply, other) for reply, other in stored}
    for index, reply in enumerate(ordered):
        if len(chosen) < count or words(reply) in chosen:
            kept, other = chosen.get(words(reply), (reply, None))
            others = (it for it in [*ordered[index:], *ordered[:index]] if it.case.unit != reply.case.unit)
            chosen[words(reply)] = kept, other or next((it for it in others if it.text != reply.text), None)
    return list(chosen.values())
