"""Every kind of search under kill -9, any number of threads, and --memory."""

import json
import os
import signal
import sqlite3
import subprocess
import time
from contextlib import closing
from pathlib import Path

import pytest

KINDS = {
    "Catagolue": ["--catagolue", "C2_4", "--seed", "k_x", "--soups", 1000],
    "file": ["--from", "list"],
    "collisions": ["--collide", "hwss", "pentadecathlon"],
    "perturbations": ["--perturb", "glider", "--cells", 2],
    "torus": ["--soups", 2500, "--torus", 16],
}


@pytest.mark.slow
@pytest.mark.parametrize("kind", KINDS)
def test_a_killed_search_resumes_with_the_same_results_and_hits(hashlife, kind):
    Path("list").write_text("".join(f"soup:example{i}\n" for i in range(600)))
    words = ["search", *KINDS[kind]]
    whole = hashlife.json(*words, "--threads", 1, "-o", "whole.rle")
    resumable = [*words, "--database", "a.db"]
    # Hits that nobody reads hold the search up, so it cannot end before it is killed.
    command = hashlife.command(*resumable, "--threads", 1, "-o", "-")
    with subprocess.Popen(command, stdout=subprocess.PIPE, pipesize=4096, bufsize=0) as process:
        assert process.stdout.read(1)
        process.kill()
    with closing(sqlite3.connect("a.db")) as database:
        assert 0 < database.execute("SELECT patterns FROM search").fetchone()[0] < whole["soups"]
    assert hashlife.json(*resumable, "--threads", 3, "-o", "parts.rle") == whole
    assert Path("parts.rle").read_text() == Path("whole.rle").read_text()


@pytest.mark.slow
@pytest.mark.skipif("HASHLIFE_SANITIZED" in os.environ, reason="sanitizers need memory")
@pytest.mark.skipif(not Path("/proc/self").exists(), reason="needs GNU time")
@pytest.mark.parametrize(
    ("words", "code"),
    [
        (["--soups", 3000], 0),
        (["--soups", 2, "--size", 300], 0),
        (["--soups", 4, "--rule", "Seeds"], 0),
        (["--from", "list", "-o", "hits.rle"], 0),
        (["--soups", 1, "--size", 1000], 1),
    ],
    ids=["threads", "large soups", "explosions", "a long file", "too large"],
)
def test_memory_holds_and_changes_no_result(hashlife, words, code):
    Path("list").write_text(f"#N {'name ' * 2000}\n3o!\n" * 5000 * ("list" in words))
    command = hashlife.command("search", *words, "--threads", 16, "--memory", "32M", "--json")
    done = subprocess.run(
        ["time", "-qf%M", "-okilobytes", *command], capture_output=True, text=True, check=False
    )
    assert done.returncode == code, done.stderr
    assert int(Path("kilobytes").read_text()) < 1.1 * 32 * 1024
    if code == 0:
        assert json.loads(done.stdout) == hashlife.json("search", *words)
    else:
        assert "raise --memory" in done.stderr and not json.loads(done.stdout)["complete"]


@pytest.mark.slow
@pytest.mark.parametrize(
    "kind", [["--soups", 40, "--seed", "a"], ["--from", "list"], ["--polyominoes", 7]]
)
def test_a_search_that_is_stopped_again_and_again_keeps_all_it_has_done(hashlife, kind):
    Path("list").write_text("".join(f"soup:a{i}\n" for i in range(40)))
    words = ["search", *kind, "--threads", 1, "--json", "--top", 3]
    whole = hashlife(*words, "-o", "whole.rle").stdout
    # The time grows until it lets some patterns finish, so no speed is assumed.
    seconds, done = 0.002, 0
    while True:
        command = hashlife.command(
            *words, "--database", "a.db", "--timeout", seconds, "-o", "a.rle"
        )
        run = subprocess.run(command, capture_output=True, text=True, check=False)
        if run.returncode == 0:
            break
        assert run.returncode == 3
        soups = json.loads(run.stdout)["soups"]
        seconds, done = seconds * (1.3 if soups <= done else 1), max(done, soups)
    assert run.stdout == whole
    assert Path("a.rle").read_text() == Path("whole.rle").read_text()


@pytest.mark.slow
def test_an_interrupted_search_reports_the_start_of_a_vast_batch(hashlife):
    words = ["search", "--polyominoes", 24, "--database", "a.db", "--threads", 1]
    with subprocess.Popen(hashlife.command(*words, "--json"), stdout=subprocess.PIPE) as process:
        # The file is written to when the first time slice ends.
        while not Path("a.db").exists() or b"xs4_33" not in Path("a.db").read_bytes():
            assert process.poll() is None
            time.sleep(0.1)
        process.send_signal(signal.SIGINT)
        found = json.loads(process.communicate()[0])
    with closing(sqlite3.connect("a.db")) as database:
        assert database.execute("SELECT number FROM bookmarks").fetchall() == [(0,)]
        assert database.execute("SELECT patterns FROM search").fetchall() == [(found["soups"],)]
    assert found["soups"] > 0 and not found["complete"]
