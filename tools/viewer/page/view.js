import { fetchFrame } from "./api.js";
import { Camera, travelled } from "./camera.js";
import { contextOf, element, find, whileBusy } from "./dom.js";
import { showError } from "./messages.js";
import { brief } from "./numbers.js";
import { Picture } from "./picture.js";
import { preferences } from "./preferences.js";

/** @typedef {import("./api.js").Status} Status */
/** @typedef {import("./api.js").Motion} Motion */
/**
 * Where a tab was looking, and at what.
 * @typedef {object} Outlook
 * @property {string[]} middle
 * @property {number} level
 * @property {number} size
 * @property {Motion | null} following
 * @property {Pick<Status, "opening" | "generation">} seen
 */
/**
 * Something that is drawn over the cells.
 * @typedef {object} Layer
 * @property {(context: CanvasRenderingContext2D) => void} draw
 * @property {() => Promise<void>} [load] Fetches what it needs.
 */

/**
 * Changes whenever the frames would.
 * @param {Status} status
 */
const cellsOf = ({ edition, generation, piece }) =>
  `${edition} ${generation} ${piece?.number} ${piece?.shape} ${!piece?.source}`;

/** The canvas, kept up with the document and the camera. */
export class View {
  camera = new Camera();
  canvas = find("view", HTMLCanvasElement);
  /** @type {Layer[]} */
  layers = [];
  /** Counts the frames that are shown. */
  frames = 0;

  #picture = new Picture(this.camera);
  /** @type {Motion | null} */
  #following = null;
  /** @type {Promise<void> | null} */
  #refreshing = null;
  #stale = false;

  /**
   * @param {import("./link.js").Link} link
   * @param {number} cellSize At first; zero to fit.
   */
  constructor(link, cellSize) {
    this.link = link;
    this.#measure();
    this.camera.fit(link.status.area, cellSize);
    if (preferences.outlook) this.#resume(preferences.outlook);
    link.watch((status, before) => {
      this.#keepUp(status, before);
      if (cellsOf(status) === cellsOf(before)) this.draw();
      else this.#fetch();
    });
    new ResizeObserver(() => {
      this.#measure();
      this.refresh();
    }).observe(this.canvas);
  }

  /** @returns {Outlook} */
  get outlook() {
    const { camera, following } = this;
    const { opening, generation } = this.link.status;
    const middle = camera.spotAt(camera.middle).map(String);
    return {
      middle,
      level: camera.level,
      size: camera.size,
      following,
      seen: { opening, generation },
    };
  }

  /** @param {Outlook} outlook */
  #resume({ middle, level, size, following, seen }) {
    Object.assign(this.camera, { level, size });
    this.camera.pin([BigInt(middle[0]), BigInt(middle[1])]);
    this.following = following;
    this.#keepUp(this.link.status, seen);
  }

  /** The motion with which the camera moves as the generations pass. */
  get following() {
    return this.#following;
  }

  set following(motion) {
    this.#following = motion;
    element("follow").setAttribute("aria-pressed", `${motion !== null}`);
  }

  /**
   * @param {Status} status
   * @param {Outlook["seen"]} before
   */
  #keepUp(status, before) {
    if (status.opening !== before.opening) {
      this.following = null;
      if (status.bounding_box) this.camera.fit(status.area);
    } else if (this.following) {
      const from = travelled(this.following, before.generation);
      const to = travelled(this.following, status.generation);
      this.camera.x += to[0] - from[0];
      this.camera.y += to[1] - from[1];
    }
  }

  #measure() {
    this.camera.resize(Math.max(this.canvas.clientWidth, 1), Math.max(this.canvas.clientHeight, 1));
  }

  fit(area = this.link.status.area, cellSize = 0) {
    this.camera.fit(area, cellSize);
    return this.refresh();
  }

  /** Redraws after a move of the camera. Resolves once the picture is up to date. */
  refresh() {
    this.draw();
    return this.#fetch();
  }

  /** Resolves once the picture is up to date. */
  async shown() {
    await this.#refreshing;
  }

  #fetch() {
    this.#stale = true;
    return (this.#refreshing ??= whileBusy(this.#fetchWhileStale()));
  }

  async #fetchWhileStale() {
    try {
      while (this.#stale) {
        this.#stale = false;
        const { status } = this.link;
        const [frame] = await Promise.all([
          fetchFrame({ ...this.camera.window(), lifted: 1 }, status),
          ...this.layers.map((layer) => layer.load?.()),
        ]);
        this.#picture.take(frame, status);
        this.frames++;
        this.draw();
      }
    } catch (error) {
      showError(error);
    }
    this.#refreshing = null;
  }

  /** Draws what has already been fetched. */
  draw() {
    const { camera, canvas } = this;
    const zoomedOut = camera.level > 20 ? `1:2^${camera.level}` : `1:${brief(2 ** camera.level)}`;
    element("scale").textContent = camera.level > 0 ? zoomedOut : `${camera.size}:1`;
    if (!this.#picture.usable) return;
    const [width, height] = [camera.width, camera.height].map((side) =>
      Math.round(side * devicePixelRatio),
    );
    if (canvas.width !== width || canvas.height !== height)
      Object.assign(canvas, { width, height });
    const context = contextOf(canvas);
    context.setTransform(devicePixelRatio, 0, 0, devicePixelRatio, 0, 0);
    context.imageSmoothingEnabled = false;
    this.#picture.drawCells(context);
    for (const layer of this.layers) layer.draw(context);
    this.#picture.drawGrid(context, this.link.status);
  }
}
