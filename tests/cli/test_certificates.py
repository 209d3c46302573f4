"""What 'analyse --certificate' writes, and that the checker accepts it."""

import json
import random
from pathlib import Path

import pytest
from certificates import BLOCK, GLIDER, STORED, certify, decode, encode, moved, rle

STORED_FACTS = {
    "repeat": "with least period 15 and move (0, 0).",
    "ash": "From generation 1103, and from no earlier one,",
    "figure": "at generation 1048620 + 60n is 174806 + 10n,",
    "bouncer": "A round of size n is followed by one of size 4n + 1.",
}


@pytest.mark.parametrize(("kind", "fact"), STORED_FACTS.items())
def test_a_stored_certificate_of_each_kind_is_still_accepted(checker, kind, fact):
    file = STORED / f"certificate-1-{kind}.json"
    assert json.loads(file.read_text())["claim"]["kind"] == kind
    assert fact in checker(file).stdout


def assert_proves_the_report(checker, report):
    printed = checker("proof.json").stdout
    if report["verdict"] == "grows":
        law = report["growth"]["law"]
        first, gain, _ = law["terms"]
        assert f"generation {law['start']} + {law['period']}n is {first} + {gain}n" in printed
        assert f"it grows {report['growth']['order']}" in printed
        return
    assert f"From generation {report['lifespan']}, and from no earlier one" in printed
    assert f"population at {report['lifespan']} is {report['final_population']}.\n" in printed
    assert ("it is empty" in printed) == (report["verdict"] == "dies")
    if periodic := report["periodic"]:
        assert f"least period {periodic['period']} and move ({periodic['dx']}, " in printed


@pytest.mark.parametrize(
    "words",
    [
        *map(
            str.split,
            ["diehard", "acorn", "pulsar", "copperhead", "simkin-glider-gun", "spacefiller"],
        ),
        ["x = 0, y = 0\n!"],
        ["pentadecathlon", "--period", "15e40"],
        ["x = 3, y = 3, rule = LifeHistory\nBA$2.C$3A!"],
        [rle(GLIDER | moved(BLOCK, 10**9, 10**9))],
    ],
    ids=lambda words: words[0][:20],
)
def test_the_checker_proves_what_the_analysis_reports(hashlife, checker, words):
    report = hashlife.json("analyse", *words, "--certificate", "proof.json")
    assert_proves_the_report(checker, report)


@pytest.mark.slow
def test_a_collision_beyond_64_bits_is_certified(hashlife, checker):
    """Only a figure of heads alone can prove this, and its numbers have to be strings."""
    far = 10**30
    cells = GLIDER | moved(BLOCK, far, far + 3) | moved({(0, 0), (1, 0), (2, 0)}, 0, 50)
    Path("far.mc").write_text("\n".join(["[M2]", *encode(cells)["macrocell"], ""]))
    report = hashlife.json("analyse", "far.mc", "--certificate", "proof.json")
    assert int(report["lifespan"]) > 3 * far
    assert json.loads(Path("proof.json").read_text())["claim"]["lifespan"] == report["lifespan"]
    assert_proves_the_report(checker, report)


RULES = ["B3/S23", "B36/S23", "B368/S245", "B3/S2-i34q", "B2/S34H", "B2/S013V"]
B0_RULES = ["B0123478/S01234678", "B01245/S0125", "B0134/S", "B017/S1"]


@pytest.mark.slow
@pytest.mark.parametrize("rule", RULES + B0_RULES)
def test_seeded_soups_are_certified_from_even_and_odd_generations(hashlife, checker, rule):
    chance = random.Random(rule)
    for generation in range(8):
        cells = {(x, y) for x in range(7) for y in range(7) if chance.random() < 0.4}
        Path("soup.rle").write_text(f"#CXRLE Gen={generation}\n" + rle(cells, rule))
        report = hashlife.json("analyse", "soup.rle", "--certificate", "proof.json")
        assert_proves_the_report(checker, report)


def test_the_start_is_the_pattern_moved_to_the_origin(hashlife):
    assert decode(certify(hashlife, rle(moved(GLIDER, 70, 9)))["start"]) == GLIDER


def test_the_checker_spells_the_rule_from_its_table(hashlife, checker):
    certificate = certify(hashlife, "glider", "--rule", "B3/S2-i34q")
    first, second = checker.accepts(certificate).splitlines()[:2]
    assert second == "  Not checked: that it is called B3/S2-i34q"
    same = certify(hashlife, "glider", "--rule", first.removeprefix("Rule: "))
    assert same["rule"]["table"] == certificate["rule"]["table"]


@pytest.mark.slow
@pytest.mark.parametrize(
    ("words", "code", "cause"),
    [
        (["acorn", "--max-generations", "9"], 3, "undecided"),
        (["o!", "--rule", "B1/S"], 1, "inferred"),
        (["acorn", "--torus", "32x32"], 2, "bounded grid, as 'B3/S23:T32,32'"),
        (["acorn", "--rule", "345/2/4"], 2, "345/2/4"),
        (["x = 5, y = 1, rule = LifeHistory\n3A.F!"], 2, "walls"),
        (["acorn", "glider"], 2, "one pattern at a time"),
        (["acorn", "--report", "./proof.json"], 2, "the file of --report"),
    ],
)
def test_without_a_certificate_the_cause_is_given_and_the_file_kept(hashlife, words, code, cause):
    Path("proof.json").write_text("old")
    done = hashlife("analyse", *words, "--certificate", "proof.json", code=code)
    assert cause in done.stderr
    assert (done.stdout == "") == (code == 2)
    assert Path("proof.json").read_text() == "old"


@pytest.mark.parametrize("source", ["a.rle", "./a.rle#1", "link.rle"])
def test_the_input_is_never_overwritten(hashlife, source):
    Path("a.rle").write_text(rle(GLIDER))
    Path("link.rle").symlink_to("a.rle")
    assert "own file" in hashlife("analyse", source, "--certificate", "a.rle", code=2).stderr
    assert Path("a.rle").read_text() == rle(GLIDER)


def test_a_file_that_cannot_be_written_is_refused_before_the_analysis(hashlife):
    assert hashlife("analyse", "acorn", "--certificate", "no/such.json", code=1).stdout == ""
    assert "standard output" in hashlife("analyse", "acorn", "--certificate", "-", code=2).stderr
