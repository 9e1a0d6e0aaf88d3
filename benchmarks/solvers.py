#!/usr/bin/env python3
"""Measures the heuristic solvers: their targets on the suite, or what each stage gives."""

import argparse
import json
import math
import os
import statistics
import subprocess
import sys
import time
from dataclasses import dataclass
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
STAGES = {
    "greedy": "proof",
    "tour": "costs clusters pieces order climb every-roll windows restarts perturb risky",
    "priced": "catalogue shelter shape cargo prices clearance displace pacing",
}
FIRST_SEED = 5000  # No weight was tuned on these.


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


def measure_stages(dice: Path, solver: str, count: int, seconds: float) -> None:
    instances = [
        subprocess.check_output([dice, "gen", "--seed", str(FIRST_SEED + i)], text=True)
        for i in range(count)
    ]
    stages = STAGES[solver].split()

    def rolls(switches: list[str]) -> list[int]:
        options = ["--solver", solver, "--seconds", str(seconds), *switches]
        return [solve(dice, instance, options).rolls for instance in instances]

    def without(stage: str) -> list[str]:
        return [f"--{'without' if name == stage else 'with'}={name}" for name in stages]

    everything = rolls(without(""))
    print(f"{solver} with every stage: {statistics.mean(everything):.1f} rolls")
    settings: dict[str, list[str]] = {"default": []}
    settings.update({f"no {name}": without(name) for name in stages})
    for label, switches in settings.items():
        extra = [ours - theirs for ours, theirs in zip(rolls(switches), everything)]
        error = statistics.stdev(extra) / math.sqrt(count)
        print(f"{label:>16}: {statistics.mean(extra):+.1f} ± {error:.1f}", flush=True)


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--dice", type=Path, default=ROOT / "build/dice")
    parser.add_argument("--solvers", nargs="*", default=["tour", "priced"], help="beside greedy")
    parser.add_argument("--stages", choices=STAGES, help="switch this solver's stages off in turn")
    parser.add_argument("--instances", type=int, default=20, help="generated, for --stages")
    parser.add_argument("--seconds", type=float, default=0.5, help="for each run of --stages")
    arguments = parser.parse_args()
    if arguments.stages:
        measure_stages(arguments.dice, arguments.stages, arguments.instances, arguments.seconds)
        return 0
    return 0 if measure_targets(arguments.dice, arguments.solvers) else 1


if __name__ == "__main__":
    sys.exit(main())
