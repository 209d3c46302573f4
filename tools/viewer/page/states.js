// The palette of a rule with more than two states.
import { button, element } from "./dom.js";
import { inkOf } from "./picture.js";
import { preferences } from "./preferences.js";

/**
 * @param {import("./link.js").Link} link
 * @param {import("./pointer.js").Pointer} pointer
 */
export function connectStates(link, pointer) {
  const palette = element("states");
  const showChoice = () => {
    [...palette.children].forEach((swatch, i) =>
      swatch.setAttribute("aria-pressed", `${i + 1 === preferences.state}`),
    );
  };
  /**
   * @param {import("./api.js").Status} status
   * @param {number} state
   */
  const swatchOf = (status, state) => {
    const swatch = button(`${state}`, () => {
      preferences.state = state;
      pointer.choose("draw");
      showChoice();
    });
    swatch.title = `Draw in state ${state}`;
    swatch.style.setProperty("--ink", inkOf(status, state));
    return swatch;
  };

  let shown = "";
  link.watch((status) => {
    if (`${status.colours}` === shown) return;
    shown = `${status.colours}`;
    const colours = status.colours ?? [];
    if (preferences.state >= colours.length) preferences.state = 1;
    palette.replaceChildren(...colours.slice(1).map((_, i) => swatchOf(status, i + 1)));
    palette.hidden = !status.colours;
    showChoice();
  });
}
