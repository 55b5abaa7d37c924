"""Real Postgres and Redis servers on loopback, which last as long as a test needs them."""

import contextlib
import itertools
import os
import shutil
import signal
import socket
import subprocess
import tempfile
from pathlib import Path

import pytest

from tests.support.dagster_ui import free_port, wait_for

PASSWORD = "pg-secret-0123456789"


class Postgres:
    def __init__(self, port):
        self._root = f"postgresql://tutorbench:{PASSWORD}@127.0.0.1:{port}"
        self._numbers = itertools.count(1)

    def new_database(self):
        """Returns its address."""
        name = f"test{next(self._numbers)}"
        query(f"{self._root}/postgres", f"CREATE DATABASE {name}")
        return f"{self._root}/{name}"

    def is_ready(self):
        import psycopg2

        with contextlib.suppress(psycopg2.OperationalError):
            return query(f"{self._root}/postgres", "SELECT 1")


def query(url, sql):
    import psycopg2

    with contextlib.closing(psycopg2.connect(url)) as connection, connection.cursor() as cursor:
        connection.autocommit = True
        cursor.execute(sql)
        return cursor.fetchall() if cursor.description else []


@contextlib.contextmanager
def postgres_server():
    pytest.importorskip("psycopg2", reason="the cluster extra is not installed")
    # Debian keeps the server's programs off the PATH.
    found = shutil.which("initdb") or max(Path("/usr/lib/postgresql").glob("*/bin/initdb"), default=None)
    if not found:
        pytest.skip("needs Postgres")
    programs, port = Path(found).parent, free_port()
    with tempfile.TemporaryDirectory() as folder:
        options = {"cwd": folder, "stdout": subprocess.DEVNULL}
        Path(folder, "password").write_text(PASSWORD)
        if os.geteuid() == 0:
            # Postgres refuses to run as root.
            options["user"] = "nobody"
            shutil.chown(folder, "nobody")
            shutil.chown(Path(folder, "password"), "nobody")
        login = ["--username=tutorbench", "--pwfile=password", "--auth=password"]
        setup = [programs / "initdb", "data", *login, "--encoding=UTF8", "--locale=C", "--no-sync"]
        subprocess.run(setup, check=True, **options)
        command = [
            programs / "postgres",
            "-D",
            "data",
            "-h",
            "127.0.0.1",
            "-p",
            str(port),
            "-k",
            folder,
            "-F",
        ]
        with _running(command, stderr=subprocess.DEVNULL, **options):
            wait_for((server := Postgres(port)).is_ready, "Postgres")
            yield server


@contextlib.contextmanager
def redis_server():
    """Yields its address."""
    if not shutil.which("redis-server"):
        pytest.skip("needs Redis")
    port = free_port()

    def is_ready():
        with socket.socket() as probe:
            return probe.connect_ex(("127.0.0.1", port)) == 0

    command = [
        "redis-server",
        "--bind",
        "127.0.0.1",
        "--port",
        str(port),
        "--save",
        "",
        "--requirepass",
        PASSWORD,
    ]
    with _running(command, stdout=subprocess.DEVNULL):
        wait_for(is_ready, "Redis")
        yield f"redis://:{PASSWORD}@127.0.0.1:{port}/0"


@contextlib.contextmanager
def _running(command, **options):
    with subprocess.Popen(command, **options) as process:
        try:
            yield
        finally:
            process.send_signal(signal.SIGINT)
