"""Runs hashlife and bgolly in turn on the same work, checks that they agree, and prints ratios.

Speed is bgolly's time over ours, and memory is our peak over bgolly's: medians of whole processes.
"""

from __future__ import annotations

import argparse
import json
import re
import shutil
import statistics
import sys
import tempfile
from collections.abc import Callable, Sequence
from pathlib import Path

from frames import time_frames
from measure import (
    BenchmarkError,
    Measurement,
    Words,
    measure_in_turn,
    measure_once,
    print_header,
    print_row,
)

Workload = tuple[str, int]
"""A file of Golly's pattern collection, and how far to run it."""

JUMPS: list[Workload] = [
    ("HashLife/metacatacryst.mc", 10**9),
    ("HashLife/gotts-dots.mc", 2**39),
    ("HashLife/mosquito5.mc", 10**12),
    ("HashLife/metapixel-p216-gun.mc.gz", 2**18),
    ("HashLife/hexadecimal.mc.gz", 2**17),
    ("HashLife/demonoid-c512-hashlife-friendly.mc.gz", 2**18),
    ("HashLife/linear-propagator-p237228340.mc.gz", 2**22),
    ("HashLife/unlimited-novelty.mc", 2**16),
    ("Life/Miscellaneous/twinprimes.rle", 2**18),
    ("Life/Methuselahs/ark2.rle", 500_000),
]
LONG: list[Workload] = [
    ("Life/Methuselahs/ark2.rle", 8_120_878),
    ("HashLife/demonoid-c512-hashlife-friendly.mc.gz", 2**22),
]
CRAMPED: list[Workload] = [JUMPS[1], JUMPS[7]]
# The folder's other patterns reach 2^40 so soon that they would time only the start-up.
ISOTROPIC: list[Workload] = [
    ("Non-Totalistic/Sierpinski-builder.rle", 2**40),
    ("Non-Totalistic/horiship-guns.rle", 2**40),
    ("Non-Totalistic/infinite-binary-ruler-generator.rle", 2**40),
    ("Non-Totalistic/limited-spacefiller.rle", 2**40),
    ("Non-Totalistic/pondpuffer-spaceship.rle", 2**40),
    ("Non-Totalistic/rr14gun.rle", 2**40),
    ("Non-Totalistic/JustFriends/p8256c4dirtyrake.rle", 2**40),
    ("Non-Totalistic/JustFriends/oscillators.rle", 2**18),  # Its cost grows with the count.
]


def golly_population(result: Measurement) -> int:
    return int(re.findall(r"^[\d,]+: ([\d,]+)$", result.output, re.M)[-1].replace(",", ""))


def check_agreement(name: str, ours: Measurement, theirs: Measurement, key: str) -> None:
    population = int(json.loads(ours.output)[key])
    if population != golly_population(theirs):
        raise BenchmarkError(f"{name}: we say {population}, bgolly {golly_population(theirs)}")


def speed(ours: Measurement, theirs: Measurement) -> str:
    return f"{theirs.seconds / ours.seconds:.1f}x"


def shortened(count: int) -> str:
    return f"2^{count.bit_length() - 1}" if count.bit_count() == 1 else f"{count:,}"


class Benchmark:
    def __init__(self, binary: Path, repeats: int, scratch: Path) -> None:
        golly = shutil.which("bgolly")
        if golly is None:
            raise BenchmarkError("bgolly is not on the PATH")
        self.patterns = Path(golly).resolve().parents[1] / "share/golly/Patterns"
        self.binary = binary
        self.repeats = repeats
        self.scratch = scratch

    def ours(self, command: str, path: Path, *options: object) -> Words:
        return [self.binary, command, path, "--json", *options]

    def against_hashlife(self, title: str, workloads: Sequence[Workload], limit: int = 0) -> None:
        columns = ["bgolly", "One thread", "All cores", "Gain", "Our memory", "Of bgolly's"]
        print_header(title, "Pattern, generations", *columns)
        ratios = []
        for name, count in workloads:
            path = self.patterns / name
            run = self.ours("run", path, "-g", count, *(["--memory", f"{limit}M"] if limit else []))
            golly = ["bgolly", "-a", "HashLife", "-M", limit or 8000, "-m", count, path]
            theirs, one, every = measure_in_turn([golly, [*run, "--threads", 1], run], self.repeats)
            for result in (one, every):
                check_agreement(name, result, theirs, "population")
            memory = max(one.mebibytes, every.mebibytes)
            gain = one.seconds / every.seconds
            share = memory / theirs.mebibytes
            ratios.append(
                [theirs.seconds / one.seconds, theirs.seconds / every.seconds, gain, share]
            )
            label = f"{path.name.split('.')[0]}, {shortened(count)}"
            speeds = [f"{theirs.seconds:.2f} s", speed(one, theirs), speed(every, theirs)]
            print_row(label, *speeds, f"{gain:.2f}x", f"{memory:.0f} MiB", f"{share:.2f}")
        means = [statistics.geometric_mean(column) for column in zip(*ratios, strict=True)]
        speeds = [f"{means[0]:.1f}x", f"{means[1]:.1f}x", f"{means[2]:.2f}x"]
        print_row("Geometric mean", "", *speeds, "", f"{means[3]:.2f}")

    def jumps(self) -> None:
        self.against_hashlife("Jumps", JUMPS)

    def long(self) -> None:
        self.against_hashlife("Long jumps", LONG)

    def cramped(self) -> None:
        self.against_hashlife("Jumps in 64 MiB", CRAMPED, limit=64)

    def isotropic(self) -> None:
        self.against_hashlife("Isotropic rules", ISOTROPIC)

    def soup(self, side: int, *options: object) -> Path:
        path = self.scratch / "soup.rle"
        measure_once([self.binary, "random", f"{side}x{side}", "--seed", 1, "-o", path, *options])
        return path

    def soups(self) -> None:
        print_header("Dense soups", "Soup, generations", "QuickLife", "HashLife", "Over the faster")
        for side, count, torus in [(1024, 8192, False), (4096, 1024, False), (512, 4096, True)]:
            path = self.soup(side, *(["--torus", side] if torus else []))
            # On the other two, bgolly's HashLife takes minutes.
            names = ["QuickLife", "HashLife"] if side == 1024 else ["QuickLife"]
            peers = [["bgolly", "-a", name, "-M", 8000, "-m", count, path] for name in names]
            run = self.ours("run", path, "-g", count)
            ours, *theirs = measure_in_turn([run, *peers], self.repeats)
            check_agreement(path.name, ours, theirs[0], "population")
            times = [f"{result.seconds:.2f} s" for result in theirs] + [""] * (2 - len(theirs))
            fastest = min(theirs, key=lambda result: result.seconds)
            print_row(f"{side}x{side}{' torus' * torus}, {count:,}", *times, speed(ours, fastest))

    def analysis(self) -> None:
        print_header("Analysis", "Pattern", "`bgolly -i 1`", "Speed", "Our memory")
        for name in ["lidka", "52513m"]:
            path = self.scratch / f"{name}.rle"
            measure_once([self.binary, "convert", name, path])
            analyse = self.ours("analyse", path)
            lifespan = json.loads(measure_once(analyse).output)["lifespan"]
            golly = ["bgolly", "-i", 1, "-m", lifespan, path]
            ours, theirs = measure_in_turn([analyse, golly], self.repeats)
            check_agreement(name, ours, theirs, "final_population")
            memory = f"{ours.mebibytes:.0f} MiB"
            print_row(name, f"{theirs.seconds:.2f} s", speed(ours, theirs), memory)

    def files(self) -> None:
        print_header("Loading and saving RLE", "File", "bgolly", "Ours", "Speed", "Our memory")
        for side in [3650, 11500]:
            path, copy = self.soup(side), self.scratch / "copy.rle"
            run = self.ours("run", path, "-g", 0, "-o", copy)
            golly = ["bgolly", "-M", 8000, "-m", 0, "-o", copy, path]
            ours, theirs = measure_in_turn([run, golly], self.repeats)
            check_agreement(path.name, ours, theirs, "population")
            times = [f"{theirs.seconds:.2f} s", f"{ours.seconds:.2f} s", speed(ours, theirs)]
            print_row(f"{path.stat().st_size / 1e6:.0f} MB", *times, f"{ours.mebibytes:.0f} MiB")

    def search(self) -> None:
        print_header("Soup search", "Threads", "Soups", "Soups a second", "Our memory")
        for threads, count in [(1, 40_000), (2, 40_000)]:
            words = ["search", "--seed", "example", "--soups", count, "--threads", threads]
            (ours,) = measure_in_turn([[self.binary, *words]], self.repeats)
            rate = f"{count / ours.seconds:,.0f}"
            print_row(threads, f"{count:,}", rate, f"{ours.mebibytes:.0f} MiB")

    def frames(self) -> None:
        print_header("Frames of metacatacryst at 10^9, 1920x1080", "Scale", "Time")
        for level, seconds in time_frames(self.binary, self.patterns / JUMPS[0][0], 10**9):
            print_row(f"1:2^{level}", f"{1000 * seconds:.1f} ms")


SUITES: dict[str, Callable[[Benchmark], None]] = {
    "jumps": Benchmark.jumps,
    "long": Benchmark.long,
    "cramped": Benchmark.cramped,
    "isotropic": Benchmark.isotropic,
    "soups": Benchmark.soups,
    "analysis": Benchmark.analysis,
    "files": Benchmark.files,
    "search": Benchmark.search,
    "frames": Benchmark.frames,
}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("suites", nargs="*", help=f"{', '.join(SUITES)} or all (default: jumps)")
    parser.add_argument("--binary", type=Path, required=True)
    parser.add_argument("--repeats", type=int, default=3)
    options = parser.parse_args()
    names = list(SUITES) if options.suites == ["all"] else options.suites or ["jumps"]
    if unknown := set(names) - set(SUITES):
        parser.error(f"no such suite: {', '.join(sorted(unknown))}")
    try:
        with tempfile.TemporaryDirectory() as scratch:
            benchmark = Benchmark(options.binary, options.repeats, Path(scratch))
            for name in names:
                SUITES[name](benchmark)
    except BenchmarkError as error:
        sys.exit(f"benchmark: {error}")


if __name__ == "__main__":
    main()
