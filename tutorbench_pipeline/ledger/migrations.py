"""The ledger's formats, in order. A released migration never changes: add another."""

from tutorbench_pipeline.errors import InputError, StorageError
from tutorbench_pipeline.ledger.database import Database

MIGRATIONS: list[list[str]] = [
    [
        """CREATE TABLE calls (
            key TEXT NOT NULL, attempt INTEGER NOT NULL, role TEXT NOT NULL, provider TEXT NOT NULL,
            model TEXT NOT NULL, reply TEXT, error TEXT, latency_ms DOUBLE PRECISION, input_tokens BIGINT,
            output_tokens BIGINT, cost_usd DOUBLE PRECISION, created_at TEXT NOT NULL,
            PRIMARY KEY (key, attempt))""",
        """CREATE TABLE claims (
            key TEXT PRIMARY KEY, owner TEXT NOT NULL, provider TEXT NOT NULL, model TEXT NOT NULL,
            budget TEXT, reserved_usd DOUBLE PRECISION NOT NULL)""",
        "CREATE TABLE budgets (name TEXT PRIMARY KEY, spent_usd DOUBLE PRECISION NOT NULL)",
        """CREATE TABLE snapshots (
            hash TEXT PRIMARY KEY, kind TEXT NOT NULL, content TEXT NOT NULL, created_at TEXT NOT NULL)""",
        """CREATE TABLE enrolments (
            suite TEXT NOT NULL, role TEXT NOT NULL, name TEXT NOT NULL, entry TEXT, trials INTEGER NOT NULL,
            is_standing INTEGER NOT NULL, created_at TEXT NOT NULL, PRIMARY KEY (suite, role, name))""",
        """CREATE TABLE marks (
            suite TEXT NOT NULL, stage TEXT NOT NULL, tutor TEXT NOT NULL, trial INTEGER NOT NULL,
            fingerprint TEXT NOT NULL, basis TEXT NOT NULL, PRIMARY KEY (suite, stage, tutor, trial))""",
        """CREATE TABLE digests (
            provider TEXT NOT NULL, model TEXT NOT NULL, position INTEGER NOT NULL, digest TEXT NOT NULL,
            created_at TEXT NOT NULL, PRIMARY KEY (provider, model, position))""",
        """CREATE TABLE evaluations (
            id TEXT PRIMARY KEY, suite TEXT NOT NULL, content TEXT NOT NULL, created_at TEXT NOT NULL)""",
    ],
]


def migrate(database: Database) -> None:
    if _version(database) == len(MIGRATIONS):
        return
    with database.transaction():
        database.query("CREATE TABLE IF NOT EXISTS ledger_format (version INTEGER NOT NULL)")
        start = _version(database)
        for version, statements in enumerate(MIGRATIONS[start:], start=start + 1):
            for statement in statements:
                database.query(statement)
            database.query("INSERT INTO ledger_format VALUES (?)", [version])


def _version(database: Database) -> int:
    try:
        version: int = database.query("SELECT max(version) FROM ledger_format")[0][0] or 0
    except StorageError:
        return 0
    if version > len(MIGRATIONS):
        raise InputError.at(
            f"The ledger is in format {version}, and this release reads up to {len(MIGRATIONS)}. "
            "Upgrade tutorbench. The ledger was left as it is."
        )
    return version
