import { fetchFrame } from "./api.js";
import { Bitmap, ramp, stateColours } from "./bitmap.js";
import { element } from "./dom.js";
import { sizeOf } from "./numbers.js";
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

/**
 * A place for the piece's middle that the engine has not yet been told of. It may depend on the
 * piece, since a drag can begin before the engine has lifted the cells.
 * @typedef {{middle: (piece: Piece) => Cell, carry: boolean}} Wish
 */

/** @type {(piece: Piece) => Cell} */
const middleOf = ({ x, y, width, height }) => [
  BigInt(x) + BigInt(width) / 2n,
  BigInt(y) + BigInt(height) / 2n,
];

/**
 * The piece that floats over the document. The engine has its cells and its place, and puts it down
 * there. A new piece is carried by the mouse; once it is nudged or dragged, it lies still.
 */
export class Floating {
  /**
   * The mouse, if it is over the canvas.
   * @type {Pixel | null}
   */
  pointer = null;
  /**
   * Where a carried piece waits while the mouse is on a button: where it arrived or last changed.
   * @type {Cell}
   */
  #home = [0n, 0n];
  /** @type {Wish | null} */
  #wish = null;
  /**
   * The request that waits to tell it, and that request's place in the queue.
   * @type {{wish: Wish, serial: number} | null}
   */
  #unsent = null;
  /** Counts the requests on their way that end the carrying. */
  #releases = 0;
  #bitmap = new Bitmap();
  #fetched = "";

  /** @param {import("./view.js").View} view */
  constructor(view) {
    this.view = view;
    this.link = view.link;
    view.layers.push(this);
    this.link.watch(({ piece }, { piece: before }) => {
      element("piece-bar").hidden = !piece;
      if (!piece) return;
      if (piece.number !== before?.number) this.#bitmap.frame = null;
      if (piece.number !== before?.number || piece.shape !== before.shape) {
        this.#home = middleOf(piece);
      } else {
        this.#moved();
      }
      const phase = piece.phase > 0 ? `, phase ${piece.phase}` : "";
      element("floating").textContent = `${piece.name ?? sizeOf(piece)}${phase}`;
    });
  }

  /** For a request that makes a new piece. */
  get arrival() {
    const { camera } = this.view;
    const [x, y] = camera.cellAt(this.pointer ?? camera.middle);
    return { x, y, carry: 1 };
  }

  get carried() {
    return this.link.status.piece?.carrier === this.link.tab && this.#releases === 0;
  }

  /** @param {Piece} piece */
  #middle(piece) {
    return (this.#wish?.middle ?? middleOf)(piece);
  }

  /** Where it would be put down. */
  get #area() {
    const { piece } = this.link.status;
    const [width, height] = [piece?.width ?? 0, piece?.height ?? 0].map(BigInt);
    const [x, y] = piece ? this.#middle(piece) : [0n, 0n];
    return { x: x - width / 2n, y: y - height / 2n, width, height };
  }

  /**
   * Whether a press here is on it, or within the margin.
   * @param {Pixel} pixel
   * @param {number} margin
   */
  holds(pixel, margin) {
    return within(pixel, this.view.camera.boxOf(this.#area), margin);
  }

  /** @param {Pixel | null} pixel Where the mouse is now; null if it has left the canvas. */
  hover(pixel) {
    this.pointer = pixel;
    const { piece } = this.link.status;
    if (!piece || !this.carried) return;
    const cell = pixel ? this.view.camera.cellAt(pixel) : this.#home;
    if (`${cell}` !== `${this.#middle(piece)}`) this.#place({ middle: () => cell, carry: true });
  }

  /** @param {Pixel} pixel */
  moveTo(pixel) {
    const cell = this.view.camera.cellAt(pixel);
    this.#place({ middle: () => cell, carry: false });
  }

  /**
   * Returns what to call as the drag goes on.
   * @param {Pixel} start
   * @returns {(to: Pixel) => void}
   */
  beginDrag(start) {
    const { piece } = this.link.status;
    const from = this.view.camera.cellAt(start);
    let base = piece && this.#middle(piece);
    return (pixel) => {
      const to = this.view.camera.cellAt(pixel);
      /** @type {Wish["middle"]} */
      const middle = (lifted) => {
        base ??= middleOf(lifted);
        return [base[0] + to[0] - from[0], base[1] + to[1] - from[1]];
      };
      this.#place({ middle, carry: false });
    };
  }

  /**
   * Shows it there at once. Places that follow each other in the queue share one request.
   * @param {Wish} wish
   */
  async #place(wish) {
    const { link } = this;
    this.#wish = wish;
    this.#moved();
    if (this.#unsent?.serial === link.requests && this.#unsent.wish.carry === wish.carry) {
      this.#unsent.wish = wish;
      return;
    }
    const unsent = { wish, serial: link.requests + 1 };
    this.#unsent = unsent;
    const sent = link.command("place", () => {
      if (this.#unsent === unsent) this.#unsent = null;
      const { piece } = link.status;
      if (!piece) return null;
      const [x, y] = unsent.wish.middle(piece);
      return { x, y, ...(wish.carry && { carry: 1 }) };
    });
    await (wish.carry ? sent : this.#releasing(sent));
    if (this.#wish !== unsent.wish) return;
    this.#wish = null;
    if (link.status.piece) this.#moved();
  }

  /** @param {Promise<unknown>} request */
  async #releasing(request) {
    this.#releases++;
    await request;
    this.#releases--;
  }

  /**
   * Moves it, or else the selection: by cells, or by pixels if those are larger.
   * @param {number} right
   * @param {number} down
   */
  nudge(right, down) {
    const [dx, dy] = [right, down].map((steps) => BigInt(steps) << BigInt(this.view.camera.level));
    return this.#releasing(this.link.command("move", { dx, dy }));
  }

  /** @param {boolean} keep Whether a copy floats on. */
  putDown(keep = false) {
    const { link } = this;
    const put = link.command(
      "put",
      () => link.status.piece && { select: 1, ...(keep && { keep: 1 }) },
    );
    return keep ? put : this.#releasing(put);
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
    const area = this.#area;
    // The box stands off a little, or it would blur the shape of a small piece.
    const [left, top, width, height] = camera.boxOf(area);
    drawBox(context, [left - 3, top - 3, width + 6, height + 6], "#e3a53c");
    this.#bitmap.draw(context, camera, [area.x, area.y]);
  }
}
