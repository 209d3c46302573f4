// The document's cells on the canvas, with grid lines and the edge of a bounded grid.
import { Bitmap, ramp, SHADES, stateColours } from "./bitmap.js";
import { preferences } from "./preferences.js";

/** @typedef {import("./api.js").Frame} Frame */

const INKS = ["#0d1117", "#f0f8ff"];
const AGES = ramp([
  [255, 235, 250],
  [200, 90, 240],
  [130, 80, 240],
  [50, 110, 255],
]);
const AGE_PER_GENERATION = 16;

/**
 * The colour of a state.
 * @param {import("./api.js").Status} status
 * @param {number} state
 */
export const inkOf = ({ colours }, state) => (colours ? `rgb(${colours[state]})` : INKS[state]);

/**
 * Whether it has no more lit pixels than a few lines would.
 * @param {Frame} frame
 */
function isSparse({ shades, width, height }) {
  let allowed = width + height;
  for (let i = 0; i < shades.length && allowed > 0; i++) if (shades[i]) allowed--;
  return allowed > 0;
}

export class Picture {
  #bitmap = new Bitmap();
  /** Whether the bitmap's shades are ages. */
  #aged = false;
  #sparse = false;
  #background = INKS[0];

  /** @param {import("./camera.js").Camera} camera */
  constructor(camera) {
    this.camera = camera;
  }

  /** Whether the last frame is near enough in scale to stand in for the next. */
  get usable() {
    return Math.abs((this.#bitmap.frame?.level ?? 0) - this.camera.level) <= 4;
  }

  /**
   * @param {Frame} frame
   * @param {import("./api.js").Status} status When it was asked for.
   */
  take(frame, status) {
    const { colours } = status;
    const aged = preferences.ages && frame.level === 0 && !colours;
    this.#background = inkOf(status, 0);
    if (aged) this.#bitmap.take({ ...frame, shades: this.#agesIn(frame) }, AGES);
    else this.#bitmap.take(frame, colours ? stateColours(colours) : SHADES);
    this.#aged = aged;
    this.#sparse = frame.level > 3 && isSparse(frame);
  }

  /**
   * Ages carry over only from the same generation or the one before, since no other was seen.
   * @param {Frame} frame
   */
  #agesIn(frame) {
    const ages = frame.shades.map(Math.sign);
    const old = this.#bitmap.frame;
    const elapsed = old ? Number(frame.generation - old.generation) : -1;
    if (!old || !this.#aged || (elapsed !== 0 && elapsed !== 1)) return ages;
    const [dx, dy] = [Number(frame.x - old.x), Number(frame.y - old.y)];
    for (let y = Math.max(0, -dy); y < Math.min(frame.height, old.height - dy); y++) {
      for (let x = Math.max(0, -dx); x < Math.min(frame.width, old.width - dx); x++) {
        const before = old.shades[(y + dy) * old.width + x + dx];
        const i = y * frame.width + x;
        if (ages[i] && before) ages[i] = Math.min(255, before + elapsed * AGE_PER_GENERATION);
      }
    }
    return ages;
  }

  /** @param {CanvasRenderingContext2D} context */
  drawCells(context) {
    const { camera } = this;
    context.fillStyle = this.#background;
    context.fillRect(0, 0, camera.width, camera.height);
    // From afar a glider is one dim pixel, so a sparse picture gets a glow.
    if (this.#sparse) {
      context.save();
      context.globalAlpha = 0.55;
      for (const [right, down] of [
        [1, 0],
        [-1, 1],
        [-1, -1],
        [1, -1],
      ]) {
        context.translate(right, down);
        this.#bitmap.draw(context, camera);
      }
      context.restore();
    }
    this.#bitmap.draw(context, camera);
  }

  /**
   * @param {CanvasRenderingContext2D} context
   * @param {import("./api.js").Status} status
   */
  drawGrid(context, { rule, area, colours }) {
    const { camera } = this;
    if (preferences.lines && camera.size >= 6) this.#drawLines(context);
    // An endless side has no edge to show.
    if (!/:[A-Z][1-9][^,]*(,[1-9].*)?$/.test(rule)) return;
    context.beginPath();
    context.rect(-50, -50, camera.width + 100, camera.height + 100);
    context.rect(...camera.boxOf(area));
    context.fillStyle = colours ? "#000000a0" : "#30363dc0";
    context.fill("evenodd");
  }

  /**
   * Every tenth is stronger, to count by.
   * @param {CanvasRenderingContext2D} context
   */
  #drawLines(context) {
    const { size, width, height } = this.camera;
    const first = this.camera.cellAt([0, 0]);
    this.camera.pixelOf(first).forEach((start, axis) => {
      let cell = Number(first[axis] % 10n);
      for (let at = start; at < (axis ? height : width); at += size, cell++) {
        context.fillStyle = cell % 10 === 0 ? "#273040" : "#181f29";
        if (axis) context.fillRect(0, at, width, 1);
        else context.fillRect(at, 0, 1, height);
      }
    });
  }
}
