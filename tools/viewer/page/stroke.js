import { inkOf } from "./picture.js";

/** @typedef {import("./camera.js").Pixel} Pixel */

/** Cells that are being drawn. They reach the document together, when the pointer is lifted. */
export class Stroke {
  /**
   * Counted from the first, so that they are small numbers.
   * @type {Map<string, [number, number]>}
   */
  #cells = new Map();

  /**
   * @param {import("./view.js").View} view
   * @param {number} state
   * @param {Pixel} start
   */
  constructor(view, state, start) {
    this.view = view;
    this.state = state;
    this.origin = view.camera.cellAt(start);
    this.scene = view.link.scene;
    view.layers.push(this);
    this.extend(start, start);
  }

  /**
   * @param {Pixel} from
   * @param {Pixel} to
   */
  extend([left, top], to) {
    if (this.view.camera.level > 0) return;
    const length = Math.ceil(Math.max(Math.abs(to[0] - left), Math.abs(to[1] - top), 1));
    for (let i = 0; i <= length; i++) {
      const [x, y] = this.view.camera
        .cellAt([left + ((to[0] - left) * i) / length, top + ((to[1] - top) * i) / length])
        .map((position, axis) => Number(position - this.origin[axis]));
      this.#cells.set(`${x} ${y}`, [x, y]);
    }
    this.view.draw();
  }

  async finish() {
    const [x, y] = this.origin;
    const cells = [...this.#cells.keys()].join(" ");
    // As in Golly, a click on a cell of this state clears it.
    const click = this.#cells.size === 1 && { toggle: 1 };
    const { state, scene } = this;
    await this.view.link.command("draw", { x, y, state, ...click }, { body: cells, scene });
    await this.view.shown();
    this.abandon();
  }

  abandon() {
    this.view.layers = this.view.layers.filter((layer) => layer !== this);
    this.view.draw();
  }

  /** @param {CanvasRenderingContext2D} context */
  draw(context) {
    const { level, size } = this.view.camera;
    if (level > 0) return;
    const [left, top] = this.view.camera.pixelOf(this.origin);
    context.fillStyle = inkOf(this.view.link.status, this.state);
    for (const [x, y] of this.#cells.values()) {
      context.fillRect(left + x * size, top + y * size, size, size);
    }
  }
}
