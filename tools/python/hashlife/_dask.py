"""Hands a search's batches to Dask, and their results to the ledger."""

from __future__ import annotations

import time
from collections.abc import Callable
from concurrent.futures import CancelledError
from dataclasses import dataclass
from typing import Any

from distributed import KilledWorker, as_completed

from . import _core

Span = tuple[int, int]

MOST_SUBMISSIONS = 50
"""Dask gives a task up after a few deaths. One that it gives up this often is what kills them."""


@dataclass
class Task:
    span: Span
    patterns: list[bytes]
    place: str
    submissions: int = 0


def search_batch(version: str, *arguments: Any) -> bytes:
    if version != _core.__version__:
        raise _core.Error(f"a worker has hashlife {_core.__version__}, and the client {version}")
    return _core.search_batch(*arguments)


def run_on_cluster(
    client: Any,
    settings: dict[str, Any],
    ledger: _core.Ledger,
    memory: int,
    progress: Callable[[int, int], None] | None,
) -> None:
    """The batches of a worker that dies are repeated, and the ledger counts each only once."""
    finished = as_completed(loop=client.loop)
    pending: dict[Any, Task] = {}

    def submit(task: Task) -> None:
        task.submissions += 1
        if task.submissions > MOST_SUBMISSIONS:
            raise _core.Error(f"workers keep dying on work {task.span[0]} to {task.span[1] - 1}")
        batch = (task.span, task.patterns, task.place)
        arguments = (settings, *batch, ledger.lifespan_to_beat(), memory)
        future = client.submit(search_batch, _core.__version__, *arguments, pure=False)
        pending[future] = task
        finished.add(future)

    handed_out = 0
    window = 0
    try:
        while True:
            # Workers come and go, so the number of tasks kept in flight follows them.
            if len(pending) <= window // 2:
                window = 8 * max(1, sum(client.nthreads().values()))
            pipe_is_dry = False
            while len(pending) < window and (batch := ledger.next_batch(handed_out)):
                if pipe_is_dry := batch[0][0] == batch[0][1]:
                    break
                submit(Task(*batch))
                handed_out = batch[0][1]
            if pipe_is_dry and not finished.has_ready():
                time.sleep(0.05)
                continue
            if not pending:
                return
            future = next(finished)
            task = pending.pop(future)
            try:
                results = future.result()
            except (KilledWorker, CancelledError):
                submit(task)
                continue
            if not ledger.add(task.span, results) and (rest := ledger.next_batch(task.span[0])):
                submit(Task(*rest))
            if progress:
                progress(*ledger.progress())
    finally:
        client.cancel(list(pending))
