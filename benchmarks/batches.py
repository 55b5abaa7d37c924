"""20,000 calls out in batches and back: the time and peak memory of one `run --batch`.

python -m benchmarks.batches [API ...]
"""

import argparse
import subprocess
import sys
import tempfile
from pathlib import Path

import yaml

from benchmarks.jobs import Job, write_suite
from benchmarks.measure import measure
from tests.support.batch_server import PROVIDERS, BatchServer

JOB = Job(cases=1_000, tutors=10, trials=1, latency_s=0)
MOST_MB = 500


def run_on(api: str) -> None:
    with tempfile.TemporaryDirectory() as name, BatchServer() as server:
        folder = Path(name)
        write_suite(folder, JOB)
        models = {
            "trials": JOB.trials,
            "providers": {"lab": PROVIDERS[api](server)},
            "tutors": [{"name": f"tutor{it}", "model": f"lab/tutor{it}"} for it in range(JOB.tutors)],
            "judges": [{"name": "judge", "model": "lab/judge"}],
        }
        (folder / "data_sources" / "models.yaml").write_text(yaml.safe_dump(models), encoding="utf-8")
        command = [sys.executable, "-m", "tutorbench_pipeline", "run", "--batch"]
        found = measure(command, folder, {"LAB_KEY": "key"})
        print(f"{api}: {len(server.calls):,} calls in {len(server.jobs)} batches, {found}")
        if len(server.calls) != JOB.calls or found.peak_mb >= MOST_MB:
            sys.exit(f"The target is {JOB.calls:,} calls in under {MOST_MB} MB.")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("apis", nargs="*", metavar="API", help=f"{', '.join(PROVIDERS)}; all unless given")
    apis = parser.parse_args().apis or list(PROVIDERS)
    if unknown := set(apis) - set(PROVIDERS):
        parser.error(f"no batches for {', '.join(unknown)}")
    if len(apis) == 1:
        run_on(apis[0])
        return
    # A child's peak memory starts at its parent's, and a server that has kept 20,000 requests is large.
    sys.exit(max(subprocess.run([sys.executable, "-m", __spec__.name, api]).returncode for api in apis))


if __name__ == "__main__":
    main()
