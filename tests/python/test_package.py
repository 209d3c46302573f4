import _thread
import doctest
import io
import os
import pickle
import re
import threading
from pathlib import Path

import numpy
import pytest
from PIL import Image

import hashlife


def test_the_docstring_examples_hold():
    result = doctest.testmod(hashlife)
    assert result.attempted > 0 and result.failed == 0


def test_the_manuals_example_runs(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    page = (Path(__file__).resolve().parents[2] / "docs/api.md").read_text()
    names = {}
    exec(re.search("```python\n(.*?)```", page, re.S)[1], names)
    assert hashlife.load("ash.rle").population == names["populations"][1103] == 116


def test_big_numbers_are_python_integers():
    far = hashlife.load("glider").advance(4 * 10**5000).shift(-(10**5000) - 7, 0)
    assert far.generation == 4 * 10**5000
    assert far.bounding_box == (-7, 10**5000, 3, 3)
    assert (-6, 10**5000) in far and (-7, 10**5000) not in far
    distant = hashlife.load("glider") | hashlife.load("2o$2o!").shift(10**16, 10**16)
    assert hashlife.analyse(distant)["lifespan"] > 2**53


def test_patterns_are_values_with_operators():
    row, column = hashlife.Pattern([(0, 1), (1, 1), (2, 1)]), hashlife.parse("bo$bo$bo!")
    assert row.advance(1) == column == row.transform("transpose")
    assert (row & column).cells() == [(1, 1)]
    assert (row | column) - (row ^ column) == row.crop((1, 0, 1, 9))
    assert not row - row


def test_files_and_pickles_keep_everything(tmp_path):
    acorn = hashlife.load("acorn", rule="HighLife").advance(9)
    hashlife.save(acorn, tmp_path / "a.mc.gz")
    for copy in [hashlife.load(tmp_path / "a.mc.gz"), pickle.loads(pickle.dumps(acorn))]:
        assert (copy, copy.rule, copy.generation, copy.name) == (acorn, "B36/S23", 9, "Acorn")
    with pytest.warns(UserWarning, match="cannot hold"):
        hashlife.save(acorn, tmp_path / "a.csv")


def test_arrays_and_pictures():
    array = numpy.array([[0, 1, 0], [0, 0, 1], [1, 1, 1]])
    glider = hashlife.from_numpy(array)
    assert glider == hashlife.load("glider")
    assert (glider.advance(4).to_numpy() == array).all()
    assert hashlife.Pattern().to_numpy().shape == (0, 0)
    assert Image.open(io.BytesIO(glider._repr_png_())).size == (121, 121)


def test_analysis_series_and_search():
    seed = hashlife.load("r-pentomino")
    assert hashlife.analyse(seed, max_generations=900)["verdict"] == "undecided"
    assert max(hashlife.series(seed, 1103), key=lambda sample: sample.population)[:2] == (821, 319)
    assert hashlife.search(polyominoes=5)["longest"][0]["lifespan"] == 1103
    assert hashlife.search(soups=1, seed="7")["longest"][0]["soup"] == "70"


def test_errors_are_exceptions(tmp_path):
    with pytest.raises(ValueError, match="line 2"):
        hashlife.parse("x = 1, y = 1\n?")
    with pytest.raises(hashlife.OutputError):
        hashlife.save(hashlife.Pattern(), tmp_path / "missing/a.rle")
    with pytest.raises(TypeError):
        hashlife.Pattern().advance(1.5)
    hashlife.configure(memory=2**19)
    try:
        with pytest.raises(MemoryError):
            hashlife.load("52513m", rule="Seeds").advance(10**6)
    finally:
        hashlife.configure()


@pytest.mark.parametrize(
    "work",
    [
        lambda chaos: chaos.advance(10**30),
        lambda chaos: hashlife.series(chaos, 10**9),
        lambda chaos: hashlife.analyse(chaos),
        lambda chaos: hashlife.search(soups=10**12),
    ],
)
def test_other_threads_run_and_ctrl_c_works(work):
    # The timer's thread can run only if the work has released the GIL.
    threading.Timer(0.2, _thread.interrupt_main).start()
    with pytest.raises(KeyboardInterrupt):
        work(hashlife.load("52513m", rule="B34/S34"))


def test_ctrl_c_stops_listing_cells():
    gliders = hashlife.load("gosper-glider-gun").advance(10**8)
    listed = []
    threading.Timer(0.05, _thread.interrupt_main).start()
    with pytest.raises(KeyboardInterrupt):
        # No Python runs between the call's end and the keeping of its result.
        listed.extend(map(hashlife.Pattern.cells, [gliders]))
    assert not listed


def test_cells_keep_their_places_round_the_end_of_64_bits():
    row = [(sign * 2**63 + offset, 0) for sign in (-1, 1) for offset in (-1, 0, 1)]
    assert hashlife.Pattern(row).cells() == row


def test_ctrl_c_stops_loading_from_a_pipe_that_gives_nothing(tmp_path):
    os.mkfifo(tmp_path / "pipe")
    threading.Timer(0.2, _thread.interrupt_main).start()
    with pytest.raises(KeyboardInterrupt):
        hashlife.load(tmp_path / "pipe")


def test_ctrl_c_stops_saving_and_the_old_file_stays(tmp_path):
    path = tmp_path / "gun.rle"
    path.write_text("old")
    gliders = hashlife.load("gosper-glider-gun").advance(10**8)
    threading.Timer(0.05, _thread.interrupt_main).start()
    with pytest.raises(KeyboardInterrupt):
        hashlife.save(gliders, path)
    assert path.read_text() == "old"


def test_an_error_keeps_a_message_that_is_not_utf_8():
    with pytest.raises(hashlife.InputError, match=r"caf\ufffd\.rle: no such file"):
        hashlife.load(os.fsdecode(b"caf\xe9.rle"))


def test_a_value_of_the_wrong_kind_is_refused_with_its_cause():
    with pytest.raises(hashlife.InputError, match="pair of whole numbers"):
        hashlife.Pattern([(1.5, 2)])
    with pytest.raises(hashlife.InputError, match=r"soups: .* too large"):
        hashlife.search(soups=2**70)


def test_a_timeout_that_is_no_number_is_refused():
    with pytest.raises(hashlife.InputError, match="timeout is not a number"):
        hashlife.analyse(hashlife.load("glider"), timeout=float("nan"))
