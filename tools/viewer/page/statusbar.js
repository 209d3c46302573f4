import { element } from "./dom.js";
import { brief } from "./numbers.js";

/** @param {import("./view.js").View} view */
export function connectStatusBar(view) {
  view.link.watch(({ name, full_rule: rule, generation, population, keyframes }) => {
    for (const [id, count] of Object.entries({ "shown-generation": generation, population })) {
      Object.assign(element(id), { textContent: brief(count), title: `${count}` });
    }
    element("name").textContent = name ?? "Untitled";
    element("shown-rule").textContent = rule;
    document.title = name ? `${name} - hashlife` : "hashlife";
    const next = keyframes.find((keyframe) => BigInt(keyframe.generation) > BigInt(generation));
    element("ahead").hidden = !next;
    element("next-edit").textContent = next ? brief(next.generation) : "";
  });
  setInterval(() => {
    element("rate").textContent = view.frames > 3 ? `${view.frames} fps` : "";
    view.frames = 0;
  }, 1000);
}
