// Frames from the engine, drawn on the canvas.
import { contextOf } from "./dom.js";

/** @typedef {import("./api.js").Frame} Frame */

const BACKGROUND = "#0d1117";

/**
 * 256 colours through these stops, as ImageData holds them. The first is transparent.
 * @param {number[][]} stops
 */
function ramp(stops) {
  const bytes = new Uint8ClampedArray(4 * 256);
  for (let i = 1; i < 256; i++) {
    const along = ((i - 1) / 254) * (stops.length - 1);
    const stop = Math.min(Math.floor(along), stops.length - 2);
    bytes.set(
      [...stops[stop].map((from, c) => from + (stops[stop + 1][c] - from) * (along - stop)), 255],
      4 * i,
    );
  }
  return new Uint32Array(bytes.buffer);
}

const SHADES = ramp([
  [64, 104, 184],
  [72, 168, 232],
  [240, 248, 255],
]);
const AGES = ramp([
  [255, 235, 250],
  [200, 90, 240],
  [130, 80, 240],
  [50, 110, 255],
]);
const AGE_PER_GENERATION = 16;

export class Picture {
  gridLines = true;
  colourByAge = false;
  #bitmap = document.createElement("canvas");
  /** @type {Frame | null} */
  #frame = null;
  /** @type {Uint8Array | null} */
  #ages = null;

  /**
   * @param {HTMLCanvasElement} canvas
   * @param {import("./camera.js").Camera} camera
   */
  constructor(canvas, camera) {
    this.canvas = canvas;
    this.camera = camera;
  }

  /** @param {Frame} frame */
  take(frame) {
    this.#ages = this.colourByAge && frame.level === 0 ? this.#agesIn(frame) : null;
    this.#frame = frame;
    const [values, colours] = this.#ages ? [this.#ages, AGES] : [frame.shades, SHADES];
    const image = new ImageData(frame.width, frame.height);
    const pixels = new Uint32Array(image.data.buffer);
    for (let i = 0; i < pixels.length; i++) pixels[i] = colours[values[i]];
    this.#bitmap.width = frame.width;
    this.#bitmap.height = frame.height;
    contextOf(this.#bitmap).putImageData(image, 0, 0);
  }

  /**
   * Ages carry over only from the same generation or the one before, since no other was seen.
   * @param {Frame} frame
   */
  #agesIn(frame) {
    const ages = frame.shades.map(Math.sign);
    const old = this.#frame;
    const elapsed = old ? Number(frame.generation - old.generation) : -1;
    if (!old || !this.#ages || (elapsed !== 0 && elapsed !== 1)) return ages;
    const [dx, dy] = [Number(frame.x - old.x), Number(frame.y - old.y)];
    for (let y = Math.max(0, -dy); y < Math.min(frame.height, old.height - dy); y++) {
      for (let x = Math.max(0, -dx); x < Math.min(frame.width, old.width - dx); x++) {
        const before = this.#ages[(y + dy) * old.width + x + dx];
        const i = y * frame.width + x;
        if (ages[i] && before) ages[i] = Math.min(255, before + elapsed * AGE_PER_GENERATION);
      }
    }
    return ages;
  }

  /**
   * Draws the last frame where the camera now puts it, so that panning need not wait for the next.
   * @param {import("./api.js").Area | null} grid The bounded grid, if there is one.
   */
  draw(grid) {
    const { camera, canvas } = this;
    const [width, height] = [camera.width, camera.height].map((side) =>
      Math.round(side * devicePixelRatio),
    );
    if (canvas.width !== width || canvas.height !== height)
      Object.assign(canvas, { width, height });
    const context = contextOf(canvas);
    context.setTransform(devicePixelRatio, 0, 0, devicePixelRatio, 0, 0);
    context.imageSmoothingEnabled = false;
    context.fillStyle = BACKGROUND;
    context.fillRect(0, 0, camera.width, camera.height);
    const frame = this.#frame;
    if (frame) {
      const scale = camera.size * 2 ** (frame.level - camera.level);
      context.drawImage(
        this.#bitmap,
        ...camera.pixelOf(frame.x, frame.y),
        frame.width * scale,
        frame.height * scale,
      );
    }
    if (this.gridLines && camera.size >= 6) this.#drawLines(context);
    if (grid) this.#dimOutside(context, grid);
  }

  /** @param {CanvasRenderingContext2D} context */
  #drawLines(context) {
    const { camera } = this;
    const [left, top] = camera.pixelOf(...camera.cellAt(0, 0));
    context.fillStyle = "#1a212c";
    for (let x = left; x < camera.width; x += camera.size) context.fillRect(x, 0, 1, camera.height);
    for (let y = top; y < camera.height; y += camera.size) context.fillRect(0, y, camera.width, 1);
  }

  /**
   * @param {CanvasRenderingContext2D} context
   * @param {import("./api.js").Area} grid
   */
  #dimOutside(context, grid) {
    const { camera } = this;
    const [x, y] = [BigInt(grid.x), BigInt(grid.y)];
    const corners = [
      ...camera.pixelOf(x, y),
      ...camera.pixelOf(x + BigInt(grid.width), y + BigInt(grid.height)),
    ];
    const [left, top, right, bottom] = corners.map((pixel) => Math.max(-1, Math.min(pixel, 1e5)));
    context.beginPath();
    context.rect(-1, -1, camera.width + 2, camera.height + 2);
    context.rect(left, top, right - left, bottom - top);
    context.fillStyle = "#30363dc0";
    context.fill("evenodd");
  }
}
