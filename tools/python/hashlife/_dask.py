"""Hands a search's ranges to Dask, and their results to the ledger."""

from __future__ import annotations

from collections.abc import Callable
from typing import Any

from distributed import as_completed

from . import _core

Span = tuple[int, int]


def search_range(
    version: str, settings: dict[str, Any], span: Span, lifespan_to_beat: int
) -> tuple[Span, str]:
    if version != _core.__version__:
        raise _core.Error(f"a worker has hashlife {_core.__version__}, and the client {version}")
    return span, _core.search_range(settings, span, lifespan_to_beat)


def run_on_cluster(
    client: Any,
    settings: dict[str, Any],
    ledger: _core.Ledger,
    progress: Callable[[int, int], None] | None,
) -> None:
    """Dask repeats the ranges of a worker that dies, and the ledger counts each only once."""
    finished = as_completed(loop=client.loop)
    pending: set[Any] = set()
    handed_out = 0
    window = 0
    try:
        while True:
            # Workers come and go, so the number of tasks kept in flight follows them.
            if len(pending) <= window // 2:
                window = 8 * max(1, sum(client.nthreads().values()))
            while len(pending) < window and (span := ledger.next_range(handed_out)):
                arguments = (_core.__version__, settings, span, ledger.lifespan_to_beat())
                future = client.submit(search_range, *arguments, pure=False)
                pending.add(future)
                finished.add(future)
                handed_out = span[1]
            if not pending:
                return
            future = next(finished)
            ledger.add(*future.result())
            pending.remove(future)
            if progress:
                progress(*ledger.progress())
    finally:
        client.cancel(list(pending))
