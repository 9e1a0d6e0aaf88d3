#!/usr/bin/env python3
"""Measures `dice exact` against the targets in docs/exact.md, as whole-process time."""

import argparse
import json
import resource
import statistics
import subprocess
import time
from pathlib import Path
from typing import Any, Callable

ROOT = Path(__file__).resolve().parent.parent
DATA = ROOT / "tests" / "data"
Result = dict[str, Any]


def processor_seconds() -> float:
    usage = resource.getrusage(resource.RUSAGE_CHILDREN)
    return usage.ru_utime + usage.ru_stime


class Measurer:
    def __init__(self, build: Path, clock: Callable[[], float]) -> None:
        self.clock = clock
        self.dice = str(build / "dice")
        self.textbook = str(build / "benchmarks" / "textbook_astar")

    def generate(self, seed: int, size: int, packages: int, sigma: float) -> str:
        options = f"--seed {seed} --size {size} --packages {packages} --sigma {sigma}"
        return subprocess.check_output([self.dice, "gen", *options.split()], text=True)

    def exact(self, name: str, instance: str, options: str) -> Result:
        """Runs the command once and prints a row."""
        command = [self.dice, "exact", "--json", *options.split()]
        start = self.clock()
        run = subprocess.run(command, input=instance, capture_output=True, text=True, check=False)
        seconds = self.clock() - start
        if run.returncode not in (0, 3):
            raise SystemExit(run.stderr)
        result: Result = json.loads(run.stdout) | {"time": seconds}
        print(
            f"{name:20} {result['status']:8} rolls {result.get('rolls', '-'):>4}"
            f" bound {result['lower_bound']:3} {seconds:6.3f} s"
            f" tables {result['table_seconds']:5.2f} s expanded {result['expanded']:9}"
            f" peak {result['peak_memory_bytes'] / 2**20:4.0f} MiB",
            flush=True,
        )
        return result

    def ladder(self) -> None:
        rows = [line.split("\t") for line in (DATA / "ladder/optima.tsv").read_text().splitlines()]
        slowest = 0.0
        for name, optimum, *_ in rows[1:]:
            result = self.exact(name, (DATA / f"ladder/{name}.txt").read_text(), "--seconds 10")
            if (result["status"], result["rolls"]) != ("optimal", int(optimum)):
                raise SystemExit(f"{name}: expected a proof of {optimum}")
            slowest = max(slowest, result["time"])
        print(f"ladder: all {len(rows) - 1} proved, the slowest in {slowest:.2f} s")

    def speedup(self) -> None:
        """Where the textbook A* gives up, its time so far counts, which understates the ratio."""
        ratios: dict[int, list[float]] = {0: [], 1: []}  # By its exit status.
        for path in sorted(DATA.glob("ladder/n*.txt")):
            instance = path.read_bytes()
            start = self.clock()
            run = subprocess.run([self.textbook], input=instance, capture_output=True, check=False)
            textbook = self.clock() - start
            if textbook >= 1:
                ours = self.exact(path.stem, instance.decode(), "")["time"]
                ratios[run.returncode].append(textbook / ours)
        for label, group in ("finishes", ratios[0]), ("finishes or not", ratios[0] + ratios[1]):
            mean = statistics.geometric_mean(group)
            print(f"speedup: {mean:.0f} times on the {len(group)} where the textbook {label}")

    def frontier(self) -> None:
        paths = sorted(DATA.glob("frontier/*.txt"))
        results = [self.exact(path.stem, path.read_text(), "--seconds 15") for path in paths]
        proved = sum(result["status"] == "optimal" and result["time"] <= 6 for result in results)
        print(f"frontier: {proved} of {len(paths)} proved within 6 s")

    def factor(self) -> None:
        for packages, sigma in (20, 1.5), (12, 16):
            for seed in range(1, 6):
                instance = self.generate(seed, 16, packages, sigma)
                self.exact(f"m{packages}_s{sigma}_{seed}", instance, "--factor 1.5 --seconds 10")

    def memory(self) -> None:
        instance = self.generate(1, 4, 15, 16)
        for mib, seconds, threads in (16, 2, 1), (64, 3, 2), (512, 10, 1), (2048, 40, 1):
            options = f"--memory {mib} --seconds {seconds} --threads {threads}"
            self.exact(f"--memory {mib}", instance, options)

    def threads(self) -> None:
        for name in "n04_m12_s1.5_1", "n06_m10_s1.5_0", "n16_m07_s16_0", "n16_m14_s1.5_1":
            instance = (DATA / f"frontier/{name}.txt").read_text()
            one, two = (self.exact(name, instance, f"--threads {k}") for k in (1, 2))
            print(f"threads: {one['time'] / two['time']:.2f} times as fast on two")


def main() -> None:
    parts: dict[str, Callable[[Measurer], None]] = {
        "ladder": Measurer.ladder,
        "speedup": Measurer.speedup,
        "frontier": Measurer.frontier,
        "factor": Measurer.factor,
        "memory": Measurer.memory,
        "threads": Measurer.threads,
    }
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--build", type=Path, default=ROOT / "build", help="the build folder")
    parser.add_argument("--only", choices=parts, action="append", help="may be repeated")
    parser.add_argument("--cpu", action="store_true", help="count processor time, not the wall's")
    arguments = parser.parse_args()
    clock = processor_seconds if arguments.cpu else time.perf_counter
    for part in arguments.only or parts:
        parts[part](Measurer(arguments.build, clock))


if __name__ == "__main__":
    main()
