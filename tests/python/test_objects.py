import pytest

import hashlife


def test_objects_are_listed_and_selected():
    ash = hashlife.load("r-pentomino").advance(1103)
    assert len(hashlife.objects(ash)) == 25
    assert len(hashlife.objects(ash, limit=3)) == 3
    assert [ship["name"] for ship in hashlife.objects(ash, only="ships")] == ["glider"] * 6
    assert hashlife.select(ash, "ships") | hashlife.select(ash, "ash") == ash
    assert hashlife.select(ash, "ships").population == 30


def test_a_needle_is_found_and_replaced():
    gun, glider = hashlife.load("gosper-glider-gun"), hashlife.load("glider")
    late = gun.advance(3 * 10**30)
    found = hashlife.find(glider, late, limit=2)
    assert (found["count"], len(found["matches"])) == (10**29, 2)
    assert hashlife.replace(glider, glider - glider, late) == gun
    with pytest.raises(ValueError, match="empty"):
        hashlife.find(glider - glider, gun)


def test_the_wikis_figures():
    acorn = hashlife.load("acorn")
    assert hashlife.analyse(acorn)["mcps"] == 8
    assert hashlife.analyse(acorn, mcps="none")["mcps"] is None
    assert hashlife.infobox(acorn).startswith("{{Methuselah\n|name ")
