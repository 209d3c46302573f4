import { fetchFrame } from "./api.js";
import { Bitmap, ramp, stateColours } from "./bitmap.js";
import { element } from "./dom.js";
import { sizeOf } from "./numbers.js";
import { inkOf } from "./picture.js";
import { drawBox, within } from "./selection.js";

/** @typedef {import("./api.js").Cell} Cell */
/** @typedef {import("./api.js").Piece} Piece */
/** @typedef {import("./camera.js").Pixel} Pixel */

const AMBER = ramp([
  [200, 130, 40],
  [255, 196, 80],
]);
/** A piece up to this many pixels a side is fetched whole, and then moves with no requests. */
const WHOLE = 1024n;

/** The piece that floats over the document. The engine has its cells; its place is this tab's. */
export class Floating {
  /**
   * The mouse, if it is over the canvas.
   * @type {Pixel | null}
   */
  pointer = null;
  /** @type {Cell} */
  #middle = [0n, 0n];
  /**
   * How far it has been dragged. A drag can begin before the engine has lifted the cells.
   * @type {Cell}
   */
  #dragged = [0n, 0n];
  #bitmap = new Bitmap();
  #fetched = "";

  /** @param {import("./view.js").View} view */
  constructor(view) {
    this.view = view;
    this.link = view.link;
    view.layers.push(this);
    let number = -1;
    this.link.watch(({ piece }) => {
      element("piece-bar").hidden = !piece;
      if (!piece) return;
      if (piece.number !== number) this.#arrive(piece);
      number = piece.number;
      const phase = piece.phase > 0 ? `, phase ${piece.phase}` : "";
      element("floating").textContent = `${piece.name ?? sizeOf(piece)}${phase}`;
    });
  }

  /** @param {Piece} piece */
  #arrive({ source, width, height }) {
    const { camera } = this.view;
    this.#bitmap.frame = null;
    this.#middle = source
      ? [BigInt(source.x) + BigInt(width) / 2n, BigInt(source.y) + BigInt(height) / 2n]
      : camera.cellAt(this.pointer ?? camera.middle);
  }

  /** Where it would be put down. */
  get #area() {
    const { piece } = this.link.status;
    const [width, height] = [piece?.width ?? 0, piece?.height ?? 0].map(BigInt);
    const [x, y] = [0, 1].map((axis) => this.#middle[axis] + this.#dragged[axis]);
    return { x: x - width / 2n, y: y - height / 2n, width, height };
  }

  /**
   * Whether a finger here is on it, or near enough.
   * @param {Pixel} pixel
   */
  holds(pixel) {
    return within(pixel, this.view.camera.boxOf(this.#area), 30);
  }

  /** @param {Pixel} pixel */
  moveTo(pixel) {
    this.#middle = this.view.camera.cellAt(pixel);
    this.#moved();
  }

  /**
   * @param {Cell} from Where the drag began.
   * @param {Cell} to
   */
  drag(from, to) {
    this.#dragged = [to[0] - from[0], to[1] - from[1]];
    this.#moved();
  }

  endDrag() {
    this.#middle = [this.#middle[0] + this.#dragged[0], this.#middle[1] + this.#dragged[1]];
    this.#dragged = [0n, 0n];
  }

  /**
   * By cells, or by pixels if those are larger.
   * @param {number} right
   * @param {number} down
   */
  nudge(right, down) {
    const level = BigInt(this.view.camera.level);
    this.drag([0n, 0n], [BigInt(right) << level, BigInt(down) << level]);
    this.endDrag();
  }

  /** @param {boolean} keep Whether a copy floats on. */
  putDown(keep = false) {
    const corner = () => {
      this.endDrag();
      const { x, y } = this.#area;
      return { x, y, ...(keep && { keep: 1 }) };
    };
    // The pointer may move on while the request waits its turn.
    return this.link.command("put", this.link.status.piece ? corner() : corner);
  }

  #moved() {
    if (this.link.status.piece && this.#wanted().key !== this.#fetched) this.view.refresh();
    else this.view.draw();
  }

  /** The part to fetch, in the piece's own coordinates. */
  #wanted() {
    const { piece } = this.link.status;
    const seen = this.view.camera.window();
    const area = this.#area;
    const [width, height] = [area.width, area.height].map((n) => (n >> BigInt(seen.level)) + 1n);
    const window =
      width <= WHOLE && height <= WHOLE
        ? { ...seen, x: 0n, y: 0n, width: Number(width), height: Number(height) }
        : { ...seen, x: seen.x - area.x, y: seen.y - area.y };
    return { window, key: `${piece?.number} ${piece?.shape} ${Object.values(window)}` };
  }

  async load() {
    const { status } = this.link;
    if (!status.piece) return;
    const { window, key } = this.#wanted();
    if (key === this.#fetched) return;
    const frame = await fetchFrame({ ...window, piece: 1 }, status);
    this.#bitmap.take(frame, status.colours ? stateColours(status.colours) : AMBER);
    this.#fetched = key;
  }

  /** @param {CanvasRenderingContext2D} context */
  draw(context) {
    const { camera } = this.view;
    const { piece } = this.link.status;
    if (!piece) return;
    if (piece.source) {
      context.fillStyle = inkOf(this.link.status, 0);
      context.globalAlpha = 0.8;
      context.fillRect(...camera.boxOf(piece.source));
      context.globalAlpha = 1;
    }
    const area = this.#area;
    // The box stands off a little, or it would blur the shape of a small piece.
    const [left, top, width, height] = camera.boxOf(area);
    drawBox(context, [left - 3, top - 3, width + 6, height + 6], "#e3a53c");
    this.#bitmap.draw(context, camera, [area.x, area.y]);
  }
}
