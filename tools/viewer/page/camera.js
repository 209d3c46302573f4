// Which cells are where on the screen. Positions are BigInts, so they are exact at any distance.

/** @typedef {import("./api.js").Cell} Cell */
/** @typedef {[number, number]} Pixel */
/** @typedef {[bigint, bigint]} Spot A position in fractions of a cell. */

export const FRACTION = 16n;
const MAX_FRAME_SIDE = 4096;
const CELL_SIZES = [1, 2, 3, 4, 6, 8, 12, 16, 24, 32, 48, 64];
/** The stops of zooming out. Far out they are far apart, so that no scale is many steps away. */
const LEVELS = [0];
for (let level = 1; level <= 100000; level += 1 + Math.max(0, Math.floor((level - 16) / 3))) {
  LEVELS.push(level);
}

/**
 * @param {Cell} cell
 * @returns {Spot}
 */
export function middleOf([x, y]) {
  return [(2n * x + 1n) << (FRACTION - 1n), (2n * y + 1n) << (FRACTION - 1n)];
}

/**
 * How far a motion goes from generation 0, in fractions of a cell.
 * @param {import("./api.js").Motion} motion
 * @param {import("./api.js").Count} generation
 */
export function travelled({ period, dx, dy }, generation) {
  return [dx, dy].map((move) => ((BigInt(move) * BigInt(generation)) << FRACTION) / BigInt(period));
}

export class Camera {
  /** The spot at the top-left corner of the view. */
  x = 0n;
  y = 0n;
  /** Zoomed out, a pixel is 2^level cells wide. */
  level = 0;
  /** Zoomed in, a cell is this many pixels wide. */
  size = 8;
  width = 1;
  height = 1;

  /** @returns {Pixel} */
  get middle() {
    return [Math.floor(this.width / 2), Math.floor(this.height / 2)];
  }

  /** @param {number} pixels */
  #span(pixels) {
    return BigInt(Math.round((pixels * 2 ** Number(FRACTION)) / this.size)) << BigInt(this.level);
  }

  /**
   * @param {Pixel} pixel
   * @returns {Spot}
   */
  spotAt([left, top]) {
    return [this.x + this.#span(left), this.y + this.#span(top)];
  }

  /**
   * @param {Pixel} pixel
   * @returns {Cell}
   */
  cellAt(pixel) {
    const [x, y] = this.spotAt(pixel);
    return [x >> FRACTION, y >> FRACTION];
  }

  /**
   * @param {Spot} spot
   * @returns {Pixel}
   */
  pixelOfSpot([x, y]) {
    /** @param {bigint} distance */
    const pixels = (distance) =>
      Math.round((Number(distance >> BigInt(this.level)) * this.size) / 2 ** Number(FRACTION));
    return [pixels(x - this.x), pixels(y - this.y)];
  }

  /**
   * The cell's top-left corner.
   * @param {Cell} cell
   */
  pixelOf([x, y]) {
    return this.pixelOfSpot([x << FRACTION, y << FRACTION]);
  }

  /**
   * An area's left, top, width and height in pixels, cut off a little outside the view.
   * @param {Record<"x" | "y" | "width" | "height", import("./numbers.js").Integer>} area
   * @returns {[number, number, number, number]}
   */
  boxOf(area) {
    const [x, y, width, height] = [area.x, area.y, area.width, area.height].map(BigInt);
    const [left, top, right, bottom] = [
      ...this.pixelOf([x, y]),
      ...this.pixelOf([x + width, y + height]),
    ].map((pixel, i) => Math.max(-50, Math.min(pixel, 50 + (i % 2 ? this.height : this.width))));
    return [left, top, right - left, bottom - top];
  }

  /**
   * Whether any of the area is in view; or with `whole`, all of it.
   * @param {Record<"x" | "y" | "width" | "height", import("./numbers.js").Integer>} area
   */
  sees(area, whole = false) {
    const [left, top, width, height] = this.boxOf(area);
    const [right, bottom] = [left + width, top + height];
    return whole
      ? left >= 0 && top >= 0 && right <= this.width && bottom <= this.height
      : right >= 0 && bottom >= 0 && left < this.width && top < this.height;
  }

  /**
   * Moves the camera to put a spot at a pixel.
   * @param {Spot} spot
   * @param {Pixel} pixel
   */
  pin([x, y], [left, top] = this.middle) {
    this.x = x - this.#span(left);
    this.y = y - this.#span(top);
  }

  /**
   * Moves the picture by this many pixels.
   * @param {number} right
   * @param {number} down
   */
  pan(right, down) {
    this.x -= this.#span(right);
    this.y -= this.#span(down);
  }

  /**
   * Keeps what is in the middle.
   * @param {number} width
   * @param {number} height
   */
  resize(width, height) {
    const middle = this.spotAt(this.middle);
    Object.assign(this, { width, height });
    this.pin(middle);
  }

  /**
   * Zooms in, or out for negative steps, keeping a spot exactly where it is.
   * @param {number} steps
   * @param {Spot} spot
   */
  zoom(steps, spot) {
    const pixel = this.pixelOfSpot(spot);
    for (let i = 0; i < Math.abs(steps); i++) {
      const { level, size } = this;
      if (steps > 0 && level > 0) this.level = LEVELS.findLast((stop) => stop < level) ?? 0;
      else if (steps > 0) this.size = CELL_SIZES.find((stop) => stop > size) ?? size;
      else if (size > 1) this.size = CELL_SIZES.findLast((stop) => stop < size) ?? 1;
      else this.level = LEVELS.find((stop) => stop > level) ?? level;
    }
    this.pin(spot, pixel);
  }

  /**
   * Puts an area in the middle, at the given cell size or else the largest that shows it all.
   * @param {import("./api.js").Area} area
   */
  fit(area, cellSize = 0) {
    const [x, y, width, height] = [area.x, area.y, area.width, area.height].map(BigInt);
    // The tools lie over the edges of the view.
    const [across, down] = [this.width, this.height].map((side) =>
      Math.ceil(side - Math.min(side / 4, 112)),
    );
    const times = [(width - 1n) / BigInt(across), (height - 1n) / BigInt(down)];
    this.level = cellSize ? 0 : Math.max(...times.map((n) => (n > 0n ? n.toString(2).length : 0)));
    const room = Math.min(across / Number(width), down / Number(height), 16);
    this.size = cellSize || Math.max(1, Math.floor(room));
    this.pin([(2n * x + width) << (FRACTION - 1n), (2n * y + height) << (FRACTION - 1n)]);
  }

  /**
   * The raster that covers the view.
   * @returns {import("./api.js").Window}
   */
  window() {
    const [x, y] = this.cellAt([0, 0]);
    /** @param {number} pixels */
    const cover = (pixels) => Math.min(Math.ceil(pixels / this.size) + 1, MAX_FRAME_SIDE);
    return { x, y, level: this.level, width: cover(this.width), height: cover(this.height) };
  }
}
