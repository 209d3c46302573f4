"""Catagolue's soups, and its codes for linear growth."""

from pathlib import Path

import pytest

BLOCK_LAYER = "yl144_1_16_afb5f3db909e60548f086e22ee3353ac"
GLIDER_MAKER = "yl384_1_59_7aeb1999980c43b4945fb7fcdb023326"


def census(found):
    return {row["apgcode"]: row["count"] for row in found["census"]}


@pytest.mark.slow
@pytest.mark.parametrize("symmetry", ["C2_2", "D4_x1", "D8_4", "2x128"])
def test_a_listed_soup_opens_as_a_pattern(hashlife, symmetry):
    found = hashlife.json("search", "--catagolue", symmetry, "--seed", "k_x", "--soups", 40)
    best = found["longest"][0]
    assert found["catagolue"] == symmetry
    assert best["pattern"] == f"soup:{symmetry}:{best['soup']}"
    assert hashlife.json("analyse", best["pattern"])["lifespan"] == best["lifespan"]


@pytest.mark.slow
@pytest.mark.parametrize(
    ("seed", "code", "blocks", "gliders"),
    [("k_grow8110", BLOCK_LAYER, 55, 6), ("k_grow296", GLIDER_MAKER, 84, 19)],
)
def test_only_catagolues_census_counts_growth(hashlife, seed, code, blocks, gliders):
    words = ["search", "--seed", seed, "--soups", 1]
    plain, listed = hashlife.json(*words), hashlife.json(*words, "--catagolue", "C1")
    assert plain["growing"]["count"] == listed["growing"]["count"] == 1
    assert census(plain) == {}
    assert [census(listed)[key] for key in (code, "xs4_33", "xq4_153")] == [1, blocks, gliders]


def test_a_soup_opens_by_its_address(hashlife):
    address = "https://catagolue.hatsya.com/hashsoup/D2_%2B1/k_x7/b36s23"
    hashlife("convert", address, "a.rle")
    hashlife("convert", "soup:D2_+1:k_x7", "b.rle", "--rule", "HighLife")
    assert Path("a.rle").read_text() == Path("b.rle").read_text()


@pytest.mark.parametrize(
    ("words", "cause"),
    [
        (["--catagolue", "D8"], "D8_1, D8_4"),
        (["--catagolue", "C1", "--size", 20], "--size"),
        (["--catagolue", "C1", "--seed", "a:b"], "colon"),
        (["--catagolue", "1x256", "--torus", 64], "do not fit"),
    ],
)
def test_bad_settings_are_refused(hashlife, words, cause):
    assert cause in hashlife("search", "--soups", 1, *words, code=2).stderr
