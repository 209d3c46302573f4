"""Runs a search on a Dask cluster, and prints its results as JSON.

Its options mean what they do in 'hashlife search'. Every worker needs this version of hashlife.
"""

from __future__ import annotations

import argparse
import json
import sys
import time

import hashlife
from hashlife import _core


def _size(text: str) -> tuple[int, int]:
    width, _, height = text.lower().partition("x")
    return int(width), int(height or width)


def _bytes(text: str) -> int:
    number = text.upper().rstrip("IB")
    power = "KMGT".find(number[-1:]) + 1
    return int(float(number[:-1] if power else number) * 1024**power)


class _ProgressLine:
    def __init__(self) -> None:
        self.start: tuple[float, int] | None = None

    def __call__(self, done: int, total: int) -> None:
        self.start = self.start or (time.monotonic(), done)
        rate = (done - self.start[1]) / max(time.monotonic() - self.start[0], 1e-9)
        if rate > 0:
            line = f"{done:,}, {rate:,.0f} a second"
            if total:
                line += f", {(total - done) / rate:,.0f} s left of {total:,}"
            print(f"\r{line}\x1b[K", end="\n" if done == total else "", file=sys.stderr)


def _main() -> int:
    parser = argparse.ArgumentParser(
        prog="python -m hashlife.cluster", description=__doc__, argument_default=argparse.SUPPRESS
    )
    parser.add_argument("scheduler", help="its address, such as tcp://node1:8786")
    for name in ["--soups", "--polyominoes", "--polyplets", "--top", "--min-lifespan"]:
        parser.add_argument(name, type=_core.parse_count, metavar="N")
    for name in ["--cells", "--margin"]:
        parser.add_argument(name, type=_core.parse_count, metavar="N")
    for name in ["--size", "--box"]:
        parser.add_argument(name, type=_size, metavar="WxH")
    for name in ["--seed", "--symmetry", "--catagolue", "--rule", "--database", "--containing"]:
        parser.add_argument(name)
    parser.add_argument("--from", dest="candidates", metavar="FILE")
    parser.add_argument("--collide", nargs=2, metavar=("A", "B"))
    parser.add_argument("--perturb", metavar="PATTERN")
    parser.add_argument("-o", "--output", metavar="FILE")
    parser.add_argument("--memory", type=_bytes, metavar="SIZE", help="for each task")
    parser.add_argument("--density", type=float)
    options = vars(parser.parse_args())
    try:
        from distributed import Client

        with Client(options.pop("scheduler")) as client:
            progress = _ProgressLine() if sys.stderr.isatty() else None
            found = hashlife.search(client=client, progress=progress, **options)
        print(json.dumps(found), file=sys.stderr if options.get("output") == "-" else sys.stdout)
    except (hashlife.Error, ImportError, OSError) as error:
        print(f"hashlife: {error}", file=sys.stderr)
        return 2 if isinstance(error, hashlife.InputError) else 1
    except KeyboardInterrupt:
        return 130
    return 2 if found["rejected"] and found["rejected"]["count"] else 0


if __name__ == "__main__":
    sys.exit(_main())
