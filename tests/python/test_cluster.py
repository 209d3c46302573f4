"""Searches on a real scheduler and real workers, which are processes of this machine."""

import json
import os
import subprocess
import sys
from collections import Counter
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


class Cluster:
    def __init__(self, folder, stack):
        self.folder, self.stack = folder, stack
        self.address_file = folder / "scheduler.json"
        self.start("dask_scheduler", "--port", 0)
        self.workers = []
        self.add_worker()
        self.add_worker()
        self.client = stack.enter_context(distributed.Client(scheduler_file=str(self.address_file)))
        self.client.wait_for_workers(2, timeout=120)

    def start(self, name, *words):
        words = [*LOOPBACK, "--scheduler-file", self.address_file, *words]
        command = python_module(f"distributed.cli.{name}", *words)
        # Dask then gives a task up at the first death, where it would wait for the fourth.
        environment = os.environ | {"DASK_DISTRIBUTED__SCHEDULER__ALLOWED_FAILURES": "0"}
        process = subprocess.Popen(command, cwd=self.folder, env=environment)
        self.stack.enter_context(process)
        self.stack.callback(process.kill)
        return process

    def add_worker(self):
        self.workers.append(self.start("dask_worker", "--no-nanny", "--nthreads", 1))

    def replace_workers(self):
        while self.workers:
            self.workers.pop().kill()
        self.add_worker()


@pytest.fixture(scope="module")
def cluster(tmp_path_factory):
    distributed.comm.inproc.global_manager._ip = "127.0.0.1"
    with ExitStack() as stack:
        yield Cluster(tmp_path_factory.mktemp("cluster"), stack)


@pytest.mark.parametrize(
    "search",
    [
        {"soups": 600, "catagolue": "D2_+1", "containing": "toad"},
        {"candidates": [f"soup:example{i}" for i in range(99)], "rule": "HighLife"},
        {"collide": ("lwss", "pentadecathlon")},
        {"perturb": "glider", "cells": 2, "margin": 1, "min_lifespan": 500},
    ],
    ids=lambda search: next(iter(search)),
)
def test_each_kind_of_search_has_the_single_process_result(cluster, tmp_path, search):
    there, here = tmp_path / "there.rle", tmp_path / "here.rle"
    found = hashlife.search(**search, client=cluster.client, output=there)
    assert found == hashlife.search(**search, output=here)
    assert there.read_text() == here.read_text() != ""


def test_a_killed_client_resumes(cluster, tmp_path):
    words = ["--soups", "2e4", "--min-lifespan", 4000, "--database", tmp_path / "a.db", "-o"]
    command = python_module("hashlife.cluster", cluster.client.scheduler.address, *words)
    with subprocess.Popen([*command, "-"], stdout=subprocess.PIPE, pipesize=4096) as client:
        assert client.stdout.readline().startswith(b"#N soup:")
        client.kill()
    assert client.returncode == -9
    there, here = tmp_path / "there.rle", tmp_path / "here.rle"
    printed = subprocess.check_output([*command, there], timeout=200)
    assert json.loads(printed) == hashlife.search(soups=20_000, min_lifespan=4000, output=here)
    assert there.read_text() == here.read_text()


def test_nothing_is_lost_or_counted_twice_as_workers_keep_dying(cluster, tmp_path, monkeypatch):
    search = {"seed": "example", "soups": 20_000}
    submit = cluster.client.submit
    submissions = Counter()
    reports = []

    def counting_submit(function, version, settings, span, *rest, **options):
        submissions[span] += 1
        return submit(function, version, settings, span, *rest, **options)

    def kill_now_and_then(done, total):
        reports.append(done)
        if len(reports) in (1, 4, 7, 10, 13):
            cluster.replace_workers()

    monkeypatch.setattr(cluster.client, "submit", counting_submit)
    found = hashlife.search(
        **search, client=cluster.client, database=tmp_path / "a.db", progress=kill_now_and_then
    )
    assert max(submissions.values()) > 1, "Dask gave no task up"
    assert reports == list(range(1000, 20_001, 1000))
    assert found == hashlife.search(**search, threads=1)
