"""when, compose, rewinding, recipe, conduit, info of many, and searches that vary a pattern."""

import json
from pathlib import Path

import pytest


def lines(hashlife, *words, **options):
    return [json.loads(line) for line in hashlife(*words, "--json", **options).stdout.splitlines()]


def test_when_lists_saves_and_says_how_far_it_looked(hashlife):
    found = lines(
        hashlife, "when", "r-pentomino", "--population", ">=319", "--limit", 5, "-o", "a.rle"
    )
    assert [(line["generation"], line["proven"]) for line in found] == [(821, True), (None, True)]
    assert hashlife.json("info", "a.rle")["population"] == 319
    later = hashlife.json("when", "a.rle", "--population", "<319")
    assert (later["generation"], later["absolute_generation"]) == (1, 822)
    cut = hashlife.json("when", "acorn", "--population", "=0", "--max-generations", 99, code=3)
    assert (cut["generation"], cut["proven"], cut["generations_examined"]) == (None, False, 99)


@pytest.mark.slow
@pytest.mark.parametrize(
    ("words", "cause"),
    [
        ("when acorn", "one condition"),
        ("when acorn --population 5", ">="),
        ("when acorn --changes 0,0,1,1 --area 0,0,1,1", "--area"),
        ("when acorn --appears block --torus 30x30", "bounded grid"),
        ("run r-pentomino -g -1", "active region of 5 cells"),
        ("run glider -g -1 --checkpoint a.mc", "--checkpoint"),
        ("compose at=1,2 block", "must follow a pattern"),
        ("compose block minus", "must be followed"),
        ("compose block turn=left", "rotate_90"),
        ("compose block acorn gen=-1", "'acorn': only objects"),
        ("compose block at=9,0 --torus 20x20", "outside the grid"),
        ("compose block trun=flip_x", "'trun' is no setting"),
        ("when glider --population 5", "a comparison such as"),
        ("run glider -g 1 --method fast", "not 'fast'"),
        ("recipe block", "no glider"),
        ("conduit acorn", "catalyst"),
        ("conduit gosper-glider-gun", "a gun of period 30"),
        ("conduit simkin-glider-gun", "a gun of period 120"),
        ("search --vary-rule glider --between B36/S23 B3/S23", "no rule lies between"),
        (
            "search --vary-rule glider --between B3/S23 B345678/S2345678 --isotropic",
            "take a sample",
        ),
        ("search --collide glider glider --window 3", "three"),
    ],
)
def test_a_refusal_gives_its_cause(hashlife, words, cause):
    assert cause in hashlife(*words.split(), code=2).stderr


def test_a_rewound_file_runs_forward_to_where_it_began(hashlife):
    hashlife("run", "snark", "-g", "-1e20", "-o", "early.mc")
    hashlife("run", "early.mc", "--until", 0, "-o", "back.rle")
    assert hashlife.json("compose", "back.rle", "xor", "snark")["population"] == 0


def test_compose_turns_places_and_subtracts(hashlife):
    made = hashlife.json("compose", "herschel", "turn=rotate_90", "at=-5,7", "shift=1,0")
    assert made["bounding_box"] == {"x": -4, "y": 7, "width": 4, "height": 3}
    assert hashlife.json("compose", "snark", "minus", "snark", "only=ash")["population"] == 5


@pytest.mark.parametrize(
    ("one", "other", "option"),
    [
        ("AB$AB!", "AB$AB$!", "--rule=/2/3"),
        ("BA$BA!", "xq1_03_3", "--rule=/2/3"),
        ("x = 3, y = 3\nbo$2bo$3o!", "glider", "--torus=10x10"),
    ],
)
def test_every_part_is_read_as_the_first_is(hashlife, one, other, option):
    assert hashlife.json("compose", one, option)["population"] > 0
    assert hashlife.json("compose", one, "xor", other, option)["population"] == 0


def test_info_brings_duplicates_together(hashlife):
    Path("all").mkdir()
    hashlife("convert", "acorn", "all/a.rle")
    hashlife("convert", "glider", "all/b.rle")
    hashlife("convert", "acorn", "all/c.mc", "--rotate", 90, "--shift", "9,9")
    Path("all/d.rle").write_text("x = 1, y = 1\n%!")
    a, b, c = (line["digest"] for line in lines(hashlife, "info", "all", code=2))
    assert a == c != b
    assert a in hashlife("info", "acorn", "block", "--csv").stdout.splitlines()[1]


@pytest.mark.slow
def test_each_rule_of_a_range_has_the_fate_that_analyse_finds(hashlife):
    words = ("search", "--vary-rule", "b-heptomino", "--between", "B3/S23", "B38/S0238")
    found = hashlife.json(*words, "--threads", 2)
    assert (found["rules"], found["rules_in_range"]) == (8, 8)
    assert found == hashlife.json(*words, "--threads", 1)
    assert found["ships"][0]["speed"] == "c/4 diagonal"
    assert found["longest"]
    for record in found["longest"]:
        fate = hashlife.json("analyse", "b-heptomino", "--rule", record["rule"])
        assert fate["lifespan"] == record["lifespan"]


def test_a_range_of_rules_does_not_drop_the_cells_that_kill(hashlife):
    def search(cells, **options):
        text = f"x = 3, y = 2, rule = LifeHistory\n{cells}!"
        return hashlife("search", "--vary-rule", text, "--between", "Life", "B3/S238", **options)

    assert search("2AD$2A").stdout.startswith("2 rules")
    assert "state 6" in search("2AF$2A", code=2).stderr


@pytest.mark.slow
def test_a_sample_of_rules_goes_by_its_seed(hashlife):
    def rules(seed):
        words = ("block", "--between", "B3/S23", "B345678/S2345678", "--isotropic", "--sample", 5)
        found = hashlife.json("search", "--vary-rule", *words, "--seed", seed)
        return [record["rule"] for record in found["longest"]]

    assert rules("a") == rules("a") != rules("b")
    assert len(set(rules("a"))) == 5


def test_three_objects_come_from_afar_and_all_take_part(hashlife):
    def count(window):
        words = ("glider", "block", "block", "--window", window, "-o", "hits.rle")
        return hashlife.json("search", "--collide", *words)["hits"]["count"]

    assert count(0) < count(2)
    for number in range(1, count(2), 9):
        (recipe,) = lines(hashlife, "recipe", f"hits.rle#{number}")
        assert (recipe["gliders"], recipe["rewindable"]) == (1, True)
        assert recipe["target"] == [{"apgcode": "xs4_33", "name": "block", "count": 2}]


@pytest.mark.slow
def test_changes_that_rejoin_the_original_can_be_left_out(hashlife):
    def lifespans(*words):
        found = hashlife.json("search", "--perturb", "acorn", *words)
        return [record["lifespan"] for record in found["longest"]]

    assert 5206 in lifespans()
    assert 5206 not in lifespans("--diverging")


@pytest.mark.parametrize(
    ("words", "frames"),
    [("pulsar", 3), ("pulsar -g 6", 6), ("pulsar -g 7", 8), ("lwss --follow", 4), ("acorn", 101)],
)
def test_a_gif_of_an_oscillator_loops_over_its_period(hashlife, words, frames):
    hashlife("render", *words.split(), "-o", "a.gif", "--size", "60x60")
    assert Path("a.gif").read_bytes().count(b"\x21\xf9\x04") == frames


def test_the_infobox_takes_names_and_credits_apart(hashlife):
    text = "#N eater1.rle\n#O Ann May & Bo, 4 May 1971\nx = 4, y = 4\n2o$obo$2bo$2b2o!"
    box = hashlife("analyse", "-", "--infobox", stdin=text).stdout.splitlines()[1:-1]
    fields = dict(map(str.strip, line[1:].split("=")) for line in box)
    wanted = {"name": "eater 1", "pname": "eater1", "discoverer": "Ann May", "discoverer2": "Bo"}
    assert fields.items() >= (wanted | {"discoveryear": "1971"}).items()
    assert hashlife("analyse", "snark", "--infobox").stdout.startswith("{{Pattern\n")


@pytest.mark.slow
def test_three_gliders_make_a_pentadecathlon(hashlife):
    """Heinrich Koenig found this in 1997."""
    hashlife(
        "search", "--collide", *["glider"] * 3, "--containing", "pentadecathlon", "-o", "a.rle"
    )
    recipe = hashlife.json("recipe", "a.rle")
    assert (recipe["gliders"], recipe["rewindable"]) == (3, True)
    assert [entry["name"] for entry in recipe["census"]] == ["pentadecathlon"]


def test_a_herschel_conduit_has_both_repeat_times(hashlife):
    """Dave Buckingham's Fx119."""
    text = hashlife("conduit", "o$obo$3o$2bo12$9b2o$4b2o3b2o$4b2o3$3b2o$4bo4b2o$b3o5b2o$bo!").stdout
    assert "Herschel at (20, 15) heading E, straight on, flipped, after 119 generations" in text
    assert "glider at (12, -19) heading NW, turned 135 degrees left, after 73 generations" in text
    assert text.endswith("225\n              160 if the output's first glider is suppressed\n")
