"""Notices a lost or emptied ledger by the warehouse that was built from it."""

from contextlib import ExitStack
from datetime import UTC, datetime
from pathlib import Path

from tutorbench_pipeline.errors import InputError, counted, display_path
from tutorbench_pipeline.ledger.ledger import LEDGER_URL_ENV, Ledger, ledger_url, open_ledger
from tutorbench_pipeline.ledger.writers import writing
from tutorbench_pipeline.workspace import Workspace


def open_for_work(workspace: Workspace) -> Ledger:
    """The ledger for whatever makes calls or publishes, with what earlier processes left taken in."""
    with ExitStack() as stack:
        stack.enter_context(writing(workspace))
        require_ledger(workspace)
        ledger = open_ledger(workspace)
        ledger.held = stack.pop_all()
    try:
        ledger.calls.recover(workspace.rescue_dir)
    except BaseException:
        ledger.close()
        raise
    return ledger


def require_ledger(workspace: Workspace) -> None:
    if message := describe_loss(workspace):
        raise InputError.at(message)


def describe_loss(workspace: Workspace) -> str | None:
    """What is wrong and what to do, if the warehouse shows replies and the ledger has none."""
    if not workspace.duckdb_file.exists() or _has_replies(workspace):
        return None
    n_replies = _n_published_replies(workspace.duckdb_file)
    # Asked again, since a first run may have made its calls and published meanwhile.
    if not n_replies or _has_replies(workspace):
        return None
    if ledger_url():
        what = "The Postgres ledger is empty"
        fix = f"Check {LEDGER_URL_ENV}, restore the database, or run `tutorbench ledger copy`."
    else:
        state = "empty" if workspace.ledger_file.exists() else "missing"
        what = f"The ledger {display_path(workspace.ledger_file)} is {state}"
        fix = f"Put a backup in its place, or set {LEDGER_URL_ENV} if the ledger is in Postgres."
    return (
        f"{what}, but the warehouse was built from {counted(n_replies, 'reply', 'replies')}. Going on would "
        f"pay for them again and overwrite what is left of them. {fix} To do without them, give "
        "--start-afresh to `tutorbench run` or `tutorbench report`."
    )


def set_warehouse_aside(workspace: Workspace) -> Path | None:
    """Accepts a loss, if there is one, and says where the replies that survived it are kept."""
    if not describe_loss(workspace):
        return None
    path = workspace.duckdb_file
    return path.rename(path.with_stem(f"before-{datetime.now(UTC):%Y%m%dT%H%M%S}"))


def _has_replies(workspace: Workspace) -> bool:
    with open_ledger(workspace, create=False) as ledger:
        return ledger.calls.has_replies()


def _n_published_replies(path: Path) -> int:
    """0 for a file that cannot be read, from which nothing could be saved."""
    import duckdb

    quoted = str(path).replace("'", "''")
    try:
        with duckdb.connect() as connection:
            connection.execute(f"ATTACH '{quoted}' AS published (READ_ONLY)")
            [(n_replies,)] = connection.execute("SELECT sum(n_replies) FROM published.spending").fetchall()
    except duckdb.Error:
        return 0
    return int(n_replies or 0)
