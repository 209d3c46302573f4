"""Rules of many states, their files, and zips."""

import json
import random
import zipfile
from pathlib import Path

import pytest
from PIL import Image

# State 1 is a spark that runs along a fuse of 3, with a tail of 2.
FUSE = """@RULE Fuse
@TABLE
n_states:4
neighborhood:vonNeumann
symmetries:rotate4
var a={0,1,2,3}
var b={a}
var c={a}
var d={a}
1,a,b,c,d,2
2,a,b,c,d,3
3,1,a,b,c,1  # It catches.
@COLORS
0 1 2 3
1 255 0 9 the spark
"""
RING = "x = 4, y = 3, rule = Fuse\nBA2C$C2.C$4C!\n"


def write(path, text):
    Path(path).parent.mkdir(exist_ok=True)
    Path(path).write_text(text)


def test_a_rule_file_is_sought_beside_the_pattern_and_then_in_each_folder(hashlife):
    write("p/ring.rle", RING)
    Path("none").mkdir()
    error = hashlife("run", "p/ring.rle", "-g", 1, "--rules", "none", code=2).stderr
    assert "no Fuse.rule in p, none, " in error and "ring.rle: line 1, " in error
    write("rules/Fuse.rule", "\ufeff" + FUSE.replace("\n", "\r\n"))
    words = ["run", "p/ring.rle", "-g", 2, "-o", "-", "--rules", "rules", "--rules", "none"]
    assert hashlife(*words).stdout.endswith("2CBA$C2.C$4C!\n")
    write("p/Fuse.rule", FUSE.replace("3,1,a,b,c,1", ""))
    assert hashlife(*words).stdout.endswith("4C$C2.C$4C!\n")


def test_a_rule_file_may_follow_the_pattern_and_stays_with_it(hashlife):
    later = hashlife("run", "-", "-g", 1, "-o", "-", stdin=RING + "\n" + FUSE).stdout
    report = hashlife.json("run", "-", "-g", "1e30", stdin=later)
    assert (report["rule"], report["population"]) == ("Fuse", 10)
    assert report["states"] == {"1": 1, "2": 1, "3": 8}
    assert "rule file" in hashlife("convert", "-", "a.mc", stdin=later).stderr


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ("n_states:4", "n_states:300", ":3: expected a count of states from 2 to 256"),
        ("vonNeumann", "Margolus", ":4: the neighborhood must be"),
        ("rotate4", "rotate8", ":5: this neighborhood has no symmetry 'rotate8'"),
        ("{0,1,2,3}", "{0,4}", ":6: expected a state from 0 to 3, not '4'"),
        ("1,a,b,c,d,2", "1,a,b,c,e,2", ":10: no variable is called 'e'"),
        ("1,a,b,c,d,2", "1,a,b,c,2", ":10: a transition has 6 entries"),
        ("1,a,b,c,d,2", "1,a,b,c,0,d", ":10: the output 'd' is not among the inputs"),
        ("1,a,b,c,d,2", "0,a,b,c,d,2", ":2: empty space comes alive"),
        ("@TABLE", "@TREE\nnum_states=2\nnum_neighbors=4\nnum_nodes=1\n2 0 0\n@X", ":6: node 0"),
    ],
)
def test_a_bad_rule_file_gives_its_line_and_the_cause(hashlife, old, new, message):
    write("ring.rle", RING)
    write("Fuse.rule", FUSE.replace(old, new))
    assert "Fuse.rule" + message in hashlife("run", "ring.rle", "-g", 1, code=2).stderr
    assert hashlife("convert", "ring.rle", "-").stdout == RING


def test_a_table_is_never_multiplied_out(hashlife):
    variables = "".join(f"var {name}={{{','.join(map(str, range(1, 256)))}}}\n" for name in "abcd")
    head = "@TABLE\nn_states:256\nneighborhood:Moore\nsymmetries:permute\n"
    write("Vast.rule", head + variables + "0,a,a,b,b,c,c,d,d,d\n")
    ring = "x = 3, y = 3, rule = Vast\nyOyOB$C.B$CqAqA!"
    assert hashlife.json("run", "-", "-g", 1, stdin=ring)["states"]["2"] == 3


@pytest.mark.parametrize(
    ("old", "new"),
    [
        ("{0,1,2,3}", "{0,1,2,3]"),
        ("{0,1,2,3}", "{0,1,2,3};"),
        ("2,a,b,c,d,3", "2,a,b,c,d,3;"),
        ("n_states:4", "n_states:4;"),
        ("@TABLE", "  @TABLE has the transitions\n@TREE would be quicker\n  @TABLE\n@TABLE"),
        ("@RULE Fuse", "@RULE files may follow\n@RULE Fuse"),
    ],
)
def test_slips_that_golly_passes_over_change_nothing(hashlife, old, new):
    text = "Below,\n@RULE names the rule.\n" + RING + FUSE.replace(old, new)
    assert "\n2CBA$C2.C$4C!\n" in hashlife("run", "-", "-g", 2, "-o", "-", stdin=text).stdout


@pytest.mark.parametrize("name", ["Seeds", "SeedsHistory", "HighLifeSuper", "History", "g4b2s"])
@pytest.mark.parametrize("folder", [".", ".golly/Rules"])
def test_a_users_own_file_comes_before_an_alias(hashlife, monkeypatch, name, folder):
    monkeypatch.setenv("HOME", str(Path.cwd()))
    Path(folder).mkdir(parents=True, exist_ok=True)
    write(f"{folder}/{name}.rule", FUSE)
    write("ring.rle", RING.replace("Fuse", name))
    assert hashlife("run", "ring.rle", "-g", 2, "-o", "-").stdout.endswith("2CBA$C2.C$4C!\n")


@pytest.mark.parametrize(
    ("rule", "cause"),
    [
        ("my_rule_12", "no built-in rule has this name, and there is no my_rule_12.rule"),
        ("2x2mod", "no built-in rule has this name, and there is no 2x2mod.rule"),
        ("3dMaze", "no built-in rule has this name"),
        ("Maple", "no built-in rule has this name"),
        ("Life(2)", "there is no Life(2).rule"),
        ("a=b", "there is no a=b.rule"),
        ("fuse", "did you mean Fuse?"),
        ("B3S23L", "triangular"),
        ("B3/S23-B38/S238", "a range of rules"),
        ("B3-q/S23..B3/S234c", "a range of rules"),
    ],
)
def test_a_rule_that_cannot_run_has_its_true_cause_and_its_file_opens(hashlife, rule, cause):
    write("Fuse.rule", FUSE)
    write("a.rle", f"x = 2, y = 1, rule = {rule}\nAB!")
    assert hashlife.json("info", "a.rle")["rule"] == rule
    assert cause in hashlife("run", "a.rle", "-g", 1, code=2).stderr
    assert cause in hashlife("run", "acorn", "-g", 1, "--rule", rule, code=2).stderr


PLAIN_FUSE = FUSE[: FUSE.index("@COLORS")]
BLUE = "@COLORS\n1 17 34 51\n"


@pytest.mark.parametrize(
    ("rule", "files"),
    [
        ("A-b-c", {"A-b-c.rule": PLAIN_FUSE, "far/A-b-shared.rule": BLUE}),
        ("A-b", {"A-b.rule": PLAIN_FUSE + BLUE, "A-shared.rule": FUSE}),
        ("A-b", {"A-b.table": PLAIN_FUSE.split("@TABLE")[1], "A.colors": "color = 1 17 34 51"}),
        ("A", {"A.rule": PLAIN_FUSE, "A.colors": "# Mine\ngradient=17 34 51 0 0 0"}),
        ("A", {"A.rule": "@RULE A\n" + BLUE, "far/A.rule": FUSE}),
        ("A", {"A.rule": PLAIN_FUSE + BLUE, "far/A.rule": FUSE, "A.colors": "color=1 9 9 9"}),
        ("345/2/4", {"345_2_4.rule": BLUE}),
        ("LifeHistory", {"far/LifeHistory.rule": BLUE}),
    ],
)
def test_colours_may_come_from_another_file(hashlife, rule, files):
    Path("far").mkdir()
    write("a.rle", RING.replace("Fuse", rule))
    for name, text in files.items():
        write(name, text)
    hashlife("render", "a.rle", "-o", "a.svg", "--rules", "far")
    assert 'fill="#112233"' in Path("a.svg").read_text()


@pytest.mark.slow
def test_a_table_that_is_slow_to_match_stops_in_time_and_is_saved(hashlife):
    # Any neighbours fit each term, and only the last of a line's pairs fails.
    states = ",".join(map(str, range(256)))
    variables = "".join(f"var {name}={{{states}}}\n" for name in "abcde")
    head = "@TABLE\nn_states:256\nneighborhood:Moore\nsymmetries:permute\n"
    write("Slow.rule", head + variables + "a,b,b,c,c,d,d,e,e,0\n" * 50_000)
    draw = random.Random(1).choices
    rows = "$".join("".join(draw("ABCDEFGHIJKLMNOPQRSTUVWX", k=60)) for _ in range(60))
    write("a.rle", f"x = 60, y = 60, rule = Slow\n{rows}!")
    hashlife("run", "a.rle", "-g", 100, "--timeout", 2, "-o", "a.mc", code=3)
    assert hashlife.json("info", "a.mc")["population"] == 3600


def test_an_unknown_rule_converts_and_is_refused_by_name(hashlife):
    text = "x = 3, y = 1, rule = B3/S23Investigator:T9,9\nA.B!\n"
    hashlife("convert", "-", "a.mc", "--flip", "x", stdin=text)
    assert hashlife("convert", "a.mc", "-").stdout.endswith(text.replace("A.B", "B.A"))
    hashlife("render", "a.mc", "-o", "a.png")
    for words in (["run", "-g", 1], ["analyse"], ["series", "-g", 1]):
        assert "Investigator" in hashlife(*words, "a.mc", code=2).stderr


def test_a_format_that_cannot_hold_states_says_so(hashlife):
    brain = "x = 2, y = 2, rule = /2/3\nAB$AB!"
    error = hashlife("run", "-", "-g", "1e9", "-o", "a.cells", stdin=brain, code=2).stderr
    assert "cannot hold the states" in error and not Path("a.cells").exists()
    marked = "x = 3, y = 1, rule = LifeHistory\nCBA!"
    done = hashlife("convert", "-", "-", "--format", "cells", stdin=marked)
    assert done.stdout == "!\nO.O\n" and "marks" in done.stderr
    assert hashlife("convert", "-", "-", "--rule", "B3/S23", stdin=marked).stdout.endswith("obo!\n")
    assert (
        "drops the marks"
        in hashlife("run", "-", "-g", 1, stdin="x = 1, y = 1, rule = B03/S2Super\nM!").stderr
    )


def test_analysis_proves_periods_and_motion_and_says_what_it_cannot(hashlife):
    write("Fuse.rule", FUSE)
    ring = hashlife.json("analyse", "-", stdin=RING)
    assert ring["proven"] and ring["periodic"]["period"] == 10
    burnt = hashlife.json("analyse", "-", stdin="x = 5, y = 1, rule = Fuse\nA4C!")
    assert (burnt["verdict"], burnt["lifespan"], burnt["periodic"]) == ("settles", 6, None)
    ship = hashlife.json("analyse", "-", stdin="x = 2, y = 2, rule = /2/3\nAB$AB!")["periodic"]
    assert (ship["period"], ship["dx"], ship["dy"]) == (1, -1, 0)
    assert hashlife.json("analyse", "-", stdin="x = 1, y = 1, rule = /2/9\nA!")["lifespan"] == 8

    glider = "x = 9, y = 9, rule = LifeHistory\n.A$2.A$3AD"
    assert hashlife.json("analyse", "-", stdin=glider + "!")["periodic"]["apgcode"] == "xq4_153"
    assert hashlife.json("analyse", "-", stdin=glider + "9$30F!")["periodic"] is None
    past = hashlife.json("analyse", "-", stdin=glider + "9$F!", code=3)
    assert past["verdict"] == "undecided" and "state 6" in past["reason"]


def test_a_checkpoint_keeps_states_and_notices_another_table(hashlife):
    write("p/ring.rle", RING)
    write("p/Fuse.rule", FUSE)
    words = ["run", "p/ring.rle", "-g", 12345, "--checkpoint", "c.mc", "-o", "-"]
    first, again = hashlife(*words), hashlife(*words)
    assert "resuming" in again.stderr and again.stdout == first.stdout
    write("p/Fuse.rule", FUSE.replace("2,a,b,c,d,3", ""))
    assert "another job" in hashlife(*words, code=2).stderr


def test_a_checkpoint_from_before_marks_were_kept_still_opens(hashlife):
    write("a.rle", "x = 3, y = 3, rule = LifeHistory\n.2A$2AD$.C!")
    words = ["run", "a.rle", "-g", 100, "--checkpoint", "c.mc"]
    before = hashlife.json(*words, "--rule", "Life")
    assert hashlife.json(*words) == before


def test_pictures_have_the_colours_of_the_rule(hashlife):
    write("Fuse.rule", FUSE)
    area = ["--area", "0,0,4,3", "--cell-size", 1]
    hashlife("render", "-", *area, "-o", "a.png", stdin=RING)
    picture = Image.open("a.png").convert("RGB")
    assert [picture.getpixel(cell) for cell in ((1, 0), (1, 1))] == [(255, 0, 9), (1, 2, 3)]
    # From afar, the spark still shows.
    hashlife("render", "-", "--area", "0,0,9000,9000", "-o", "a.svg", stdin=RING)
    assert 'fill="#ff0009"' in Path("a.svg").read_text()


def test_a_zip_lists_its_members_and_serves_them_its_rules(hashlife):
    with zipfile.ZipFile("a.zip", "w", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr("rules/Fuse.rule", FUSE)
        archive.writestr("loops/the ring.rle", RING)
        archive.writestr("../blinker.cells", "OOO\n")
        archive.writestr("__MACOSX/._blinker.cells", "\0")
        archive.writestr("README.txt", "Two patterns.")
    lines = hashlife("info", "a.zip", "--json").stdout.splitlines()
    names = [json.loads(line)["source"] for line in lines]
    assert names == ["a.zip/../blinker.cells", "a.zip/loops/the ring.rle"]
    for name in (names[1], "a.zip#2", "a.zip:loops/the ring.rle"):
        assert hashlife.json("run", name, "-g", 5)["population"] == 10
    assert "holds 2 patterns" in hashlife("run", "a.zip", "-g", 1, code=2).stderr
    assert "no member 'b.rle'" in hashlife("info", "a.zip/b.rle", code=2).stderr
    hashlife("convert", "a.zip", "out/", "--keep-folders")
    assert sorted(map(str, Path().rglob("*.rle"))) == ["out/blinker.rle", "out/loops/the ring.rle"]


def test_a_damaged_or_oversized_member_is_refused(hashlife):
    with zipfile.ZipFile("a.zip", "w") as archive:
        archive.writestr("a.rle", "3o!")
    whole = Path("a.zip").read_bytes()
    assert hashlife.json("run", "a.zip", "-g", 1)["population"] == 3
    size = whole.index(b"PK\1\2") + 24
    for data, cause in [
        (whole.replace(b"3o!", b"4o!"), "damaged"),
        (whole[:-9], "cut short"),
        (whole[:size] + b"\0\0\0\xf0" + whole[size + 4 :], "too large"),
    ]:
        Path("a.zip").write_bytes(data)
        assert cause in hashlife("run", "a.zip", "-g", 1, code=2).stderr


BUG = """x = 11, y = 11, rule = Bosco's Rule
4b3o$3b6o$2b9o$b2o3b6o$bo5b5o$2o6b4o$bo5b5o$b2o3b6o$2b9o$3b6o$4b3o!
"""


def test_every_command_follows_larger_than_life(hashlife):
    write("bug.rle", BUG)
    rows = hashlife("series", "bug.rle", "-g", 7).stdout.splitlines()
    later = hashlife.json("run", "bug.rle", "-g", 7)
    assert later["rule"] == "R5,C0,M1,S34..58,B34..45,NM"
    assert rows[-1].split(",")[:2] == ["7", str(later["population"])]
    far = hashlife.json("run", "bug.rle", "-g", "1e30", "--checkpoint", "job.mc")
    assert far == hashlife.json("run", "bug.rle", "-g", "1e30", "--checkpoint", "job.mc")
    assert far == hashlife.json("run", "bug.rle", "-g", "1e30", "--method", "plain")
    hashlife("render", "job.mc", "-o", "bug.png")


def test_a_long_range_keeps_to_the_limits(hashlife):
    blast = "x = 1, y = 1, rule = R500,C2,S1-9000,B1-9000,NC\no!"
    stopped = hashlife("run", "-", "-g", 10**6, "--timeout", 0.2, "--json", stdin=blast, code=3)
    assert '"generation"' in stopped.stdout
    cramped = hashlife("run", "-", "-g", 10**6, "--memory", "32M", stdin=blast, code=1)
    assert "memory" in cramped.stderr


def test_a_rule_that_fills_empty_space_takes_its_grid_from_an_option(hashlife):
    write("Fuse.rule", FUSE.replace("1,a,b,c,d,2", "0,a,b,c,d,2"))
    words = ["run", "o!", "--rule", "Fuse", "-g", 1]
    assert hashlife.json(*words, "--torus", 10)["states"]["2"] >= 95
    assert "needs a bounded grid" in hashlife(*words, code=2).stderr
