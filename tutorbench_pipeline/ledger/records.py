"""What the ledger keeps beside calls: what was asked for, what it was made from, and what it scored."""

import json
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from typing import Any, Literal

from tutorbench_pipeline.hashing import canonical_json, short_hash
from tutorbench_pipeline.ledger.database import Database, now, select_in


@dataclass(frozen=True)
class Enrolment:
    """A tutor or judge that was asked for beyond `models.yaml`, and so stays in the results."""

    suite: str
    role: Literal["tutor", "judge"]
    name: str
    entry: Mapping[str, Any] | None = None
    """As it would stand in `models.yaml`; None for one that does stand there."""
    trials: int = 0
    """Trials asked for beyond the configured number; 0 if none."""
    origin: Literal["command", "watch"] = "command"
    """Later runs keep a watched model up to date without being asked."""


@dataclass(frozen=True)
class PartitionState:
    """What a partition held when it was last materialized."""

    content_hash: str
    inputs: str
    """The hash of a snapshot of its inputs, from which `plan` says what changed."""


StateKey = tuple[str, str, int]
"""Stage, tutor and trial."""


class Records:
    def __init__(self, database: Database) -> None:
        self._database = database

    def enrolments(self) -> list[Enrolment]:
        rows = self._database.query(
            "SELECT suite, role, name, entry, trials, is_standing FROM enrolments ORDER BY created_at, name"
        )
        return [
            Enrolment(
                suite, role, name, entry and json.loads(entry), trials, "watch" if is_watched else "command"
            )
            for suite, role, name, entry, trials, is_watched in rows
        ]

    def enrol(self, enrolments: Iterable[Enrolment]) -> None:
        """Adds them. One that is already there keeps its larger number of trials and stays watched."""
        self._write(
            "INSERT INTO enrolments VALUES (?, ?, ?, ?, ?, ?, ?) "
            "ON CONFLICT (suite, role, name) DO UPDATE SET "
            "entry = coalesce(excluded.entry, enrolments.entry), "
            "trials = CASE WHEN excluded.trials > enrolments.trials THEN excluded.trials "
            "ELSE enrolments.trials END, is_standing = enrolments.is_standing | excluded.is_standing",
            [
                (
                    e.suite,
                    e.role,
                    e.name,
                    e.entry and json.dumps(e.entry),
                    e.trials,
                    int(e.origin == "watch"),
                    now(),
                )
                for e in enrolments
            ],
        )

    def withdraw(self, enrolment: Enrolment, last_trial: int, kept: Enrolment | None = None) -> None:
        """Removes it, or cuts its trials down to those `kept`, with the states of its later trials."""
        database, key = self._database, [enrolment.suite, enrolment.role, enrolment.name]
        where = "WHERE suite = ? AND role = ? AND name = ?"
        is_tutor = enrolment.role == "tutor"
        with database.transaction():
            if kept:
                database.query(f"UPDATE enrolments SET trials = ? {where}", [kept.trials, *key])
            else:
                database.query(f"DELETE FROM enrolments {where}", key)
            database.query(
                f"DELETE FROM marks WHERE suite = ? AND {'tutor' if is_tutor else 'stage'} = ? AND trial > ?",
                [
                    enrolment.suite,
                    enrolment.name if is_tutor else f"evaluations:{enrolment.name}",
                    last_trial,
                ],
            )

    def states(self, suite: str) -> dict[StateKey, PartitionState]:
        sql = "SELECT stage, tutor, trial, fingerprint, basis FROM marks WHERE suite = ?"
        return {
            (stage, tutor, trial): PartitionState(*state)
            for stage, tutor, trial, *state in self._database.query(sql, [suite])
        }

    def last_trials(self, suite: str) -> dict[str, int]:
        """The highest trial that each tutor has begun."""
        sql = "SELECT tutor, max(trial) FROM marks WHERE suite = ? AND stage = 'responses' GROUP BY tutor"
        return dict(self._database.query(sql, [suite]))

    def save_states(self, suite: str, states: Mapping[StateKey, PartitionState]) -> None:
        self._write(
            "INSERT INTO marks VALUES (?, ?, ?, ?, ?, ?) ON CONFLICT (suite, stage, tutor, trial) "
            "DO UPDATE SET fingerprint = excluded.fingerprint, basis = excluded.basis",
            [(suite, *key, it.content_hash, it.inputs) for key, it in states.items()],
        )

    def save_snapshots(self, kind: str, contents: Iterable[Any]) -> list[str]:
        """Stores each under its hash, once, and returns the hashes."""
        created_at = now()
        rows = [(short_hash(content), kind, canonical_json(content), created_at) for content in contents]
        self._write("INSERT INTO snapshots VALUES (?, ?, ?, ?) ON CONFLICT DO NOTHING", rows)
        return [row[0] for row in rows]

    def snapshot(self, snapshot_hash: str) -> Any:
        rows = self._database.query("SELECT content FROM snapshots WHERE hash = ?", [snapshot_hash])
        return json.loads(rows[0][0]) if rows else None

    def snapshots_holding(self, text: str, kinds: Sequence[str]) -> list[Any]:
        """Those of these kinds whose JSON holds the text, oldest first."""
        sql = (
            f"SELECT content FROM snapshots WHERE kind IN ({', '.join('?' * len(kinds))}) "
            "AND content LIKE ? ORDER BY created_at, hash"
        )
        return [json.loads(content) for (content,) in self._database.query(sql, [*kinds, f"%{text}%"])]

    def digests(self) -> dict[tuple[str, str], list[str]]:
        """The weights that each provider's model has pointed at, oldest first."""
        seen: dict[tuple[str, str], list[str]] = {}
        for provider, model, digest in self._database.query(
            "SELECT provider, model, digest FROM digests ORDER BY position"
        ):
            seen.setdefault((provider, model), []).append(digest)
        return seen

    def note_digests(self, provider: str, digests: Mapping[str, str]) -> None:
        seen = self.digests()
        rows = []
        for model, digest in digests.items():
            earlier = seen.get((provider, model), [])
            if earlier[-1:] != [digest]:
                rows.append((provider, model, len(earlier), digest, now()))
        self._write("INSERT INTO digests VALUES (?, ?, ?, ?, ?) ON CONFLICT DO NOTHING", rows)

    def evaluation_times(self, suite: str | None = None) -> dict[str, str]:
        """When each stored evaluation was first seen, by id."""
        where, parameters = (" WHERE suite = ?", [suite]) if suite else ("", [])
        return dict(self._database.query(f"SELECT id, created_at FROM evaluations{where}", parameters))

    def evaluated_suites(self) -> list[str]:
        return [
            row[0] for row in self._database.query("SELECT DISTINCT suite FROM evaluations ORDER BY suite")
        ]

    def save_evaluations(self, suite: str, contents: Iterable[tuple[str, str]]) -> None:
        """Keeps scores, given as ids and JSON, that a later rubric or reply will supersede."""
        created_at = now()
        rows = [(identifier, suite, content, created_at) for identifier, content in contents]
        self._write("INSERT INTO evaluations VALUES (?, ?, ?, ?) ON CONFLICT DO NOTHING", rows)

    def evaluations(self, ids: Sequence[str]) -> list[tuple[str, Any]]:
        rows = select_in(self._database, "SELECT id, content FROM evaluations WHERE id IN ({})", ids)
        return [(identifier, json.loads(content)) for identifier, content in rows]

    def _write(self, sql: str, rows: Sequence[Sequence[Any]]) -> None:
        if rows:
            with self._database.transaction():
                self._database.execute_many(sql, rows)
