"""Search effort by cluster size."""

import statistics
from concurrent.futures import ThreadPoolExecutor

import lab
from lab import Record, Table

SECONDS = 1
METHODS = [
    "astar/blind",
    "astar/direct",
    "astar/pairs",
    "astar/tour",
    "astar/auto",
    "idastar/auto",
    "bidirectional/auto",
    "layered/patterns",
    "layered/tour",
    "layered/auto",
]


def solve(method: str, size: int, seed: int) -> Record:
    instance = lab.run(lab.DICE, "gen", "--seed", seed)
    packages = max(lab.dice("exact", "--clusters", size, given=instance)["clusters"], key=len)
    algorithm, heuristic = method.split("/")
    options = f"--algorithm {algorithm} --heuristic {heuristic} --seconds {SECONDS} --no-planner"
    listed = ",".join(map(str, packages))
    result = lab.dice("exact", "--packages", listed, *options.split(), given=instance)
    return {"method": method, "size": len(packages), "seed": seed, "cluster": packages} | result


def measure(quick: bool) -> list[Record]:
    seeds = range(lab.FIRST_SEED, lab.FIRST_SEED + (1 if quick else 7))

    def climb(method: str) -> list[Record]:
        runs = []
        for size in [2] if quick else range(2, 13, 2):
            runs += [solve(method, size, seed) for seed in seeds]
            if not mostly_proved(runs[-len(seeds) :]):
                break
        return runs

    with ThreadPoolExecutor(2) as pool:
        return [run for runs in pool.map(climb, METHODS) for run in runs]


def mostly_proved(runs: list[Record]) -> bool:
    return 2 * [run["status"] for run in runs].count("optimal") > len(runs)


def median(runs: list[Record], field: str) -> float:
    """An unproved run counts as larger than any other, so this needs most of them proved."""
    values = (run[field] if run["status"] == "optimal" else float("inf") for run in runs)
    return float(statistics.median(values))


def tables(records: list[Record]) -> list[Table]:
    sizes = sorted(lab.by(records, "size"))

    def row(label: str, runs: list[Record], field: str) -> list[str]:
        groups = [lab.by(runs, "size").get(size, []) for size in sizes]
        return [label, *(f"{median(g, field):,.0f}" if mostly_proved(g) else "–" for g in groups)]

    methods = lab.by(records, "method")
    rows = [row("Optimal rolls", methods[METHODS[-1]], "rolls")]
    rows += [row(method, runs, "expanded") for method, runs in methods.items()]
    caption = (
        "The median optimum, and the median states expanded by each algorithm and heuristic, for "
        "clusters of 7 fresh instances, without the planner's plan. A dash means that most were "
        f"not proved in {SECONDS} s."
    )
    return [Table("scaling", caption, ["Packages", *map(str, sizes)], rows)]
