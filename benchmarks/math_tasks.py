"""All nine MathTutorBench tasks for one tutor against an instant server, without the reward model.

python -m benchmarks.math_tasks      # downloads the data, unless TUTORBENCH_DATA_DIR has it
"""

import json
import shutil
import sys
import tempfile
from collections.abc import Sequence
from pathlib import Path

from benchmarks.measure import measure
from benchmarks.server import running_server

SUITES = Path(__file__).parents[1] / "data_sources" / "suites"

# With None in its place, Python finds no torch even where it is installed.
WITHOUT_REWARD = (
    sys.executable,
    "-c",
    "import sys; sys.modules['torch'] = None; from tutorbench_pipeline.cli.main import main; main()",
)


def make_workspace(folder: Path, url: str, tutors: Sequence[str] = ("tutor",)) -> None:
    for suite in set(SUITES.glob("math_*")) - {SUITES / "math_learning"}:
        shutil.copytree(suite, folder / "data_sources" / "suites" / suite.name, dirs_exist_ok=True)
    models = {
        "providers": {"lab": {"api": "openai", "base_url": url, "concurrency": 64}},
        "tutors": [{"name": name, "model": f"lab/{name}"} for name in tutors],
    }
    (folder / "data_sources" / "models.yaml").write_text(json.dumps(models))


def main() -> None:
    with tempfile.TemporaryDirectory() as name, running_server() as server:
        folder = Path(name)
        make_workspace(folder, server.url)
        # Planning fetches the data, so that the network is no part of the run's time.
        print(f"plan:       {measure([*WITHOUT_REWARD, 'plan'], folder)}", flush=True)
        for label in ("first run: ", "second run:"):
            before = server.calls_served()
            measured = measure([*WITHOUT_REWARD, "run", "--suite", "math_*"], folder)
            print(f"{label} {measured}, {server.calls_served() - before:,} calls", flush=True)


if __name__ == "__main__":
    main()
