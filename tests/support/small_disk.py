"""A small file system over a folder, and another program that takes all the room on it."""

import subprocess
import threading
from contextlib import suppress

import pytest


class SmallDisk:
    def __init__(self, folder):
        self._folder = folder
        self._is_full = threading.Event()
        self._is_over = threading.Event()
        self._filler = threading.Thread(target=self._fill)

    def __enter__(self):
        command = ["mount", "-t", "tmpfs", "-o", "size=24m", "tmpfs", self._folder]
        if subprocess.run(command, capture_output=True).returncode:
            pytest.skip("needs the right to mount a small file system")
        return self

    def __exit__(self, *_):
        self._is_over.set()
        subprocess.run(["umount", "--lazy", self._folder], check=True)

    def keep_full(self):
        """Returns once it is full. Whatever is freed after that is taken too."""
        self._filler.start()
        assert self._is_full.wait(60)

    def make_room(self):
        self._is_over.set()
        self._filler.join()
        (self._folder / "filler").unlink()

    def _fill(self):
        with (self._folder / "filler").open("wb", buffering=0) as file:
            while not self._is_over.is_set():
                with suppress(OSError):
                    while True:
                        file.write(bytes(2**20))
                self._is_full.set()
