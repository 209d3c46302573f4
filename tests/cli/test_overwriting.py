"""No output lands on an input or on another output, and a refusal leaves old files alone."""

import zipfile
from pathlib import Path

import pytest

BLINKER = "x = 3, y = 1\n3o!\n"


@pytest.fixture
def files(hashlife):
    Path("a.rle").write_text(BLINKER * 2)
    Path("old.svg").write_text("old")
    with zipfile.ZipFile("a.zip", "w") as archive:
        archive.writestr("in/b.rle", BLINKER)
    before = {path: path.read_bytes() for path in Path().iterdir()}
    yield
    assert {path: path.read_bytes() for path in Path().iterdir()} == before


@pytest.mark.usefixtures("files")
@pytest.mark.parametrize(
    ("command", "cause"),
    [
        ("analyse a.rle#1 --plot a.rle", "own file"),
        ("analyse a.zip/in/b.rle --report ./a.zip", "own file"),
        ("series a.rle#2 -g 3 --plot a.rle", "own file"),
        ("analyse glider --plot old.svg --report ./old.svg", "the file of --plot"),
        ("search --perturb a.zip/in/b.rle -o a.zip", "overwrite"),
        ("run a.rle#1 -g 1 --checkpoint c.mc -o a.rle", "resuming needs"),
    ],
)
def test_an_output_that_would_destroy_something_is_refused(hashlife, command, cause):
    assert cause in hashlife(*command.split(), code=2).stderr


@pytest.mark.usefixtures("files")
@pytest.mark.parametrize("more", [[], ["--area", "0,0,3,3"]])
def test_a_series_that_cannot_start_says_so_once_and_plots_nothing(hashlife, more):
    rule = "R2,C2,S2,B3:K20,20"
    done = hashlife("series", "glider", "-g", 3, "--rule", rule, "--plot", "old.svg", *more, code=2)
    assert (done.stdout, done.stderr.count("unshifted torus")) == ("", 1)
