// Frames from the engine, in colour.
import { contextOf } from "./dom.js";

/** @typedef {import("./api.js").Frame} Frame */

/**
 * 256 colours through these stops, as ImageData holds them. The first is transparent.
 * @param {number[][]} stops
 */
export function ramp(stops) {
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

/**
 * The same for a rule's own colours.
 * @param {number[][]} colours
 */
export function stateColours(colours) {
  const bytes = new Uint8ClampedArray(4 * 256);
  colours.forEach((colour, state) => bytes.set([...colour, state && 255], 4 * state));
  return new Uint32Array(bytes.buffer);
}

export const SHADES = ramp([
  [84, 132, 220],
  [72, 168, 232],
  [240, 248, 255],
]);

/**
 * Gives a canvas one pixel for each value.
 * @param {HTMLCanvasElement} canvas
 * @param {{width: number, height: number, shades: ArrayLike<number>}} raster
 * @param {Uint32Array} colours
 */
export function paint(canvas, { width, height, shades }, colours) {
  const image = new ImageData(width, height);
  const pixels = new Uint32Array(image.data.buffer);
  for (let i = 0; i < pixels.length; i++) pixels[i] = colours[shades[i]];
  if (canvas.width !== width || canvas.height !== height) Object.assign(canvas, { width, height });
  contextOf(canvas).putImageData(image, 0, 0);
}

/** The last frame, which is drawn wherever the camera now puts it until the next one comes. */
export class Bitmap {
  /** @type {Frame | null} */
  frame = null;
  #canvas = document.createElement("canvas");

  /**
   * @param {Frame} frame
   * @param {Uint32Array} colours
   */
  take(frame, colours) {
    this.frame = frame;
    paint(this.#canvas, frame, colours);
  }

  /**
   * @param {CanvasRenderingContext2D} context
   * @param {import("./camera.js").Camera} camera
   * @param {import("./api.js").Cell} origin Where the frame's cell (0, 0) is.
   */
  draw(context, camera, [x, y] = [0n, 0n]) {
    const { frame } = this;
    if (!frame) return;
    const scale = camera.size * 2 ** (frame.level - camera.level);
    const corner = camera.pixelOf([frame.x + x, frame.y + y]);
    context.drawImage(this.#canvas, ...corner, frame.width * scale, frame.height * scale);
  }
}
