"""Bouncers are proven, and the checker rejects claims that are nearly true."""

import copy
import json

import pytest
from certificates import BLOCK, GLIDER, certify, encode, moved, stored

# LifeWiki's glider loop: two gliders go back and forth between two receding Corderships.
GLIDER_LOOP = (
    "45bo$37b3o5bo$36bo2b2o3bobo$35bo5bo3bo$41bo3bo$36b2o2bo$25b2o11b2o$25b2o6$61bo$17b2o40b2ob2o"
    "$17b2o42bo3$59b2o$58bo2bo$51bo5bo3b2o$51bo5bo4bo$9b2o40bo6bo3bo$9b2o37bob3obo3bo2bo$48b5obo5"
    "bo$48bobo$52b2o17bo$52b2o9b3o5bo$52bo9bo2b2o3bobo$51b2o8bo5bo3bo$46b2o3bo15bo3bo$17b3o31bo10"
    "b2o2bo$20bo29b2obo10b2o$15b2o4bo30bo$18bo3bo$14bo4bo2bo$14bo3bo3bo$14b3obob2o$18bo$14b4o7b3o"
    "$14b2o8bo3bo$24bo4bo28bo$26bo3bo25b2o9b2o$23b3obo2bo24b2o8b3obo$22bo7bo23bo10bo3bo$22bobo3bo"
    "26b5o5bob2o$21b2obo3bo27bo10bo$21b2ob3o5$63b2o$63b2o4$43b3o$46bo$41b2o4bo$44bo3bo6b2o$40bo4b"
    "o2bo6b2o$40bo3bo3bo$40b3obob2o$44bo$40b4o$40b2o2$47b2o$47b2o2$33bo$33bobo$33b2o3$38b2o$37bob"
    "o$39bo2$24b2o$24b2o2$31b2o$29b4o$28bo$25b2obob3o$24bo3bo3bo$16b2o6bo2bo4bo$16b2o6bo3bo$25bo4"
    "b2o$26bo$27b3o4$8b2o$8b2o5$46b3ob2o$5bo10bo27bo3bob2o$4b2obo5b5o26bo3bobo$3bo3bo10bo23bo7bo$"
    "3bob3o8b2o24bo2bob3o$4b2o9b2o25bo3bo$14bo28bo4bo$44bo3bo8b2o$45b3o7b4o$54bo$51b2obob3o$50bo3"
    "bo3bo$50bo2bo4bo$50bo3bo$20bo30bo4b2o$7b2o10bob2o29bo$6bo2b2o10bo31b3o$bo3bo15bo3b2o$bo3bo5b"
    "o8b2o$obo3b2o2bo9bo$bo5b3o9b2o$bo17b2o$22bobo$12bo5bob5o$11bo2bo3bob3obo37b2o$10bo3bo6bo40b2"
    "o$10bo4bo5bo$10b2o3bo5bo$11bo2bo$12b2o3$11bo42b2o$9b2ob2o40b2o$11bo6$46b2o$33b2o11b2o$32bo2b"
    "2o$27bo3bo$27bo3bo5bo$26bobo3b2o2bo$27bo5b3o$27bo!"
)


@pytest.mark.slow
def test_a_glider_loop_bounces(hashlife, checker):
    done = hashlife("analyse", GLIDER_LOOP, "--json", "--certificate", "proof.json")
    report = json.loads(done.stdout)
    assert (report["verdict"], report["proven"], report["growth"]) == ("bounces", True, None)
    assert report["bouncing"] == {"factor": 4, "events": 4, "population": "bounded"}
    assert "stays bounded, but it never settles" in checker("proof.json").stdout


def changes_to(claim):
    """Each is a path, and a function of the value there."""
    yield ("population",), lambda _: "bounded"
    yield ("stage",), lambda stage: int(stage) + 1
    yield ("factor",), lambda factor: factor + 1
    yield ("legs",), lambda legs: legs[:-1]
    last = len(claim["legs"]) - 1
    yield ("legs", last, "time"), lambda time: int(time) + 96
    yield ("legs", last, "corners", 0, "to", 0), lambda x: int(x) + 1
    yield ("legs", last, "corners", 0, "cells", "corner", 1), lambda y: int(y) + 1
    yield ("legs", last, "ribbons"), lambda old: [*old, {"corners": [0, 1], "cells": encode(BLOCK)}]


@pytest.mark.slow
def test_a_sawtooth_that_is_wrong_in_any_part_is_rejected(hashlife, checker):
    true = certify(hashlife, "sawtooth-269")
    assert "has no bound, and comes back to one value" in checker.accepts(true)
    for (*way, last), change in changes_to(true["claim"]):
        false = copy.deepcopy(true)
        holder = false["claim"]
        for key in way:
            holder = holder[key]
        holder[last] = change(holder[last])
        assert "rejected" in checker.rejects(false), (way, last)

    # These are true, but one round's check does not show it.
    for key, share, parts in (("margin", 16, "of a leg"), ("stage", 64, "at an event")):
        claim = true["claim"] | {key: int(true["claim"][key]) // share}
        assert f"{parts} are too close" in checker.rejects(true | {"claim": claim})


@pytest.mark.parametrize(("place", "cause"), [(-9, "nothing in it bounces"), (10**30, "too close")])
def test_a_glider_and_a_block_are_no_bouncer(checker, place, cause):
    """The far block is in the glider's way, long after the round that is checked."""
    block = moved(BLOCK, place, place)
    corners = [
        {"from": [0, 0], "to": [0, 0], "cells": encode(block)},
        {"from": [1, 1], "to": [2, 2], "cells": encode(GLIDER)},
    ]
    claim = {"kind": "bouncer", "population": "bounded", "factor": 2, "margin": 256}
    claim |= {"stage": 2**20 - 1, "legs": [{"time": 4, "corners": corners, "ribbons": []}]}
    assert cause in checker.rejects(
        stored("ash") | {"start": encode(block | GLIDER), "claim": claim}
    )
