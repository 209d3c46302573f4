// Moving in time: playing, stepping and jumping, with the fields that set the pace.
import { element, find, input } from "./dom.js";
import { complain, showMessage } from "./messages.js";
import { brief, fraction, log10 } from "./numbers.js";
import { preferences } from "./preferences.js";

/** A reset from as far as this offers the way back. */
const FAR_FROM_THE_START = 1000n;

const nextFrame = () => new Promise(requestAnimationFrame);

export class Player {
  playing = false;
  /** While a stroke is being drawn, play waits for it. */
  held = false;
  #playback = 0;

  /**
   * @param {import("./view.js").View} view
   * @param {number} speed Unless this tab has its own.
   */
  constructor(view, speed) {
    this.view = view;
    this.link = view.link;
    this.link.onwork = showWork;
    this.setSpeed(preferences.speed || speed);
    this.setExponent(preferences.exponent);
    /** @param {string} id */
    const typed = (id) =>
      Number(
        input(id)
          .value.replaceAll(/,(?=\d{3})/g, "")
          .trim() || NaN,
      );
    input("speed").onchange = () => this.setSpeed(typed("speed"));
    input("exponent").onchange = () => this.setExponent(typed("exponent"));
    const field = input("generation");
    find("go", HTMLFormElement).onsubmit = async (event) => {
      event.preventDefault();
      const generation = field.value.trim();
      if (generation === "") return;
      view.canvas.focus();
      complain(field, null);
      this.pause();
      const outcome = await this.link.command("go", { generation }, "", (error) =>
        complain(field, error),
      );
      if (outcome && !outcome.stopped && field.value.trim() === generation) field.value = "";
    };
    field.onblur = () => complain(field, null);
  }

  get step() {
    return 1n << BigInt(preferences.exponent);
  }

  /** @param {number} speed Nonsense leaves it as it was. */
  setSpeed(speed) {
    if (speed > 0) preferences.speed = Math.min(Math.max(Number(speed.toPrecision(3)), 0.1), 1e5);
    input("speed").value = `${preferences.speed}`;
  }

  /** @param {number} exponent Likewise. */
  setExponent(exponent) {
    if (Number.isInteger(exponent) && exponent >= 0) preferences.exponent = Math.min(exponent, 1e4);
    input("exponent").value = `${preferences.exponent}`;
  }

  pause() {
    this.setPlaying(false);
  }

  /**
   * @param {string} action
   * @param {import("./api.js").Parameters} parameters
   */
  pauseAnd(action, parameters = {}) {
    this.pause();
    return this.link.command(action, parameters);
  }

  async reset() {
    const { generation } = this.link.status;
    const outcome = await this.pauseAnd("reset");
    if (!outcome || outcome.warnings.length > 0) return;
    if (BigInt(generation) - BigInt(outcome.generation) < FAR_FROM_THE_START) return;
    const run = () => this.pauseAnd("go", { generation });
    showMessage("Back at the start.", {
      label: `Return to ${brief(generation)}`,
      run,
      fleeting: true,
    });
  }

  cancel() {
    this.pause();
    this.link.cancel();
  }

  /** @param {boolean} playing */
  setPlaying(playing) {
    this.playing = playing;
    element("play").textContent = playing ? "Pause" : "Play";
    this.#play(++this.#playback);
  }

  /** @param {number} playback Ends when another has begun. */
  async #play(playback) {
    /** @type {import("./api.js").Parameters} */
    let claim = {};
    let owed = 1;
    let last = performance.now();
    for (; this.playing && playback === this.#playback; await nextFrame()) {
      const { speed, exponent, ages } = preferences;
      const now = performance.now();
      // When the engine falls behind, the debt is dropped rather than paid in ever longer jumps.
      if (!this.held) owed = Math.min(owed + ((now - last) / 1000) * speed, 1 + speed / 10);
      last = now;
      if (owed < 1 || this.held) continue;
      const steps = ages && exponent === 0 ? 1 : Math.floor(owed);
      owed -= steps;
      const outcome = await this.link.command("step", { by: BigInt(steps) * this.step, ...claim });
      if ((!outcome || outcome.stopped) && playback === this.#playback) this.pause();
      claim = { playing: 1 };
      await this.view.shown();
    }
  }
}

/** @param {import("./api.js").Work | null} work */
function showWork(work) {
  const slow = work !== null && work.seconds > 0.4;
  element("busy").hidden = !slow;
  if (!slow) return;
  const { first, last, reached, seconds } = work;
  const where = `generation ${brief(reached, 10)}`;
  const text = last === null ? `Analysing, at ${where}` : `At ${where} of ${brief(last, 10)}`;
  element("progress-text").textContent = `${text} · ${Math.floor(seconds)} s`;
  const bar = find("progress", HTMLProgressElement);
  if (last === null) {
    bar.removeAttribute("value");
    return;
  }
  const [done, all] = [BigInt(reached) - BigInt(first), BigInt(last) - BigInt(first)];
  // A vast jump goes in steps that double, so its digits tell more than its share.
  bar.value = all > 10n ** 12n ? log10(done + 1n) / log10(all + 1n) : fraction(done, all);
}
