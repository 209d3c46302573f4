import { contextOf } from "./dom.js";

/** The recent population, as a small line. */
export class Graph {
  /** @type {{generation: bigint, population: bigint}[]} */
  #points = [];

  /** @param {HTMLCanvasElement} canvas */
  constructor(canvas) {
    this.canvas = canvas;
  }

  /**
   * Going back in time forgets what came later.
   * @param {bigint} generation
   * @param {bigint} population
   */
  add(generation, population) {
    const { width, height } = this.canvas;
    this.#points = [
      ...this.#points.filter((point) => point.generation < generation),
      { generation, population },
    ].slice(-width);
    const values = this.#points.map((point) => point.population);
    const least = values.reduce((a, b) => (a < b ? a : b));
    const range = values.reduce((a, b) => (a > b ? a : b)) - least || 1n;
    const context = contextOf(this.canvas);
    context.clearRect(0, 0, width, height);
    context.beginPath();
    values.forEach((value, x) =>
      context.lineTo(
        x,
        height - 2 - Number(((value - least) * BigInt(10 * (height - 4))) / range) / 10,
      ),
    );
    context.strokeStyle = "#48a8e8";
    context.stroke();
  }
}
