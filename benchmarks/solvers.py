#!/usr/bin/env python3
"""Measures the heuristic solvers against their targets on the suite."""

import argparse
import json

import os
import statistics
import subprocess
import sys
import time
from dataclasses import dataclass
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent


@dataclass
class Run:
    rolls: int
    seconds: float
    mebibytes: float


def solve(dice: Path, instance: str, options: list[str]) -> Run:
    """Runs the whole program once. It replays its plan, and fails unless that is complete."""
    started = time.perf_counter()
    command = [str(dice), "solve", "--json", *options]
    pipe, nowhere = subprocess.PIPE, subprocess.DEVNULL
    with subprocess.Popen(command, stdin=pipe, stdout=pipe, stderr=nowhere, text=True) as process:
        assert process.stdin and process.stdout
        process.stdin.write(instance)
        process.stdin.close()
        output = process.stdout.read()
        _, status, usage = os.wait4(process.pid, 0)
    if status != 0:
        sys.exit(f"{' '.join(command)} failed")
    return Run(json.loads(output)["rolls"], time.perf_counter() - started, usage.ru_maxrss / 1024)


def measure_targets(dice: Path, solvers: list[str]) -> bool:
    suite = [path.read_text() for path in sorted((ROOT / "tests/data/suite").glob("*.txt"))]
    print("| Solver | Mean rolls | Shorter than greedy | Least so | Slowest | Memory |")
    print("|---|---|---|---|---|---|")
    greedy: list[int] = []
    met = True
    for solver in ["greedy", *solvers]:
        runs = [solve(dice, instance, ["--solver", solver]) for instance in suite]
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
