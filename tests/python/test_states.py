import pickle

import numpy
import pytest

import hashlife


def test_arrays_hold_states():
    array = numpy.array([[1, 2], [1, 2]])
    ship = hashlife.from_numpy(array, rule="/2/3")
    assert ship.states == {1: 2, 2: 2} and ship.state(1, 0) == 2
    assert ship.advance(9) == ship.shift(-9, 0)
    assert ship.advance(9).to_numpy().tolist() == array.tolist()
    for wrong in (3, -1, 0.5):
        with pytest.raises(hashlife.InputError):
            hashlife.from_numpy([[wrong]], rule="/2/3")


def test_marks_are_only_given_when_asked_for():
    blinker = hashlife.from_numpy([[2, 2, 2]], rule="LifeHistory").advance(1)
    assert (blinker.rule, blinker.full_rule, blinker.population) == ("B3/S23", "LifeHistory", 3)
    assert blinker.to_numpy().tolist() == [[True], [True], [True]]
    assert blinker.to_numpy(states=True).tolist() == [[0, 1, 0], [2, 1, 2], [0, 1, 0]]


def test_a_pickle_carries_its_rule_file(tmp_path):
    file = tmp_path / "Swap.rule"
    file.write_text(
        "@TABLE\nn_states:3\nneighborhood:oneDimensional\nsymmetries:none\n1002\n2001\n"
    )
    saved = pickle.dumps(hashlife.parse("x = 1, y = 1, rule = Swap\nA!", rules=[tmp_path]))
    file.unlink()
    assert pickle.loads(saved).advance(10**20 + 1).states == {2: 1}
