import { ask } from "./api.js";
import { middleOf } from "./camera.js";
import { whileBusy } from "./dom.js";
import { showError } from "./messages.js";

/** @typedef {import("./camera.js").Pixel} Pixel */
/** @typedef {import("./camera.js").Spot} Spot */

/** How near to a thing one must point, in pixels. */
const REACH = 16;
const CLOSE_UP = 8;

/** @type {(a: Pixel, b: Pixel) => number} */
export const apart = (a, b) => Math.hypot(a[0] - b[0], a[1] - b[1]);

/**
 * Zooming that keeps its target. From far out a pixel is countless cells, nearly all of them dead,
 * so the engine is asked which live cell is meant, and that cell then stays where it is.
 */
export class Zoom {
  /**
   * It holds for as long as the pointer, the camera and the document stay as they were.
   * @type {{spot: Spot, pointer: Pixel, scene: string, exact: boolean} | null}
   */
  #target = null;
  #queue = Promise.resolve();
  #owed = 0;

  /** @param {import("./view.js").View} view */
  constructor(view) {
    this.view = view;
  }

  /**
   * @param {number} steps Negative to zoom out. Fractions add up.
   * @param {Pixel | null} pointer Null for the live cells nearest to the middle.
   */
  by(steps, pointer = null) {
    this.#owed += steps;
    const whole = Math.trunc(this.#owed);
    this.#owed -= whole;
    if (whole !== 0) this.#inTurn(() => this.#step(whole, pointer));
  }

  /**
   * Zooms all the way in, until the user does something else with the view.
   * @param {Pixel | null} pointer
   */
  dive(pointer) {
    const { camera } = this.view;
    this.#inTurn(async () => {
      do {
        await this.#step(1, pointer);
        await this.view.shown();
        await new Promise(requestAnimationFrame);
      } while (camera.size < CLOSE_UP && this.#target?.scene === this.#scene());
    });
  }

  /** @param {() => Promise<void>} move */
  #inTurn(move) {
    this.#queue = whileBusy(this.#queue.then(move).catch(showError));
  }

  #scene() {
    const { camera, link } = this.view;
    const corner = [camera.x, camera.y].map((position) => position.toString(16));
    return `${corner} ${camera.level} ${link.status.opening}`;
  }

  /**
   * @param {number} steps
   * @param {Pixel | null} pointer
   */
  async #step(steps, pointer) {
    const { camera } = this.view;
    const at = pointer ?? camera.middle;
    const scene = this.#scene();
    let target = this.#target;
    if (target?.scene !== scene || apart(target.pointer, at) > 4) {
      target = { spot: camera.spotAt(at), pointer: at, scene, exact: camera.level === 0 };
    }
    if (steps > 0 && camera.level > 0 && !target.exact) {
      let cell = await this.#aim(at, REACH);
      if (!pointer) cell ??= await this.#aim(at, Math.ceil(Math.min(...camera.middle) / 2));
      if (scene !== this.#scene()) target.spot = camera.spotAt(at);
      else if (cell) Object.assign(target, { spot: middleOf(cell), exact: true });
    }
    camera.zoom(steps, target.spot);
    this.#target = { ...target, scene: this.#scene() };
    this.view.refresh();
  }

  /**
   * @param {Pixel} pixel
   * @param {number} reach
   * @returns {Promise<import("./api.js").Cell | null>}
   */
  async #aim(pixel, reach) {
    const { camera } = this.view;
    const [x, y] = camera.cellAt(pixel);
    const cell = await ask("aim", { x, y, level: camera.level, reach: Math.min(reach, 512) });
    return cell && [BigInt(cell.x), BigInt(cell.y)];
  }
}
