"""Timing whole processes against each other."""

from __future__ import annotations

import os
import statistics
import subprocess
import tempfile
import time
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

Words = Sequence[object]


class BenchmarkError(Exception):
    """A program failed, or two programs disagree."""


@dataclass(frozen=True)
class Measurement:
    seconds: float
    mebibytes: float
    output: str
    """The end of what the program printed."""


def measure_once(command: Words) -> Measurement:
    """Runs a command, with its output going to a file so that no pipe slows it."""
    words = [str(word) for word in command]
    with tempfile.TemporaryDirectory() as folder:
        log, usage = Path(folder, "output"), Path(folder, "usage")
        # A child of this process would start with Python's resident size as its peak.
        timed = ["time", "-f", "%M", "-o", str(usage), *words]
        with log.open("wb") as sink:
            started = time.perf_counter()
            code = subprocess.call(timed, stdin=subprocess.DEVNULL, stdout=sink, stderr=sink)
            seconds = time.perf_counter() - started
        with log.open("rb") as file:
            file.seek(max(0, log.stat().st_size - (1 << 20)), os.SEEK_SET)
            output = file.read().decode(errors="replace")
        if code != 0:
            raise BenchmarkError(f"{' '.join(words)} exited with {code}: {output[-500:]}")
        return Measurement(seconds, int(usage.read_text().split()[-1]) / 1024, output)


def measure_in_turn(commands: Sequence[Words], repeats: int) -> list[Measurement]:
    """Each command's medians. Taking turns spreads the machine's noise over all of them."""
    rounds = [[measure_once(command) for command in commands] for _ in range(repeats)]
    return [
        Measurement(
            statistics.median(run.seconds for run in runs),
            statistics.median(run.mebibytes for run in runs),
            runs[-1].output,
        )
        for runs in zip(*rounds, strict=True)
    ]


def print_row(*cells: object) -> None:
    """One row of a Markdown table."""
    print("| " + " | ".join(str(cell) for cell in cells) + " |", flush=True)


def print_header(title: str, *columns: str) -> None:
    print(f"\n{title}\n")
    print_row(*columns)
    print_row("---", *["---:"] * (len(columns) - 1))
