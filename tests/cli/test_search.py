import random
import sqlite3
import subprocess
import time
from contextlib import closing
from pathlib import Path

import pytest

SEARCH = ["search", "--seed", "example", "--soups"]


def test_any_listed_soup_can_be_analysed(hashlife):
    found = hashlife.json(*SEARCH, 200, "--size", "12x9", "--density", 0.4, "--symmetry", "D2")
    best = found["longest"][0]
    assert found["soups"] == 200 == sum(row["count"] for row in found["histogram"])
    assert hashlife.json("analyse", best["pattern"])["lifespan"] == best["lifespan"]
    assert "1,103" in hashlife("search", "--polyominoes", 5).stdout


@pytest.mark.slow
def test_a_killed_search_resumes_with_nothing_lost_or_doubled(hashlife):
    dice = random.Random(1)
    for _ in range(4):
        with subprocess.Popen(hashlife.command(*SEARCH, 10**6, "--database", "a.db")) as process:
            time.sleep(dice.uniform(0.3, 0.9))
            process.kill()
    with closing(sqlite3.connect("a.db")) as database:
        total = 3000 + (database.execute("SELECT max(stop) FROM ranges").fetchone()[0] or 0)
    assert hashlife.json(*SEARCH, total, "--database", "a.db") == hashlife.json(*SEARCH, total)


def test_a_stopped_search_says_so(hashlife):
    assert not hashlife.json(*SEARCH, "1e9", "--timeout", 0.2, code=3)["complete"]


def test_a_database_takes_only_its_own_search(hashlife):
    hashlife(*SEARCH, 10, "--database", "a.db")
    other = hashlife(*SEARCH, 10, "--rule", "HighLife", "--database", "a.db", code=2)
    assert "another search" in other.stderr
    Path("notes.txt").write_text("Not a database, and not to be harmed.\n" * 9)
    hashlife(*SEARCH, 10, "--database", "notes.txt", code=2)
    assert Path("notes.txt").read_text().startswith("Not a database")


def test_a_find_on_a_bounded_plane_opens_where_it_ran(hashlife):
    rule = ["--rule", "B3/S23:P8,8"]
    for find in hashlife.json("search", "--polyominoes", 5, "--top", 3, *rule)["longest"]:
        assert hashlife.json("analyse", find["pattern"], *rule)["lifespan"] == find["lifespan"]
