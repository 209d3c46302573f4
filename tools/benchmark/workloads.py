"""What the suites run."""

from __future__ import annotations

Workload = tuple[str, int]
"""A file of Golly's pattern collection, or an absolute path, and how far to run it."""

JUMPS: list[Workload] = [
    ("HashLife/metacatacryst.mc", 10**9),
    ("HashLife/gotts-dots.mc", 2**39),
    ("HashLife/mosquito5.mc", 10**12),
    ("HashLife/metapixel-p216-gun.mc.gz", 2**18),
    ("HashLife/hexadecimal.mc.gz", 2**17),
    ("HashLife/demonoid-c512-hashlife-friendly.mc.gz", 2**18),
    ("HashLife/linear-propagator-p237228340.mc.gz", 2**22),
    ("HashLife/unlimited-novelty.mc", 2**16),
    ("Life/Miscellaneous/twinprimes.rle", 2**18),
    ("Life/Methuselahs/ark2.rle", 500_000),
]
# Nobody may profile these or tune against them: they show whether a gain is general.
UNTUNED: list[Workload] = [
    ("HashLife/catacryst.mc", 2**20),
    ("HashLife/jagged2.mc", 2**18),
    ("HashLife/nick-gotts-1.mc", 2**18),
    ("HashLife/metapixel-parity64.mc.gz", 2**16),
    ("HashLife/loafer-gun-p8388608-linear.mc.gz", 2**18),
    ("HashLife/triple-Snark-wick-extruder.rle.gz", 2**13),
    ("Life/Miscellaneous/fermat-primes.rle", 2**18),
    ("Life/Miscellaneous/Cambrian-Explosion.rle", 2**26),
    ("Life/Signal-Circuitry/Turing-Machine-3-state.rle", 2**14),
    ("Life/Puffers/line-puffer-unstable.rle", 2**13),
]
LONG: list[Workload] = [
    ("Life/Methuselahs/ark2.rle", 8_120_878),
    ("HashLife/demonoid-c512-hashlife-friendly.mc.gz", 2**22),
]
CRAMPED: list[Workload] = [JUMPS[1], JUMPS[7]]
# The folder's other patterns reach 2^40 so soon that they would time only the start-up.
ISOTROPIC: list[Workload] = [
    ("Non-Totalistic/Sierpinski-builder.rle", 2**40),
    ("Non-Totalistic/horiship-guns.rle", 2**40),
    ("Non-Totalistic/infinite-binary-ruler-generator.rle", 2**40),
    ("Non-Totalistic/limited-spacefiller.rle", 2**40),
    ("Non-Totalistic/pondpuffer-spaceship.rle", 2**40),
    ("Non-Totalistic/rr14gun.rle", 2**40),
    ("Non-Totalistic/JustFriends/p8256c4dirtyrake.rle", 2**40),
    ("Non-Totalistic/JustFriends/oscillators.rle", 2**18),  # Its cost grows with the count.
]
STATES: list[Workload] = [
    ("WireWorld/primes.mc", 2**20),
    ("Loops/Langtons-Loops.rle", 2**22),
    ("Loops/Evoloop.rle", 2**13),
    ("Self-Rep/Codd/Goucher-replicator.mc.gz", 2**19),
    ("Turmites/ComputerArt.rle", 2**19),
    ("Generations/Sawfish.rle", 2**11),
    ("Generations/Caterpillars.mcl", 2**13),
]
SOUPS = [(1024, 8192, False), (4096, 1024, False), (512, 4096, True)]
"""The side, the generations, and whether it is on a torus."""
METHUSELAHS = ["lidka", "52513m"]
FILE_SIDES = [3650, 11500]
