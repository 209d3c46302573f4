"""Times the viewer's frames, from request to last byte, on a server that it starts itself."""

from __future__ import annotations

import http.client
import json
import statistics
import subprocess
import time
from collections.abc import Iterator
from pathlib import Path
from urllib.parse import urlsplit

from measure import BenchmarkError

WIDTH, HEIGHT = 1920, 1080


def time_frames(binary: Path, pattern: Path, generation: int) -> Iterator[tuple[int, float]]:
    """Zooms in from the whole pattern to single cells, always towards its densest part.

    Yields each level with the median seconds for a frame, after one to fill the caches.
    """
    command = [str(binary), "view", str(pattern), "--no-browser", "--quiet"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as server:
        assert server.stdout is not None
        address = urlsplit(server.stdout.readline().strip())
        connection = http.client.HTTPConnection(address.netloc)

        def call(request: str) -> bytes:
            connection.request("POST", f"{address.path}api/{request}", b"")
            reply = connection.getresponse()
            if reply.status != 200:
                raise BenchmarkError(reply.read().decode())
            return reply.read()

        try:
            area = json.loads(call(f"go?generation={generation}"))["area"]
            x, y = area["x"] + area["width"] // 2, area["y"] + area["height"] // 2
            for level in range((area["height"] // HEIGHT).bit_length(), -1, -1):
                x, y = x - (WIDTH << level) // 2, y - (HEIGHT << level) // 2
                request = f"frame?x={x}&y={y}&level={level}&width={WIDTH}&height={HEIGHT}"
                shades = call(request)[-WIDTH * HEIGHT :]
                times = []
                for _ in range(9):
                    started = time.perf_counter()
                    call(request)
                    times.append(time.perf_counter() - started)
                yield level, statistics.median(times)
                row, column = divmod(shades.index(max(shades)), WIDTH)
                x, y = x + (column << level), y + (row << level)
        finally:
            server.terminate()
