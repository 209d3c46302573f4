// Which cells are where on the screen. Positions are BigInts, so they are exact at any distance.

/** Positions are kept in fractions of a cell, this many bits long. */
const FRACTION = 16n;
const CELL_SIZES = [1, 2, 3, 4, 6, 8, 12, 16, 24, 32, 48, 64];
const MAX_LEVEL = 100000;
const MAX_FRAME_SIDE = 4096;

export class Camera {
  /** The top-left corner of the view, which a change of size leaves alone. */
  x = 0n;
  y = 0n;
  /** Zoomed out, a pixel is 2^level cells wide. */
  level = 0;
  /** Zoomed in, a cell is this many pixels wide. */
  size = 8;
  width = 1;
  height = 1;

  /** @param {number} pixels */
  #span(pixels) {
    return BigInt(Math.round((pixels * 2 ** Number(FRACTION)) / this.size)) << BigInt(this.level);
  }

  /**
   * @param {number} left
   * @param {number} top
   * @returns {[bigint, bigint]}
   */
  cellAt(left, top) {
    return [(this.x + this.#span(left)) >> FRACTION, (this.y + this.#span(top)) >> FRACTION];
  }

  /**
   * @param {bigint} x
   * @param {bigint} y
   * @returns {[number, number]}
   */
  pixelOf(x, y) {
    /** @param {bigint} distance */
    const pixels = (distance) =>
      Math.round((Number(distance >> BigInt(this.level)) * this.size) / 2 ** Number(FRACTION));
    return [pixels((x << FRACTION) - this.x), pixels((y << FRACTION) - this.y)];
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
   * Zooms in, or out for negative steps, keeping the cell under this pixel where it is.
   * @param {number} steps
   */
  zoom(steps, left = this.width / 2, top = this.height / 2) {
    this.pan(-left, -top);
    for (let i = 0; i < Math.abs(steps); i++) {
      if (steps > 0 && this.level > 0) this.level--;
      else if (steps > 0) this.size = CELL_SIZES.find((size) => size > this.size) ?? this.size;
      else if (this.size > 1) this.size = CELL_SIZES.findLast((size) => size < this.size) ?? 1;
      else this.level = Math.min(this.level + 1, MAX_LEVEL);
    }
    this.pan(left, top);
  }

  /**
   * Puts an area in the middle, at the given cell size or else the largest that shows it all.
   * @param {import("./api.js").Area} area
   */
  fit(area, cellSize = 0) {
    const [x, y, width, height] = [area.x, area.y, area.width, area.height].map(BigInt);
    const times = [(width - 1n) / BigInt(this.width), (height - 1n) / BigInt(this.height)];
    this.level = cellSize ? 0 : Math.max(...times.map((n) => (n > 0n ? n.toString(2).length : 0)));
    const room = Math.min(this.width / Number(width), this.height / Number(height), 16);
    this.size = cellSize || Math.max(1, Math.floor(room));
    this.x = (2n * x + width) << (FRACTION - 1n);
    this.y = (2n * y + height) << (FRACTION - 1n);
    this.pan(this.width / 2, this.height / 2);
  }

  /** The raster that covers the view. */
  window() {
    const [x, y] = this.cellAt(0, 0);
    /** @param {number} pixels */
    const cover = (pixels) => Math.min(Math.ceil(pixels / this.size) + 1, MAX_FRAME_SIDE);
    return { x, y, level: this.level, width: cover(this.width), height: cover(this.height) };
  }
}
