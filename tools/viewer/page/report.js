// The analysis panel.
import { call } from "./api.js";
import { find, formatCount, make } from "./dom.js";

/** @typedef {import("./api.js").Count} Count */
/**
 * @typedef {object} Fate
 * @property {Count} start The generation from which the others count.
 * @property {string} headline
 * @property {boolean} proven
 * @property {[string, string][]} facts
 * @property {Count | null} lifespan
 * @property {{population: Count, generation: Count} | null} peak
 * @property {{apgcode: string, name: string | null, count: number}[] | null} census
 * @property {{apgcode: string, name: string | null, released: Count, direction: string, x: Count, y: Count}[] | null} ships
 * @property {Growth | null} growth
 */
/**
 * @typedef {object} Growth
 * @property {{apgcode: string, name: string | null, direction: string, first_release: Count, x: Count, y: Count}[]} streams
 * @property {{apgcode: string, name: string | null, count: number, period: Count}[]} debris
 */

/** @param {[string, string][]} pairs */
export function definitions(pairs) {
  return pairs.flatMap(([term, meaning]) => [make("dt", term), make("dd", meaning)]);
}

/** @param {import("./viewer.js").Viewer} viewer */
export async function analyse(viewer) {
  viewer.setPlaying(false);
  /** @type {Fate | null} */
  const fate = await viewer.inTurn(async () => (await call("analyse")).json());
  if (!fate) return;

  /**
   * @param {string} text
   * @param {Count} generation
   */
  const link = (text, generation, aim = () => viewer.fit()) => {
    const onclick = () => {
      viewer.setPlaying(false);
      viewer.command("go", { generation: BigInt(fate.start) + BigInt(generation) }, "", aim);
    };
    return Object.assign(make("button", `${text} at ${formatCount(generation)}`), {
      className: "link",
      onclick,
    });
  };
  const moments = [];
  if (fate.peak)
    moments.push(link(`Peak of ${formatCount(fate.peak.population)}`, fate.peak.generation));
  if (fate.lifespan !== null) moments.push(link("End of its lifespan", fate.lifespan));
  for (const ship of fate.ships ?? []) {
    const aim = () => viewer.camera.fit({ x: ship.x, y: ship.y, width: 3, height: 3 }, 12);
    moments.push(
      link(`${ship.name ?? ship.apgcode} heading ${ship.direction}`, ship.released, aim),
    );
  }
  for (const stream of fate.growth?.streams ?? []) {
    const aim = () => viewer.camera.fit({ x: stream.x, y: stream.y, width: 3, height: 3 }, 12);
    moments.push(
      link(
        `First ${stream.name ?? stream.apgcode} heading ${stream.direction}`,
        stream.first_release,
        aim,
      ),
    );
  }
  /** @type {[string, string][]} */
  const census = (fate.census ?? []).map((entry) => [
    formatCount(entry.count),
    entry.name ?? entry.apgcode,
  ]);
  /** @type {[string, string][]} */
  const debris = (fate.growth?.debris ?? []).map((entry) => [
    formatCount(entry.count),
    `${entry.name ?? entry.apgcode}, every ${formatCount(entry.period)} generations`,
  ]);

  const panel = find("report", HTMLElement);
  panel.replaceChildren(
    Object.assign(make("button", "Close"), {
      className: "close",
      onclick: () => (panel.hidden = true),
    }),
    make("h2", `It ${fate.headline}${fate.proven ? " (proven)" : ""}.`),
    ...(BigInt(fate.start) === 0n
      ? []
      : [make("p", `Counting from generation ${formatCount(fate.start)}.`)]),
    make("dl", ...definitions(fate.facts)),
    ...(census.length > 0 ? [make("h3", "Census"), make("dl", ...definitions(census))] : []),
    ...(debris.length > 0 ? [make("h3", "Debris"), make("dl", ...definitions(debris))] : []),
    ...(moments.length > 0 ? [make("h3", "Go to"), ...moments] : []),
  );
  panel.hidden = false;
}
