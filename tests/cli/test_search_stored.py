"""Search databases as each version wrote them."""

import shutil
import sqlite3
from contextlib import closing
from pathlib import Path

import pytest

SEARCH = ["search", "--seed", "example", "--soups"]
STORED = Path(__file__).parent / "stored"
VERSION = 5


def query(sql):
    with closing(sqlite3.connect("a.db")) as database, database:
        return database.execute(sql).fetchall()


def counts(found):
    return {row["apgcode"]: row["count"] for row in found["census"]}


@pytest.mark.slow
@pytest.mark.parametrize("version", range(1, VERSION + 1))
def test_each_version_opens_and_extends(hashlife, version):
    shutil.copy(STORED / f"search-{version}.db", "a.db")
    assert query("PRAGMA user_version") == [(version,)]
    assert hashlife.json(*SEARCH, 1200, "--database", "a.db") == hashlife.json(*SEARCH, 1200)
    assert query("PRAGMA user_version") == [(VERSION,)]


def test_explosions_are_stored(hashlife):
    hashlife.json(*SEARCH, 2, "--rule", "B2/S", "--database", "a.db")
    found = hashlife.json(*SEARCH, 3, "--rule", "B2/S", "--database", "a.db")
    assert found == hashlife.json(*SEARCH, 3, "--rule", "B2/S")
    assert (found["explosive"]["count"], found["undecided"]["count"]) == (3, 0)


def test_the_old_codes_of_a_hexagonal_object_are_merged(hashlife):
    shutil.copy(STORED / "search-1-hexagonal.db", "a.db")
    old = dict(query("SELECT * FROM census"))
    for soups in [30, 60]:
        words = [*SEARCH, soups, "--rule", "B2/S34H"]
        found = hashlife.json(*words, "--database", "a.db")
        assert found == hashlife.json(*words)
        assert old.keys() - counts(found).keys()


def test_oversized_objects_are_named_where_the_file_has_their_soups(hashlife):
    shutil.copy(STORED / "search-1-oversized.db", "a.db")
    old = dict(query("SELECT * FROM census"))
    words = [*SEARCH, 20, "--size", "50x2", "--density", 0.99, "--rule", "B/S345"]
    found = hashlife.json(*words, "--database", "a.db")
    migrated, fresh = counts(found), counts(hashlife.json(*words))
    unnamed = {code: count for code, count in migrated.items() if code.startswith("ov_")}
    assert unnamed == {code: count - 3 for code, count in old.items() if count > 3} != {}
    assert sum(migrated.values()) == sum(old.values())
    assert all(migrated[code] <= fresh[code] for code in migrated.keys() - unnamed.keys())
    assert hashlife.json(*words, "--database", "a.db") == found


def test_a_refused_file_is_left_as_it_was(hashlife):
    shutil.copy(STORED / "search-1.db", "a.db")
    hashlife(*SEARCH, 10, "--rule", "HighLife", "--database", "a.db", code=2)
    assert Path("a.db").read_bytes() == (STORED / "search-1.db").read_bytes()
    query(f"PRAGMA user_version = {VERSION + 1}")
    assert "later version" in hashlife(*SEARCH, 10, "--database", "a.db", code=2).stderr
