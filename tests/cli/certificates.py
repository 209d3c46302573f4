"""Making and altering certificates, from docs/certificates.md alone."""

import json
from pathlib import Path

STORED = Path(__file__).parent / "stored"
BLOCK = {(0, 0), (1, 0), (0, 1), (1, 1)}
GLIDER = {(1, 0), (2, 1), (0, 2), (1, 2), (2, 2)}  # It moves by (1, 1) in 4.


def stored(kind):
    return json.loads((STORED / f"certificate-1-{kind}.json").read_text())


def certify(hashlife, *words, **options):
    hashlife("analyse", *words, "--certificate", "proof.json", **options)
    return json.loads(Path("proof.json").read_text())


def moved(cells, dx, dy):
    return {(x + dx, y + dy) for x, y in cells}


def rle(cells, rule="B3/S23"):
    """For cells that are not left of or above the origin."""
    text, column, row = f"x = 0, y = 0, rule = {rule}\n", 0, 0
    for y, x in sorted((y, x) for x, y in cells):
        if y > row:
            text, column, row = text + f"{y - row}$", 0, y
        text, column = text + (f"{x - column}bo" if x > column else "o"), x + 1
    return text + "!"


def encode(cells):
    left, top = (min((cell[axis] for cell in cells), default=0) for axis in (0, 1))
    cells, lines = moved(cells, -left, -top), []

    def write(part, level):
        if not part:
            return 0
        if level == 3:
            rows = ("".join(".*"[(x, y) in part] for x in range(8)) for y in range(8))
            lines.append("$".join(rows) + "$")
        else:
            half = 2 ** (level - 1)
            quarters = [
                {(x % half, y % half) for x, y in part if x // half + 2 * (y // half) == i}
                for i in range(4)
            ]
            lines.append(" ".join(map(str, [level, *(write(q, level - 1) for q in quarters)])))
        return len(lines)

    write(cells, max([3, *(max(cell).bit_length() for cell in cells)]))
    return {"corner": [str(left), str(top)], "macrocell": lines}


def decode(value):
    squares = [set()]
    for line in value["macrocell"]:
        if line[0] in ".*$":
            rows = enumerate(line.split("$"))
            squares.append({(x, y) for y, row in rows for x, c in enumerate(row) if c == "*"})
        else:
            level, *quarters = map(int, line.split())
            half = 2 ** (level - 1)
            parts = (moved(squares[n], i % 2 * half, i // 2 * half) for i, n in enumerate(quarters))
            squares.append(set().union(*parts))
    return moved(squares[-1], *map(int, value["corner"]))


def toggle(holder, key, cells):
    holder[key] = encode(decode(holder[key]) ^ cells)


def species(cells, period=1, move=(0, 0)):
    return {"period": period, "move": list(move), "cells": encode(cells), "places": [[0, 0]]}


def ash_from_the_start(objects, rule=None):
    """Says that these species, each at one place, never interact."""
    cells = set().union(*(decode(one["cells"]) for one in objects))
    claim = {"lifespan": 0, "final_population": len(cells), "whole": None, "species": objects}
    life = stored("ash")
    return life | {
        "rule": rule or life["rule"],
        "start": encode(cells),
        "claim": {"kind": "ash"} | claim,
    }
