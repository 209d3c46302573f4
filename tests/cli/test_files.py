import gzip
import os
import re
import resource
import subprocess
from pathlib import Path

import pytest


def test_convert_keeps_everything_through_gzip(hashlife):
    Path("a.rle").write_text("#CXRLE Pos=-3,7 Gen=12\n#N N\n#O O\n#C c\nx=3,y=1,rule=B36/S23\n3o!")
    hashlife("convert", "a.rle", "b.mc.gz")
    assert gzip.decompress(Path("b.mc.gz").read_bytes()).startswith(b"[M2]")
    assert hashlife.json("info", "b.mc.gz") == hashlife.json("info", "a.rle") | {
        "format": "macrocell"
    }
    warning = hashlife("convert", "a.rle", "c.csv").stderr
    assert all(
        lost in warning for lost in ["name", "comments", "B36/S23", "position", "generation"]
    )


def test_convert_edits_in_the_documented_order(hashlife):
    edits = ["--crop", "0,0,3,2", "--rotate", 90, "--flip", "y", "--origin", "--shift", "-5,1e3"]
    done = hashlife("convert", "3o$o$2o!", "-", *edits)
    assert done.stdout == "#CXRLE Pos=-5,1000\nx = 2, y = 3, rule = B3/S23\nbo$bo$2o!\n"


def test_a_file_may_be_converted_onto_itself(hashlife):
    Path("a.rle").write_text("3o!")
    Path("a.rle").chmod(0o640)
    hashlife("convert", "a.rle", "a.rle", "--rotate", 90)
    assert Path("a.rle").read_text().endswith("o$o$o!\n")
    assert Path("a.rle").stat().st_mode & 0o777 == 0o640
    assert os.listdir() == ["a.rle"]


def test_many_files_go_into_a_folder_past_a_bad_one(hashlife):
    Path("in").mkdir()
    for name, text in {"a.cells": "OO", "a.rle": "3o!", "bad.rle": "x=1,y=1\n?"}.items():
        Path("in", name).write_text(text)
    Path("in/two.rle").write_text("x=1,y=1\no!\n#N second\nx=4,y=1\n4o!\n")
    done = hashlife("convert", "in", "acorn", "out/", "--format", "mc", code=2)
    assert "bad.rle: line 2" in done.stderr and "a.rle: not converted" in done.stderr
    assert sorted(os.listdir("out")) == ["a.mc", "acorn.mc", "two-1.mc", "two-2.mc"]
    assert hashlife.json("info", "out/two-2.mc")["name"] == "second"


def test_a_failed_write_leaves_the_old_file_whole(hashlife):
    def limit_file_size():
        resource.setrlimit(resource.RLIMIT_FSIZE, (2000, 2000))

    Path("old.rle").write_text("3o!")
    words = ["run", "gosper-glider-gun", "-g", "1e5", "-o", "old.rle"]
    done = hashlife(*words, code=1, preexec_fn=limit_file_size)
    assert "cannot write old.rle" in done.stderr and "Population" in done.stdout
    assert Path("old.rle").read_text() == "3o!"
    assert os.listdir() == ["old.rle"]


def test_an_unwritable_folder_is_found_before_the_work(hashlife):
    done = hashlife("run", "52513m", "--rule", "B34/S34", "-g", "1e30", "-o", "no/a.mc", code=1)
    assert "cannot write no/a.mc" in done.stderr


@pytest.mark.skipif(not Path("/dev/full").exists(), reason="needs /dev/full")
def test_a_full_disk_and_a_closed_pipe_are_errors(hashlife):
    assert "No space" in hashlife("convert", "acorn", "/dev/full", code=1).stderr
    reader, writer = os.pipe()
    os.close(reader)
    assert "Broken pipe" in hashlife("info", "acorn", code=1, stdout=writer).stderr
    os.close(writer)


def test_links_pipes_and_standard_output_are_written_through(hashlife):
    expected = hashlife("convert", "acorn", "-").stdout
    Path("link.rle").symlink_to("target.rle")
    hashlife("convert", "acorn", "link.rle")
    assert Path("link.rle").is_symlink() and Path("target.rle").read_text() == expected

    os.mkfifo("pipe")
    with subprocess.Popen(hashlife.command("convert", "acorn", "pipe")):
        assert Path("pipe").read_text() == expected

    Path("log").write_text("before\n")
    with Path("log").open("a") as log:
        hashlife("convert", "acorn", "/dev/stdout", stdout=log)
    assert Path("log").read_text() == "before\n" + expected


def test_a_truncated_or_corrupt_gzip_file_is_refused(hashlife):
    whole = gzip.compress(hashlife("random", "99x99").stdout.encode())
    for damaged in [whole[:-1], whole[:-8], whole[:200], whole[:-6] + b"\0\0" + whole[-4:]]:
        Path("a.rle.gz").write_bytes(damaged)
        assert "gzip data is" in hashlife("info", "a.rle.gz", code=2).stderr


@pytest.mark.slow
@pytest.mark.skipif("HASHLIFE_SANITIZED" in os.environ, reason="sanitizers need address space")
def test_limits_hold_under_an_address_space_cap(hashlife):
    def cap():
        resource.setrlimit(resource.RLIMIT_AS, (1 << 30, 1 << 30))

    Path("bomb.gz").write_bytes(gzip.compress(b"b" * (1 << 24)) * 200)
    assert "too large" in hashlife("info", "bomb.gz", code=2, preexec_fn=cap).stderr
    boast = "x = 2000000000, y = 2000000000, rule = B3/S23:T2000000000,2000000000\n3o!"
    assert hashlife.json("run", "-", "-g", 999, stdin=boast, preexec_fn=cap)["population"] == 3


@pytest.mark.parametrize("code", ["\x1b[", "\x9b", "\x07"])
def test_a_name_cannot_drive_the_terminal(hashlife, code):
    name = f"a{code}2Jgone"
    Path(name).write_text(f"#N {name}\n#C {name}\n3o!")
    for command in [
        "info",
        "info --json",
        "analyse",
        "analyse --csv",
        "analyse --json",
        "run -g 1 -o -",
    ]:
        done = hashlife(*command.split(), name)
        assert "gone" in done.stdout and code not in done.stdout + done.stderr, command
    assert hashlife.json("info", name)["name"] == name


def test_bytes_after_gzip_data_are_passed_over_with_a_warning(hashlife):
    Path("a.rle.gz").write_bytes(gzip.compress(b"b2o$2o") + gzip.compress(b"$bo!") + b"-- sent\n")
    done = hashlife("info", "a.rle.gz", "--json")
    assert '"population":5' in done.stdout and "8 bytes after" in done.stderr


@pytest.mark.parametrize("name", ["[a,b]", "[a]", "[]", "a,b", "{}", "run", "a=b"])
def test_a_file_may_have_any_name(hashlife, name):
    hashlife("run", "acorn", "-g", 0, "-o", name)
    assert hashlife.json("analyse", name)["source"] == name
    assert hashlife("convert", name, "-").stdout == Path(name).read_text()


@pytest.mark.parametrize("folder", ["in", "in/", "./in/.", "in/a/.."])
def test_converting_a_folder_can_keep_its_subfolders(hashlife, folder):
    for name in ["in/p.rle", "in/a/p.rle", "in/a/b/p.rle"]:
        Path(name).parent.mkdir(exist_ok=True)
        Path(name).write_text(f"{len(name)}o!")
    hashlife("convert", folder, "acorn", "out/", "--keep-folders", "--format", "mc")
    made = {
        str(path): hashlife.json("info", path)["population"] for path in Path("out").rglob("*.mc")
    }
    assert made == {"out/p.mc": 8, "out/a/p.mc": 10, "out/a/b/p.mc": 12, "out/acorn.mc": 7}


def test_errors_far_into_a_file_give_their_lines(hashlife):
    Path("a.rle").write_text("x = 3, y = 1\n3?!\n\n" * 700)
    errors = hashlife("analyse", "a.rle", code=2).stderr
    assert re.findall(r"line (\d+), column 2", errors) == [str(3 * i + 2) for i in range(700)]


@pytest.mark.parametrize(
    "joined",
    [
        "bo$2bo$3o!\nx = 3, y = 1\n3o!\n",
        "bo$2bo$3o!\n3o!\n",
        "x = 3, y = 3\nbo$2bo$3o!\nNice one!\n#N Blinker\n3o!\n",
        "#Life 1.05\n#P 0 0\n.*\n..*\n***\n#Life 1.06\n9 9\n9 10\n9 11\n",
        "!Name: a\n.O\n..O\nOOO\n\n!Name: b\nOOO\n!b.cells\n",
    ],
)
def test_joined_files_stay_apart(hashlife, joined):
    first = hashlife("info", "-", "--json", stdin=joined)
    assert '"population":5,' in first.stdout and "only the first was read" in first.stderr
    both = hashlife("analyse", "-", "--json", stdin=joined).stdout
    assert re.findall(r'"initial_population":(\d+)', both) == ["5", "3"]


@pytest.mark.parametrize(
    "text",
    ["x = 6, y = 6\nbo$\n2bo$\n3o$\n", "[M2]\n.*$..*$***$\n**$**$\n4 0 0 0 2\n4 0 0 0 1\n"],
)
def test_a_file_that_seems_cut_short_can_be_read_on_request(hashlife, text):
    assert "--lenient" in hashlife("info", "-", stdin=text, code=2).stderr
    done = hashlife("info", "-", "--json", "--lenient", stdin=text)
    assert '"population":5,' in done.stdout and "may be truncated" in done.stderr


@pytest.mark.parametrize("text", ["[M2] (golly)\n#C A lo", "#Life 1.05\n#D A lo", "#Life 1.06\n"])
def test_a_file_of_comments_alone_gets_a_warning(hashlife, text):
    assert "truncated" in hashlife("info", "-", stdin=text).stderr


@pytest.mark.parametrize("start", ["! A glider\n1k1h@!\n", "5k10h@\n", "!\n2y@! The cursor\n"])
def test_dblife_with_a_cursor_line_needs_no_counts(hashlife, start):
    report = hashlife.json("info", "-", stdin=start + ".O\n..O\nOOO\n")
    assert (report["format"], report["population"]) == ("dblife", 5)


def test_an_mcell_state_beyond_the_rule_is_read_as_one(hashlife):
    done = hashlife("convert", "-", "-", stdin="#MCell 4\n#GAME Generations\n#RULE/2/3\n#L BDaA\n")
    assert done.stdout.endswith("rule = /2/3\nB2A!\n") and "read as 1" in done.stderr


def test_convert_says_what_is_wrong_with_a_folder(hashlife):
    Path("empty").mkdir()
    assert "empty: the folder has no patterns" in hashlife("convert", "empty", "out/").stderr
    Path("file").write_text("")
    done = hashlife("convert", "glider", "file/out/", code=1)
    assert done.stderr.startswith("hashlife: file/out/: ")
    assert "filesystem" not in hashlife("convert", "glider", "x" * 300 + ".rle", code=1).stderr
