"""search() gives what the command line does."""

import json
import os
import subprocess

import pytest

import hashlife


@pytest.fixture(autouse=True)
def in_a_new_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


@pytest.mark.parametrize(
    ("search", "words"),
    [
        ({"soups": 50, "catagolue": "D4_+2"}, "--soups 50 --catagolue D4_+2"),
        ({"collide": ("glider", "beehive")}, "--collide glider beehive"),
        ({"perturb": "acorn", "margin": 1}, "--perturb acorn --margin 1"),
        ({"perturb": "3o!", "rule": "B3/S23:P9,9"}, "--perturb 3o! --rule B3/S23:P9,9"),
        ({"candidates": "list", "containing": "loaf"}, "--from list --containing loaf"),
        ({"polyominoes": 6, "min_lifespan": 99}, "--polyominoes 6 --min-lifespan 99"),
    ],
)
def test_each_kind_has_the_commands_results_and_hits(tmp_path, search, words):
    (tmp_path / "list").write_text("".join(f"soup:example{i}\n" for i in range(20)))
    command = [os.environ["HASHLIFE"], "search", *words.split(), "-o", "theirs", "--json"]
    assert hashlife.search(**search, output="ours") == json.loads(subprocess.check_output(command))
    assert (tmp_path / "ours").read_text() == (tmp_path / "theirs").read_text() != ""


def test_candidates_may_come_from_a_generator():
    def candidates():
        yield hashlife.load("r-pentomino")
        yield "x = 1, y = 1\n?!"
        yield from ["xq4_153"] * 2000

    with pytest.warns(UserWarning, match="pattern 2"):
        found = hashlife.search(candidates=candidates(), threads=2)
    assert (found["soups"], found["rejected"]["count"]) == (2001, 1)
    assert found["longest"][0]["lifespan"] == 1103


def test_what_a_generator_raises_reaches_the_caller():
    with pytest.raises(ZeroDivisionError):
        hashlife.search(candidates=(f"{6 // n}o!" for n in [2, 1, 0]))


def test_a_search_that_does_not_fit_says_so():
    with pytest.raises(MemoryError):
        hashlife.search(soups=1, size=(1000, 1000), memory=16 << 20)


def test_a_bad_character_in_one_candidate_does_not_lose_the_results():
    bad = "x = 1, y = 1, rule = B2\u2013a/S12\no!"
    with pytest.warns(UserWarning, match="no shape"):
        found = hashlife.search(candidates=[bad, "x = 2, y = 2\n2o$2o!"])
    assert (found["soups"], found["rejected"]["count"]) == (1, 1)
