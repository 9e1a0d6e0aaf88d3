"""The cost of one package, by offset and face."""

import statistics

import lab
from lab import Record, Table

FACES = ["bottom", "top", "north", "south", "west", "east"]


def measure(quick: bool) -> list[Record]:
    size = 4 if quick else 16
    return [lab.dice("transfer", "--table", "--face", face, "--size", size) for face in FACES]


def excess(record: Record) -> list[list[int]]:
    """The rolls beyond the Manhattan distance, by destination."""
    row, column = record["from"]
    return [
        [cost - abs(r - row) - abs(c - column) for c, cost in enumerate(costs)]
        for r, costs in enumerate(record["costs"])
    ]


def tables(records: list[Record]) -> list[Table]:
    rows = []
    for record in records:
        extra = [value for line in excess(record) for value in line]
        direct = f"{extra.count(0) / len(extra):.0%}"
        rows.append([record["face"], direct, f"{statistics.fmean(extra):.2f}", str(max(extra))])
    caption = "Rolls beyond the Manhattan distance, from the centre to every cell of the board."
    return [Table("transfer", caption, ["Face", "Cells with none", "Mean", "Most"], rows)]
