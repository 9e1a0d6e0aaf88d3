"""Writes the paper's plots, and its tables as JSON, from the experiments' records."""

import dataclasses
import json
import sys
from pathlib import Path
from typing import Any

import lab
import results
from matplotlib import pyplot
from scaling.experiment import median, mostly_proved
from transfer.experiment import excess

STYLE = {"font.size": 8.5, "font.family": "serif", "axes.spines.top": False}
MARKERS = "osD^v<>"


def new_plot(columns: int = 1, height: float = 2.6) -> Any:
    return pyplot.subplots(1, columns, figsize=(6.2, height), layout="constrained")[1]


def plot_transfer(records: list[lab.Record]) -> None:
    shown = [record for record in records if record["face"] in ("bottom", "top", "east")]
    most = max(max(line) for record in shown for line in excess(record))
    for axes, record in zip(new_plot(len(shown), 2.1), shown):
        extent = (-8.5, 7.5, 7.5, -8.5)
        image = axes.imshow(excess(record), cmap="Blues", vmin=0, vmax=most, extent=extent)
        axes.set(title=f"{record['face']} face", xlabel="columns")
        axes.spines.top.set_visible(True)
    pyplot.gcf().axes[0].set_ylabel("rows")
    pyplot.colorbar(image, label="extra rolls", shrink=0.85)


def plot_timing(records: list[lab.Record]) -> None:
    axes = new_plot()
    for marker, (name, runs) in zip(MARKERS, sorted(lab.by(records, "solver").items())):
        groups = lab.by(runs, "limit").values()
        seconds = [lab.mean(group, "wall_seconds") for group in groups]
        axes.plot(seconds, [lab.mean(group) for group in groups], marker=marker, label=name)
    axes.set(xscale="log", xlabel="seconds used", ylabel="mean rolls")
    axes.legend(frameon=False)


def plot_scaling(records: list[lab.Record]) -> None:
    axes = new_plot()
    methods = lab.by(records, "method")
    shown = ["astar/blind", "astar/direct", "astar/pairs", "astar/tour", "layered/auto"]
    for marker, method in zip(MARKERS, shown):
        sizes = {
            n: runs for n, runs in lab.by(methods[method], "size").items() if mostly_proved(runs)
        }
        expanded = [median(runs, "expanded") for runs in sizes.values()]
        axes.plot(list(sizes), expanded, marker=marker, label=method)
    axes.locator_params("x", integer=True)
    axes.set(yscale="log", xlabel="packages in the cluster", ylabel="median states expanded")
    axes.legend(frameon=False, loc="center left", bbox_to_anchor=(1, 0.5))


def plot_contest(records: list[lab.Record]) -> None:
    axes = new_plot()
    solvers = lab.by(records, "solver")
    series = [(name, solvers[name], "rolls") for name in ("greedy", "priced", "tour", "stitch")]
    series.append(("statistical bound", solvers["stitch"], "statistical_bound"))
    series.append(("certified bound", solvers["stitch"], "lower_bound"))
    for marker, (name, runs, field) in zip(MARKERS, series):
        heights = [run[field] / run["packages"] for run in runs]
        axes.scatter([run["sigma"] for run in runs], heights, s=12, marker=marker, label=name)
    axes.set(xscale="log", xlabel="σ", ylabel="rolls for each package", ylim=(0, None))
    axes.set_xticks([1, 2, 4, 8, 16], labels=["1", "2", "4", "8", "16"])
    axes.minorticks_off()
    axes.legend(frameon=False, loc="center left", bbox_to_anchor=(1, 0.5))


def main(folder: Path) -> None:
    pyplot.rcParams.update(STYLE | {"axes.spines.right": False})
    plots = {
        "transfer": plot_transfer,
        "timing": plot_timing,
        "scaling": plot_scaling,
        "contest": plot_contest,
    }
    data: lab.Record = {"tables": {}}
    for name in results.NAMES:
        data["header"], records = results.stored(name)
        for table in results.experiment(name).tables(records):
            data["tables"][table.name] = dataclasses.asdict(table)
        if name in plots:
            plots[name](records)
            pyplot.savefig(folder / f"{name}.svg")
    (folder / "data.json").write_text(json.dumps(data))


if __name__ == "__main__":
    main(Path(sys.argv[1]))
