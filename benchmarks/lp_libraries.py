#!/usr/bin/env python3
"""Times LP libraries on the relaxation's smallest programme, beside `dice bound`.

The programme has one history for each cell. It is written here from docs/bounds.md, so that the
tests can hold the solver against a library's optimum. `dice bound` goes on to longer histories, and
so passes that optimum. Needs clp and glpsol (Debian's coinor-clp and glpk-utils) and highs
(conda-forge) on the PATH.
"""

import argparse
import json
import re
import resource
import subprocess
import tempfile
from collections import defaultdict
from itertools import product
from pathlib import Path

Cell = tuple[int, int]

INSTANCES = [(5, 8), (8, 26), (16, 108)]  # Size and packages.
STEPS = {"north": (-1, 0), "south": (1, 0), "west": (0, -1), "east": (0, 1)}
BEHIND = {"north": "south", "south": "north", "west": "east", "east": "west"}
# A command line for the programme in {0}, and the pattern of its optimum.
LIBRARIES = {
    "CLP dual simplex": ("clp {0} -dualsimplex", r"Optimal objective (\S+)"),
    "GLPK simplex": ("glpsol --freemps {0}", r"obj = +(\S+).*\nOPTIMAL LP"),
    "HiGHS interior point": (
        "highs --solver ipm --run_crossover off --parallel off {0}",
        r"(?s)status *: Optimal.*Objective value *: *(\S+)",
    ),
    "HiGHS PDLP": (
        "highs --solver pdlp --parallel off {0}",
        r"(?s)status *: Optimal.*Objective value *: *(\S+)",
    ),
}


def read_jobs(text: str) -> list[tuple[Cell, Cell]]:
    size, count, *grids = map(int, text.split())
    cells = size * size
    starts, ends = grids[:cells], grids[cells:]
    jobs = [
        (divmod(starts.index(k), size), divmod(ends.index(k), size)) for k in range(1, count + 1)
    ]
    return [(start, end) for start, end in jobs if start != end]


def package_moves(cell: Cell, lead: str, to: Cell) -> list[tuple[object, object]]:
    """From and to, for each place of a roll towards `lead`, or the end. The pick-up comes last."""
    release = ((cell, "floor"), (cell, "outside"))
    if lead == "end":
        return [release]
    turn = {"top": lead, lead: "floor", "bottom": BEHIND[lead], BEHIND[lead]: "top"}
    rides = [((cell, face), (to, turn.get(face, face))) for face in ["top", "bottom", *STEPS]]
    return [*rides, release, ((to, "outside"), (to, "bottom"))]


def write_programme(size: int, jobs: list[tuple[Cell, Cell]], path: Path) -> int:
    """Writes free MPS, and returns the number of variables."""
    rows: dict[object, int] = defaultdict(lambda: len(rows))
    columns: list[dict[object, int]] = []
    supplies: dict[object, int] = {("flow", "die", (0, 0)): 1, ("flow", "die", "end"): -1}
    for job in jobs:
        supplies |= {("flow", job, ((0, 0), "waiting")): 1, ("flow", job, (job[1], "outside")): -1}
    for row, column, lead in product(range(size), range(size), [*STEPS, "end"]):
        cell = (row, column)
        down, right = STEPS.get(lead, (0, 0))
        to = (row + down, column + right)
        if not (0 <= to[0] < size and 0 <= to[1] < size):
            continue
        ends = lead == "end"
        moves = package_moves(cell, lead, to)
        die: dict[object, int] = {"cost": int(not ends), ("flow", "die", cell): 1}
        die["flow", "die", "end" if ends else to] = -1
        die |= {("limit", cell, lead, user): -1 for user in [*jobs, *range(len(moves))]}
        columns.append(die)
        for job in jobs:
            own = [(*move, [job, slot]) for slot, move in enumerate(moves)]
            if not ends and to == job[0]:
                own.append(((cell, "waiting"), (to, "bottom"), [job, len(moves) - 1]))
            elif not ends:
                own.append(((cell, "waiting"), (to, "waiting"), [job]))
            for before, after, users in own:
                columns.append({("flow", job, before): 1, ("flow", job, after): -1})
                columns[-1] |= {("limit", cell, lead, user): 1 for user in users}
    entries = [f" x{i} r{rows[r]} {v}" for i, c in enumerate(columns) for r, v in c.items() if v]
    kinds = [
        f" {'N' if not isinstance(r, tuple) else 'E' if r[0] == 'flow' else 'L'} r{i}"
        for r, i in rows.items()
    ]
    sides = [f" rhs r{rows[r]} {v}" for r, v in supplies.items()]
    lines = ["NAME dice FREE", "ROWS", *kinds, "COLUMNS", *entries, "RHS", *sides, "ENDATA"]
    path.write_text("\n".join(lines) + "\n")
    return len(columns)


def run_limited(command: list[str], seconds: int, folder: str) -> tuple[str, float]:
    """The output and processor time of a command, which is ended after `seconds` of the latter."""
    before = resource.getrusage(resource.RUSAGE_CHILDREN)
    # HiGHS leaves a log in the working folder.
    limited = ["prlimit", f"--cpu={seconds}", *command]
    run = subprocess.run(limited, capture_output=True, text=True, cwd=folder)
    after = resource.getrusage(resource.RUSAGE_CHILDREN)
    if run.returncode > 0:
        raise SystemExit(f"{command[0]} failed: {run.stderr or run.stdout}")
    return run.stdout, after.ru_utime + after.ru_stime - before.ru_utime - before.ru_stime


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument(
        "--dice", default=str(Path(__file__).resolve().parent.parent / "build/dice")
    )
    parser.add_argument("--seconds", type=int, default=10, help="processor time for each library")
    options = parser.parse_args()
    dice = str(Path(options.dice).resolve())
    with tempfile.TemporaryDirectory() as folder:
        instance, programme = Path(folder, "instance.txt"), Path(folder, "programme.mps")
        for size, packages in INSTANCES:
            draw = f"gen --seed 1 --size {size} --packages {packages} --sigma 4".split()
            instance.write_text(subprocess.check_output([dice, *draw], text=True))
            variables = write_programme(size, read_jobs(instance.read_text()), programme)
            print(f"N = {size}, M = {packages}: {variables} variables", flush=True)
            for name, (command, pattern) in LIBRARIES.items():
                line = [word.format(programme) for word in command.split()]
                output, seconds = run_limited(line, options.seconds, folder)
                optimum = re.search(pattern, output)
                value = f"{float(optimum[1]):.2f}" if optimum else "unfinished"
                print(f"  {name}: {value}, {seconds:.2f} s", flush=True)
            for limit in ("0.05", "0.5"):
                line = [dice, "bound", str(instance), "--seconds", limit, "--json"]
                output, seconds = run_limited(line, options.seconds, folder)
                print(f"  dice bound: {json.loads(output)['certified_bound']}, {seconds:.2f} s")


if __name__ == "__main__":
    main()
