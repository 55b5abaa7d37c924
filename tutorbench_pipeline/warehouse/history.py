"""Each suite's leaderboard as it stood whenever it changed. The ledger keeps them, for a rebuild."""

import json
from collections.abc import Iterator, Sequence
from datetime import UTC, datetime
from itertools import groupby

from tutorbench_pipeline.ledger import Records
from tutorbench_pipeline.warehouse.writer import Row, as_json

_KIND = "leaderboard"


def history_rows(records: Records, leaderboard: Sequence[Row]) -> Iterator[Row]:
    """Stores the boards that differ from their last version, and gives every version's rows."""
    stored = records.snapshots_holding("", [_KIND])
    latest = {version["suite"]: version["rows"] for version in stored}
    moment = datetime.now(UTC).replace(tzinfo=None).isoformat(timespec="milliseconds")
    # A row with nothing scored says nothing, and would add a version for each tutor that is merely listed.
    scored = sorted(
        (row for row in leaderboard if row["n_scored"] or row["n_gate_failed"] or row["n_gate_passed"]),
        key=lambda row: (row["suite"], row["judge"], row["tutor"]),
    )
    boards = {
        suite: json.loads(as_json(list(rows))) for suite, rows in groupby(scored, lambda it: it["suite"])
    }
    changed = [
        {"suite": suite, "published_at": moment, "rows": rows}
        for suite, rows in boards.items()
        if rows != latest.get(suite)
    ]
    records.save_snapshots(_KIND, changed)
    return (row | {"published_at": it["published_at"]} for it in [*stored, *changed] for row in it["rows"])
