"""Counts of work, which are the same on every machine and so show any change of behaviour."""

from __future__ import annotations

import json
import subprocess
from collections import Counter
from collections.abc import Sequence
from pathlib import Path

from measure import BenchmarkError, measure_once, print_header, print_row

PATTERN_SUFFIXES = {".cells", ".gz", ".lif", ".mc", ".mcl", ".rle"}


def count_nodes(counter: Path, jumps: Sequence[tuple[str, Path, int]]) -> None:
    """Takes a label, a file and a count of generations for each jump."""
    print_header("Nodes made by one step on one thread", "Pattern, generations", "Nodes")
    total = 0
    for label, path, generations in jumps:
        nodes = json.loads(measure_once([counter, "nodes", path, generations]).output)["nodes"]
        total += nodes
        print_row(label, f"{nodes:,}")
    print_row("In all", f"{total:,}")


def count_fates(counter: Path, folder: Path, seconds: int) -> None:
    """What ran out of time has no count, since that would depend on the machine."""
    paths = sorted(path for path in folder.rglob("*") if path.suffix.lower() in PATTERN_SUFFIXES)
    if not paths:
        raise BenchmarkError(f"there are no patterns in {folder}")
    print_header(f"Fates, in {seconds} s each", "File", "Verdict", "Generations examined", "Work")
    verdicts: Counter[str] = Counter()
    total = 0
    for path in paths:
        command = [str(counter), "fate", str(path), str(seconds)]
        done = subprocess.run(command, capture_output=True, text=True, check=False)
        if done.returncode < 0:
            raise BenchmarkError(f"{path}: the analysis died of signal {-done.returncode}")
        fate = json.loads(done.stdout) if done.returncode == 0 else None
        counts = ["", ""]
        if fate is None:
            verdict = "refused"
        elif fate["stopped_by"] in ("time", "memory"):
            verdict = f"out of {fate['stopped_by']}"
        else:
            inferred = fate["verdict"] != "undecided" and not fate["proven"]
            verdict = fate["verdict"] + ", inferred" * inferred
            counts = [f"{int(fate['generations_examined']):,}", f"{int(fate['work']):,}"]
            total += int(fate["work"])
        verdicts[verdict] += 1
        print_row(path.relative_to(folder), verdict, *counts)
    summary = "; ".join(f"{count} {verdict}" for verdict, count in verdicts.most_common())
    print_row("In all", summary, "", f"{total:,}")
