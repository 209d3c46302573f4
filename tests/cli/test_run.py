import json
import os
import pty
import re
import signal
import subprocess
from pathlib import Path

import pytest

ENDLESS = ["52513m", "--rule", "B34/S34", "-g", "1e30"]


def test_the_gun_reaches_a_billion_generations(hashlife):
    assert "166,666,713" in hashlife("run", "gosper-glider-gun", "-g", "1e9").stdout


def test_json_has_the_documented_shape(hashlife):
    assert hashlife.json("run", "bo$2bo$3o!", "-g", 4) == {
        "rule": "B3/S23",
        "generation": 4,
        "population": 5,
        "bounding_box": {"x": 1, "y": 1, "width": 3, "height": 3},
        "states": None,
        "elapsed": 4,
    }
    assert hashlife.json("run", "diehard", "-g", 130)["bounding_box"] is None


def test_integers_beyond_2_to_the_53_are_strings(hashlife):
    assert hashlife.json("run", "glider", "-g", "2^53")["generation"] == 2**53
    assert hashlife.json("run", "glider", "-g", 2**53 + 1)["generation"] == str(2**53 + 1)


def test_until_counts_from_the_files_generation(hashlife):
    hashlife("run", "acorn", "-g", 100, "-o", "a.rle")
    assert hashlife.json("run", "a.rle", "--until", 5206)["population"] == 633
    assert "already at" in hashlife("run", "a.rle", "--until", 99, code=2).stderr


def test_a_pattern_may_come_from_anywhere_and_a_file_wins(hashlife):
    assert hashlife.json("info", "-", stdin="3o!")["population"] == 3
    assert hashlife.json("info", "xq4_153")["population"] == 5
    assert hashlife.json("info", "acorn")["author"] == "Charles Corderman"
    Path("acorn").write_text("2o!")
    assert hashlife.json("info", "acorn")["population"] == 2


def test_the_pattern_alone_goes_to_standard_output(hashlife):
    done = hashlife("run", "3o!", "-g", 2, "-o", "-")
    assert done.stdout == "#CXRLE Pos=0,0 Gen=2\nx = 3, y = 1, rule = B3/S23\n3o!\n"
    assert "Population" in done.stderr


@pytest.mark.parametrize(
    ("words", "cause"),
    [
        (["run", "acorn"], "-g N"),
        (["run", "acorn", "-g", "-5x"], "not a count"),
        (["run", "acorn", "-g", "1.5"], "not a count"),
        (["run", "acorn", "-g", "1", "--memory", "512"], "with a unit"),
        (["run", "acorn", "-g", "1", "--threads", "0"], "--threads"),
        (["run", "acorn", "-g", "1", "--timeout", "soon"], "--timeout"),
        (["run", "acorn", "-g", "1", "--method", "fast"], "auto, plain, streams or flat"),
        (["run", "acorn", "-g", "1", "--torus", "4x4"], "does not fit"),
        (["run", "acorn", "-g", "1", "-o", "a.doc"], "extension"),
        (["run", "missing.rle", "-g", "1"], "missing.rle: no such file"),
        (["info", "."], "directory"),
        (["info", "acorn", "--frobnicate"], "--frobnicate"),
        (["frobnicate"], "'frobnicate' is not a command; they are run, analyse"),
        (["help", "frobnicate"], "'frobnicate' is not a command"),
        (["info", "gosper"], "did you mean gosper-glider-gun?"),
        (["info", "R_Pentomino"], "did you mean r-pentomino?"),
        (["info", "https://example.org/acorn.rle"], "download the file first"),
        (["run", "acorn", "-g", "1", "--format", "rle"], "--format: it goes only with -o"),
        (["render", "acorn", "--format", "png"], "--format: it goes only with -o"),
        (["render", "acorn", "--fps", "3", "-o", "a.png"], "--fps: it goes only with a GIF"),
        (["analyse", "acorn", "--log"], "--log: it goes only with --plot"),
        (["analyse", "acorn", "--plot", "a.png"], "a plot is SVG"),
        (["analyse", "acorn", "--plot", "-"], "--plot: standard output is taken"),
        (["analyse", "acorn", "--report", "-"], "--report: standard output is taken"),
        (["series", "acorn", "-g", "9", "--plot", "a.PDF"], "a plot is SVG"),
    ],
)
def test_bad_usage_exits_2_with_the_cause(hashlife, words, cause):
    done = hashlife(*words, code=2)
    assert cause in done.stderr
    assert done.stdout == ""


def test_every_command_has_help_with_examples(hashlife):
    listing = hashlife("--help").stdout.lower().split("subcommands:")[1].split("\n\n")[0]
    commands = re.findall(r"^  (\w+)", listing, re.M)
    assert {"run", "info", "convert", "patterns"} <= set(commands)
    for command in commands:
        assert f"hashlife {command}" in hashlife(command, "--help").stdout.split("Examples:")[1]


def test_help_is_also_a_command(hashlife):
    assert hashlife("help").stdout == hashlife("--help").stdout
    assert hashlife("help", "analyze").stdout == hashlife("analyse", "--help").stdout


def test_patterns_lists_what_can_be_loaded(hashlife):
    names = [line.split()[0] for line in hashlife("patterns").stdout.splitlines()]
    assert {"r-pentomino", "acorn", "gosper-glider-gun"} <= set(names)


def assert_saved_generation_is_true(hashlife, printed):
    saved = hashlife.json("info", "partial.mc")
    assert saved["generation"] == printed["generation"] > 0
    assert hashlife.json("run", *ENDLESS[:3], "-g", saved["generation"]) == printed


def test_a_timeout_reports_and_saves_the_last_generation(hashlife):
    printed = hashlife.json("run", *ENDLESS, "--timeout", 0.3, "-o", "partial.mc", code=3)
    assert_saved_generation_is_true(hashlife, printed)


@pytest.mark.slow
@pytest.mark.parametrize("number", [signal.SIGINT, signal.SIGTERM])
def test_progress_shows_on_a_terminal_and_a_signal_saves_the_work(hashlife, number):
    terminal, device = pty.openpty()
    command = hashlife.command("run", *ENDLESS, "--json", "--timeout", 60, "-o", "partial.mc")
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=device) as process:
        os.close(device)
        line = os.read(terminal, 1000).decode()
        process.send_signal(number)
        printed = json.loads(process.communicate()[0])
    os.close(terminal)
    assert "generations" in line and "a second" in line and "MiB" in line
    assert process.returncode == 130
    assert_saved_generation_is_true(hashlife, printed)


def test_too_little_memory_exits_1(hashlife):
    done = hashlife("run", "2o$o2bo$b3o!", "--rule", "Seeds", "-g", "1e6", "--memory", "1M", code=1)
    assert "does not fit" in done.stderr and "--memory" in done.stderr


def test_random_patterns_repeat_and_fit_their_torus(hashlife):
    soup = hashlife("random", "25x25", "--seed", "a", "--torus", "25x25").stdout
    assert soup == hashlife("random", "25x25", "--seed", "a", "--torus", "25x25").stdout
    assert hashlife.json("run", "-", "-g", "1e18", stdin=soup)["generation"] == str(10**18)
    assert hashlife("random", "25x25").stdout != hashlife("random", "25x25").stdout


def test_a_time_out_at_a_huge_generation_is_told_briefly(hashlife):
    start = f"#CXRLE Gen={'7' * 3000}\nx = 4, y = 3, rule = Seeds\n2o$o2bo$b3o!"
    done = hashlife("run", "-", "-g", "1e9", "--timeout", 0.2, stdin=start, code=3)
    assert "7.77e2999" in done.stdout and len(done.stdout + done.stderr) < 300


def test_series_and_run_give_both_counts_of_generations(hashlife):
    hashlife("run", "acorn", "-g", 1000, "-o", "later.rle")
    ran = hashlife.json("run", "later.rle", "-g", 10)
    assert (ran["elapsed"], ran["generation"]) == (10, 1010)
    sample = hashlife.json("series", "later.rle", "--from", 10, "-g", 0)
    assert (sample["generation"], sample["absolute_generation"]) == (10, 1010)
    assert sample["population"] == ran["population"]
    heading, line = hashlife("series", "later.rle", "-g", 0).stdout.split()
    assert heading.endswith(",absolute_generation")
    assert line.endswith(",1000")


def test_a_series_of_one_region_repeats_with_the_gun(hashlife):
    def counts(start):
        words = ("gosper-glider-gun", "--from", start, "-g", 30, "--area", "0,0,36,9")
        return [line.split(",")[1:] for line in hashlife("series", *words).stdout.split()[1:]]

    assert counts(0)[0] == ["36", "0", "0", "36", "9"]
    assert counts("3e20") == counts(0)
