"""`ui`."""

import signal
import socket
import sys
import time
from typing import TYPE_CHECKING

import click
from filelock import FileLock, Timeout

from tutorbench_pipeline.cli.main import EXIT_INCOMPLETE
from tutorbench_pipeline.cli.options import workspace_option
from tutorbench_pipeline.cli.printing import say
from tutorbench_pipeline.errors import InputError, StorageError, display_path
from tutorbench_pipeline.workspace import Workspace

if TYPE_CHECKING:
    from tutorbench_pipeline.automation.definition_inputs import DefinitionInputs
    from tutorbench_pipeline.deploy.processes import Services
    from tutorbench_pipeline.deploy.ui_sync import UiSync

_HOST = "127.0.0.1"
_LOOK_EVERY_S = 2


@click.command("ui")
@workspace_option
@click.option("--port", type=click.IntRange(1, 65535), default=3000, show_default=True, metavar="N")
def ui_command(workspace: Workspace, port: int) -> None:
    """Start Dagster's web server and daemon on this workspace, on loopback, until Ctrl-C.

    It follows edits to data_sources by itself. It spends nothing unless you materialize an asset or turn
    automation on, in models.yaml or in the UI.
    """
    # Set even for SIGINT, which a shell has its background jobs ignore.
    for number in (signal.SIGINT, signal.SIGTERM, signal.SIGHUP):
        signal.signal(number, signal.default_int_handler)
    try:
        with FileLock(workspace.warehouse_dir / "locks" / "ui.lock", blocking=False):
            _require_free(port)
            _serve(workspace, port)
    except Timeout:
        raise InputError.at("`tutorbench ui` is already running on this workspace. Stop it first.") from None
    except KeyboardInterrupt:
        say("Stopped.")


def _serve(workspace: Workspace, port: int) -> None:
    from tutorbench_pipeline.deploy.instance import explaining_damage, open_instance
    from tutorbench_pipeline.deploy.processes import ServiceError, running_services
    from tutorbench_pipeline.deploy.ui_sync import UiSync
    from tutorbench_pipeline.ledger import open_ledger

    say("Starting Dagster...")
    log_file = workspace.dagster_home / "ui.log"
    # The ledger goes first: it says in one line what is wrong with a Postgres address.
    open_ledger(workspace).close()
    with explaining_damage(workspace), open_instance(workspace) as instance:
        ui_sync = UiSync(workspace, instance)
        ui_sync.refresh()
        try:
            with running_services(workspace, instance, _HOST, port, log_file) as services:
                while not _is_listening(port):
                    services.check()
                    time.sleep(0.2)
                say(f"Dagster is at http://{_HOST}:{port}. Ctrl-C stops it.")
                say(f"Its log is {display_path(log_file)}.")
                _describe(ui_sync.loaded)
                _follow(ui_sync, services)
        except ServiceError as error:
            say(f"{error} See {display_path(log_file)}.", "red", stderr=True)
            sys.exit(EXIT_INCOMPLETE)


def _follow(ui_sync: "UiSync", services: "Services") -> None:
    last_trouble = ""
    while True:
        time.sleep(_LOOK_EVERY_S)
        services.check()
        try:
            if ui_sync.refresh():
                services.reload()
                say("Reloaded the definitions.")
                _describe(ui_sync.loaded)
        except Exception as error:  # A full disk or a database that restarts must not end the UI.
            trouble = str(error) if isinstance(error, InputError | StorageError) else repr(error)
            if trouble != last_trouble:
                say(last_trouble := trouble, "red", stderr=True)


def _describe(loaded: "DefinitionInputs") -> None:
    switches = {"reconcile": loaded.reconcile, "watch": loaded.watch, "nightly": loaded.nightly}
    say(f"Automation in models.yaml: {', '.join(name for name in switches if switches[name]) or 'none'}.")
    for problem in loaded.problems:
        say(problem, "red", stderr=True)


def _require_free(port: int) -> None:
    try:
        socket.create_server((_HOST, port)).close()
    except OSError as error:
        why = (error.strerror or "").partition(" (")[0].lower()
        raise InputError.at(f"Port {port} cannot be used: {why}. Choose another with --port.") from None


def _is_listening(port: int) -> bool:
    with socket.socket() as probe:
        return probe.connect_ex((_HOST, port)) == 0
