// Connects the buttons and the keys to the actions.
import { definitions, element, make, targetOf } from "./dom.js";
import { within } from "./selection.js";

/** @typedef {import("./actions.js").Actions} Actions */

/**
 * Such as "Ctrl+Shift+Z". Shift is not named where it only helps to type a sign.
 * @param {KeyboardEvent} event
 */
function keyName({ key, ctrlKey, metaKey, shiftKey }) {
  const name = key === " " ? "Space" : key.replace("Arrow", "");
  const shifted = shiftKey && /^[a-z]/i.test(name);
  const modifiers = (ctrlKey || metaKey ? "Ctrl+" : "") + (shifted ? "Shift+" : "");
  return modifiers + (name.length === 1 ? name.toUpperCase() : name);
}

/**
 * Whether the key means something to what has the focus, or to the browser.
 * @param {KeyboardEvent} event
 * @param {string} key
 */
function isTaken(event, key) {
  // Some keyboards need Alt to type a bracket.
  if ((event.altKey && /\w/.test(key)) || document.querySelector("dialog[open]")) return true;
  if (key === "Ctrl+C" && `${getSelection()}`) return true;
  const target = targetOf(event);
  if (!target) return false;
  if (target.matches("input")) return !["F1", "Escape", "Ctrl+S", "Ctrl+O"].includes(key);
  if (target.closest("aside") && ["Up", "Down", "Space"].includes(key)) return true;
  return target.matches("button") && ["Space", "Enter"].includes(key);
}

/** @param {string[]} keys */
const spelt = (keys) => (keys.length === 4 ? "Shift+arrows" : keys[0]);

/**
 * @param {Record<string, Actions>} groups
 * @param {import("./view.js").View} view
 */
export function connectControls(groups, view) {
  /** @type {Actions} */
  const actions = Object.assign({}, ...Object.values(groups));
  for (const button of document.querySelectorAll("button")) {
    if (!button.dataset.action) continue;
    const { text, keys, run, enabled } = actions[button.dataset.action];
    button.onclick = () => run("");
    button.title = keys.length > 0 ? `${text} (${keys[0]})` : text;
    if (!button.textContent?.trim()) button.setAttribute("aria-label", text);
    if (enabled) view.link.watch((status) => (button.disabled = !enabled(status)));
  }
  view.link.watch(({ undo, redo, piece }) => {
    element("undo").title = `Undo ${piece?.latest ? "what floats" : (undo ?? "")} (Ctrl+Z)`;
    element("redo").title = `Redo ${redo ?? ""} (Ctrl+Shift+Z)`;
  });

  // A button that is clicked does not keep the focus, or Space would press it again.
  document.addEventListener(
    "click",
    ({ target, detail }) => {
      if (!(target instanceof Element) || detail === 0) return;
      if (target.closest("button") && !target.closest("dialog")) view.canvas.focus();
    },
    { capture: true },
  );
  for (const dialog of document.querySelectorAll("dialog")) {
    dialog.addEventListener("mousedown", ({ target, clientX: x, clientY: y }) => {
      // A press on its backdrop has the dialog as its target, but so has one on its scroll bar.
      const { left, top, width, height } = dialog.getBoundingClientRect();
      if (target === dialog && !within([x, y], [left, top, width, height], 0)) dialog.close();
    });
  }

  document.onkeydown = (event) => {
    const key = keyName(event);
    const action = Object.values(actions).find(({ keys }) => keys.includes(key));
    if (!action || isTaken(event, key)) return;
    event.preventDefault();
    // A key that is held down must not pile up work faster than it is done.
    if (event.repeat && element("stage").ariaBusy === "true") return;
    if (key === "Escape") view.canvas.focus();
    action.run(key);
  };

  for (const [heading, group] of Object.entries(groups)) {
    const keyed = Object.values(group).filter(({ keys }) => keys.length > 0);
    const list = make("dl", ...definitions(keyed.map(({ keys, text }) => [spelt(keys), text])));
    element("keys").append(make("section", make("h3", heading), list));
  }
}
