"""A file that is malformed or too large gets exit code 2 from the checker, and a cause."""

import copy
import json
import random
import subprocess

import pytest
from certificates import BLOCK, STORED, ash_from_the_start, encode, moved, species, stored

DEEPEST = ["**$**$", *(f"{level} {level - 3} 0 0 0" for level in range(4, 4098))]


def altered(kind, path, value):
    holder = certificate = stored(kind)
    *way, last = (int(key) if key.isdigit() else key for key in path.split("."))
    for key in way:
        holder = holder[key]
    holder[last] = value
    return json.dumps(certificate)


@pytest.mark.slow
@pytest.mark.parametrize(
    ("kind", "path", "value", "cause"),
    [
        ("ash", "format", "other", ".format must be"),
        ("ash", "version", 2, "later checker"),
        ("ash", "claim.kind", "sawtooth", "later checker"),
        ("ash", "claim.peak", 319, ".claim must be an object with no unknown key"),
        ("ash", "rule.grid", "T8,8", ".rule must be an object with no unknown key"),
        ("ash", "rule.table", "01", "512 digits"),
        ("ash", "rule.background", 1, ".rule.background must be"),
        ("ash", "claim.lifespan", -1, ".claim.lifespan must be at least 0"),
        ("ash", "claim.lifespan", 1103.0, "an integer"),
        ("ash", "claim.lifespan", "01103", "an integer"),
        ("ash", "claim.lifespan", "9" * 1001, "at most 1000"),
        ("ash", "claim.species.0.period", 0, ".claim.species[0].period must be at least 1"),
        ("ash", "claim.species.0.places", [[1]], "a list of 2"),
        ("ash", "claim.species.0.cells.macrocell", [], "at least one cell"),
        ("ash", "start.macrocell", ["4 1 0 0 0"], "earlier lines"),
        ("ash", "start.macrocell", ["*$", "5 1 0 0 0"], "the level below"),
        ("ash", "start.macrocell", ["*$", "4 1 0 0 0 0"], "five numbers"),
        ("ash", "start.macrocell", ["*********$"], "8 cells by 8"),
        ("ash", "start.macrocell", DEEPEST, "over 2^4096"),
        ("repeat", "claim", [], "an object"),
        ("repeat", "claim.period", str(15 * (2**89 - 1)), "too large to find"),
        ("figure", "claim.terms.0.corners", [0, 0], "a new corner"),
        ("figure", "claim.terms.0.corners", [0, 2], "less than 2"),
        ("figure", "claim.moves", [[0, 0]] * 1001, "1 to 1000"),
    ],
    ids=lambda value: str(value)[:24],
)
def test_a_bad_value_is_named(checker, kind, path, value, cause):
    done = checker("-", stdin=altered(kind, path, value), code=2)
    assert done.stdout == ""
    assert cause in done.stderr


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("", "not JSON"),
        ((STORED / "certificate-1-ash.json").read_text()[:-9], "not JSON"),
        ("[" * 10**5 + "]" * 10**5, 'the key "format"'),
        ("[" * (2**24 + 1), "too many values"),
    ],
    ids=["empty", "truncated", "deep", "many"],
)
def test_text_that_is_no_certificate(checker, text, cause):
    assert cause in checker("-", stdin=text, code=2).stderr


@pytest.mark.slow
def test_files_that_cannot_be_read(checker, tmp_path):
    assert "cannot be read" in checker(tmp_path / "absent", code=2).stderr
    assert "cannot be read" in checker(tmp_path, code=2).stderr
    with (tmp_path / "vast").open("w") as file:
        file.truncate(2**28 + 1)
    assert "larger than 256 MiB" in checker(tmp_path / "vast", code=2).stderr


@pytest.mark.parametrize("words", [[], ["a", "b"], ["--nodes", "x", "a"], ["--nodes", "1000", "a"]])
def test_bad_usage(checker, words):
    assert checker(*words, code=2).stderr == checker("--help").stdout


@pytest.mark.slow
def test_a_claim_that_outgrows_the_nodes_is_given_up(checker):
    chaos = stored("repeat") | {"start": stored("figure")["start"]}
    seeds = "".join("01"[i & 16 == 0 and i.bit_count() == 2] for i in range(512))
    chaos["rule"] |= {"name": "B2/S", "table": seeds}
    chaos["claim"]["lifespan"] = "9" * 100
    assert "--nodes" in checker("--nodes", 1, "-", stdin=json.dumps(chaos), code=2).stderr


def test_the_largest_numbers_fit_the_stack(checker):
    certificate = ash_from_the_start([species(BLOCK), species(BLOCK)])
    certificate["claim"]["species"][1]["places"] = [[str(2**3300), 0]]
    certificate["claim"]["final_population"] = 8
    certificate["start"]["macrocell"] = [*DEEPEST[:3298], "3301 3298 3298 0 0"]
    assert f"{2**3300 + 2} by 2" in checker.accepts(certificate)
    certificate["claim"]["lifespan"] = str(2**3300 + 1)
    assert "not the least" in checker.rejects(certificate)


def test_text_from_a_file_stays_text(checker, tmp_path):
    hostile = "\x1b[2J\n\u009b"
    assert "called ?[2J???\n" in checker("-", stdin=altered("ash", "rule.name", hostile)).stdout
    file = tmp_path / hostile
    file.write_text('"' + hostile)
    message = checker(file, code=2).stderr
    assert message[:-1].isascii()
    assert message[:-1].isprintable()


@pytest.mark.slow
@pytest.mark.parametrize("kind", ["repeat", "ash", "figure"])
def test_seeded_damage_never_crashes_it(checker, kind):
    chance, true = random.Random(kind), stored(kind)
    junk = [None, -1, 0, 3, "", "-", "$", "4 0 0 0 0", [], {}, [0, 0], encode(moved(BLOCK, 9, 9))]
    for _ in range(40):
        holder = damaged = copy.deepcopy(true)
        key = chance.choice(["claim", "claim", "start", "rule"])
        while isinstance(holder[key], dict | list) and holder[key] and chance.random() < 0.9:
            holder = holder[key]
            key = chance.choice(list(holder) if isinstance(holder, dict) else range(len(holder)))
        holder[key] = chance.choice(junk)
        done = subprocess.run(
            checker.command("--nodes", 1, "-"),
            input=json.dumps(damaged),
            capture_output=True,
            text=True,
            check=False,
        )
        assert done.returncode in (0, 1, 2)
        assert done.stderr.startswith("hashlife-check: -: ") == (done.returncode != 0)
