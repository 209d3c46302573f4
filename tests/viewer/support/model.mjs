// A simple model of the viewer's document. It shares no code with the viewer.
import {
  atOrigin,
  boxOf,
  inside,
  listOf,
  readRle,
  shifted,
  stepped,
  turned,
  union,
  without,
} from "./cells.mjs";

export class Model {
  /**
   * `edits` holds the cells as they were left at each generation that was edited. `layers` has the
   * selected cells and the rest, if the selection was put there.
   */
  state = {
    rule: "B3/S23",
    generation: 0,
    edits: [{ at: 0, cells: [] }],
    selection: null,
    layers: null,
  };
  /** What floats. It has the `rest` of the cells if it was lifted from them. */
  piece = null;
  #past = [];
  #future = [];
  #nudging = false;

  get cells() {
    const { rule, generation, edits } = this.state;
    let { at, cells } = edits.findLast((edit) => edit.at <= generation);
    for (; at < generation; at++) cells = stepped(cells, rule);
    return cells;
  }

  get #layers() {
    const { layers, edits, generation, selection } = this.state;
    if (layers?.edits === edits && layers.generation === generation) return layers;
    const selected = selection ? inside(this.cells, selection) : [];
    return { selected, rest: without(this.cells, selected) };
  }

  get selected() {
    return this.#layers.selected;
  }

  /** The cells of the piece, where it is. */
  get floating() {
    if (!this.piece) return [];
    const { cells, middle } = this.piece;
    const { width, height } = boxOf(cells);
    return shifted(atOrigin(cells), middle[0] - (width >> 1), middle[1] - (height >> 1));
  }

  /** The other cells that are to be seen. */
  get visible() {
    return without(this.piece?.rest ?? this.cells, this.floating);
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

  #changed() {
    this.#nudging = false;
    if (this.piece) this.piece.latest = false;
    if (this.piece?.rule !== this.state.rule) this.piece = null;
  }

  #commit(changes) {
    this.#past.push(this.state);
    this.#future = [];
    this.#set(changes);
    this.#changed();
  }

  /** Returns whether that is a change. */
  #edit(cells, joinsLast = false) {
    if (`${cells}` === `${this.cells}`) return false;
    const { generation: at, edits } = this.state;
    const changes = { edits: [...edits.filter((edit) => edit.at < at), { at, cells }] };
    if (joinsLast) this.#set(changes);
    else this.#commit(changes);
    return true;
  }

  #selectLayer(selection, selected, rest) {
    const { edits, generation } = this.state;
    this.#set({ selection, layers: { selected, rest, edits, generation } });
  }

  draw({ x, y, length, state }) {
    const cells = listOf(Array.from({ length }, (_, i) => [x + i, y]));
    const toggled = length === 1 && this.cells.includes(cells[0]);
    this.#edit((state && !toggled ? union : without)(this.cells, cells));
  }

  finishMove() {
    if (this.piece?.rest) this.put();
  }

  go({ generation }) {
    this.finishMove();
    if (generation === this.state.generation) return;
    this.#nudging = false;
    const edits = this.state.edits.filter((edit) => !edit.carried || edit.at <= generation);
    this.#set({ generation, ...(edits.length < this.state.edits.length && { edits }) });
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
    this.#nudging = false;
    this.#set({ selection, layers: null });
  }

  deselect() {
    this.select(null);
  }

  delete() {
    this.#edit(this.#layers.rest);
  }

  turn({ way }) {
    if (this.piece) {
      const cells = atOrigin(this.piece.cells);
      return this.#reshape(turned(cells, boxOf(cells), way));
    }
    const { selected, rest } = this.#layers;
    const box = this.state.selection;
    const [width, height] = way.startsWith("flip")
      ? [box.width, box.height]
      : [box.height, box.width];
    const x = box.x + Math.trunc((box.width - width) / 2);
    const y = box.y + Math.trunc((box.height - height) / 2);
    const cells = shifted(turned(shifted(selected, -box.x, -box.y), box, way), x, y);
    this.#edit(union(rest, cells));
    this.#selectLayer({ x, y, width, height }, cells, rest);
  }

  nudge({ dx, dy }) {
    if (this.piece) return this.drag({ dx, dy });
    const { selected, rest } = this.#layers;
    const box = this.state.selection;
    const cells = shifted(selected, dx, dy);
    if (this.#edit(union(rest, cells), this.#nudging)) this.#nudging = true;
    this.#selectLayer({ ...box, x: box.x + dx, y: box.y + dy }, cells, rest);
  }

  /** Drags the selection. */
  move(by) {
    this.lift();
    this.drag(by);
    this.put();
  }

  #float(cells, middle, rest = null) {
    const { rule } = this.state;
    this.piece = { cells, middle, rest, rule, home: middle, carried: true, latest: true };
  }

  paste({ text, x, y }) {
    this.#float(readRle(`x = 0, rule = none\n${text}`).cells, [x, y]);
  }

  cutAndPaste({ x, y }) {
    const cells = this.selected;
    this.delete();
    this.#float(cells, [x, y]);
  }

  lift() {
    const { selected, rest } = this.#layers;
    const { x, y, width, height } = boxOf(selected);
    this.#float(selected, [x + (width >> 1), y + (height >> 1)], rest);
  }

  /** The mouse comes to a cell. */
  hover({ x, y }) {
    if (this.piece?.carried) this.piece.middle = [x, y];
  }

  /** The mouse leaves the canvas. */
  leave() {
    if (this.piece?.carried) this.piece.middle = this.piece.home;
  }

  drag({ dx, dy }) {
    const [x, y] = this.piece.middle;
    Object.assign(this.piece, { middle: [x + dx, y + dy], carried: false });
  }

  #reshape(cells) {
    Object.assign(this.piece, { cells, home: this.piece.middle });
  }

  get nextPhase() {
    return stepped(this.piece.cells, this.state.rule);
  }

  phase() {
    this.#reshape(this.nextPhase);
  }

  put() {
    const [cells, rest] = [this.floating, this.piece.rest ?? this.cells];
    this.#edit(union(rest, cells));
    this.discard();
    this.#nudging = false;
    this.#selectLayer(boxOf(cells), cells, rest);
  }

  stamp() {
    this.piece.rest = null;
    this.#edit(union(this.cells, this.floating));
    this.deselect();
  }

  discard() {
    this.piece = null;
  }

  undo() {
    if (this.piece?.latest) return this.discard();
    if (this.canUndo) {
      this.#future.push(this.state);
      this.state = this.#past.pop();
    }
    this.#changed();
  }

  redo() {
    this.finishMove();
    if (this.canRedo) {
      this.#past.push(this.state);
      this.state = this.#future.pop();
    }
    this.#changed();
  }
}
