"""The search() function: it turns its arguments into a ledger, and runs that."""

from __future__ import annotations

import os
import sys
import warnings
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import Future
from contextlib import ExitStack, closing, contextmanager, suppress
from threading import Thread
from typing import Any, TypeAlias

from . import _core
from ._core import InputError, Pattern

_Path: TypeAlias = str | os.PathLike[str]
_Given: TypeAlias = Pattern | _Path


def _load_all(given: Iterable[_Given], rule: str | None) -> tuple[list[str], str]:
    """Their texts and their rule. A common name such as "block" has no rule of its own."""
    texts, rules = [], set()
    for item in given:
        code = _core.apgcode_named(item) if isinstance(item, str) else ""
        if isinstance(item, Pattern):
            pattern = item
        else:
            code = "" if os.path.isfile(item) else code
            pattern = _core.load(code or item, rule=rule)
        texts.append(pattern.to_text("macrocell"))
        rules |= set() if code else {pattern.rule}
    if rule is None and len(rules) > 1:
        raise InputError("the patterns have different rules; choose one")
    their_rule: str = rules.pop() if rules else "B3/S23"
    return texts, rule or their_rule


@contextmanager
def _piped(candidates: Iterable[Pattern | str]) -> Iterator[str]:
    """The path of a pipe that a thread fills. What the iterable raises is raised at the end."""
    reading, writing = os.pipe()
    outcome: Future[None] = Future()

    def fill() -> None:
        with suppress(BrokenPipeError), open(writing, "wb") as pipe:
            try:
                for item in candidates:
                    text = item.to_text() if isinstance(item, Pattern) else item
                    pipe.write(text.encode() + b"\n")
                    pipe.flush()
                outcome.set_result(None)
            except BaseException as error:
                outcome.set_exception(error)

    Thread(target=fill, daemon=True).start()
    try:
        yield f"/dev/fd/{reading}"
    finally:
        os.close(reading)
    outcome.result()


def _hit_writer(output: _Path, stack: ExitStack) -> Callable[[bytes], None]:
    try:
        file = sys.stdout.buffer if output == "-" else stack.enter_context(open(output, "wb"))  # noqa: SIM115
    except OSError as error:
        raise _core.OutputError(f"{output}: {error.strerror}") from error

    def write(rle: bytes) -> None:
        file.write(rle)
        file.flush()

    return write


def _warn(problem: bytes) -> None:
    warnings.warn(problem.decode(errors="replace"), stacklevel=1)


def search(
    *,
    soups: int | None = None,
    seed: str = "",
    size: tuple[int, int] = (16, 16),
    density: float = 0.5,
    symmetry: str = "C1",
    catagolue: str | None = None,
    polyominoes: int | None = None,
    polyplets: int | None = None,
    box: tuple[int, int] | None = None,
    candidates: _Path | Iterable[Pattern | str] | None = None,
    collide: tuple[_Given, _Given] | None = None,
    perturb: _Given | None = None,
    cells: int = 1,
    margin: int = 2,
    rule: str | None = None,
    top: int = 10,
    min_lifespan: int | None = None,
    containing: str | None = None,
    output: _Path | None = None,
    database: _Path | None = None,
    threads: int = 0,
    memory: int = 0,
    client: Any = None,
    progress: Callable[[int, int], None] | None = None,
) -> dict[str, Any]:
    """Takes a census, and returns a dict with the keys of 'hashlife search --json'.

    Give one of `soups`, `polyominoes`, `polyplets`, `box`, `candidates`, `collide` and `perturb`.
    `candidates` is the command's --from: a path, or an iterable of patterns or their texts, of
    which each bad one gives a warning. The rule is by default that of the patterns, or Life. Hits
    are written to the path `output`, and `memory` is in bytes.

    With a `database` the search can be resumed. With a Dask `client` it runs on that cluster, and
    `progress` is told the work done and the work in all (0 if unknown) as results come in. The
    results are the same wherever it runs.
    """
    sources = (soups, polyominoes, polyplets, box, candidates, collide, perturb)
    kinds = [source is not None for source in sources]
    if sum(kinds) != 1:
        raise InputError(
            "give one of soups, polyominoes, polyplets, box, candidates, collide and perturb"
        )
    if output is not None and output != "-":
        inputs = (candidates, database, perturb, *(collide or ()))
        paths = [os.fsencode(item) for item in inputs if isinstance(item, str | os.PathLike)]
        _core.check_hits_file(os.fsencode(output), paths)
    if output is not None and not containing:
        min_lifespan = min_lifespan or 0
    patterns, their_rule = _load_all(collide or ([] if perturb is None else [perturb]), rule)
    width, height = box or size
    settings: dict[str, Any] = {
        "kind": kinds.index(True),
        "rule": their_rule,
        "rule_is_given": rule is not None,
        "seed": seed,
        "soups": soups or 0,
        "width": width,
        "height": height,
        "density": density,
        "symmetry": symmetry,
        "catagolue": catagolue or "",
        "cells": polyominoes or polyplets or (0 if perturb is None else cells),
        "margin": margin,
        "patterns": patterns,
        "file": b"",
        "top": top,
        "min_lifespan": min_lifespan,
        "containing": containing or "",
    }
    with ExitStack() as stack:
        if isinstance(candidates, str | os.PathLike):
            settings["file"] = os.fsencode(candidates)
        elif candidates is not None:
            settings["file"] = stack.enter_context(_piped(candidates))
        ledger = stack.enter_context(closing(_core.Ledger(settings, database, memory)))
        ledger.observe(None if output is None else _hit_writer(output, stack), _warn)
        try:
            if client is None:
                ledger.run(threads, memory)
            else:
                from ._dask import run_on_cluster

                run_on_cluster(client, settings | {"rule": ledger.rule()}, ledger, memory, progress)
        finally:
            ledger.stop_observing()
        results = ledger.results()
    return results
