"""The settings for several machines. Both addresses may hold passwords, so they stay in the environment."""

import os
from importlib.util import find_spec

from tutorbench_pipeline.errors import InputError
from tutorbench_pipeline.ledger.ledger import LEDGER_URL_ENV

BROKER_URL_ENV = "TUTORBENCH_BROKER_URL"
QUEUE = "dagster"

_STORAGE_URL_ENV = "TUTORBENCH_DAGSTER_URL"

INSTANCE_SETTINGS = f"""\
storage:
  postgres:
    postgres_url: {{env: {_STORAGE_URL_ENV}}}
run_launcher:
  module: tutorbench_pipeline.defs.launcher
  class: PublisherAndWorkersLauncher
  config:
    broker: {{env: {BROKER_URL_ENV}}}
    backend: {{env: {BROKER_URL_ENV}}}
    default_queue: {QUEUE}
"""


def is_cluster() -> bool:
    return bool(os.environ.get(BROKER_URL_ENV))


def prepare_environment() -> None:
    """Checks the settings, and gives Dagster the ledger's address in the form that it needs."""
    if not os.environ.get(BROKER_URL_ENV, "").startswith(("redis://", "rediss://")):
        raise InputError.at(f"Set {BROKER_URL_ENV} to Redis's address, such as redis://host:6379/0.")
    if not os.environ.get(LEDGER_URL_ENV):
        raise InputError.at(
            f"Several machines need one ledger. Set {LEDGER_URL_ENV}, such as postgresql://user@host/database."
        )
    if not all(map(find_spec, ("dagster_celery", "dagster_postgres", "redis"))):
        raise InputError.at('Several machines need an extra. Run `pip install ".[cluster]"` in the checkout.')
    os.environ[_STORAGE_URL_ENV] = f"postgresql+psycopg2://{os.environ[LEDGER_URL_ENV].partition('://')[2]}"
