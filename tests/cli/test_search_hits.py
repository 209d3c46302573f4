"""--min-lifespan, --containing and -o."""

import json
import re
from pathlib import Path

import pytest

SOUPS = ["search", "--seed", "example", "--soups"]


def names_in(path):
    return re.findall(r"^#N (.*)", Path(path).read_text(), re.M)


def test_the_least_lifespan_is_exact(hashlife):
    for least, count in [(1103, 1), (1104, 0)]:
        found = hashlife.json("search", "--polyominoes", 5, "--min-lifespan", least)
        assert found["hits"]["count"] == count


def test_the_hits_are_the_soups_that_analyse_would_pick(hashlife):
    soups = [f"soup:example{i}" for i in range(120)]
    fates = [json.loads(line) for line in hashlife("analyse", *soups, "--json").stdout.splitlines()]
    wanted = [
        soup
        for soup, fate in zip(soups, fates, strict=True)
        if fate["lifespan"] >= 500 and "xs7_2596" in [row["apgcode"] for row in fate["census"]]
    ]
    words = ["--min-lifespan", 500, "--containing", "loaf", "-o", "hits.rle"]
    assert 10 < hashlife.json(*SOUPS, 120, *words)["hits"]["count"] == len(wanted) < 100
    assert names_in("hits.rle") == wanted
    first = json.loads(hashlife("analyse", "hits.rle", "--json").stdout.splitlines()[0])
    assert first["census"] == fates[soups.index(wanted[0])]["census"]


def test_an_object_may_be_named_in_any_phase_or_by_its_family(hashlife):
    def hits(name):
        return hashlife.json(*SOUPS, 300, "--containing", name)["hits"]

    assert hits("xp2_111") == hits("blinker") == hits("xp2_7")
    assert 0 < hits("toad")["count"] < hits("blinker")["count"] <= hits("xp2")["count"]


@pytest.mark.slow
def test_a_resumed_search_writes_every_hit_once_and_in_order(hashlife):
    words = ["--min-lifespan", 4000, "-o"]
    whole = hashlife.json(*SOUPS, 3500, *words, "whole.rle", "--threads", 1)
    hashlife(*SOUPS, 1500, *words, "parts.rle", "--database", "a.db")
    parts = hashlife.json(*SOUPS, 3500, *words, "parts.rle", "--database", "a.db", "--threads", 3)
    assert parts == whole and len(names_in("whole.rle")) == whole["hits"]["count"] > 20
    assert Path("parts.rle").read_text() == Path("whole.rle").read_text()


@pytest.mark.parametrize(
    ("words", "cause"),
    [
        (["--containing", "teapot"], "no apgcode"),
        (["--containing", "xs4_33", "--rule", "Seeds"], "does not repeat"),
        (["--containing", "xs8_rr"], "counts as 2 objects"),
        (["--containing", "block", "--torus", 32], "bounded grid"),
        (["-o", "hits.mc"], "plain RLE"),
        (["-o", "a.db", "--database", "a.db"], "overwrite"),
    ],
)
def test_what_could_never_be_found_or_written_is_refused(hashlife, words, cause):
    assert cause in hashlife(*SOUPS, 1, *words, code=2).stderr


@pytest.mark.parametrize("words", [["--perturb", "a.rle"], ["--collide", "glider", "a.rle#1"]])
def test_hits_overwrite_no_pattern(hashlife, words):
    Path("a.rle").write_text("2o$2o!")
    assert "overwrite" in hashlife("search", *words, "-o", "a.rle", code=2).stderr
    assert Path("a.rle").read_text() == "2o$2o!"
