// The analysis panel. The engine keeps the last analysis, and knows whether it is still true.
import { ask } from "./api.js";
import { button, definitions, element, make, whileBusy } from "./dom.js";
import { showError } from "./messages.js";
import { brief } from "./numbers.js";

/** @typedef {import("./api.js").Count} Count */
/** @typedef {import("./main.js").Parts} Parts */
/** @typedef {{apgcode: string, name: string | null}} Named */
/** @typedef {Named & {direction: string, x: Count, y: Count}} Escaping */
/**
 * @typedef {object} Fate
 * @property {Count} start The generation from which the others count.
 * @property {boolean} selection Whether it is of the selection alone.
 * @property {string} headline
 * @property {boolean} proven
 * @property {[string, string][]} facts
 * @property {Count | null} lifespan
 * @property {{population: Count, generation: Count} | null} peak
 * @property {(Named & {count: number})[] | null} census
 * @property {(Escaping & import("./api.js").Motion & {released: Count})[] | null} ships
 * @property {Growth | null} growth
 */
/**
 * @typedef {object} Growth
 * @property {(Escaping & {first_release: Count})[]} streams
 * @property {(Named & {count: number, period: Count})[]} debris
 */

const MAX_LINKS = 200;

/** @param {Named} object */
const nameOf = (object) => object.name ?? object.apgcode;

/**
 * @param {string} title
 * @param {Node[]} content
 */
const section = (title, content, tag = "div") =>
  content.length > 0 ? [make("h3", title), make(tag, ...content)] : [];

/** @param {string} text */
const note = (text) => Object.assign(make("p", text), { className: "note" });

/**
 * Links to the generations that the analysis names, as far as the next edit.
 * @param {Fate} fate
 * @param {Parts} parts
 * @param {bigint | undefined} nextEdit
 */
function moments(fate, { view, player }, nextEdit) {
  /**
   * @param {string} text
   * @param {Count} elapsed
   * @param {Escaping} [ship] What to look at; otherwise the whole pattern.
   * @param {import("./api.js").Motion | null} motion
   */
  const link = (text, elapsed, ship = undefined, motion = null) => {
    const generation = BigInt(fate.start) + BigInt(elapsed);
    const go = async () => {
      const outcome = await player.pauseAnd("go", { generation });
      if (!outcome || outcome.stopped) return;
      view.following = motion;
      if (ship) view.fit({ x: ship.x, y: ship.y, width: 3, height: 3 }, 12);
      else view.fit();
    };
    const disabled = nextEdit !== undefined && generation >= nextEdit;
    return Object.assign(button(`${text} at ${brief(generation)}`, go, "link"), { disabled });
  };
  const { peak, lifespan, ships, growth } = fate;
  return [
    ...(peak ? [link(`Peak of ${brief(peak.population)}`, peak.generation)] : []),
    ...(lifespan ? [link("End of its lifespan", lifespan)] : []),
    ...(ships ?? [])
      .slice(0, MAX_LINKS)
      .map((ship) => link(`${nameOf(ship)} heading ${ship.direction}`, ship.released, ship, ship)),
    ...(growth?.streams ?? [])
      .slice(0, MAX_LINKS)
      .map((first) =>
        link(`First ${nameOf(first)} heading ${first.direction}`, first.first_release, first),
      ),
  ];
}

/**
 * @param {Fate} fate
 * @param {Parts} parts
 */
function contents(fate, parts) {
  const { view, player, highlight } = parts;
  const { link } = view;
  const stale = link.status.report?.stale;
  const start = BigInt(fate.start);
  const edits = link.status.keyframes.map((keyframe) => BigInt(keyframe.generation));
  const nextEdit = edits.find((generation) => generation > start);
  /** @param {Named} object */
  const toggle = async ({ apgcode }) => {
    if (highlight.kind === apgcode) return highlight.show(null);
    // They are all there only once the pattern has settled.
    const generation = start + BigInt(fate.lifespan ?? 0);
    if (!fate.selection && generation > BigInt(link.status.generation)) {
      await player.pauseAnd("go", { generation });
      view.fit();
    }
    return highlight.show(apgcode);
  };
  /** @type {(object: Named & {count: number}, more?: string) => [string, Node]} */
  const entry = (object, more = "") => {
    const members = button(nameOf(object), () => whileBusy(toggle(object)), "link");
    Object.assign(members, { title: "Highlight them", value: object.apgcode, disabled: stale });
    const take = () => link.command("float", parts.floating.arrival, { body: object.apgcode });
    const sample = Object.assign(button("+", take, "link add"), { title: "Add one" });
    return [brief(object.count), make("span", members, more, " ", sample)];
  };
  const census = (fate.census ?? []).map((object) => entry(object));
  const debris = (fate.growth?.debris ?? []).map((object) =>
    entry(object, `, every ${brief(object.period)} generations`),
  );
  const notes = [];
  if (stale) {
    const stillSelected = () => fate.selection && parts.view.link.status.selection !== null;
    const again = button("Analyse again", () => analyse(parts, stillSelected()));
    notes.push(
      Object.assign(make("p", "The pattern has changed since this analysis. ", again), {
        id: "stale",
      }),
    );
  } else if (nextEdit !== undefined) {
    notes.push(note(`This leaves out your edits from generation ${brief(nextEdit)} on.`));
  }
  const subject = fate.selection ? "The selection, alone," : "It";
  const findings = make(
    "div",
    make("h2", `${subject} ${fate.headline}${fate.proven ? " (proven)" : ""}.`),
    ...(start === 0n ? [] : [note(`Analysed from generation ${brief(start)} on.`)]),
    make("dl", ...definitions(fate.facts)),
    ...section("Census", definitions(census), "dl"),
    ...section("Debris", definitions(debris), "dl"),
    ...section("Go to", stale || fate.selection ? [] : moments(fate, parts, nextEdit), "nav"),
  );
  findings.classList.toggle("stale", stale);
  return [...notes, findings];
}

/**
 * @param {Parts} parts
 * @param {boolean} selection
 */
export async function analyse({ view, player }, selection) {
  player.pause();
  const parameters = selection ? { selection: 1 } : undefined;
  await view.link.request("analyse", parameters ?? {}, (reply) => reply.text());
  await view.link.command("status");
}

/** @param {Parts} parts */
export function connectReport(parts) {
  const { link } = parts.view;
  parts.highlight.onchange = () => {
    for (const row of element("findings").querySelectorAll("button")) {
      if (row.value) row.setAttribute("aria-pressed", `${row.value === parts.highlight.kind}`);
    }
  };
  let shown = "null";
  link.watch(({ report }) => {
    const wanted = JSON.stringify(report);
    if (wanted === shown) return;
    shown = wanted;
    const show = async () => {
      /** @type {Fate | null} */
      const fate = report && (await ask("report"));
      if (wanted !== shown) return;
      element("findings").replaceChildren(...(fate ? contents(fate, parts) : []));
      parts.highlight.onchange();
      element("report").hidden = !fate;
    };
    whileBusy(show().catch(showError));
  });
}
