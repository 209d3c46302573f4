// A simple model of the viewer's document, and seeded sequences of things to do to it. It shares no
// code with the viewer. Cells are sorted lists of "x y".

const pairs = (cells) => cells.map((cell) => cell.split(" ").map(Number));
const listOf = (points) => [...new Set(points.map(([x, y]) => `${x} ${y}`))].sort();
const shifted = (cells, dx, dy) => listOf(pairs(cells).map(([x, y]) => [x + dx, y + dy]));
const without = (cells, others) => cells.filter((cell) => !others.includes(cell));
const union = (a, b) => [...new Set([...a, ...b])].sort();

export function inside(cells, { x, y, width, height }) {
  return listOf(
    pairs(cells).filter(([a, b]) => a >= x && a < x + width && b >= y && b < y + height),
  );
}

function boxOf(cells) {
  const [xs, ys] = [0, 1].map((axis) => pairs(cells).map((point) => point[axis]));
  const [x, y] = [Math.min(...xs), Math.min(...ys)];
  return { x, y, width: Math.max(...xs) - x + 1, height: Math.max(...ys) - y + 1 };
}

const atOrigin = (cells) => shifted(cells, -boxOf(cells).x, -boxOf(cells).y);

function stepped(cells, rule) {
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
function turned(cells, { width, height }, way) {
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

const PIECES = ["bo$2bo$3o!", "b2o$2o$bo!", "3o!", "bo2bo$o$o3bo$4o!"];
const piece = (text) => readRle(`x = 0, rule = none\n${text}`).cells;

export class Model {
  /** `edits` holds the cells as they were left at each generation that was edited. */
  state = { rule: "B3/S23", generation: 0, edits: [{ at: 0, cells: [] }], selection: null };
  #past = [];
  #future = [];

  get cells() {
    const { rule, generation, edits } = this.state;
    let { at, cells } = edits.findLast((edit) => edit.at <= generation);
    for (; at < generation; at++) cells = stepped(cells, rule);
    return cells;
  }

  get selected() {
    return this.state.selection ? inside(this.cells, this.state.selection) : [];
  }

  /** What a saved file must hold. */
  get file() {
    return { cells: this.cells, rule: this.state.rule, generation: this.state.generation };
  }

  get canUndo() {
    return this.#past.length > 0;
  }

  get canRedo() {
    return this.#future.length > 0;
  }

  #set(changes) {
    this.state = { ...this.state, ...changes };
  }

  #commit(changes) {
    this.#past.push(this.state);
    this.#future = [];
    this.#set(changes);
  }

  #edit(cells) {
    if (`${cells}` === `${this.cells}`) return;
    const { generation: at, edits } = this.state;
    this.#commit({ edits: [...edits.filter((edit) => edit.at < at), { at, cells }] });
  }

  draw({ x, y, length, state }) {
    const cells = listOf(Array.from({ length }, (_, i) => [x + i, y]));
    const toggled = length === 1 && this.cells.includes(cells[0]);
    this.#edit((state && !toggled ? union : without)(this.cells, cells));
  }

  go({ generation }) {
    const edits = this.state.edits.filter((edit) => !edit.carried || edit.at <= generation);
    this.#set({ generation, edits });
  }

  step({ by }) {
    this.go({ generation: Math.max(0, this.state.generation + by) });
  }

  reset() {
    this.go({ generation: 0 });
  }

  rule({ rule }) {
    if (rule === this.state.rule) return;
    const at = this.state.generation;
    const edits = this.state.edits.filter((edit) => edit.at <= at && !edit.carried);
    if (edits.at(-1).at < at) edits.push({ at, cells: this.cells, carried: true });
    this.#commit({ rule, edits });
  }

  clear() {
    this.#commit({ generation: 0, edits: [{ at: 0, cells: [] }], selection: null });
  }

  select(selection) {
    this.#set({ selection });
  }

  deselect() {
    this.#set({ selection: null });
  }

  delete() {
    this.#edit(without(this.cells, this.selected));
  }

  turn({ way }) {
    const box = this.state.selection;
    const [width, height] = way.startsWith("flip")
      ? [box.width, box.height]
      : [box.height, box.width];
    const x = box.x + Math.trunc((box.width - width) / 2);
    const y = box.y + Math.trunc((box.height - height) / 2);
    const cells = shifted(turned(shifted(this.selected, -box.x, -box.y), box, way), x, y);
    this.#edit(union(without(this.cells, this.selected), cells));
    this.select({ x, y, width, height });
  }

  move({ dx, dy }) {
    const cells = shifted(this.selected, dx, dy);
    this.#edit(union(without(this.cells, this.selected), cells));
    this.select(boxOf(cells));
  }

  /** The middle of the piece goes at (x, y). */
  #put(cells, x, y) {
    const { width, height } = boxOf(cells);
    this.#edit(union(this.cells, shifted(atOrigin(cells), x - (width >> 1), y - (height >> 1))));
  }

  add({ text, way, phases, x, y }) {
    let cells = turned(piece(text), boxOf(piece(text)), way);
    for (let i = 0; i < phases; i++) cells = stepped(cells, this.state.rule);
    this.#put(cells, x, y);
  }

  cutAndPaste({ x, y }) {
    const cells = this.selected;
    this.delete();
    this.#put(cells, x, y);
  }

  undo() {
    if (!this.canUndo) return;
    this.#future.push(this.state);
    this.state = this.#past.pop();
  }

  redo() {
    if (!this.canRedo) return;
    this.#past.push(this.state);
    this.state = this.#future.pop();
  }
}

/** Yields [method, argument] for things that can be done to the model as it is at each moment. */
export function* randomActions(model, seed, count) {
  let state = seed;
  const below = (n) => {
    state = (state * 48271 + 11) % 2147483647;
    return (state >> 4) % n;
  };
  const pick = (list) => list[below(list.length)];
  const near = () => below(13) - 6;
  const way = () => pick(["right", "left", "flip-x", "flip-y"]);
  const add = () => ({ text: pick(PIECES), way: way(), phases: below(3), x: near(), y: near() });
  const anywhere = [
    [3, "draw", () => ({ x: near(), y: near(), length: 1 + below(5), state: 1 })],
    [1, "draw", () => ({ x: near(), y: near(), length: 1 + below(8), state: 0 })],
    [4, "add", add],
    [4, "step", () => ({ by: pick([1, 1, -1]) })],
    [2, "go", () => ({ generation: below(9) })],
    [1, "reset"],
    [1, "rule", () => ({ rule: pick(["B3/S23", "B36/S23", "B37/S23"]) })],
    [
      4,
      "select",
      () => ({ x: -below(7), y: -below(7), width: 4 + below(7), height: 4 + below(7) }),
    ],
    [4, "undo"],
    [2, "redo"],
  ];
  const onSelection = [
    [1, "delete"],
    [1, "deselect"],
    [4, "turn", () => ({ way: way() })],
    [4, "move", () => ({ dx: pick([-3, -1, 2]), dy: below(5) - 2 })],
    [2, "cutAndPaste", () => ({ x: near(), y: near() })],
  ];
  for (let i = 0; i < count; i++) {
    const box = model.state.selection;
    const inReach = model.selected.length > 0 && Math.max(Math.abs(box.x), Math.abs(box.y)) < 10;
    const choices = [...anywhere, ...(inReach ? onSelection : [])];
    const [, name, argument] =
      model.cells.length > 90
        ? [1, "clear"]
        : pick(choices.flatMap((choice) => Array(choice[0]).fill(choice)));
    yield [name, argument?.()];
  }
}
