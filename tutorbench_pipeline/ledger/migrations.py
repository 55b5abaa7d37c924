"""The ledger's formats, in order. A released migration never changes: add another."""

from itertools import chain

from tutorbench_pipeline.errors import InputError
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
    [
        "ALTER TABLE calls ADD COLUMN is_estimate INTEGER NOT NULL DEFAULT 0",
        "ALTER TABLE calls ADD COLUMN request TEXT",
        "ALTER TABLE calls ADD COLUMN origin TEXT",
        # Format 1 priced a reply with no usage by its length, and did not say so.
        """UPDATE calls SET is_estimate = 1 WHERE cost_usd > 0
            AND (input_tokens IS NULL OR output_tokens IS NULL) AND reply NOT LIKE '%"cost_usd":%'""",
        "ALTER TABLE claims ADD COLUMN role TEXT",
        "ALTER TABLE claims ADD COLUMN is_priced INTEGER",
        "CREATE TABLE request_pieces (hash TEXT PRIMARY KEY, content TEXT NOT NULL)",
        """CREATE TABLE failed_tries (
            id TEXT PRIMARY KEY, key TEXT NOT NULL, role TEXT, provider TEXT NOT NULL, model TEXT NOT NULL,
            error TEXT NOT NULL, latency_ms DOUBLE PRECISION, input_tokens BIGINT, output_tokens BIGINT,
            cost_usd DOUBLE PRECISION, is_estimate INTEGER NOT NULL, request TEXT,
            created_at TEXT NOT NULL, origin TEXT)""",
        """CREATE TABLE overruns (
            budget TEXT NOT NULL, provider TEXT NOT NULL, model TEXT NOT NULL,
            factor DOUBLE PRECISION NOT NULL, extra_usd DOUBLE PRECISION NOT NULL,
            PRIMARY KEY (budget, provider, model))""",
        """CREATE TABLE batches (
            id TEXT PRIMARY KEY, provider TEXT NOT NULL, model TEXT NOT NULL, n_calls INTEGER NOT NULL,
            remote_id TEXT, ending TEXT, detail TEXT NOT NULL, owner TEXT NOT NULL, budget TEXT,
            reserved_usd DOUBLE PRECISION NOT NULL, run TEXT NOT NULL, created_at TEXT NOT NULL,
            run_name TEXT NOT NULL, n_ahead INTEGER NOT NULL, n_answered INTEGER NOT NULL)""",
        """CREATE TABLE batch_calls (
            key TEXT PRIMARY KEY, batch TEXT NOT NULL, role TEXT NOT NULL, reserved_usd DOUBLE PRECISION,
            reading TEXT NOT NULL, request TEXT NOT NULL)""",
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


def stand_in_for_migrations(database: Database) -> bool:
    """For a command that only looks: the tables that an older ledger lacks exist, empty, for this connection.

    Added columns do not, so such a command must do without them. Says whether the format is the current one.
    """
    missing = MIGRATIONS[_version(database) :]
    for statement in chain.from_iterable(missing):
        if statement.startswith("CREATE TABLE"):
            database.query(statement.replace("CREATE", "CREATE TEMP", 1))
    return not missing


def _version(database: Database) -> int:
    if not database.has_table("ledger_format"):
        return 0
    version: int = database.query("SELECT max(version) FROM ledger_format")[0][0] or 0
    if version > len(MIGRATIONS):
        raise InputError.at(
            f"The ledger is in format {version}, and this release reads up to {len(MIGRATIONS)}. "
            "Upgrade tutorbench. The ledger was left as it is."
        )
    return version
