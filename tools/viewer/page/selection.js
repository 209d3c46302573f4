import { element } from "./dom.js";
import { cellCount, sizeOf } from "./numbers.js";

/** @typedef {import("./api.js").Cell} Cell */
/** @typedef {{x: bigint, y: bigint, width: bigint, height: bigint}} Box */

/**
 * A tinted box that shows however small its area is.
 * @param {CanvasRenderingContext2D} context
 * @param {[number, number, number, number]} box
 * @param {string} colour
 */
export function drawBox(context, [left, top, width, height], colour) {
  context.fillStyle = `${colour}22`;
  context.fillRect(left, top, width, height);
  context.strokeStyle = colour;
  context.lineWidth = 2;
  context.strokeRect(left - 1, top - 1, width + 3, height + 3);
}

/**
 * @param {import("./camera.js").Pixel} pixel
 * @param {[number, number, number, number]} box
 * @param {number} margin
 */
export function within([x, y], [left, top, width, height], margin) {
  return (
    Math.abs(x - left - width / 2) <= width / 2 + margin &&
    Math.abs(y - top - height / 2) <= height / 2 + margin
  );
}

/** The document's selection, and the box that is being dragged out to replace it. */
export class Selection {
  /** @type {Box | null} */
  #dragged = null;

  /** @param {import("./view.js").View} view */
  constructor(view) {
    this.view = view;
    view.layers.push(this);
    view.link.watch(({ selection, piece }) => {
      element("selection-bar").hidden = !selection || piece !== null;
      if (!selection) return;
      element("selected").textContent = `${sizeOf(selection)}, ${cellCount(selection.population)}`;
    });
  }

  /** @param {import("./camera.js").Pixel} pixel */
  holds(pixel) {
    const { selection } = this.view.link.status;
    return selection !== null && within(pixel, this.view.camera.boxOf(selection), 0);
  }

  /**
   * Zoomed out, the box takes whole pixels, so that it holds all that it seems to.
   * @param {Cell} from
   * @param {Cell} to
   */
  drag(from, to) {
    const level = BigInt(this.view.camera.level);
    const [[x, width], [y, height]] = [0, 1].map((axis) => {
      const [a, b] = [from[axis] >> level, to[axis] >> level];
      return a < b ? [a << level, (b - a + 1n) << level] : [b << level, (a - b + 1n) << level];
    });
    this.#dragged = { x, y, width, height };
    this.view.draw();
  }

  /** Selects the box, or nothing if none was dragged out. */
  async finish() {
    const box = this.#dragged;
    await this.view.link.command(box ? "select" : "deselect", box ?? {});
    if (this.#dragged === box) this.abandon();
  }

  abandon() {
    this.#dragged = null;
    this.view.draw();
  }

  /** @param {CanvasRenderingContext2D} context */
  draw(context) {
    const { selection, piece } = this.view.link.status;
    const area = this.#dragged ?? (piece?.source ? null : selection);
    if (area) drawBox(context, this.view.camera.boxOf(area), "#3fb950");
  }
}
