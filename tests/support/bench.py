"""A scratch workspace, driven through the real command line."""

import json
import os
import shutil
import subprocess
import sys
from pathlib import Path

import pytest
import yaml
from click.testing import CliRunner

from tutorbench_pipeline.cli.main import main
from tutorbench_pipeline.warehouse.reader import read_warehouse
from tutorbench_pipeline.workspace import Workspace

CHECKOUT = Path(__file__).parents[2]
SHARED_DATA = CHECKOUT.parent / "shared" / "data"

needs_shared = pytest.mark.skipif(not SHARED_DATA.is_dir(), reason="needs the public data in ../shared")

TINY_RUBRIC = {
    "version": 1,
    "criteria": [
        {"id": "tone", "description": "Is it kind?", "anchors": {0: "Cold.", 1: "Polite.", 2: "Warm."}},
        {"id": "hint", "description": "Does it guide?", "anchors": {0: "Tells.", 1: "Nudges.", 2: "Asks."}},
    ],
}


class Bench:
    def __init__(self, root):
        self.root = Path(root)
        self.data = self.root / "data_sources"
        (self.data / "suites").mkdir(parents=True, exist_ok=True)
        self.workspace = Workspace(self.root.resolve())
        self.models = {}

    def add_shipped_suite(self, *names):
        for name in names:
            shutil.copytree(CHECKOUT / "data_sources" / "suites" / name, self.data / "suites" / name)

    def add_tiny_suite(self, name="tiny", questions=3, rubric=TINY_RUBRIC, **settings):
        """Questions EX1, EX2, … on two criteria. `settings` go in suite.yaml."""
        self.write(f"suites/{name}/rubric.yaml", rubric)
        self.write(f"suites/{name}/prompts/default.txt", "Tutor the student.")
        if settings:
            self.write(f"suites/{name}/suite.yaml", settings)
        for number in range(1, questions + 1):
            question = {"type": "debugging", "student_message": f"Why does step {number} fail?"}
            self.write(f"suites/{name}/questions/EX{number}/question.yaml", question)

    def configure(self, server=None, **fields):
        """Sets fields of models.yaml. A server becomes provider `lab`, with tutor `a` and judge `j`."""
        if server:
            self.models = {
                "providers": {"lab": {"api": "openai", "base_url": server.url, "max_retries": 0}},
                "tutors": [{"name": "a", "model": "lab/a"}],
                "judges": [{"name": "j", "model": "lab/j"}],
            }
        self.models |= fields
        self.write("models.yaml", self.models)

    def write(self, name, content):
        """Writes text, or anything else as YAML, under data_sources."""
        path = self.data / name
        path.parent.mkdir(parents=True, exist_ok=True)
        text = content if isinstance(content, str) else yaml.safe_dump(content, sort_keys=False)
        path.write_text(text, encoding="utf-8")
        return path

    def edit(self, name, old, new):
        text = (self.data / name).read_text(encoding="utf-8")
        assert old in text
        self.write(name, text.replace(old, new, 1))

    def cli(self, *arguments, expect=0):
        """Runs a command in this process, checks its exit status, and returns all that it printed."""
        arguments = ["--workspace", str(self.root), *map(str, arguments)]
        result = CliRunner().invoke(main, arguments, catch_exceptions=False)
        assert result.exit_code in (expect if isinstance(expect, tuple) else [expect]), result.output
        return result.output

    def start(self, *arguments, env=None, **options):
        """Starts a command as a process of its own."""
        options = {"stdout": subprocess.PIPE, "stderr": subprocess.STDOUT, "text": True} | options
        command = [sys.executable, "-m", "tutorbench_pipeline", *map(str, arguments)]
        return subprocess.Popen(command, cwd=self.root, env=os.environ | (env or {}), **options)

    def plan(self, *arguments):
        return json.loads(self.cli("plan", "--json", *arguments))

    def rows(self, sql):
        with read_warehouse(self.workspace) as reader:
            return reader.rows(sql)

    def values(self, sql):
        """The rows as tuples, or as bare values if there is one column."""
        return [tuple(row.values()) if len(row) > 1 else next(iter(row.values())) for row in self.rows(sql)]
