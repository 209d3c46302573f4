// The palette of a rule with more than two states.
import { button, element, make } from "./dom.js";
import { showMessage } from "./messages.js";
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
    const name = status.state_names[state] ?? "";
    const swatch = button(`${state}`, () => {
      preferences.state = state;
      pointer.choose("draw");
      showChoice();
      // On a small screen the swatch has room only for its number.
      if (name && !swatch.lastElementChild?.checkVisibility())
        showMessage(`State ${state}: ${name}.`);
    });
    swatch.title = `Draw in state ${state}${name && `: ${name}`}`;
    if (name) swatch.append(" ", make("span", name));
    swatch.style.setProperty("--ink", inkOf(status, state));
    return swatch;
  };

  let shown = "";
  link.watch((status) => {
    if (`${status.colours} ${status.state_names}` === shown) return;
    shown = `${status.colours} ${status.state_names}`;
    const colours = status.colours ?? [];
    if (preferences.state >= colours.length) preferences.state = 1;
    palette.replaceChildren(...colours.slice(1).map((_, i) => swatchOf(status, i + 1)));
    palette.hidden = !status.colours;
    showChoice();
  });
}
