"""Agreement with Golly's own command line, cell for cell and in position."""

import base64
import random
import shutil
import subprocess
from pathlib import Path

import pytest

pytestmark = pytest.mark.skipif(not shutil.which("bgolly"), reason="needs Golly")


def bgolly(source, generation, target, algorithm="HashLife"):
    command = ["bgolly", "-a", algorithm, "-q", "-m", str(generation), "-o", target, source]
    subprocess.run(command, check=True, capture_output=True)


def cells(hashlife, source, *options):
    return hashlife("convert", source, "-", "--format", "life106", *options).stdout


def random_map(bits):
    table = random.Random(bits).getrandbits(bits - 1) & random.Random(0).getrandbits(bits)
    return "MAP" + base64.b64encode(table.to_bytes(bits // 8, "big")).decode().rstrip("=")


@pytest.mark.slow
@pytest.mark.parametrize(
    ("name", "options"),
    [
        ("a.rle", []),
        ("a.rle.gz", []),
        ("a.mc", []),
        ("a.mc.gz", []),
        ("a.lif", []),
        ("a.lif", ["--format", "life106"]),
        ("a.cells", []),
    ],
)
@pytest.mark.parametrize("generations", [0, 900])
def test_golly_reads_what_we_write(hashlife, name, options, generations):
    hashlife("run", "acorn", "-g", generations, "-o", "ours.mc")
    hashlife("convert", "ours.mc", name, *options)
    bgolly(name, 0, "theirs.mc")
    moved = ["--origin"] if name == "a.cells" else []
    assert cells(hashlife, "theirs.mc", *moved) == cells(hashlife, "ours.mc", *moved)
    assert (
        hashlife.json("info", "theirs.mc")["generation"]
        == hashlife.json("info", name)["generation"]
    )


def test_golly_goes_on_from_a_checkpoint(hashlife):
    hashlife("run", "acorn", "-g", 900, "--checkpoint", "checkpoint.mc")
    bgolly("checkpoint.mc", 1000, "theirs.mc")
    hashlife("run", "acorn", "-g", 1000, "-o", "ours.mc")
    assert cells(hashlife, "theirs.mc") == cells(hashlife, "ours.mc")


@pytest.mark.slow
@pytest.mark.parametrize(
    "rule",
    ["B2-a/S12", "B2ce3aiy4qtwz5-kr6cn7e/S1c2-k3jq4jkw5ay7c", "B2/S34H", "B13/S012V"]
    + [random_map(bits) for bits in (512, 128, 32)]
    + [f"B34/S34:{grid}" for grid in ["T21+5,20", "T20,21-3", "T0,18", "P19,18", "C20,19", "S19"]]
    + [
        f"B2/S34H:{grid}"
        for grid in ["K20*+1,19", "K19,20*+1", "K19*,20", "K20*+20,19", "K19*+1,20"]
    ],
)
def test_rules_and_grids_act_as_in_golly(hashlife, rule):
    body = hashlife("random", "18x18", "--seed", rule).stdout.split("B3/S23\n")[1]
    Path("soup.rle").write_text(f"x = 18, y = 18, rule = {rule}\n{body}")
    bgolly("soup.rle", 45, "theirs.mc")
    hashlife("run", "soup.rle", "-g", 45, "-o", "ours.mc")
    assert cells(hashlife, "theirs.mc") == cells(hashlife, "ours.mc")


@pytest.mark.parametrize("rule", ["B013568/S01", "B0123478/S01234678", "B01/S4V", "B014/S2H"])
def test_b0_rules_act_as_in_golly(hashlife, rule):
    hashlife("random", "18x18", "--seed", rule, "--rule", rule, "-o", "soup.rle")
    bgolly("soup.rle", 45, "theirs.rle", "QuickLife")
    hashlife("run", "soup.rle", "-g", 45, "-o", "ours.rle")
    assert cells(hashlife, "theirs.rle", "--origin") == cells(hashlife, "ours.rle", "--origin")


@pytest.mark.parametrize("board", ["11x11", "10x11\n#WRAP 1", "12x10\n#WRAP 0"])
@pytest.mark.parametrize("runs", [".AB$AA$.A.C", "3A", "$..AA$..bAA"])
def test_mcell_is_read_as_in_golly(hashlife, board, runs):
    Path("a.mcl").write_text(f"#MCell 4.20\n#RULE 23/3\n#BOARD {board}\n#L {runs}\n")
    bgolly("a.mcl", 0, "theirs.mc")
    assert cells(hashlife, "theirs.mc") == cells(hashlife, "a.mcl")
    assert hashlife.json("info", "theirs.mc")["rule"] == hashlife.json("info", "a.mcl")["rule"]


@pytest.mark.parametrize("line", ["#C", "#N", "#O"])
def test_golly_opens_macrocell_with_long_text(hashlife, line):
    hashlife("convert", "-", "ours.mc", stdin=f"{line} {'aé' * 9000}\n3o!")
    bgolly("ours.mc", 0, "theirs.mc")
    assert cells(hashlife, "theirs.mc") == cells(hashlife, "3o!")


@pytest.mark.parametrize(
    ("rule", "digits"),
    [("B013/S01", 1), ("B0123478/S01234678", 1), ("B01/S4V", 1), ("Life", 9996), ("Life", 9999)],
)
def test_a_warning_says_when_golly_will_refuse_macrocell(hashlife, rule, digits):
    text = f"#CXRLE Gen={'2' * digits}\nx = 3, y = 1, rule = {rule}\n3o!"
    warned = "Golly" in hashlife("convert", "-", "ours.mc", stdin=text).stderr
    theirs = subprocess.run(
        ["bgolly", "-a", "HashLife", "-m", "0", "ours.mc"], capture_output=True, check=False
    )
    assert warned == (b"error" in theirs.stdout + theirs.stderr)


def same_after(hashlife, generations, algorithm):
    """Whether soup.rle comes to the same cells and states in both programs."""
    bgolly("soup.rle", generations, "theirs.rle", algorithm)
    hashlife("run", "soup.rle", "-g", generations, "-o", "ours.rle")
    theirs, ours = (
        hashlife("convert", name, "-", "--origin").stdout.split("rule = ")[1]
        for name in ("theirs.rle", "ours.rle")
    )
    return theirs == ours and len(ours) > 200


@pytest.mark.slow
@pytest.mark.parametrize(("rule", "states"), [("JvN29", 29), ("Nobili32", 32), ("Hutton32", 32)])
def test_von_neumanns_rules_act_as_in_golly(hashlife, rule, states):
    names = [".", *"ABCDEFGHIJKLMNOPQRSTUVWX", *("p" + letter for letter in "ABCDEFG")][:states]
    dice = random.Random(rule)
    rows = "$\n".join("".join(dice.choices(names, k=300)) for _ in range(300))
    Path("soup.rle").write_text(f"x = 300, y = 300, rule = {rule}\n{rows}!\n")
    assert same_after(hashlife, 3, "JvN")


@pytest.mark.parametrize(
    ("rule", "algorithm"),
    [
        ("R5,C0,M1,S34..58,B34..45,NM:T150,140", "Larger than Life"),
        ("R7,C5,M0,S30..90,B35..70,NC:P131,129", "Larger than Life"),
        ("R30,C0,M1,S600..1000,B500..900,NN", "Larger than Life"),
        ("W110", "QuickLife"),
    ],
)
def test_other_families_act_as_in_golly(hashlife, rule, algorithm):
    hashlife("random", "120x120", "--seed", 1, "--rule", rule, "-o", "soup.rle")
    assert same_after(hashlife, 25, algorithm)
