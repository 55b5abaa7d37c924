"""Runs a module, and ends its process group when standard input closes.

A daemon that outlived a killed `tutorbench ui` would go on spending with nobody watching.
"""

import os
import runpy
import signal
import sys
import threading
import time

_GRACE_S = 15


def _end_with_parent() -> None:
    os.read(sys.stdin.fileno(), 1)
    os.killpg(0, signal.SIGTERM)
    time.sleep(_GRACE_S)
    os.killpg(0, signal.SIGKILL)


if __name__ == "__main__":
    threading.Thread(target=_end_with_parent, daemon=True).start()
    del sys.argv[0]
    runpy.run_module(sys.argv[0], run_name="__main__", alter_sys=True)
