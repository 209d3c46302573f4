// Objects that the user has asked about: one that is clicked, or every one of a kind.
import { ask } from "./api.js";
import { whileBusy } from "./dom.js";
import { showError, showMessage } from "./messages.js";
import { brief } from "./numbers.js";
import { drawBox } from "./selection.js";

/** @typedef {import("./camera.js").Pixel} Pixel */
/** @typedef {import("./api.js").Area} Area */
/** @typedef {{bounding_box: Area, phrase: string}} Listed */
/** @typedef {{objects: Listed[], whole: boolean}} Listing */

/** A click may miss its object by this many pixels. */
const REACH = 8;

/**
 * Those with a cell in the area.
 * @param {Record<keyof Area, import("./numbers.js").Integer>} area
 * @param {string} only An apgcode.
 * @returns {Promise<Listing>}
 */
export function listObjects({ x, y, width, height }, only = "") {
  return ask("objects", { x, y, width, height, only });
}

export class Highlight {
  /** Called when `kind` changes. */
  onchange = () => {};
  /** @type {string | null} */
  #kind = null;
  /** @type {Listed[]} */
  #members = [];
  /**
   * If members count only here, and so only at this generation.
   * @type {Area | null}
   */
  #bounds = null;
  /**
   * One object, until the cells change.
   * @type {Area | null}
   */
  #single = null;

  /** @param {import("./view.js").View} view */
  constructor(view) {
    this.view = view;
    view.layers.push(this);
    view.link.watch((status, before) => {
      if (status.generation !== before.generation || status.edition !== before.edition) {
        this.#single = null;
        if (this.#bounds) this.#choose(null);
      }
      if (!status.report || status.report.stale) this.#choose(null);
    });
  }

  /** The apgcode of those that are boxed in every frame. */
  get kind() {
    return this.#kind;
  }

  /**
   * @param {string | null} apgcode
   * @param {Area | null} bounds
   */
  show(apgcode, bounds = null) {
    this.#single = null;
    this.#choose(apgcode);
    this.#bounds = bounds;
    return this.view.refresh();
  }

  /** @param {Area} area */
  showOne(area) {
    this.#choose(null);
    this.#single = area;
    this.view.draw();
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
      const near = this.#areaOf([x - REACH, y - REACH], [x + REACH, y + REACH]);
      const [nearest] = (await listObjects(near)).objects.sort((a, b) => distance(a) - distance(b));
      this.#single = nearest?.bounding_box ?? null;
      this.view.draw();
      if (!nearest) return;
      const { phrase, bounding_box: box } = nearest;
      showMessage(`At x ${brief(box.x)}, y ${brief(box.y)}: ${phrase}.`);
    };
    return whileBusy(name().catch(showError));
  }

  /**
   * @param {Pixel} first
   * @param {Pixel} last
   */
  #areaOf(first, last) {
    const [[x, y], [right, bottom]] = [first, last].map((at) => this.view.camera.cellAt(at));
    return { x, y, width: right - x + 1n, height: bottom - y + 1n };
  }

  async load() {
    const kind = this.#kind;
    if (!kind) return;
    const { width, height } = this.view.camera;
    try {
      const area = this.#bounds ?? this.#areaOf([0, 0], [width, height]);
      const { objects, whole } = await listObjects(area, kind);
      if (kind !== this.#kind) return;
      this.#members = objects;
      if (!whole) showMessage("There is too much in view to box them all. Zoom in for the rest.");
    } catch (error) {
      // The change that ended the highlight may have brought a rule that has no objects.
      if (kind !== this.#kind) return;
      this.#choose(null);
      showError(error);
    }
  }

  /** @param {CanvasRenderingContext2D} context */
  draw(context) {
    const boxes = this.#members.map((object) => object.bounding_box);
    for (const box of this.#single ? [...boxes, this.#single] : boxes) {
      const [left, top, width, height] = this.view.camera.boxOf(box);
      drawBox(context, [left - 2, top - 2, width + 4, height + 4], "#f778ba");
    }
  }
}
