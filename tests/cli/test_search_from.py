"""search --from: a user's own patterns, from a file or a pipe."""

import gzip
import json
import signal
import sqlite3
import subprocess
from contextlib import closing
from pathlib import Path

import pytest

R_PENTOMINO = "#N R\nx = 3, y = 3\nb2o$2o$bo!\n"
MIXED = R_PENTOMINO + "bo$3bo$2o2b3o!\nxq4_153\nsoup:example0\n!Name: row\nOOO\n"


def soup_list(count):
    return "".join(f"soup:example{i}\n" for i in range(count))


def test_one_search_feeds_another(hashlife):
    hits = hashlife("search", "--polyominoes", 5, "--min-lifespan", 1000, "-o", "-").stdout
    found = hashlife.json("search", "--from", "-", stdin=hits)
    assert found["soups"] == 1 and found["longest"][0]["lifespan"] == 1103


def test_a_list_of_soups_has_their_census(hashlife):
    listed = hashlife.json("search", "--from", "-", "--threads", 3, stdin=soup_list(300))
    made = hashlife.json("search", "--seed", "example", "--soups", 300)
    assert [row["count"] for row in listed["census"]] == [row["count"] for row in made["census"]]
    assert [row["name"] for row in listed["longest"]] == [row["pattern"] for row in made["longest"]]


@pytest.mark.slow
@pytest.mark.parametrize(
    "saved",
    [
        MIXED.replace("\n", "\r\n").encode("utf-8-sig"),
        MIXED.replace("\n", "\r").encode(),
        MIXED.encode("utf-16"),
        MIXED.rstrip().encode(),
        gzip.compress(MIXED[:20].encode()) + gzip.compress(MIXED[20:].encode()) + b"-- \n",
    ],
    ids=["Windows", "old Mac", "UTF-16", "no last line feed", "gzip in two parts"],
)
def test_a_file_is_read_however_it_was_saved(hashlife, saved):
    Path("list").write_bytes(saved)
    found = hashlife.json("search", "--from", "list")
    assert found == hashlife.json("search", "--from", "-", stdin=MIXED)
    lives = {row["number"]: (row["name"], row["lifespan"]) for row in found["longest"]}
    assert [lives[i] for i in (1, 2, 3, 5)] == [("R", 1103), (None, 5206), (None, 0), ("row", 0)]


def test_a_bad_pattern_is_reported_and_the_rest_go_on(hashlife):
    text = "3o!\nx = 1, y = 1\n2o$?o!\nx = 1, y = 1, rule = B2/S\no!\n" + R_PENTOMINO
    done = hashlife("search", "--from", "-", "--json", stdin=text, code=2)
    found = json.loads(done.stdout)
    assert found["soups"] == 2 and found["complete"] and found["longest"][0]["number"] == 4
    assert [row["number"] for row in found["rejected"]["samples"]] == [2, 3]
    assert "pattern 2" in done.stderr and "pattern 3: its rule is B2/S" in done.stderr


def test_marks_are_dropped_and_other_states_refused(hashlife):
    text = "".join(
        f"x = 3, y = 3, rule = {rule}\n{cells}!\n"
        for rule, cells in [("JvN29", "AB"), ("LifeHistory", "BAC$2AD$.E"), ("LifeHistory", "3AF")]
    )
    done = hashlife("search", "--from", "-", "-o", "hits.rle", "--json", stdin=text, code=2)
    assert json.loads(done.stdout)["longest"][0]["lifespan"] == 1103
    assert "rule = B3/S23\n" in Path("hits.rle").read_text()
    assert "pattern 1: a search takes rules of" in done.stderr and "state 6" in done.stderr
    assert "two states" in hashlife("search", "--soups", 1, "--rule", "JvN29", code=2).stderr


def test_the_rule_is_the_first_patterns_unless_one_is_given(hashlife):
    text = "x = 3, y = 1, rule = B36/S23\n3o!\n"
    assert hashlife.json("search", "--from", "-", stdin=text)["rule"] == "B36/S23"
    found = hashlife.json("search", "--from", "-", "--rule", "B/S", stdin=text + R_PENTOMINO)
    assert len(found["diehards"]) == 2


def test_a_pipe_is_searched_as_it_comes_and_can_be_interrupted(hashlife):
    command = hashlife.command("search", "--from", "-", "-o", "-", "--quiet")
    with subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE) as process:
        for name in [b"#N first\n", b"#N second\n"]:
            process.stdin.write(name + b"3o!\n")
            process.stdin.flush()
            assert name in iter(process.stdout.readline, b"")
        process.send_signal(signal.SIGINT)
        assert process.wait(60) == 130


@pytest.mark.slow
def test_a_file_resumes_and_extends_only_if_it_starts_the_same(hashlife):
    words = ["search", "--from", "list", "--database", "a.db"]
    Path("list").write_text(soup_list(100))
    hashlife(*words)
    Path("list").write_text("3o!\n" + soup_list(200))
    assert "cannot be resumed" in hashlife(*words, code=2).stderr
    Path("list").write_text(soup_list(200))
    assert hashlife.json(*words) == hashlife.json(*words[:3])
    with closing(sqlite3.connect("a.db")) as database:
        assert database.execute("SELECT * FROM ranges").fetchall() == [(0, 200)]


def test_a_pipe_with_a_database_is_warned_of(hashlife):
    done = hashlife("search", "--from", "-", "--database", "a.db", stdin="3o!\n")
    assert "pipe cannot be resumed" in done.stderr


def test_a_name_stays_text(hashlife):
    assert "\x1b" not in hashlife("search", "--from", "-", stdin="#N \x1b[2J\n3o!\n").stdout


def test_what_is_no_list_is_refused(hashlife):
    Path("cut.gz").write_bytes(gzip.compress(soup_list(9).encode())[:-9])
    for name, cause in [(".", "folder"), ("missing", "No such file"), ("cut.gz", "truncated")]:
        assert cause in hashlife("search", "--from", name, code=2).stderr
    Path("list").write_text("3o!\n")
    assert "overwrite" in hashlife("search", "--from", "list", "-o", "list", code=2).stderr


def test_text_after_the_gzip_data_gets_a_warning(hashlife):
    Path("list").write_bytes(gzip.compress(b"3o!\n") + b"4o!\n")
    assert hashlife("search", "--from", "list").stderr.count("end of the gzip data") == 1
