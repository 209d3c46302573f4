"""--memory, --timeout and Ctrl-C, in jobs that outgrow them."""

import json
import os
import random
import shutil
import signal
import subprocess
from pathlib import Path

import pytest

STORED = Path(__file__).parent / "stored"
CHAOS = ["soup.rle", "-g", 1, "--json"]


@pytest.fixture
def inputs(hashlife):
    hashlife("random", "3000x3000", "--seed", 1, "-o", "soup.rle")
    hashlife("run", "gosper-glider-gun", "-g", "1e6", "-o", "gun.mc")
    places = random.Random(1).sample(range(10**8), 20000)
    Path("blocks.lif").write_text(
        "#Life 1.05\n" + "".join(f"#P {n % 10000 * 50} {n // 10000 * 50}\n**\n**\n" for n in places)
    )


@pytest.mark.slow
@pytest.mark.skipif("HASHLIFE_SANITIZED" in os.environ, reason="sanitizers need memory")
@pytest.mark.skipif(not Path("/proc/self").exists(), reason="needs GNU time")
@pytest.mark.usefixtures("inputs")
def test_peak_memory_is_within_a_tenth_of_the_limit(hashlife):
    for command, code in [
        ("series gun.mc -g 100", 0),
        ("series blocks.lif -g 9", 0),
        ("analyse blocks.lif", 0),
        ("analyse soup.rle --max-generations 500", 3),
        ("run soup.rle -g 100 -o a.mc --checkpoint c.mc", 0),
        ("run pulsar -g 1e1000 -o a.mc", 0),
        ("render glider -g 1e300 -o a.png", 0),
        ("run pulsar -g 1e10000 -o a.mc", 0),
        ("render glider -g 1e3000 -o a.png", 0),
        ("render glider --area 0,0,9000,9000 --cell-size 1 -o a.png", 0),
        ("render soup.rle --cell-size 1 -o a.svg", 1),
        ("render soup.rle --cell-size 1 -o a.gif", 1),
        ("random 99999x99999", 1),
        ("info /dev/zero", 1),
    ]:
        words = hashlife.command(*command.split(), "--memory", "32M")
        done = subprocess.run(
            ["time", "-qf%M", "-okilobytes", *words], capture_output=True, text=True, check=False
        )
        assert done.returncode == code, (command, done.stderr)
        assert done.returncode != 1 or "memory limit" in done.stderr, command
        assert int(Path("kilobytes").read_text()) <= 1.1 * 32 * 1024, command


def test_scattered_still_lifes_get_a_census_and_no_huge_apgcode(hashlife):
    Path("blocks.lif").write_text(
        "#Life 1.05\n" + "".join(f"#P {n * 200} {n * 200}\n**\n**\n" for n in range(2000))
    )
    result = hashlife.json("analyse", "blocks.lif", "--memory", "64M")
    assert result["census"][0]["count"] == 2000
    assert result["periodic"]["apgcode"] is None


@pytest.mark.slow
@pytest.mark.skipif("HASHLIFE_SANITIZED" in os.environ, reason="it would take minutes")
def test_a_description_that_is_cut_short_names_the_limit(hashlife):
    # Catacryst, by Nick Gotts.
    Path("catacryst.rle").write_text(
        "2350bo$2350bo$2348b2o$2347bo$2347bo$2347bo$2347bo6$2377bo$2376b2o$2374bo2bo2$2374bobo$"
        "2375bo133$2552b2o$2553b2o$2553bo29$2538bo$2537bobo$2539bo$2540bo1489$1201bo$1201bo$"
        "1202b2o$1204bo$1204bo$1204bo$1204bo17$1180b2o$1182bo$1182bo$1183b4o50$3bo$2b2o$o2bo2$"
        "obo$bo11$30bo$30bo$28b2o$27bo$27bo$27bo$27bo!"
    )
    words = hashlife.command("analyse", "catacryst.rle", "--memory", "64M", "--threads", 1)
    report = subprocess.run(words, capture_output=True, text=True, check=False).stdout
    assert "the limit on memory was reached before this description was complete" in report


def test_a_series_is_the_same_when_its_tiles_run_out_of_room(hashlife):
    job = ["series", "spacefiller", "-g", 1500, "--every", 7]
    assert hashlife(*job, "--memory", "4M").stdout == hashlife(*job).stdout


@pytest.mark.slow
def test_a_result_is_saved_with_little_room_for_saving(hashlife):
    # A denser soup's text would take the room that the tables need.
    hashlife("random", "3000x3000", "--density", 0.2, "--seed", 1, "-o", "soup.rle")
    job = ["run", *CHAOS, "--checkpoint", "c.mc"]
    done = hashlife(*job, "--memory", "14M", "-o", "tight.mc")
    assert "hashlife-checkpoint 1.1 " in Path("c.mc").read_text()
    hashlife("run", *CHAOS, "-o", "roomy.mc")
    assert (
        hashlife("convert", "tight.mc", "-", "--format", "mc").stdout
        == Path("roomy.mc").read_text()
    )
    resumed = hashlife(*job)
    assert "resuming" in resumed.stderr and resumed.stdout == done.stdout


def test_a_version_1_1_checkpoint_resumes_unless_it_is_changed(hashlife):
    shutil.copy(STORED / "checkpoint-1.1.mc", "c.mc")
    job = ["run", "acorn", "-g", 100, "--checkpoint", "c.mc"]
    assert "resuming" in hashlife(*job).stderr
    Path("c.mc").write_text(Path("c.mc").read_text().replace(".*", "*.", 1))
    assert "changed" in hashlife(*job, code=2).stderr


@pytest.mark.slow
def test_the_timeout_ends_a_wait_for_input(hashlife):
    words = hashlife.command("run", "-", "-g", 1, "--timeout", 0.1)
    with subprocess.Popen(words, stdin=subprocess.PIPE) as process:
        assert process.wait(timeout=120) == 3


@pytest.mark.slow
def test_ctrl_c_ends_an_endless_save_and_prints_the_result(hashlife):
    os.mkfifo("pipe")
    words = hashlife.command("run", "gosper-glider-gun", "-g", "1e8", "-o", "pipe", "--json")
    with subprocess.Popen(words, stdout=subprocess.PIPE) as process, Path("pipe").open():
        process.send_signal(signal.SIGINT)
        printed = process.communicate(timeout=120)[0]
    assert process.returncode == 130
    assert json.loads(printed)["generation"] == 10**8
