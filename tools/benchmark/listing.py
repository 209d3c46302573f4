"""How `objects` and `find` grow with the number of objects."""

from __future__ import annotations

import json
import math
import random
from pathlib import Path

from measure import BenchmarkError, measure_in_turn, print_header, print_row

COUNTS = [10**4, 10**5, 10**6]
BLOCK = "**\n**"
SHAPES = [BLOCK, "***", ".**\n*..*\n.**", ".*\n..*\n***", "**\n*.*\n.*"]


def write_field(path: Path, count: int) -> int:
    """Scatters objects so that few nodes are alike, and returns how many are blocks."""
    dice = random.Random(count)
    side = math.isqrt(count - 1) + 1
    shapes = dice.choices(SHAPES, k=count)
    with path.open("w") as file:
        file.write("#Life 1.05\n")
        for i, shape in enumerate(shapes):
            x, y = (16 * place + dice.randrange(9) for place in divmod(i, side))
            file.write(f"#P {x} {y}\n{shape}\n")
    return shapes.count(BLOCK)


def time_listing(binary: Path, repeats: int, scratch: Path) -> None:
    columns = ["`objects`", "For each", "Memory", "`find`", "For each", "Memory"]
    print_header("Listing and finding", "Objects", *columns)
    path = scratch / "field.lif"
    for count in COUNTS:
        blocks = write_field(path, count)
        listing, finding = measure_in_turn(
            [[binary, "objects", path], [binary, "find", "block", path, "--json"]], repeats
        )
        listed = listing.output.splitlines()[-1]
        if not listed.startswith(f"{count:,} ") or json.loads(finding.output)["count"] != blocks:
            raise BenchmarkError(f"a field of {count:,} objects was miscounted")
        cells = []
        for result in (listing, finding):
            each = f"{1e6 * result.seconds / count:.1f} us"
            cells += [f"{result.seconds:.2f} s", each, f"{result.mebibytes:.0f} MiB"]
        print_row(f"{count:,}", *cells)
