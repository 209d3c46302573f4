import csv
import io
import json
from pathlib import Path

import pytest


def test_json_has_the_documented_shape(hashlife):
    fate = hashlife.json("analyze", "r-pentomino")
    expected = {
        "source": "r-pentomino",
        "rule": "B3/S23",
        "verdict": "settles",
        "proven": True,
        "lifespan": 1103,
        "initial_population": 5,
        "final_population": 116,
        "final_population_range": [116, 116],
        "peak": {"population": 319, "generation": 821, "exact": True},
        "escaped_gliders": 6,
        "periodic": None,
        "growth": None,
    }
    assert {key: fate[key] for key in expected} == expected
    assert fate["census"][0] == {"apgcode": "xs4_33", "name": "block", "count": 8}
    assert fate["ratios"]["L/I"] == 220.6
    ship = fate["ships"][0]
    assert [ship[key] for key in ["released", "direction", "period", "dx", "dy"]] == [
        69,
        "NE",
        4,
        1,
        -1,
    ]


def test_a_ship_is_where_its_release_says(hashlife):
    for ship in hashlife.json("analyse", "r-pentomino")["ships"]:
        later = hashlife("run", "r-pentomino", "-g", ship["released"], "-o", "-").stdout
        part = hashlife("convert", "-", "-", "--crop", f"{ship['x']},{ship['y']},3,3", stdin=later)
        assert hashlife.json("analyse", "-", stdin=part.stdout)["periodic"]["apgcode"] == "xq4_153"


def test_proven_growth_has_its_law_sources_streams_and_debris(hashlife):
    fate = hashlife.json("analyse", "gosper-glider-gun")
    growth = fate["growth"]
    assert fate["proven"] and growth["sources"] == [
        {
            "period": 30,
            "dx": 0,
            "dy": 0,
            "speed": None,
            "bounding_box": fate["initial_bounding_box"],
            "makes_ships": True,
            "makes_debris": False,
        }
    ]
    (stream,) = growth["streams"]
    assert [stream[key] for key in ["first_release", "x", "y", "lane"]] == [15, 19, 5, 12]
    law = growth["law"]
    far = hashlife.json("run", "gosper-glider-gun", "-g", law["start"] + 10**6 * law["period"])
    assert far["population"] == law["terms"][0] + 10**6 * law["terms"][1]

    block = {"apgcode": "xs4_33", "name": "block", "count": 8, "period": 288}
    assert hashlife.json("analyse", "ten-cell-growth")["growth"]["debris"] == [block]
    text = hashlife("analyse", "ten-cell-growth", "--report", "page.html").stdout
    assert "puffer of period 288" in text and "every 288 generations: 8 blocks" in text
    assert "<h2>Debris</h2>" in Path("page.html").read_text()


def test_undecided_exits_3_and_says_what_is_known(hashlife):
    done = hashlife("analyse", "acorn", "--max-generations", 5000, code=3)
    assert "undecided" in done.stdout and "1,057 cells at generation 4,408" in done.stdout


def test_a_batch_keeps_its_order_and_goes_past_a_bad_file(hashlife):
    Path("in").mkdir()
    Path("in/bad.rle").write_text("x = 1, y = 1\n?")
    Path("in/many.rle").write_text("".join(f"#N row {n}\nx={n},y=1\n{n}o!\n" for n in range(1, 31)))
    done = hashlife("analyse", "lidka", "in", "diehard", "--json", "--threads", 4, code=2)
    lines = [json.loads(line) for line in done.stdout.splitlines()]
    sources = ["lidka", "in/bad.rle", *[f"in/many.rle#{n}" for n in range(1, 31)], "diehard"]
    assert [line["source"] for line in lines] == sources
    assert "line 2" in lines[1]["error"] and "in/bad.rle: line 2" in done.stderr
    assert (lines[11]["name"], lines[11]["lifespan"]) == ("row 10", 2)
    assert "29,055" in hashlife("analyse", "lidka", "acorn").stdout.splitlines()[1]


def test_names_in_csv_stay_text(hashlife):
    names = ["=1+1", "@x", "-2", "1e5", 'a,"b"', "52513M"]
    stream = "".join(f"#N {name}\nx=3,y=1\n3o!\n" for name in names)
    rows = list(csv.DictReader(io.StringIO(hashlife("analyse", "-", "--csv", stdin=stream).stdout)))
    assert [row["name"] for row in rows] == ["'=1+1", "'@x", "'-2", "'1e5", 'a,"b"', "52513M"]
    assert {(row["period"], row["census"]) for row in rows} == {("2", "xp2_7:1")}


def test_series_is_csv(hashlife):
    rows = hashlife("series", "diehard", "-g", 130, "--every", 100).stdout.splitlines()
    assert rows[:2] == ["generation,population,x,y,width,height", "0,7,0,0,8,3"]
    assert rows[2].startswith("100,") and rows[3:] == ["130,0,,,0,0"]
    peaks = hashlife("series", "r-pentomino", "-g", 1200, "--peaks", 2).stdout.splitlines()
    assert len(peaks) == 3 and peaks[1].startswith("821,319,")


def test_inferred_growth_is_plotted_with_its_law(hashlife):
    words = ["analyse", "gosper-glider-gun", "--max-generations", 5000, "--effort", 2]
    assert not hashlife.json(*words, "--plot", "plot.svg")["proven"]
    plot = Path("plot.svg").read_text()
    assert 'class="fitted"' in plot and 'class="predicted"' in plot and "not proven" in plot


@pytest.mark.slow
def test_a_table_and_an_infobox_say_what_is_only_inferred(hashlife):
    def last_row(*words):
        return hashlife("analyse", "block", "gosper-glider-gun", *words).stdout.splitlines()[-1]

    assert last_row("--max-generations", 5000) == last_row() + " (not proven)"
    assert "= 4 <!-- inferred" in hashlife("analyse", "sawtooth-269", "--infobox").stdout


def test_a_plot_that_cannot_be_written_loses_no_verdict(hashlife):
    assert hashlife.json("analyse", "acorn", "--plot", "/dev/full", code=1)["lifespan"] == 5206


def test_a_census_reads_as_english(hashlife):
    parts = "x66", "x66", "at=40,0", "loaf", "at=0,-40", "loaf", "at=9,-40", "pulsar", "at=40,-40"
    field = hashlife("compose", *parts).stdout
    census = hashlife("analyse", "-", stdin=field).stdout.split("Census")[1].splitlines()[0]
    assert set(census.strip().split(", ")) == {"2 copies of x66", "2 loaves", "a pulsar"}
    assert hashlife("analyse", "x66").stdout.endswith("Census        one x66\n")


def test_a_range_of_one_rule_is_named_once(hashlife):
    assert "B3/S23, and no other totalistic rule\n" in hashlife("analyse", "ten-cell-growth").stdout
