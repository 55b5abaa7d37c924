"""Simulated seconds for each second of CPU, over every program of the two VEX suites."""

import time
from pathlib import Path

from tutorbench_pipeline.contrib.vex import read_program
from tutorbench_pipeline.contrib.vex.simulator import playground, simulate

SUITES = Path(__file__).parents[1] / "data_sources" / "suites"
SEEDS = 3


def main() -> None:
    for name in ("reef", "maze", "canvas"):
        patterns = [f"vex_lab/questions/{name}-*/*", *(["coral_reef/questions/*/*"] * (name == "reef"))]
        paths = [path for pattern in patterns for path in SUITES.glob(pattern) if path.suffix != ".yaml"]
        field, timings = playground(name), []
        for program in map(read_program, paths):
            started = time.process_time()
            simulated = sum(simulate(program.xml, field, seed).seconds for seed in range(SEEDS))
            timings.append((simulated, time.process_time() - started))
        overall = sum(simulated for simulated, _ in timings) / sum(cpu for _, cpu in timings)
        slowest = min(simulated / cpu for simulated, cpu in timings if simulated >= SEEDS)
        print(f"{name}: {len(paths)} programs, {overall:,.0f} × real time, and the slowest {slowest:,.0f} ×")


if __name__ == "__main__":
    main()
