#!/usr/bin/env python3
"""Measures the heuristic solvers against their targets on the suite."""

import argparse
import statistics
import sys
from pathlib import Path

from planner_targets import ROOT, solve


def measure_targets(dice: Path, solvers: list[str]) -> bool:
    suite = [path.read_bytes() for path in sorted((ROOT / "tests/data/suite").glob("*.txt"))]
    print("| Solver | Mean rolls | Shorter than greedy | Least so | Slowest | Memory |")
    print("|---|---|---|---|---|---|")
    greedy: list[int] = []
    met = True
    for solver in ["greedy", *solvers]:
        runs = [solve(dice, instance, f"--solver {solver}") for instance in suite]
        rolls = [run.rolls for run in runs]
        greedy = greedy or rolls
        saved = 1 - sum(rolls) / sum(greedy)
        least = min(1 - ours / theirs for ours, theirs in zip(rolls, greedy))
        slowest = max(run.seconds for run in runs)
        memory = max(run.mebibytes for run in runs)
        print(
            f"| `{solver}` | {statistics.mean(rolls):.0f} | {saved:.0%} | {least:.0%} "
            f"| {slowest:.3f} s | {memory:.0f} MiB |"
        )
        met &= memory <= 256
        met &= slowest < 0.05 if solver == "greedy" else slowest < 2 and saved >= 0.25
    return met


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--dice", type=Path, default=ROOT / "build/dice")
    parser.add_argument("--solvers", nargs="*", default=["tour", "priced"], help="beside greedy")
    arguments = parser.parse_args()
    return 0 if measure_targets(arguments.dice, arguments.solvers) else 1


if __name__ == "__main__":
    sys.exit(main())
