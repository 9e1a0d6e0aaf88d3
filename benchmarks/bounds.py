#!/usr/bin/env python3
"""Measures `dice bound` and `dice verify` on the suite, and checks them against the ladder."""

import argparse
import csv
import json
import resource
import statistics
import subprocess
import sys
import tempfile
import time
from pathlib import Path
from typing import Any

ROOT = Path(__file__).resolve().parent.parent
DATA = ROOT / "tests/data"


def timed_json(*command: object) -> tuple[Any, float]:
    """What a command prints with --json, and its time on the wall."""
    start = time.monotonic()
    run = subprocess.run([*map(str, command), "--json"], capture_output=True, check=True)
    return json.loads(run.stdout), time.monotonic() - start


def table(path: Path) -> list[dict[str, str]]:
    return list(csv.DictReader(path.read_text().splitlines(), delimiter="\t"))


def measure_suite(dice: Path, seconds: float) -> bool:
    values: dict[str, list[int]] = {}
    bound_times: list[float] = []
    verify_times: list[float] = []
    with tempfile.NamedTemporaryFile() as certificate:
        for row in table(DATA / "suite/reference.tsv"):
            instance = DATA / "suite" / row["name"]
            report, bound_time = timed_json(
                dice, "bound", instance, "--seconds", seconds, "--certificate", certificate.name
            )
            proof, verify_time = timed_json(dice, "verify", instance, certificate.name)
            for bound in report["bounds"]:
                values.setdefault(bound["name"], []).append(bound["value"])
            values.setdefault("verified", []).append(proof["lower_bound"])
            bound_times.append(bound_time)
            verify_times.append(verify_time)
            print(
                f"{row['name']}: {proof['lower_bound']} (reference {row['lp_bound']})", flush=True
            )
    for name, column in values.items():
        print(f"mean {name}: {statistics.mean(column):.1f} on {len(column)} instances")
    peak_mib = resource.getrusage(resource.RUSAGE_CHILDREN).ru_maxrss / 1024
    print(f"longest bound {max(bound_times):.2f} s, longest verify {max(verify_times):.2f} s")
    print(f"peak memory {peak_mib:.0f} MiB")
    mean = sum(values["verified"]) / len(verify_times)
    return mean >= 276 and max(verify_times) < 1 and peak_mib < 1024


def measure_ladder(dice: Path, seconds: float) -> bool:
    ratios: list[float] = []
    for row in table(DATA / "ladder/optima.tsv"):
        instance = DATA / "ladder" / f"{row['name']}.txt"
        report, _ = timed_json(dice, "bound", instance, "--seconds", seconds)
        ratios.append(report["lower_bound"] / int(row["optimum"]))
    print(
        f"ladder: bound / optimum has mean {statistics.mean(ratios):.3f} and maximum "
        f"{max(ratios):.3f}; {ratios.count(1)} of {len(ratios)} are equal"
    )
    return max(ratios) <= 1


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--dice", type=Path, default=ROOT / "build/dice")
    parser.add_argument("--seconds", type=float, default=10, help="for each of the suite; 0 skips")
    parser.add_argument("--ladder-seconds", type=float, default=0.5, help="likewise")
    options = parser.parse_args()
    met = options.seconds == 0 or measure_suite(options.dice, options.seconds)
    met &= options.ladder_seconds == 0 or measure_ladder(options.dice, options.ladder_seconds)
    sys.exit(0 if met else "a target was missed")


if __name__ == "__main__":
    main()
