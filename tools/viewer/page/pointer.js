// The mouse and fingers on the canvas: panning, zooming and drawing.
import { find, formatCount, showMessage } from "./dom.js";

/** @typedef {"pan" | "draw" | "erase"} Tool */
/** @typedef {[number, number]} Pixel */

export class Pointer {
  /** @type {Tool} */
  #tool = "pan";
  /** @type {Map<number, Pixel>} */
  #held = new Map();
  /**
   * The stroke being drawn. Its cells gather while the engine is busy with the last of them.
   * @type {{tool: Tool, cells: Set<string>, sent: boolean, sending: boolean} | null}
   */
  #stroke = null;
  #zoomOwed = 0;

  /**
   * @param {import("./viewer.js").Viewer} viewer
   * @param {(faster: boolean) => void} changeSpeed
   */
  constructor(viewer, changeSpeed) {
    this.viewer = viewer;
    const { canvas } = viewer.picture;
    canvas.onpointerdown = (event) => this.#press(event);
    canvas.onpointermove = (event) => this.#move(event);
    canvas.onpointerup = canvas.onpointercancel = (event) => {
      this.#held.delete(event.pointerId);
      this.#stroke = null;
    };
    canvas.oncontextmenu = (event) => event.preventDefault();
    canvas.onwheel = (event) => {
      event.preventDefault();
      const pixels =
        (event.deltaY || event.deltaX) * (event.deltaMode === event.DOM_DELTA_PIXEL ? 1 : 33);
      // A pinch on a touchpad arrives as a slow wheel with Ctrl held.
      if (event.shiftKey || event.altKey) changeSpeed(pixels < 0);
      else
        this.#zoom(-pixels / (event.ctrlKey && Math.abs(pixels) < 50 ? 25 : 100), [
          event.offsetX,
          event.offsetY,
        ]);
    };
  }

  /** @param {Tool} tool */
  choose(tool) {
    this.#tool = tool;
    for (const id of ["pan", "draw", "erase"])
      find(id, HTMLElement).setAttribute("aria-pressed", `${id === tool}`);
    this.viewer.picture.canvas.classList.toggle("editing", tool !== "pan");
  }

  /**
   * @param {number} steps Fractions add up.
   * @param {Pixel} about
   */
  #zoom(steps, about) {
    this.#zoomOwed += steps;
    const whole = Math.trunc(this.#zoomOwed);
    this.#zoomOwed -= whole;
    this.viewer.camera.zoom(whole, ...about);
    this.viewer.refresh();
  }

  /** @param {PointerEvent} event */
  #press(event) {
    /** @type {Pixel} */
    const at = [event.offsetX, event.offsetY];
    this.viewer.picture.canvas.setPointerCapture(event.pointerId);
    this.#held.set(event.pointerId, at);
    this.#stroke = null;
    if (this.#tool === "pan" || event.button !== 0 || this.#held.size > 1) return;
    if (this.viewer.camera.level > 0) {
      showMessage("Zoom in until single cells show, to edit them.");
      return;
    }
    this.#stroke = { tool: this.#tool, cells: new Set(), sent: false, sending: false };
    this.#paint(at, at);
  }

  /** @param {PointerEvent} event */
  #move(event) {
    /** @type {Pixel} */
    const at = [event.offsetX, event.offsetY];
    find("cursor", HTMLElement).textContent = `(${this.viewer.camera
      .cellAt(...at)
      .map((n) => formatCount(n).replaceAll(",", ""))
      .join(", ")})`;
    const from = this.#held.get(event.pointerId);
    if (!from) return;
    this.#held.set(event.pointerId, at);
    if (this.#stroke) {
      this.#paint(from, at);
      return;
    }
    this.viewer.camera.pan(
      (at[0] - from[0]) / this.#held.size,
      (at[1] - from[1]) / this.#held.size,
    );
    const other = [...this.#held.values()].find((pixel) => pixel !== at);
    /** @type {(a: Pixel, b: Pixel) => number} */
    const apart = (a, b) => Math.hypot(a[0] - b[0], a[1] - b[1]) + 1;
    if (other)
      this.#zoom(2 * Math.log2(apart(at, other) / apart(from, other)), [
        (at[0] + other[0]) / 2,
        (at[1] + other[1]) / 2,
      ]);
    else this.viewer.refresh();
  }

  /**
   * @param {Pixel} from
   * @param {Pixel} to
   */
  async #paint([left, top], to) {
    const stroke = this.#stroke;
    if (!stroke) return;
    const length = Math.max(Math.abs(to[0] - left), Math.abs(to[1] - top), 1);
    for (let i = 0; i <= length; i++) {
      stroke.cells.add(
        this.viewer.camera
          .cellAt(left + ((to[0] - left) * i) / length, top + ((to[1] - top) * i) / length)
          .join(" "),
      );
    }
    if (stroke.sending) return;
    stroke.sending = true;
    while (stroke.cells.size > 0) {
      const cells = [...stroke.cells].join(" ");
      stroke.cells.clear();
      await this.viewer.command(stroke.tool, stroke.sent ? { continued: 1 } : {}, cells);
      stroke.sent = true;
    }
    stroke.sending = false;
  }
}
