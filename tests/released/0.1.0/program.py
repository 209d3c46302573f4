"""Uses each public name of the release. Never change it to suit a later one."""

import pickle

import hashlife
from hashlife import Error, InputError, MemoryLimitError, OutputError, Pattern, Sample

hashlife.configure(memory=2**28, threads=2)
assert isinstance(hashlife.__version__, str) and "acorn" in hashlife.builtin_names()
for error, builtin in [
    (InputError, ValueError),
    (OutputError, OSError),
    (MemoryLimitError, MemoryError),
]:
    assert issubclass(error, Error) and issubclass(error, builtin)

row = Pattern(cells=[(0, 1), (1, 1), (2, 1)], rule="B3/S23")
column = row.advance(generations=1)
assert column == row.transform(symmetry="transpose") and column.generation == 1
assert (row | column) - (row ^ column) == row & column and not row - row
assert row.shift(dx=2, dy=0).crop(area=(0, 0, 3, 3)).bounding_box == (2, 1, 1, 1)
assert (1, 1) in row and row.cells(area=(0, 0, 2, 2)) == [(0, 1), (1, 1)]
assert row.with_rule(rule="HighLife").rule == "B36/S23"
assert row.to_numpy(area=(0, 0, 3, 2)).tolist() == [[False] * 3, [True] * 3]
assert hashlife.from_numpy([[0, 0, 0], [1, 5, 1]], rule="B3/S23") == row
assert row._repr_png_().startswith(b"\x89PNG")

acorn = hashlife.load(source="acorn", rule="B3/S23", format="rle")
hashlife.save(pattern=acorn, path="a.txt", format="macrocell")
assert hashlife.load("a.txt").name == "Acorn" and pickle.loads(pickle.dumps(acorn)) == acorn
assert hashlife.parse(contents=acorn.to_text(format="rle").encode(), format="rle") == acorn
marked = hashlife.parse("x = 3, y = 1, rule = LifeHistory\nABC!")
assert (marked.rule, marked.population, marked.to_numpy().dtype) == ("B3/S23", 2, bool)

fate = hashlife.analyse(pattern=acorn, max_generations=10**6, timeout=600, period=None)
assert (fate["lifespan"], fate["escaped_gliders"], fate["proven"]) == (5206, 13, True)
assert hashlife.series(row, 2, every=2, per_decade=0)[-1] == Sample(2, 3, (0, 1, 3, 1))

found = hashlife.search(
    soups=20,
    seed="a",
    size=(8, 8),
    density=0.4,
    symmetry="C2",
    rule="B3/S23",
    top=2,
    database="a.db",
    threads=2,
    client=None,
    progress=None,
)
assert (found["soups"], len(found["longest"])) == (20, 2)
assert hashlife.search(polyominoes=5)["longest"][0]["lifespan"] == 1103
assert hashlife.search(polyplets=3)["soups"] == 5
assert hashlife.search(box=(2, 2))["soups"] == 5
