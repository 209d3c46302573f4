"""search --collide."""

import json
from pathlib import Path

import pytest


def outcomes(found):
    return {
        " ".join(f"{item['count']} {item['apgcode']}" for item in row["census"]): row["count"]
        for row in found["outcomes"]
    }


def test_two_gliders_collide_in_71_ways(hashlife):
    found = hashlife.json("search", "--collide", "glider", "glider")
    assert found["soups"] == 71 == sum(outcomes(found).values())
    assert outcomes(found)[""] == 28 and outcomes(found)["1 xs4_33"] == 6


@pytest.mark.parametrize(("target", "ways"), [("block", 6), ("beehive", 13), ("blinker", 12)])
def test_the_order_of_the_objects_makes_no_difference(hashlife, target, ways):
    found = hashlife.json("search", "--collide", "glider", target)
    assert found["soups"] == ways
    assert hashlife.json("search", "--collide", target, "glider") == found


def test_each_sample_has_its_outcome(hashlife):
    for row in hashlife.json("search", "--collide", "lwss", "blinker")["outcomes"]:
        assert hashlife.json("analyse", row["samples"][0]["pattern"])["census"] == row["census"]


@pytest.mark.slow
def test_no_course_is_missed(hashlife):
    """Gliders are aimed from afar at an oscillator of odd period, on every lane and phase."""
    found = hashlife.json("search", "--collide", "glider", "pentadecathlon")
    row = ["..O....O..", "OO.OOOO.OO", "..O....O.."]
    target = [(x, y) for y, line in enumerate(row) for x, cell in enumerate(line) if cell == "O"]
    glider = [(1, 0), (2, 1), (0, 2), (1, 2), (2, 2)]
    Path("shots").mkdir()
    for lane in range(-20, 25):
        for distance in range(40, 55):
            cells = target + [(x + lane - distance, y - distance) for x, y in glider]
            text = "#Life 1.06\n" + "".join(f"{x} {y}\n" for x, y in cells)
            Path(f"shots/{lane} {distance}.lif").write_text(text)
    fates = map(json.loads, hashlife("analyse", "shots", "--json").stdout.splitlines())
    struck = outcomes_of([fate["census"] for fate in fates if fate["lifespan"] > 0])
    assert len(struck) > 20 and struck == outcomes_of(row["census"] for row in found["outcomes"])


def outcomes_of(censuses):
    return {json.dumps(census) for census in censuses}


@pytest.mark.parametrize(
    ("words", "cause"),
    [
        (["block", "blinker"], "never meet"),
        (["glider", "acorn"], "second pattern is no still life"),
        (["glider"], "two patterns"),
        (["glider", "glider", "--torus", 64], "unbounded plane"),
    ],
)
def test_what_cannot_collide_is_refused(hashlife, words, cause):
    assert cause in hashlife("search", "--collide", *words, code=2).stderr
