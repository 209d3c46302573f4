import gzip
import json
import os
import pty
import re
import resource
import shutil
import signal
import subprocess
from pathlib import Path

import pytest

STORED = Path(__file__).parent / "stored"
ENDLESS = ["run", "52513m", "--rule", "B34/S34", "-g", "1e30", "--checkpoint", "c.mc"]
OFTEN = ["--checkpoint-every", 0]


def saved_generation(hashlife, name="c.mc"):
    return hashlife.json("info", name)["generation"] if Path(name).exists() else -1


def wait_for_generation(hashlife, process: subprocess.Popen, least: int, name: str) -> None:
    while process.poll() is None and saved_generation(hashlife, name) < least:
        pass


def wait_for_progress(terminal: int) -> None:
    """Reads the status line until it counts some generations."""
    shown = b""
    while not re.search(rb"\r[1-9]", shown):
        more = os.read(terminal, 1000)
        assert more, shown
        shown += more


@pytest.mark.slow
@pytest.mark.parametrize(
    ("rule", "generations", "name"),
    [("B3/S23", 400_000, "c.mc"), ("B34/S34:T400,300", 50_000, "c.mc.gz")],
)
def test_a_run_killed_again_and_again_ends_as_an_unbroken_one(hashlife, rule, generations, name):
    job = ["run", "ark2", "--rule", rule, "-g", generations, "--memory", "16M", "--json"]
    if ":" in rule:
        hashlife("random", "64x64", "--seed", 1, "-o", "soup.rle")
        job[1] = "soup.rle"
    expected = hashlife(*job, "-o", "unbroken.mc").stdout

    job += ["--checkpoint", name, *OFTEN, "-o", "broken.mc"]
    reached = []
    # Each run is killed once it has saved something new, and has got at least this far.
    for milestone in [1, *(generations >> halvings for halvings in range(8, 1, -1))]:
        least = max(milestone, max(reached, default=0) + 1)
        with subprocess.Popen(hashlife.command(*job), stdout=subprocess.DEVNULL) as process:
            wait_for_generation(hashlife, process, least, name)
            process.kill()
        reached.append(saved_generation(hashlife, name))
    assert reached == sorted(reached) and 0 < reached[0] < generations

    done = hashlife(*job)
    assert f"resuming from generation {reached[-1]:,}" in done.stderr
    assert done.stdout == expected
    assert Path("broken.mc").read_bytes() == Path("unbroken.mc").read_bytes()


@pytest.mark.slow
@pytest.mark.parametrize("number", [signal.SIGINT, signal.SIGTERM, signal.SIGHUP])
def test_a_signal_saves_the_checkpoint(hashlife, number):
    def expect_hangups():
        signal.signal(signal.SIGHUP, signal.SIG_DFL)

    command = hashlife.command(*ENDLESS, "--json")
    terminal, status_line = pty.openpty()
    with subprocess.Popen(
        command, stdout=subprocess.PIPE, stderr=status_line, preexec_fn=expect_hangups
    ) as process:
        os.close(status_line)
        try:
            wait_for_progress(terminal)
        finally:
            process.send_signal(number)
        printed = json.loads(process.communicate()[0])
    os.close(terminal)
    assert process.returncode == 130
    assert saved_generation(hashlife) == printed["generation"] > 0
    assert hashlife.json("run", "c.mc", "-g", 0) == printed | {"elapsed": 0}
    assert os.listdir() == ["c.mc"]


def test_the_same_job_resumes_however_it_is_spelt(hashlife):
    hashlife("run", "acorn", "-g", 100, "-o", "a.rle")
    Path("c.gz").touch()
    first = hashlife.json("run", "a.rle", "-g", 900, "--checkpoint", "c.gz")
    assert gzip.decompress(Path("c.gz").read_bytes()).startswith(b"[M2]")
    hashlife("convert", "a.rle", "a.mc")
    again = hashlife("run", "a.mc", "--until", "1e3", "--checkpoint", "c.gz", "--json")
    assert json.loads(again.stdout) == first and "resuming" in again.stderr
    # A checkpoint is a pattern like any other, and can start a further job.
    for _ in range(2):
        further = hashlife.json("run", "c.gz", "--until", 5206, "--checkpoint", "d.mc")
        assert further["population"] == 633


@pytest.mark.parametrize(
    ("job", "cause"),
    [
        (["rabbits", "-g", 500], "another pattern or rule"),
        (["acorn", "-g", 500, "--rule", "HighLife"], "another pattern or rule"),
        (["acorn", "-g", 500, "--torus", "999x999"], "another pattern or rule"),
        (["acorn", "-g", 501], "ends at generation 500"),
        (["acorn", "-g", 500, "-o", "./c.mc"], "the file of -o"),
    ],
)
def test_a_checkpoint_of_another_job_is_refused_and_kept(hashlife, job, cause):
    hashlife("run", "acorn", "-g", 500, "--checkpoint", "c.mc")
    before = Path("c.mc").read_bytes()
    assert cause in hashlife("run", *job, "--checkpoint", "c.mc", code=2).stderr
    assert Path("c.mc").read_bytes() == before


def test_what_is_no_whole_checkpoint_is_refused_and_kept(hashlife):
    job = ["run", "acorn", "-g", 500, "--checkpoint"]
    hashlife(*job, "c.mc")
    whole = Path("c.mc").read_text()
    for text, cause in [
        ("3o!", "not a checkpoint"),
        ("Notes that are not to be lost.\n", "c.mc"),
        (whole[: whole.index("\n", whole.index("$")) + 1], "cut short"),
        (whole.replace("#G 500", "#G 400"), "changed"),
        (whole.replace("checkpoint 1", "checkpoint 2"), "later hashlife"),
    ]:
        Path("c.mc").write_text(text)
        assert cause in hashlife(*job, "c.mc", code=2).stderr
        assert Path("c.mc").read_text() == text
    for name in ["-", "/dev/null"]:
        assert "ordinary file" in hashlife(*job, name, code=2).stderr
    assert "only with --checkpoint" in hashlife(*job[:4], *OFTEN, code=2).stderr


def test_the_output_may_not_replace_the_input_that_resuming_needs(hashlife):
    Path("a.rle").write_text("3o!")
    done = hashlife("run", "a.rle", "-g", 1, "--checkpoint", "c.mc", "-o", "./a.rle", code=2)
    assert "cannot be the input" in done.stderr
    assert os.listdir() == ["a.rle"] and Path("a.rle").read_text() == "3o!"


def test_an_unwritable_checkpoint_is_found_before_the_work(hashlife):
    assert "cannot write no/c.mc" in hashlife(*ENDLESS[:-1], "no/c.mc", code=1).stderr


def test_a_full_disk_leaves_the_last_checkpoint_and_the_run_going(hashlife):
    def limit_file_size():
        resource.setrlimit(resource.RLIMIT_FSIZE, (1000, 1000))

    job = ["run", "acorn", "-g", 5206, "--checkpoint", "c.mc", *OFTEN, "--json"]
    done = hashlife(*job, code=1, preexec_fn=limit_file_size)
    assert "cannot write c.mc" in done.stderr and json.loads(done.stdout)["population"] == 633
    assert 0 <= saved_generation(hashlife) < 5206 and os.listdir() == ["c.mc"]
    assert hashlife(*job).stdout == done.stdout


def test_running_out_of_memory_saves_the_checkpoint_and_keeps_the_output(hashlife):
    Path("old.mc").write_text("3o!")
    done = hashlife(*ENDLESS, "--memory", "1M", "-o", "old.mc", code=1)
    assert "raise --memory" in done.stderr and Path("old.mc").read_text() == "3o!"
    reached = saved_generation(hashlife)
    assert reached > 0
    saved = hashlife.json("run", "c.mc", "-g", 0)
    assert saved == hashlife.json(*ENDLESS[:5], reached) | {"elapsed": 0}


@pytest.mark.slow
@pytest.mark.skipif("HASHLIFE_SANITIZED" in os.environ, reason="sanitizers need address space")
@pytest.mark.parametrize("threads", [1, 4])
def test_a_refused_allocation_is_a_clear_error_that_loses_nothing(hashlife, threads):
    def cap():
        resource.setrlimit(resource.RLIMIT_AS, (150 << 20, 150 << 20))

    Path("old.mc").write_text("3o!")
    options = ["--memory", "8G", "--threads", threads, "-o", "old.mc"]
    done = hashlife(*ENDLESS, *options, code=1, preexec_fn=cap)
    assert "out of memory" in done.stderr and Path("old.mc").read_text() == "3o!"
    assert hashlife.json("run", "c.mc", "-g", 0) == hashlife.json(
        *ENDLESS[:5], saved_generation(hashlife)
    ) | {"elapsed": 0}


def test_a_version_1_checkpoint_resumes(hashlife):
    shutil.copy(STORED / "checkpoint-1.mc", "c.mc")
    job = ["run", "gosper-glider-gun", "-g", "2^1000", "--json"]
    done = hashlife(*job, "--checkpoint", "c.mc")
    assert "resuming" in done.stderr and done.stdout == hashlife(*job).stdout
