// Small helpers for the document. Text only ever goes in as text, never as markup.

/**
 * @template {HTMLElement} T
 * @param {string} id
 * @param {new () => T} type
 * @returns {T}
 */
export function find(id, type) {
  const element = document.getElementById(id);
  if (element instanceof type) return element;
  throw new Error(`The page lacks #${id}`);
}

/**
 * @param {string} tag
 * @param {...(string | Node)} children
 */
export function make(tag, ...children) {
  const element = document.createElement(tag);
  element.append(...children);
  return element;
}

/** @param {HTMLCanvasElement} canvas */
export function contextOf(canvas) {
  return /** @type {CanvasRenderingContext2D} */ (canvas.getContext("2d"));
}

/** @param {string} id */
export const element = (id) => find(id, HTMLElement);
/** @param {string} id */
export const input = (id) => find(id, HTMLInputElement);

/**
 * The element that an event is for. A control of a dialog that has just closed may keep the focus
 * until the next frame, and does not count.
 * @param {Event} event
 */
export function targetOf({ target }) {
  return target instanceof Element && !target.closest("dialog:not([open])") ? target : null;
}

/**
 * @param {string} text
 * @param {() => unknown} onclick
 */
export function button(text, onclick, className = "") {
  const made = document.createElement("button");
  return Object.assign(made, { textContent: text, type: "button", onclick, className });
}

/** @param {[string, string | Node][]} pairs */
export function definitions(pairs) {
  return pairs.flatMap(([term, meaning]) => [make("dt", term), make("dd", meaning)]);
}

let unfinished = 0;

/**
 * Marks the stage as busy until this work, and all other, is done.
 * @template T
 * @param {Promise<T>} work
 */
export function whileBusy(work) {
  const count = (/** @type {number} */ change) => {
    unfinished += change;
    element("stage").setAttribute("aria-busy", `${unfinished > 0}`);
  };
  count(1);
  return work.finally(() => count(-1));
}

/**
 * Has the browser download a file.
 * @param {string} name
 * @param {Blob} contents
 */
export function saveAs(name, contents) {
  const href = URL.createObjectURL(contents);
  Object.assign(make("a"), { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60000);
}
