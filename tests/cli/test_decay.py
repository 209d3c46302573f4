"""Objects, lifespans and searches in Generations and Larger than Life."""

import json
from pathlib import Path

import pytest

BOSCO = "R5,C0,M1,S34..58,B34..45,NM"
# Brian's Brain among every other cell, so that ships cross two in a generation.
SWIFT = "R2,C3,S,B2,NW1010100000100010000010101"


def census_of(report):
    return {entry["apgcode"]: entry["count"] for entry in report["census"]}


@pytest.mark.parametrize(
    ("rule", "cells", "code"),
    [
        ("/2/3", "AB$AB", "xq1_03_3"),
        ("345/2/4", "ABC$ABC", "xq1_11_66_22"),
        ("/2/6", "ABCDE$ABCDE", "xq1_11_uu_aa_66"),
        ("23/3/5", "2A$2A", "xs4_33"),
    ],
)
def test_a_code_has_the_layers_of_lifelib(hashlife, rule, cells, code):
    text = f"x = 5, y = 2, rule = {rule}\n{cells}!"
    report = hashlife.json("analyse", "-", stdin=text)
    assert census_of(report) == {code: 1} and report["periodic"]["apgcode"] == code
    assert report["census"][0]["name"] is None
    digests = [hashlife.json("info", each, "--rule", rule)["digest"] for each in (text, code)]
    assert digests[0] == digests[1]


@pytest.mark.parametrize(
    ("code", "rule"),
    [
        ("xq1_3_03", "Life"),
        ("xq1_3_03", "LifeHistory"),
        ("xq1_3_3", "/2/3"),
        ("xq1_11_66_22", "/2/3"),
    ],
)
def test_layers_that_are_no_states_of_the_rule_are_refused(hashlife, code, rule):
    assert "states of the rule" in hashlife("info", code, "--rule", rule, code=2).stderr


def test_a_catagolue_address_gives_the_rule_and_the_states(hashlife):
    report = hashlife.json("info", "https://catagolue.hatsya.com/object/xq1_11_66_22/g4b2s345")
    assert (report["rule"], report["states"]) == ("345/2/4", {"1": 2, "2": 2, "3": 2})


@pytest.mark.parametrize(
    ("rule", "pair", "closing"),
    [("/2/3", "BA{0}.AB$BA{0}.AB", 2), (SWIFT, "B.A{0}.A.B2$B.A{0}.A.B", 4)],
)
def test_a_far_collision_is_a_near_one_later(hashlife, rule, pair, closing):
    def fate(gap):
        text = f"x = 0, y = 0, rule = {rule}\n{pair.format(gap)}!"
        return hashlife.json("analyse", "-", stdin=text)

    near, far = fate(41), fate(41 + closing * 10**12)
    assert far["proven"] and far["lifespan"] == near["lifespan"] + 10**12
    assert census_of(far) == census_of(near)


def test_a_period_that_is_given_has_its_census_too(hashlife):
    words = ["analyse", "xq1_11_66_22", "--rule", "345/2/4"]
    found, told = hashlife.json(*words), hashlife.json(*words, "--period", 1)
    for key in ("census", "ships", "periodic", "cycle_length"):
        assert found[key] == told[key] is not None


@pytest.mark.slow
def test_growth_is_undecided_and_says_why(hashlife):
    report = hashlife.json("analyse", "soup:a0", "--rule", "345/2/4", code=3)
    assert "keeps rising" in report["reason"]


def test_objects_are_listed_and_saved_with_their_states(hashlife):
    text = "x = 0, y = 0, rule = /2/3\nAB20.A$AB!"
    lines = map(json.loads, hashlife("objects", "-", "--json", stdin=text).stdout.splitlines())
    assert [(line["apgcode"], line["population"]) for line in lines] == [("xq1_03_3", 4), (None, 1)]
    hashlife("objects", "-", "--only", "xq1_3_03", "-o", "a.rle", stdin=text)
    assert Path("a.rle").read_text().endswith("\nAB$AB!\n")


@pytest.mark.slow
@pytest.mark.parametrize("rule", ["12/34/3", "12/34/3:T20,20", BOSCO])
def test_the_records_of_a_search_are_what_analyse_finds(hashlife, rule):
    results = hashlife.json("search", "--soups", 20, "--seed", "a", "--rule", rule, "--top", 2)
    assert len(results["longest"]) == 2
    for find in results["longest"]:
        report = hashlife.json("analyse", find["pattern"], "--rule", rule)
        assert report["lifespan"] == find["lifespan"]


def test_a_search_takes_patterns_with_states_and_gives_them_back(hashlife):
    text = "x = 0, y = 0, rule = /2/3\nAB$AB!\n"
    hashlife("search", "--from", "-", "--containing", "xq1_3_03", "-o", "a.rle", stdin=text)
    assert Path("a.rle").read_text().endswith("\nAB$AB!\n")


def test_a_report_draws_the_objects_of_decaying_states(hashlife):
    hashlife("analyse", "xq1_11_66_22", "--rule", "345/2/4", "--report", "a.html")
    census = Path("a.html").read_text().partition("<h2>Census</h2>")[2]
    assert "xq1_11_66_22" in census and census.count("<path fill=") == 3


@pytest.mark.parametrize(
    ("words", "cause"),
    [
        ("recipe block --rule JvN29", "two states at range 1"),
        ("run block -g -1 --rule /2/3:T9,9", "two states at range 1"),
        (f"analyse block --rule {BOSCO} --certificate a.json", "two states at range 1"),
        (f"convert block a.lif --rule {BOSCO}", "cannot hold a pattern of the rule"),
    ],
)
def test_a_refusal_names_what_the_rule_lacks(hashlife, words, cause):
    assert cause in hashlife(*words.split(), code=2).stderr
