#!/usr/bin/env python3
"""Measures how `dice solve` keeps its limits and scales, as whole-process time and memory."""

import argparse
import os
import signal
import statistics
import subprocess
import time
from pathlib import Path
from typing import NamedTuple

ROOT = Path(__file__).resolve().parent.parent


class Run(NamedTuple):
    rolls: int
    seconds: float
    mebibytes: float


def solve(dice: Path, instance: bytes, options: str, interrupt_at: float = 0) -> Run:
    start = time.perf_counter()
    command = [str(dice), "solve", *options.split()]
    pipe = subprocess.PIPE
    with subprocess.Popen(command, stdin=pipe, stdout=pipe, stderr=subprocess.DEVNULL) as process:
        assert process.stdin and process.stdout
        process.stdin.write(instance)
        process.stdin.close()
        if interrupt_at:
            time.sleep(interrupt_at)
            process.send_signal(signal.SIGINT)
        rolls = len(process.stdout.read().split())
        _, status, usage = os.wait4(process.pid, 0)
    if status != 0:
        raise SystemExit(f"solve {options} failed")
    return Run(rolls, time.perf_counter() - start, usage.ru_maxrss / 1024)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--dice", type=Path, default=ROOT / "build/dice")
    dice: Path = parser.parse_args().dice

    def generate(options: str) -> bytes:
        return subprocess.check_output([dice, "gen", "--seed", "1", *options.split()])

    contest = generate("--packages 60 --sigma 2")
    startup = statistics.median(solve(dice, generate(""), "--seconds 0").seconds for _ in range(21))
    print(f"start-up, first plan and exit: {1000 * startup:.1f} ms")

    shapes = [(4, 1), (4, 15), (8, 20), (16, 1), (16, 12), (16, 110), (16, 255)]
    for limit in 0.01, 0.05, 1.9:
        instances = (generate(f"--size {n} --packages {m} --sigma 16") for n, m in shapes)
        runs = [solve(dice, instance, f"--seconds {limit}") for instance in instances]
        late = 1000 * (max(run.seconds for run in runs) - limit)
        print(
            f"--seconds {limit}: at most {late:+.0f} ms, {max(r.mebibytes for r in runs):.0f} MiB"
        )

    delay = solve(dice, contest, "--width 1000000", interrupt_at=2).seconds - 2
    print(f"Ctrl-C at width 1,000,000: {1000 * delay:.0f} ms")

    for width, threads in (10**3, 1), (10**4, 1), (10**5, 1), (10**5, 2), (10**6, 1):
        options = f"--width {width} --threads {threads}"
        runs = [solve(dice, contest, options) for _ in range(5 if width < 10**6 else 1)]
        run = sorted(runs, key=lambda run: run.seconds)[len(runs) // 2]
        print(
            f"width {width:>9,}, {threads} thread(s): {run.rolls} rolls, {run.seconds:.2f} s, "
            f"{run.mebibytes:.0f} MiB",
            flush=True,
        )


if __name__ == "__main__":
    main()
