// The populations that this tab has seen, against their generations.
import { element } from "./dom.js";
import { brief, fraction, log10 } from "./numbers.js";
import { preferences } from "./preferences.js";

/** @typedef {import("./api.js").Status} Status */
/** @typedef {{generation: bigint, population: bigint, run: string}} Sample */

const [LEFT, RIGHT, TOP, BOTTOM] = [52, 252, 10, 66];
const MAX_SAMPLES = 600;

/**
 * Names the keyframe from which a generation follows. A sample is true while this stays the same.
 * @param {Status} status
 * @param {bigint} generation
 */
function runOf({ keyframes }, generation) {
  const keyframe = keyframes.findLast((keyframe) => BigInt(keyframe.generation) <= generation);
  return `${keyframe?.generation} ${keyframe?.edition}`;
}

/**
 * Places values between 0 and 1. It is logarithmic if most of them would be heaped at the start.
 * @param {bigint[]} values
 */
function scaleFor(values) {
  const least = values.reduce((a, b) => (a < b ? a : b));
  const most = values.reduce((a, b) => (a > b ? a : b));
  const range = most - least;
  const heaped = values.filter((value) => (value - least) * 100n < range).length;
  const logarithmic = least >= 0n && most > 1000n * (least + 1n) && 2 * heaped > values.length;
  const [low, high] = logarithmic ? [log10(least + 1n), log10(most + 1n)] : [0, 0];
  /** @param {bigint} value */
  const place = (value) =>
    logarithmic ? (log10(value + 1n) - low) / (high - low) : fraction(value - least, range);
  const middle = logarithmic ? 10n ** BigInt(Math.round((low + high) / 2)) : least + range / 2n;
  return { least, middle, most, logarithmic, place };
}

/**
 * @param {string} tag
 * @param {Record<string, string | number>} attributes
 */
function shape(tag, attributes, text = "") {
  const made = document.createElementNS("http://www.w3.org/2000/svg", tag);
  for (const [name, value] of Object.entries(attributes)) made.setAttribute(name, `${value}`);
  made.textContent = text;
  return made;
}

export class Graph {
  /** @type {Sample[]} In order of generation. */
  #samples = [];

  /** @param {import("./link.js").Link} link */
  constructor(link) {
    this.link = link;
    link.watch((status, before) => {
      if (status.edition !== before.edition) {
        this.#samples = this.#samples.filter(
          ({ generation, run }) => run === runOf(status, generation),
        );
      }
      this.#add(status);
      this.draw();
    });
  }

  /** @param {Status} status */
  #add(status) {
    const generation = BigInt(status.generation);
    const samples = this.#samples;
    this.#samples = [
      ...samples.filter((sample) => sample.generation < generation),
      { generation, population: BigInt(status.population), run: runOf(status, generation) },
      ...samples.filter((sample) => sample.generation > generation),
    ];
    if (samples.length < MAX_SAMPLES) return;
    // The sample in the most crowded place goes, so that the rest stay evenly spread.
    const all = this.#samples;
    const gap = (/** @type {number} */ i) => all[i + 1].generation - all[i - 1].generation;
    let crowded = 1;
    for (let i = 2; i < all.length - 1; i++) if (gap(i) < gap(crowded)) crowded = i;
    all.splice(crowded, 1);
  }

  draw() {
    const samples = this.#samples;
    const box = element("graph");
    box.hidden = !preferences.graph || samples.length < 2;
    if (box.hidden) return;
    const across = scaleFor(samples.map((sample) => sample.generation));
    const up = scaleFor(samples.map((sample) => sample.population));
    const xOf = (/** @type {bigint} */ value) => LEFT + across.place(value) * (RIGHT - LEFT);
    const yOf = (/** @type {bigint} */ value) => BOTTOM - up.place(value) * (BOTTOM - TOP);
    const points = samples.map(({ generation, population }) => [xOf(generation), yOf(population)]);

    // Nothing is known of the generations that a jump passed over, so the line there is dashed.
    const paths = { seen: "", skipped: "" };
    for (let i = 1; i < samples.length; i++) {
      const skips = samples[i].generation - samples[i - 1].generation > 1n;
      const kind = skips && points[i][0] - points[i - 1][0] > 6 ? "skipped" : "seen";
      paths[kind] += `M${points[i - 1]}L${points[i]}`;
    }
    const { generation, population } = this.link.status;
    const middle = across.middle > across.least && across.middle < across.most;
    const ticks = [across.least, ...(middle ? [across.middle] : []), across.most];
    const [xTitle, yTitle] = [across, up].map((scale) => (scale.logarithmic ? " (log)" : ""));
    box.firstElementChild?.replaceChildren(
      shape("path", { class: "axis", d: `M${LEFT},${TOP}V${BOTTOM}H${RIGHT}` }),
      ...ticks.flatMap((tick) => [
        shape("path", { class: "axis", d: `M${xOf(tick)},${BOTTOM}v3` }),
        shape(
          "text",
          { class: tick === across.most ? "tick last" : "tick", x: xOf(tick), y: BOTTOM + 14 },
          brief(tick, 7, 3),
        ),
      ]),
      ...[...new Set([up.least, up.most])].map((value) =>
        shape("text", { class: "last", x: LEFT - 4, y: yOf(value) + 3 }, brief(value, 6, 2)),
      ),
      shape("text", { x: 130, y: BOTTOM + 27 }, `population${yTitle} by generation${xTitle}`),
      ...Object.entries(paths).map(([kind, d]) => shape("path", { class: kind, d })),
      shape("circle", { cx: xOf(BigInt(generation)), cy: yOf(BigInt(population)), r: 2.5 }),
    );
  }
}
