import { call, fetchFrame } from "./api.js";
import { Camera } from "./camera.js";
import { find, formatCount, showCount, showMessage } from "./dom.js";
import { Graph } from "./graph.js";
import { Picture } from "./picture.js";

/** @typedef {import("./api.js").Parameters} Parameters */

const nextFrame = () => new Promise(requestAnimationFrame);

/** Keeps the page in step with the engine: commands go one at a time, and pictures in between. */
export class Viewer {
  camera = new Camera();
  picture = new Picture(find("view", HTMLCanvasElement), this.camera);
  /** Steps a second. */
  speed = 30;
  /** A step is 2^exponent generations. */
  exponent = 0;
  playing = false;
  /** @type {import("./api.js").Status | null} */
  status = null;

  #graph = new Graph(find("graph", HTMLCanvasElement));
  /** @type {Promise<unknown>} */
  #commands = Promise.resolve();
  /** @type {Promise<void> | null} */
  #refreshing = null;
  #stale = false;
  #frames = 0;
  #playback = 0;

  constructor() {
    setInterval(() => {
      find("rate", HTMLElement).textContent = `${this.#frames}`;
      this.#frames = 0;
    }, 1000);
  }

  get step() {
    return 1n << BigInt(this.exponent);
  }

  /**
   * Runs `work` after all earlier commands, offering to cancel it if it is slow.
   * @template T
   * @param {() => Promise<T>} work
   * @returns {Promise<T | null>} Null if it failed, which the user is told.
   */
  inTurn(work) {
    const busy = find("busy", HTMLElement);
    const result = this.#commands.then(async () => {
      const timer = setTimeout(() => (busy.hidden = false), 400);
      try {
        return await work();
      } catch (error) {
        this.#fail(error);
        return null;
      } finally {
        clearTimeout(timer);
        busy.hidden = true;
      }
    });
    this.#commands = result;
    return result;
  }

  /**
   * Changes the pattern, and shows the result.
   * @param {string} action
   * @param {Parameters} parameters
   * @param {string | Blob} body
   * @param {() => void} [aim] Moves the camera, once the new status is known.
   */
  command(action, parameters = {}, body = "", aim = undefined) {
    return this.inTurn(async () => {
      this.#show(await (await call(action, parameters, body)).json());
      aim?.();
      await this.refresh();
      return true;
    });
  }

  /**
   * Replaces the pattern.
   * @param {"load" | "builtin"} action
   * @param {string | Blob} body
   */
  open(action, body) {
    this.setPlaying(false);
    find("report", HTMLElement).hidden = true;
    return this.command(action, {}, body, () => this.fit());
  }

  cancel() {
    this.setPlaying(false);
    call("cancel").catch((error) => this.#fail(error));
  }

  fit(cellSize = 0) {
    if (this.status) this.camera.fit(this.status.area, cellSize);
  }

  /** Redraws after any change of pattern or camera. Resolves once the picture is up to date. */
  refresh() {
    this.#stale = true;
    this.#draw();
    this.#refreshing ??= this.#fetchWhileStale();
    return this.#refreshing;
  }

  /** @param {boolean} playing */
  setPlaying(playing) {
    this.playing = playing;
    find("play", HTMLElement).textContent = playing ? "Pause" : "Play";
    this.#play(++this.#playback);
  }

  /** @param {number} playback Ends when another has begun. */
  async #play(playback) {
    let owed = 1;
    for (
      let last = performance.now();
      this.playing && playback === this.#playback;
      await nextFrame()
    ) {
      const now = performance.now();
      // When the engine falls behind, the debt is dropped rather than paid in ever longer jumps.
      owed = Math.min(owed + ((now - last) / 1000) * this.speed, 1 + this.speed / 10);
      last = now;
      if (owed < 1) continue;
      const steps = this.picture.colourByAge && this.exponent === 0 ? 1 : Math.floor(owed);
      owed -= steps;
      await this.command("step", { by: BigInt(steps) * this.step });
    }
  }

  async #fetchWhileStale() {
    try {
      while (this.#stale) {
        this.#stale = false;
        this.picture.take(await fetchFrame(this.camera.window()));
        this.#frames++;
        this.#draw();
      }
    } catch (error) {
      this.#fail(error);
    }
    this.#refreshing = null;
  }

  #draw() {
    const { camera, status } = this;
    // An endless side has no edge to show.
    const bounded = status && /:[A-Z][1-9][^,]*(,[1-9].*)?$/.test(status.rule);
    this.picture.draw(bounded ? status.area : null);
    const zoomedOut =
      camera.level > 20 ? `1:2^${camera.level}` : `1:${formatCount(2 ** camera.level)}`;
    find("scale", HTMLElement).textContent = camera.level > 0 ? zoomedOut : `${camera.size}:1`;
  }

  /** @param {import("./api.js").Status} status */
  #show(status) {
    this.status = status;
    showCount("shown-generation", status.generation);
    showCount("population", status.population);
    find("name", HTMLElement).textContent = status.name;
    find("shown-rule", HTMLElement).textContent = status.rule;
    find("undo", HTMLButtonElement).disabled = !status.can_undo;
    document.title = status.name ? `${status.name} - hashlife` : "hashlife";
    this.#graph.add(BigInt(status.generation), BigInt(status.population));
    if (status.warnings.length > 0) showMessage(status.warnings.join(" "));
  }

  /** @param {unknown} error */
  #fail(error) {
    this.setPlaying(false);
    showMessage(error instanceof Error ? error.message : `${error}`);
  }
}
