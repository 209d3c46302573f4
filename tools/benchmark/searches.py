"""The searches of the benchmark."""

from __future__ import annotations

from collections.abc import Iterator
from pathlib import Path

from measure import Words, measure_in_turn, print_header, print_row

SEARCHES = [(1, 40_000), (2, 40_000)]
"""Threads and soups."""


def search_jobs() -> Iterator[tuple[str, Words]]:
    """A label and the arguments for each search."""
    for threads, count in SEARCHES:
        words = ["search", "--seed", "example", "--soups", count, "--threads", threads]
        yield f"{count:,} soups, {threads} thread{'s' * (threads > 1)}", words


def time_searches(binary: Path, repeats: int) -> None:
    print_header("Soup search", "Threads", "Soups", "Soups a second", "Our memory")
    for (threads, count), (_, words) in zip(SEARCHES, search_jobs(), strict=True):
        (ours,) = measure_in_turn([[binary, *words]], repeats)
        print_row(
            threads, f"{count:,}", f"{count / ours.seconds:,.0f}", f"{ours.mebibytes:.0f} MiB"
        )
