"""What each stage and feature group gives."""

import tempfile
from concurrent.futures import ThreadPoolExecutor

import lab
from lab import Record, Table

# A leading + marks a stage that is off by default.
STAGES = {
    "tour": "costs clusters +pieces order climb every-roll windows +restarts perturb +risky",
    "priced": "catalogue shelter shape cargo +prices clearance +displace pacing",
}
GROUPS = "network horizon lines patterns targets pairs regions crowds headings".split()
STEPS = 1500


def switch(stage: str) -> str:
    return f"--with {stage[1:]}" if stage.startswith("+") else f"--without {stage}"


def vary(subject: str, command: str, switches: list[str], count: int) -> list[Record]:
    solvers = {"default": command} | {each.lstrip("-"): f"{command} {each}" for each in switches}
    return [run | {"subject": subject} for run in lab.compare(lab.seeds(count), solvers)]


def vary_features(quick: bool) -> list[Record]:
    """Trains briefly without each group, since zeroing trained weights would overstate it."""
    switches = {"default": ""} | {f"without {name}": f"--without {name}" for name in GROUPS}
    with tempfile.TemporaryDirectory() as folder, ThreadPoolExecutor(2) as pool:

        def train(name: str) -> str:
            path = f"{folder}/{name.split()[-1]}"
            steps = 1 if quick else STEPS
            lab.run(lab.DICE, "train", "--steps", steps, "-o", path, *switches[name].split())
            return f"stitch --width {10 if quick else 300} --weights {path}"

        solvers = dict(zip(switches, pool.map(train, switches)))
        runs = lab.compare(lab.seeds(1 if quick else 100), solvers)
    return [run | {"subject": "features"} for run in runs]


def measure(quick: bool) -> list[Record]:
    records = vary_features(quick)
    for width in [10] if quick else [10, 1000]:
        command = f"stitch --width {width}"
        records += vary(
            f"stitch, width {width}",
            command,
            ["--without exact", "--with windows"],
            1 if quick else 100,
        )
    for solver, stages in STAGES.items():
        command = f"{solver} --seconds {0.01 if quick else 0.25}"
        records += vary(solver, command, list(map(switch, stages.split())), 1 if quick else 24)
    for record in records:
        del record["moves"]
    return records


def tables(records: list[Record]) -> list[Table]:
    def rows(*subjects: str) -> list[list[str]]:
        result = []
        for subject, runs in lab.by(records, "subject").items():
            if subject.startswith(subjects):
                settings = lab.by(runs, "solver")
                default = settings.pop("default")
                result.append([subject, "default", f"{lab.mean(default):.1f}", ""])
                for name, group in sorted(settings.items()):
                    result.append(["", name, f"{lab.mean(group):.1f}", lab.change(group, default)])
        return result

    header = ["Subject", "Setting", "Mean rolls", "Change"]
    planner = (
        f"The planner, on 100 fresh instances. For the feature groups, weights were trained for "
        f"{STEPS:,} steps without each, and run at width 300."
    )
    others = "The heuristic solvers, on 24 fresh instances at 0.25 s."
    return [
        Table("planner_stages", planner, header, rows("features", "stitch")),
        Table("heuristic_stages", others, header, rows("tour", "priced")),
    ]
