"""`builder`."""

import os
import socket

import click

from tutorbench_pipeline.cli.options import workspace_option
from tutorbench_pipeline.cli.printing import say
from tutorbench_pipeline.errors import InputError
from tutorbench_pipeline.workspace import Workspace

_HOST = "127.0.0.1"


@click.command("builder")
@click.option(
    "--port", type=click.IntRange(0, 65535), default=8765, metavar="N", help="Default: 8765. 0 picks one."
)
@workspace_option
def builder_command(workspace: Workspace, port: int) -> None:
    """Write questions in the browser. The page is served to this computer only."""
    import uvicorn

    from tutorbench_pipeline.builder.app import create_app

    server = uvicorn.Server(uvicorn.Config(create_app(workspace), log_level="warning", ws="none"))
    with _listen(port) as listener:
        say(f"The Question Builder is at http://{_HOST}:{listener.getsockname()[1]}/")
        say("Open that address in your browser. Press Ctrl-C here to stop.")
        server.run([listener])


def _listen(port: int) -> socket.socket:
    try:
        return socket.create_server((_HOST, port))
    except OSError as error:
        reason = os.strerror(error.errno or 0)
        raise InputError.at(f"Can't use port {port}: {reason}. Choose another with --port N.") from None
