"""The searches of the benchmark."""

from __future__ import annotations

from collections.abc import Iterator
from pathlib import Path

from measure import Words, measure_in_turn, print_header, print_row

SEARCHES: list[tuple[str, int, int, Words]] = [
    ("Life, 16x16", 1, 40_000, []),
    ("Life, 16x16", 2, 40_000, []),
    ("Life, 32x32 with D4 symmetry", 1, 5000, ["--size", 32, "--symmetry", "D4"]),
    ("tlife, an isotropic rule", 1, 10_000, ["--rule", "B3/S2-i34q"]),
    ("Life on a 32x32 torus", 1, 2000, ["--torus", 32]),
]
"""A label, threads, soups and options. Every release has these options, so any can be a peer."""


def search_jobs() -> Iterator[tuple[str, Words]]:
    """A label and the arguments for each search."""
    for label, threads, count, options in SEARCHES:
        words = ["search", "--seed", "example", "--soups", count, "--threads", threads, *options]
        yield f"{label}, {count:,} soups, {threads} thread{'s' * (threads > 1)}", words


def time_searches(binary: Path, repeats: int) -> None:
    print_header("Soup search", "Search", "Threads", "Soups", "Soups a second", "Our memory")
    for (label, threads, count, _), (_, words) in zip(SEARCHES, search_jobs(), strict=True):
        (ours,) = measure_in_turn([[binary, *words]], repeats)
        rate = f"{count / ours.seconds:,.0f}"
        print_row(label, threads, f"{count:,}", rate, f"{ours.mebibytes:.0f} MiB")
