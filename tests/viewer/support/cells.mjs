// Naive operations on cells, which are sorted lists of "x y". They share no code with the viewer.

const pairs = (cells) => cells.map((cell) => cell.split(" ").map(Number));
export const listOf = (points) => [...new Set(points.map(([x, y]) => `${x} ${y}`))].sort();
export const shifted = (cells, dx, dy) => listOf(pairs(cells).map(([x, y]) => [x + dx, y + dy]));
export const without = (cells, others) => cells.filter((cell) => !others.includes(cell));
export const union = (a, b) => [...new Set([...a, ...b])].sort();

export function inside(cells, { x, y, width, height }) {
  return listOf(
    pairs(cells).filter(([a, b]) => a >= x && a < x + width && b >= y && b < y + height),
  );
}

export function boxOf(cells) {
  const [xs, ys] = [0, 1].map((axis) => pairs(cells).map((point) => point[axis]));
  const [x, y] = [Math.min(...xs), Math.min(...ys)];
  return { x, y, width: Math.max(...xs) - x + 1, height: Math.max(...ys) - y + 1 };
}

export const atOrigin = (cells) => shifted(cells, -boxOf(cells).x, -boxOf(cells).y);

export function stepped(cells, rule) {
  const [birth, survival] = rule.split("/");
  const counts = new Map();
  for (const [x, y] of pairs(cells)) {
    for (let i = 0; i < 9; i++) {
      const cell = `${x - 1 + (i % 3)} ${y - 1 + Math.floor(i / 3)}`;
      if (i !== 4) counts.set(cell, (counts.get(cell) ?? 0) + 1);
    }
  }
  const lives = ([cell, count]) => (cells.includes(cell) ? survival : birth).includes(count);
  return [...counts]
    .filter(lives)
    .map(([cell]) => cell)
    .sort();
}

/** Turns cells within a box whose corner is (0, 0). */
export function turned(cells, { width, height }, way) {
  const images = (x, y) => ({
    right: [height - 1 - y, x],
    left: [y, width - 1 - x],
    "flip-x": [width - 1 - x, y],
    "flip-y": [x, height - 1 - y],
  });
  return listOf(pairs(cells).map(([x, y]) => images(x, y)[way]));
}

/** The cells, rule and generation of a file that the viewer wrote. */
export function readRle(text) {
  let [x, y] = (/Pos=(-?\d+),(-?\d+)/.exec(text) ?? [0, 0, 0]).slice(1).map(Number);
  const left = x;
  const points = [];
  const body = text.replace(/^[#x].*$/gm, "").replace(/\s/g, "");
  for (const [, digits, tag] of body.matchAll(/(\d*)([bo$])/g)) {
    for (let i = 0; i < (digits || 1); i++) {
      if (tag === "o") points.push([x, y]);
      [x, y] = tag === "$" ? [left, y + 1] : [x + 1, y];
    }
  }
  const generation = Number(/Gen=(\d+)/.exec(text)?.[1] ?? 0);
  return { cells: listOf(points), rule: /rule = (\S+)/.exec(text)[1], generation };
}
