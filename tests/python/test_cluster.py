import json
import subprocess
import sys
from contextlib import ExitStack

import pytest

import hashlife

distributed = pytest.importorskip("distributed")

# Unless every address is given, Dask looks for its own by way of a public one.
LOOPBACK = ["--host", "127.0.0.1", "--dashboard-address", "127.0.0.1:0", "--no-dashboard"]
PRELUDE = (
    "import runpy, sys, distributed.comm.inproc as inproc;"
    "inproc.global_manager._ip = '127.0.0.1';"
    "runpy.run_module(sys.argv.pop(1), run_name='__main__')"
)


def python_module(name, *words):
    return [sys.executable, "-c", PRELUDE, name, *map(str, words)]


@pytest.fixture
def cluster(tmp_path):
    distributed.comm.inproc.global_manager._ip = "127.0.0.1"
    address_file = tmp_path / "scheduler.json"
    with ExitStack() as stack:

        def start(name, *words):
            words = [*LOOPBACK, "--scheduler-file", address_file, *words]
            command = python_module(f"distributed.cli.{name}", *words)
            process = stack.enter_context(subprocess.Popen(command, cwd=tmp_path))
            stack.callback(process.kill)
            return process

        start("dask_scheduler", "--port", 0)
        workers = [start("dask_worker", "--no-nanny", "--nthreads", 1) for _ in range(2)]
        client = stack.enter_context(distributed.Client(scheduler_file=str(address_file)))
        client.wait_for_workers(2, timeout=120)
        yield client, workers


def test_a_cluster_that_loses_a_worker_gets_the_single_process_result(cluster, tmp_path):
    client, workers = cluster
    search = {"seed": "example", "soups": 9000}
    reports = []

    def kill_a_worker(done, total):
        reports.append(done)
        if len(reports) == 2:
            workers[0].kill()

    database = tmp_path / "a.db"
    found = hashlife.search(**search, client=client, database=database, progress=kill_a_worker)
    assert workers[0].wait(10) == -9 and len(reports) == 9
    assert found == hashlife.search(**search, threads=1)

    words = ["--seed", "example", "--soups", "1e4", "--database", database]
    command = python_module("hashlife.cluster", client.scheduler.address, *words)
    printed = subprocess.run(command, check=True, stdout=subprocess.PIPE, timeout=200).stdout
    assert json.loads(printed) == hashlife.search(seed="example", soups=10_000)
