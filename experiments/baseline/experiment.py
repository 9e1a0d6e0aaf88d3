"""The planner beside the baseline."""

import lab
from lab import Record, Table

LONG, SHORT, BASELINE = "stitch, 1.9 s", "stitch, 0.05 s", "baseline, 1.9 s"


def measure(quick: bool) -> list[Record]:
    seconds = 0.05 if quick else 1.9
    solvers = {
        BASELINE: f"{lab.BASELINE} --seconds {seconds}",
        LONG: f"stitch --seconds {seconds}",
        SHORT: "stitch --seconds 0.05",
    }
    suite = "tests/data/suite/00.txt" if quick else "tests/data/suite"
    return lab.compare([suite], solvers) + lab.compare(lab.seeds(2 if quick else 100), solvers)


def tables(records: list[Record]) -> list[Table]:
    fresh = [record for record in records if record["seed"] is not None]
    suite = [record for record in records if record["seed"] is None]
    rows = []
    for label, runs in {"Suite": suite, "Fresh": fresh, **lab.quarters(fresh)}.items():
        solvers = lab.by(runs, "solver")
        rows.append([label, str(len(solvers[LONG])), f"{lab.mean(solvers[BASELINE]):.1f}"])
        for name in LONG, SHORT:
            rows[-1] += [f"{lab.mean(solvers[name]):.1f}"]
            rows[-1] += [lab.change(solvers[name], solvers[BASELINE])]
    usage = [
        [
            name,
            f"{lab.mean(runs, 'wall_seconds'):.3f}",
            f"{max(run['wall_seconds'] for run in runs):.3f}",
            f"{max(run['peak_memory_bytes'] for run in runs) / 2**20:.0f}",
        ]
        for name, runs in sorted(lab.by(records, "solver").items())
    ]
    return [
        Table(
            "baseline",
            "Mean rolls on the suite of `tests/data`, on fresh instances, and on their quarters.",
            ["Instances", "Count", BASELINE, LONG, "Change", SHORT, "Change"],
            rows,
        ),
        Table(
            "usage",
            "What those runs took.",
            ["Solver", "Mean seconds", "Most seconds", "Most MiB"],
            usage,
        ),
    ]
