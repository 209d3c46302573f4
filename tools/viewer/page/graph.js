// The populations that this tab has seen, against their generations.
import { element } from "./dom.js";
import { preferences } from "./preferences.js";
import { labelsFor, scaleFor, withSample } from "./samples.js";

/** @typedef {import("./api.js").Status} Status */
/** @typedef {import("./samples.js").Sample} Sample */

const [LEFT, RIGHT, TOP, BOTTOM] = [52, 252, 10, 66];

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
    const population = BigInt(status.population);
    this.#samples = withSample(this.#samples, {
      generation,
      population,
      run: runOf(status, generation),
    });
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
    const levels = [...new Set([up.least, up.most])];
    const [xLabels, yLabels] = [labelsFor(ticks, 7, 3), labelsFor(levels, 6, 2)];
    const [xTitle, yTitle] = [across, up].map((scale) => (scale.logarithmic ? " (log)" : ""));
    box.firstElementChild?.replaceChildren(
      shape("path", { class: "axis", d: `M${LEFT},${TOP}V${BOTTOM}H${RIGHT}` }),
      ...ticks.flatMap((tick, i) => [
        shape("path", { class: "axis", d: `M${xOf(tick)},${BOTTOM}v3` }),
        shape(
          "text",
          { class: tick === across.most ? "tick last" : "tick", x: xOf(tick), y: BOTTOM + 14 },
          xLabels[i],
        ),
      ]),
      ...levels.map((value, i) =>
        shape("text", { class: "last", x: LEFT - 4, y: yOf(value) + 3 }, yLabels[i]),
      ),
      shape("text", { x: 130, y: BOTTOM + 27 }, `population${yTitle} by generation${xTitle}`),
      ...Object.entries(paths).map(([kind, d]) => shape("path", { class: kind, d })),
      shape("circle", { cx: xOf(BigInt(generation)), cy: yOf(BigInt(population)), r: 2.5 }),
    );
  }
}
