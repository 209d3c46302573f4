"""Uses each public name that the release added. Never change it to suit a later one."""

import warnings
from pathlib import Path

import hashlife
from hashlife import Pattern, Peak

hashlife.configure(method="plain")
Path("rules").mkdir()
Path("rules/Swap.rule").write_text(
    "@RULE Swap\n@TABLE\nn_states:3\nneighborhood:vonNeumann\nsymmetries:none\n"
    "1,0,0,0,0,2\n2,0,0,0,0,1\n"
)
swap = hashlife.parse("x = 1, y = 1, rule = Swap\nA!", rules=["rules"])
assert swap.advance(1).states == {2: 1} and swap.state(x=0, y=0) == 1
assert hashlife.from_numpy([[1]], rule="Swap", rules=["rules"], states=True) == swap
assert Pattern([(0, 0)]).with_rule("Swap", rules=["rules"]) == swap
marked = Pattern(rule="LifeHistory").with_state(cells=Pattern([(0, 0)]), state=2)
assert marked.full_rule == "LifeHistory" and marked.to_numpy(states=True).tolist() == [[2]]

seed = hashlife.load("r-pentomino", rules=["rules"])
assert isinstance(seed.author, str) and isinstance(seed.comments, list)
ash = seed.advance(1103, checkpoint="run.mc", checkpoint_every=9, timeout=600)
assert ash.population == 116 and list(hashlife.load_all("run.mc", rule="Life", rules=[])) == [
    "run.mc"
]
assert hashlife.random_pattern(width=20, height=10, seed="seed", density=0.5).population == 104

assert hashlife.analyse(seed, mcps="thorough")["mcps"] == 5
assert hashlife.peaks(pattern=seed, generations=1200, count=1) == [Peak(821, 319, 203)]
assert hashlife.infobox(pattern=seed, timeout=600).startswith("{{Methuselah")
assert "<svg" in hashlife.plot(pattern=seed, log=True, timeout=600)._repr_svg_()
assert "</html>" in hashlife.report(pattern=seed, log=False, timeout=600)
picture = {"area": (0, 0, 9, 9), "size": (99, 99), "cell_size": 4, "grid": True, "dark": True}
assert hashlife.render(pattern=seed, format="png", **picture).startswith(b"\x89PNG")
assert hashlife.render(seed, "gif", generations=4, step=2, fps=5, follow=True).startswith(b"GIF")

everywhere = (-999, -999, 1998, 1998)
ships = hashlife.objects(pattern=ash, only="ships", area=everywhere, max_period=30, limit=9)
assert [ship["name"] for ship in ships] == ["glider"] * 6
assert hashlife.select(pattern=ash, only="block", area=everywhere, max_period=30).population == 32
block = hashlife.load("xs4_33")
assert hashlife.find(needle=block, pattern=ash, exact=True, limit=1)["count"] == 8
without = hashlife.replace(needle=block, replacement=Pattern(), pattern=ash, exact=False)
assert without.population == 116 - 32

assert hashlife.search(soups=3, seed="a", catagolue="D2_+1", memory=2**29)["soups"] == 3
found = hashlife.search(candidates=[seed, "3o!"], min_lifespan=9, output="hits.rle")
assert (found["soups"], found["hits"]["count"]) == (2, 1)
assert hashlife.search(candidates="hits.rle", containing="loaf")["hits"]["count"] == 1
with warnings.catch_warnings(record=True) as problems:
    warnings.simplefilter("always")
    assert hashlife.search(candidates=iter(["3o!", "x = 1, y = 1\n?!"]))["rejected"]["count"] == 1
assert len(problems) == 1
assert len(hashlife.search(collide=("glider", block))["outcomes"]) == 4
assert hashlife.search(perturb="block", cells=1, margin=1)["soups"] == 16
