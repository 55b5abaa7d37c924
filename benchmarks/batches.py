"""20,000 calls out in batches and back: the time and peak memory of one `run --batch`.

python -m benchmarks.batches [--api anthropic]
"""

import argparse
import sys
import tempfile
from pathlib import Path

import yaml

from benchmarks.jobs import Job, write_workspace
from benchmarks.measure import measure
from tests.support.batch_server import PROVIDERS, BatchServer

JOB = Job(cases=1_000, tutors=10, trials=1, latency_s=0)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--api", choices=PROVIDERS, default="openai")
    api = parser.parse_args().api
    with tempfile.TemporaryDirectory() as name, BatchServer() as server:
        folder = Path(name)
        write_workspace(folder, JOB, server.url)
        models_file = folder / "data_sources" / "models.yaml"
        models = yaml.safe_load(models_file.read_text(encoding="utf-8"))
        models["providers"] = dict.fromkeys(models["providers"], PROVIDERS[api](server))
        models_file.write_text(yaml.safe_dump(models), encoding="utf-8")
        found = measure(
            [sys.executable, "-m", "tutorbench_pipeline", "run", "--batch"], folder, {"LAB_KEY": "key"}
        )
        assert len(server.calls) == JOB.calls, f"{len(server.calls)} calls were billed"
        print(f"{JOB.calls:,} calls in {len(server.jobs)} batches to {api}: {found}")


if __name__ == "__main__":
    main()
