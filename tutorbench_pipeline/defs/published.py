"""What the UI and the checks read from the published warehouse."""

from dataclasses import dataclass
from typing import Any

from tutorbench_pipeline.warehouse.reader import read_warehouse
from tutorbench_pipeline.workspace import Workspace


@dataclass(frozen=True)
class Published:
    leaderboard: list[dict[str, Any]]
    notices: list[dict[str, Any]]
    fingerprint: str


def read_published(workspace: Workspace) -> Published:
    with read_warehouse(workspace) as reader:
        return Published(
            reader.rows(
                "FROM leaderboard ORDER BY suite, judge, rank NULLS LAST, percent DESC NULLS LAST, tutor"
            ),
            reader.rows("FROM notices"),
            reader.rows("SELECT fingerprint FROM publication")[0]["fingerprint"],
        )
