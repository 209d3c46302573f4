"""objects, find and analyse --infobox."""

import json
import signal
import subprocess
from pathlib import Path

import pytest


def objects(hashlife, *words, **options):
    lines = hashlife("objects", *words, "--json", **options).stdout.splitlines()
    return [json.loads(line) for line in lines]


def test_the_r_pentomino_leaves_25_objects_of_which_6_are_gliders(hashlife):
    listed = objects(hashlife, "r-pentomino", "-g", 1103)
    gliders = [item for item in listed if item["name"] == "glider"]
    assert (len(listed), len(gliders)) == (25, 6)
    assert objects(hashlife, "r-pentomino", "-g", 1103, "--only", "ships") == gliders
    assert objects(hashlife, "r-pentomino", "-g", 1103, "--only", "xq4_163") == gliders

    def tracks(ships):
        return sorted([ship[key] for key in ("lane", "timing", "colour")] for ship in ships)

    assert tracks(hashlife.json("analyse", "r-pentomino")["ships"]) == tracks(gliders)


def test_what_does_not_repeat_is_an_active_region(hashlife):
    (region,) = objects(hashlife, "r-pentomino")
    assert (region["apgcode"], region["population"]) == (None, 5)


def test_the_ash_is_saved_without_its_gliders(hashlife):
    hashlife("objects", "acorn", "-g", 5206, "--only", "ash", "-o", "ash.rle")
    ash = hashlife.json("info", "ash.rle")
    assert (ash["population"], ash["generation"]) == (633 - 13 * 5, 5206)
    assert hashlife.json("analyse", "ash.rle")["ships"] == []


@pytest.mark.slow
def test_an_endless_list_keeps_its_limit_and_its_timeout(hashlife):
    words = ["gosper-glider-gun", "-g", "1e30"]
    assert len(objects(hashlife, *words, "--limit", 7)) == 7
    done = hashlife("objects", *words, "--timeout", 0.5, "-o", "all.mc", code=3)
    assert "nothing was saved" in done.stderr and not Path("all.mc").exists()


@pytest.mark.parametrize("words", [["objects"], ["find", "--limit", "1e18", "glider"]])
def test_ctrl_c_ends_a_list_that_is_streaming(hashlife, words):
    command = hashlife.command(*words, "gosper-glider-gun", "-g", "1e30")
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.PIPE) as process:
        assert len(process.stdout.read(10_000)) == 10_000
        process.send_signal(signal.SIGINT)
        process.communicate()
    assert process.returncode == 130


def test_find_counts_all_and_lists_some(hashlife):
    found = hashlife.json("find", "block", "acorn", "-g", 5206, "--limit", 3)
    assert (found["count"], len(found["matches"])) == (34, 3)
    gliders = hashlife.json("find", "glider", "gosper-glider-gun", "-g", "3e30", "--limit", 0)
    assert (gliders["count"], gliders["matches"]) == (str(10**29), [])


def test_find_replaces(hashlife):
    hashlife("find", "block", "acorn", "-g", 5206, "--replace", "o!", "-o", "dots.rle")
    assert hashlife.json("info", "dots.rle")["population"] == 633 - 34 * 3


@pytest.mark.parametrize(
    ("words", "cause"),
    [
        (["find", "b!", "acorn"], "the needle is empty"),
        (["find", "o2000bo!", "acorn", "-g", "1e99"], "the needle is too large"),
        (["find", "block", "acorn", "--replace", "tub"], "-o FILE"),
        (["objects", "acorn", "--only", "nonsense"], "an object's name"),
        (["objects", "acorn", "--torus", 20], "bounded grid"),
        (["objects", "x = 2, y = 1, rule = JvN29\nAB!"], "two states"),
        (["find", "block", "x = 2, y = 1, rule = /2/3\nAB!"], "two states"),
    ],
)
def test_a_refusal_names_its_cause(hashlife, words, cause):
    assert cause in hashlife(*words, code=2).stderr


@pytest.mark.parametrize(
    ("pattern", "template", "fields"),
    [
        ("xs4_33", "Stilllife", {"name": "block", "c": "4"}),
        ("pulsar", "Oscillator", {"c": "48", "bx": "15", "p": "3", "h": "42.67", "v": "0.73"}),
        ("xq4_6frc", "Spaceship", {"dir": "Orthogonal", "s": "c/2", "z": "2c/4", "m": "2"}),
        ("lidka", "Methuselah", {"mcps": "21", "l": "29055", "fpop": "1623"}),
        ("gosper-glider-gun", "Gun", {"p": "30"}),
    ],
)
def test_the_infobox_suits_the_pattern(hashlife, pattern, template, fields):
    first, *lines, last = hashlife("analyse", pattern, "--infobox").stdout.splitlines()
    assert (first, last) == ("{{" + template, "}}")
    given = dict(map(str.strip, line[1:].split("=")) for line in lines)
    assert given.items() >= fields.items()


def test_a_name_stays_text_in_the_infobox(hashlife):
    text = "#N a}}|x=[[b]]<i>~~~~\n#O {{c}}\nx = 2, y = 2\n2o$2o!"
    inside = hashlife("analyse", "-", "--infobox", stdin=text).stdout[2:-3]
    assert not set(inside) & set("{}[]<>~")
    assert inside.count("|") == inside.count("=") == inside.count("\n") - 1


def test_a_cordership_keeps_its_code_however_it_lies(hashlife):
    """Aidan F. Pierce's of 2017. Its parts are far apart, and only the whole repeats."""
    code = (
        "xq96_y8573w8aegvzys33zwg8gyvoozsvv0338gy2442cia049uo239e4z037e8x1z08464ogzy011zy3oozyf51"
        "guozyd2451032"
    )
    hashlife("compose", code, "turn=rotate_90", "gen=37", "-o", "a.rle")
    report = hashlife.json("analyse", "a.rle")
    assert report["census"] == [{"apgcode": code, "name": "2-engine Cordership", "count": 1}]
    assert report["periodic"]["apgcode"] == hashlife.json("objects", "a.rle")["apgcode"] == code
