"""The checker rejects claims that are nearly true."""

import copy
import itertools
import json
import random
from collections import Counter

import pytest
from certificates import (
    BLOCK,
    GLIDER,
    ash_from_the_start,
    certify,
    decode,
    encode,
    moved,
    rle,
    species,
    stored,
    toggle,
)

KINDS = ["repeat", "ash", "figure", "faces", "flipping"]
BLINKER = {(0, 0), (1, 0), (2, 0)}


def late(kind):
    """As stored, but for a repeat, one with a lifespan: a row of ten becomes a pentadecathlon."""
    certificate = stored(kind)
    if kind == "repeat":
        certificate["start"] = encode({(x, 0) for x in range(10)})
        certificate["claim"] |= {"lifespan": 2, "final_population": 18}
    return certificate


@pytest.fixture(params=KINDS)
def true(request, hashlife, checker):
    if request.param == "faces":
        certificate = certify(hashlife, "spacefiller")
    elif request.param == "flipping":
        certificate = certify(hashlife, "2ob2o$b3o$o2b2o$3o$bob2o!", "--rule", "B017/S1")
        assert certificate["claim"]["species"]
    else:
        certificate = late(request.param)
    checker.accepts(certificate)
    return certificate


def numbers_in(value, path=()):
    if isinstance(value, int):
        yield path
    elif isinstance(value, dict | list):
        for key, item in value.items() if isinstance(value, dict) else enumerate(value):
            yield from numbers_in(item, (*path, key))


@pytest.mark.slow
def test_a_number_that_is_wrong_by_one_is_rejected(checker, true):
    """Such as a lifespan, a period, a move, a place or a term of the law."""
    paths = [path for path in numbers_in(true["claim"]) if "corners" not in path]
    deep = [path for path in paths if path[0] in ("species", "terms", "moves")]
    chosen = [path for path in paths if path not in deep] + random.Random(1).sample(
        deep, min(len(deep), 4)
    )
    for (*way, last), change in itertools.product(chosen, (-1, 1)):
        false = copy.deepcopy(true)
        holder = false["claim"]
        for key in way:
            holder = holder[key]
        holder[last] += change
        if last not in ("period", "lifespan", "final_population") or holder[last] > 0:
            assert "rejected" in checker.rejects(false), (way, last)


@pytest.mark.slow
def test_a_pattern_that_is_wrong_by_one_cell_is_rejected(checker, true):
    chance = random.Random(2)
    for _ in range(6):
        false = copy.deepcopy(true)
        parts = false["claim"].get("species") or false["claim"].get("terms")
        holder, key = (chance.choice(parts), "cells") if parts else (false, "start")
        cells = decode(holder[key])
        x, y = chance.choice(sorted(cells) or [(0, 0)])
        toggle(holder, key, {(x + (len(cells) == 1 or chance.randrange(2)), y)})
        assert "rejected" in checker("--nodes", 5, "-", stdin=json.dumps(false), code=1).stderr


@pytest.mark.slow
@pytest.mark.parametrize("distance", [10**9, 10**30])
def test_a_start_with_one_more_far_object_is_rejected(checker, true, distance):
    far = moved(BLOCK, -2 * distance, distance)
    if true["rule"]["name"] == "B017/S1":
        far = moved(decode(true["claim"]["species"][0]["cells"]), -2 * distance, distance)
    toggle(true, "start", far)
    assert "rejected" in checker.rejects(true)


@pytest.mark.parametrize("kind", ["repeat", "ash"])
@pytest.mark.parametrize("change", [-1, 1])
def test_a_lifespan_is_rejected_even_with_its_own_population(hashlife, checker, kind, change):
    false = late(kind)
    claim = false["claim"]
    claim["lifespan"] += change
    state = hashlife.json("run", rle(decode(false["start"])), "-g", claim["lifespan"])
    claim["final_population"] = state["population"]
    causes = {"repeat": "does not repeat", "ash": "is not the objects"}
    assert ("not the least" if change > 0 else causes[kind]) in checker.rejects(false)


@pytest.mark.parametrize("factor", [2, 7, 1_000_003])
def test_a_period_that_is_not_the_least_is_rejected(hashlife, checker, factor):
    repeat, ash = stored("repeat"), certify(hashlife, "glider")
    repeat["claim"]["period"] *= factor
    ash["claim"]["whole"] = {"period": 4 * factor, "move": [factor, factor]}
    assert "15 is one too" in checker.rejects(repeat)
    assert "4 is one too" in checker.rejects(ash)


def test_an_odd_period_is_rejected_where_the_background_flips(hashlife, checker):
    """From an even generation a lone cell stays, and from an odd one it dies."""
    false = certify(hashlife, "o!", "--rule", "B0/S")
    table = "".join("0" if i == 16 or i.bit_count() > 5 else "1" for i in range(512))
    false["rule"] |= {"name": "mine", "table": table}
    false["claim"] = stored("repeat")["claim"] | {"lifespan": 0, "final_population": 1, "period": 1}
    assert "does not repeat" in checker.rejects(false)
    assert "does not repeat" in checker.rejects(
        ash_from_the_start([species({(0, 0)})], false["rule"])
    )


@pytest.mark.parametrize("far", [20, 10**6, 10**30])
def test_a_far_object_is_rejected_just_if_a_ship_hits_it(checker, far):
    def with_block(lane):
        return ash_from_the_start(
            [species(GLIDER, 4, (1, 1)), species(moved(BLOCK, far + lane, far))]
        )

    for lane in (-6, 0, 5):
        assert "collide" in checker.rejects(with_block(lane))
    for lane in (-8, 7):
        assert "never interact" in checker.accepts(with_block(lane))


def life(cells):
    counts = Counter((x + i % 3 - 1, y + i // 3 - 1) for x, y in cells for i in range(9) if i != 4)
    return {cell for cell, count in counts.items() if count == 3 or (count == 2 and cell in cells)}


@pytest.mark.slow
def test_seeded_encounters_are_judged_as_by_plain_stepping(checker):
    kinds = [
        (BLOCK, 1, (0, 0)),
        (BLINKER, 2, (0, 0)),
        (GLIDER, 4, (1, 1)),
        ({(-x, y) for x, y in GLIDER}, 4, (-1, 1)),
        ({(0, 0), (3, 0), (4, 1), (0, 2), (4, 2), (1, 3), (2, 3), (3, 3), (4, 3)}, 4, (2, 0)),
    ]
    chance, verdicts = random.Random(3), Counter()
    for _ in range(120):
        objects = [
            (moved(cells, chance.randrange(16), chance.randrange(16)), period, move)
            for cells, period, move in chance.choices(kinds, k=chance.choice([2, 3]))
        ]
        alone, apart = [cells for cells, _, _ in objects], True
        together = set().union(*alone)
        for _ in range(150):  # All have parted by then.
            apart = apart and sorted(together) == sorted(itertools.chain(*alone))
            if apart:
                together, alone = life(together), [*map(life, alone)]
        claim = ash_from_the_start([species(*one) for one in objects])
        checker("-", stdin=json.dumps(claim), code=0 if apart else 1)
        verdicts[apart] += 1
    assert min(verdicts[True], verdicts[False]) > 30


def test_an_oscillator_that_hides_a_birth_in_one_phase_is_rejected(hashlife, checker):
    """The block and the dot give birth to (0, 0), except while the blinker stands beside it."""
    rule = certify(hashlife, "o!", "--rule", "B3in/S023")["rule"]
    blinker = species({(-1, -3), (-1, -2), (-1, -1)}, 2)
    objects = [blinker, species(moved(BLOCK, 1, 0)), species({(-1, 1)})]
    for one in objects:
        checker.accepts(ash_from_the_start([one], rule))
    for order in itertools.permutations(objects):
        assert "interacts" in checker.rejects(ash_from_the_start(list(order), rule))


def test_objects_that_share_a_cell_are_rejected(checker):
    """Three copies of a block have one block as their exclusive or."""
    assert "is not the objects" in checker.rejects(ash_from_the_start([species(BLOCK)] * 3))


def figure_of_a_block(moves, *terms):
    law = {"start": 10**6, "period": 10, "terms": [4, 0, 0]}
    terms = [{"corners": corners, "cells": encode(BLOCK)} for corners in [[0], *terms, *terms]]
    claim = {"law": law, "period": 10, "stage": 10**5, "moves": moves, "terms": terms}
    return stored("ash") | {"start": encode(BLOCK), "claim": {"kind": "figure"} | claim}


@pytest.mark.parametrize(
    ("moves", "terms", "cause"),
    [
        ([[5, 0], [0, 5]], [[0, 1]], "cancel"),
        ([[5, 0], [0, 5]], [[0, 1, 2]], "cancel"),
        ([[5, 0], [0, 5], [5, 5]], [[0, 3], [1, 2]], "cross"),
        ([[9, 0], [0, 9], [3, 3]], [[0, 1, 2]], "inside a face"),
        ([[6, 0], [3, 0]], [[0, 1]], "too close"),
        ([[0, 0]], [], "too close"),
        ([[11, 0]], [], "faster than light"),
    ],
)
def test_a_figure_that_draws_the_pattern_needs_the_theorems_conditions(
    checker, moves, terms, cause
):
    assert "stays bounded" in checker.accepts(figure_of_a_block([[0, 0], [5, 0], [0, 5]]))
    assert cause in checker.rejects(figure_of_a_block([[0, 0], *moves], *terms))


def test_a_figure_that_is_true_for_now_but_not_for_ever_is_rejected(checker):
    false, block = stored("figure"), moved(BLOCK, 10**30 + 14, 10**30)
    toggle(false, "start", block)
    false["claim"]["terms"].append({"corners": [0], "cells": encode(block)})
    false["claim"]["law"]["terms"][0] += 4
    assert "too close" in checker.rejects(false)


def test_a_table_that_is_not_its_names_is_rejected(checker):
    false = stored("ash")
    false["rule"]["name"] = "B36/S23"
    assert "its table is that of B3/S23" in checker.rejects(false)
