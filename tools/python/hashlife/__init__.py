"""Conway's Game of Life at any scale: run patterns, find their fates, and search soups.

>>> import hashlife
>>> hashlife.load("gosper-glider-gun").advance(10**9).population
166666713
>>> hashlife.analyse(hashlife.load("r-pentomino"))["lifespan"]
1103
"""

from __future__ import annotations

import os
from collections.abc import Callable, Sequence
from contextlib import closing
from typing import Any, NamedTuple

from . import _core
from ._core import (
    Error,
    InputError,
    MemoryLimitError,
    OutputError,
    Pattern,
    __version__,
    analyse,
    builtin_names,
    configure,
    load,
    parse,
    save,
)

__all__ = [
    "Error",
    "InputError",
    "MemoryLimitError",
    "OutputError",
    "Pattern",
    "Sample",
    "__version__",
    "analyse",
    "builtin_names",
    "configure",
    "from_numpy",
    "load",
    "parse",
    "save",
    "search",
    "series",
]


class Sample(NamedTuple):
    """One generation of a series."""

    generation: int
    population: int
    bounding_box: tuple[int, int, int, int] | None


def series(
    pattern: Pattern, generations: int, *, every: int = 1, per_decade: int = 0
) -> list[Sample]:
    """Population and bounding box at intervals of `every`, or `per_decade` to a factor of ten."""
    return [Sample(*sample) for sample in _core.series(pattern, generations, every, per_decade)]


def from_numpy(
    array: Any,
    *,
    rule: str = "B3/S23",
    rules: Sequence[str | os.PathLike[str]] = (),
    states: bool | None = None,
) -> Pattern:
    """The pattern of an array indexed [y, x], whose elements are states, or else live if nonzero.

    The latter is the default under two states, History and Super.
    """
    import numpy

    if numpy.ndim(array) != 2:
        raise InputError("a pattern needs an array of two dimensions")
    values = numpy.asarray(array)
    pattern = Pattern().with_rule(rule, rules=rules)
    if states is None:
        states = pattern.to_numpy().dtype != bool
    if not states:
        values = values != 0
    for state in numpy.unique(values[values != 0]).tolist():
        if state not in range(256):
            raise InputError(f"{state} is not a state")
        rows, columns = numpy.nonzero(values == state)
        cells = Pattern(zip(columns.tolist(), rows.tolist(), strict=True))
        pattern = pattern.with_state(cells, int(state))
    return pattern


def search(
    *,
    soups: int | None = None,
    seed: str = "",
    size: tuple[int, int] = (16, 16),
    density: float = 0.5,
    symmetry: str = "C1",
    polyominoes: int | None = None,
    polyplets: int | None = None,
    box: tuple[int, int] | None = None,
    rule: str = "B3/S23",
    top: int = 10,
    database: str | os.PathLike[str] | None = None,
    threads: int = 0,
    client: Any = None,
    progress: Callable[[int, int], None] | None = None,
) -> dict[str, Any]:
    """Takes a census, and returns a dict with the keys of 'hashlife search --json'.

    Give one of `soups`, `polyominoes`, `polyplets` and `box`. With a `database` the search can be
    resumed. With a Dask `client` it runs on that cluster, and `progress` is told the work done and
    the work in all as results come in. The results are the same wherever it runs.
    """
    kinds = [kind is not None for kind in (soups, polyominoes, polyplets, box)]
    if sum(kinds) != 1:
        raise InputError("give one of soups, polyominoes, polyplets and box")
    width, height = box or size
    settings = {
        "kind": kinds.index(True),
        "rule": rule,
        "seed": seed,
        "soups": soups or 0,
        "width": width,
        "height": height,
        "density": density,
        "symmetry": symmetry,
        "cells": polyominoes or polyplets or 0,
        "top": top,
    }
    with closing(_core.Ledger(settings, database)) as ledger:
        if client is None:
            ledger.run(threads)
        else:
            from ._dask import run_on_cluster

            run_on_cluster(client, settings, ledger, progress)
        return ledger.results()
