// Objects that the user has asked about: one that is clicked, or every one of a kind.
import { ask } from "./api.js";
import { whileBusy } from "./dom.js";
import { showError, showMessage } from "./messages.js";
import { brief } from "./numbers.js";
import { drawBox } from "./selection.js";

/** @typedef {import("./camera.js").Pixel} Pixel */
/** @typedef {{bounding_box: import("./api.js").Area, phrase: string}} Listed */
/** @typedef {{objects: Listed[], whole: boolean}} Listing */

/** A click may miss its object by this many pixels. */
const REACH = 8;

export class Highlight {
  /** Called when `kind` changes. */
  onchange = () => {};
  /** @type {string | null} */
  #kind = null;
  /** @type {Listed[]} */
  #members = [];
  /** @type {Listed | null} */
  #clicked = null;

  /** @param {import("./view.js").View} view */
  constructor(view) {
    this.view = view;
    view.layers.push(this);
    view.link.watch((status, before) => {
      if (status.generation !== before.generation || status.edition !== before.edition) {
        this.#clicked = null;
      }
      if (!status.report || status.report.stale) this.#choose(null);
    });
  }

  /** The apgcode of those that are boxed in every frame. */
  get kind() {
    return this.#kind;
  }

  /** @param {string | null} apgcode */
  show(apgcode) {
    this.#choose(apgcode);
    return this.view.refresh();
  }

  /** @param {string | null} apgcode */
  #choose(apgcode) {
    if (apgcode === this.#kind) return;
    this.#kind = apgcode;
    this.#members = [];
    this.onchange();
    this.view.draw();
  }

  /**
   * Names the object that is nearest to a pixel.
   * @param {Pixel} pixel
   */
  identify([x, y]) {
    const { camera } = this.view;
    /** @param {Listed} object */
    const distance = (object) => {
      const [left, top, width, height] = camera.boxOf(object.bounding_box);
      return Math.hypot(left + width / 2 - x, top + height / 2 - y);
    };
    const name = async () => {
      const { objects } = await this.#list([x - REACH, y - REACH], [x + REACH, y + REACH]);
      this.#clicked = objects.sort((a, b) => distance(a) - distance(b))[0] ?? null;
      this.view.draw();
      if (!this.#clicked) return;
      const { phrase, bounding_box: box } = this.#clicked;
      showMessage(`At x ${brief(box.x)}, y ${brief(box.y)}: ${phrase}.`);
    };
    return whileBusy(name().catch(showError));
  }

  /**
   * @param {Pixel} first
   * @param {Pixel} last
   * @returns {Promise<Listing>}
   */
  #list(first, last, only = "") {
    const [[x, y], [right, bottom]] = [first, last].map((at) => this.view.camera.cellAt(at));
    return ask("objects", { x, y, width: right - x + 1n, height: bottom - y + 1n, only });
  }

  async load() {
    const kind = this.#kind;
    if (!kind) return;
    const { width, height } = this.view.camera;
    try {
      const { objects, whole } = await this.#list([0, 0], [width, height], kind);
      if (kind === this.#kind) this.#members = objects;
      if (!whole) showMessage("There is too much in view to box them all. Zoom in for the rest.");
    } catch (error) {
      this.#choose(null);
      showError(error);
    }
  }

  /** @param {CanvasRenderingContext2D} context */
  draw(context) {
    for (const object of this.#clicked ? [...this.#members, this.#clicked] : this.#members) {
      const [left, top, width, height] = this.view.camera.boxOf(object.bounding_box);
      drawBox(context, [left - 2, top - 2, width + 4, height + 4], "#f778ba");
    }
  }
}
