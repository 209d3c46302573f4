"""search --perturb."""

import re
from itertools import combinations
from pathlib import Path


def cells_of(rle):
    rows = re.sub(r"(\d+)(.)", lambda run: int(run[1]) * run[2], rle).split("$")
    return sorted((x, y) for y, row in enumerate(rows) for x, cell in enumerate(row) if cell == "o")


def at_origin(cells):
    left, top = (min((cell[axis] for cell in cells), default=0) for axis in (0, 1))
    return sorted((x - left, y - top) for x, y in cells)


def test_every_change_is_tried_once(hashlife):
    """Nothing moves in this rule, so each hit is just the changed pattern."""
    words = ["--perturb", "2o!", "--cells", 3, "--margin", 1, "--rule", "B/S012345678"]
    found = hashlife.json("search", *words, "--top", 1000)
    area = [(x, y) for x in range(-1, 3) for y in range(-1, 2)]
    changed = [{(0, 0), (1, 0)} ^ set(some) for n in (1, 2, 3) for some in combinations(area, n)]
    assert found["soups"] == len(changed)
    tried = [cells_of(row["pattern"]) for row in found["highest_peaks"]]
    assert sorted(tried) == sorted(map(at_origin, changed))


def test_a_change_lengthens_a_methuselah(hashlife):
    words = ["--perturb", "r-pentomino", "--cells", 2, "--min-lifespan", 1104, "-o", "a"]
    found = hashlife.json("search", *words)
    best = found["longest"][0]
    assert found["soups"] == 49 + 49 * 48 // 2
    assert hashlife.json("analyse", best["pattern"])["lifespan"] == best["lifespan"] > 1103
    assert max(map(int, re.findall(r"Lifespan (\d+)", Path("a").read_text()))) == best["lifespan"]


def test_larger_changes_extend_a_database(hashlife):
    words = ["search", "--perturb", "glider", "--margin", 1]
    hashlife(*words, "--database", "a.db")
    resumed = hashlife.json(*words, "--cells", 2, "--database", "a.db")
    assert resumed == hashlife.json(*words, "--cells", 2)


def test_too_many_changes_are_refused(hashlife):
    words = ["search", "--perturb", "glider", "--cells", 8, "--margin", 1000]
    assert "2^50" in hashlife(*words, code=2).stderr


def test_the_seam_of_a_torus_takes_no_change_away(hashlife):
    assert hashlife.json("search", "--perturb", "b2o$2o$bo!", "--torus", 20)["soups"] == 49
