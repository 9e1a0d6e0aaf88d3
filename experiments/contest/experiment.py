"""Every solver and bound at contest size."""

import lab
from lab import Record, Table

SOLVERS = ["greedy", "priced", "tour", "stitch"]


def measure(quick: bool) -> list[Record]:
    seconds = 0.05 if quick else 1.9
    solvers = {name: f"{name} --seconds {seconds}" for name in SOLVERS}
    runs = lab.compare(lab.seeds(2 if quick else 32), solvers, "--bound-seconds", seconds)
    given = " ".join(str(run["seed"]) for run in runs)
    for run, bound in zip(runs, lab.run("build/benchmarks/counting_bound", given=given).split()):
        run["statistical_bound"] = int(bound)
    return runs


def tables(records: list[Record]) -> list[Table]:
    rows = []
    for label, runs in {"All": records, **lab.quarters(records)}.items():
        solvers = lab.by(runs, "solver")
        means = [lab.mean(solvers[name]) for name in SOLVERS]
        means += [lab.mean(runs, "statistical_bound"), lab.mean(runs, "lower_bound")]
        rows.append([label, str(len(solvers["stitch"])), *(f"{mean:.0f}" for mean in means)])
    caption = (
        "Mean rolls and bounds on fresh instances, each given 1.9 s. The statistical bound is no "
        "proof: it may fail on one instance in 2²⁰."
    )
    header = ["Instances", "Count", *SOLVERS, "Statistical bound", "Certified bound"]
    return [Table("contest", caption, header, rows)]
