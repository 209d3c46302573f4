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

/**
 * In full up to fifteen digits, and then rounded down.
 * @param {number | string | bigint} count
 */
export function formatCount(count) {
  const value = BigInt(count);
  const digits = `${value < 0n ? -value : value}`;
  if (digits.length <= 15) return value.toLocaleString("en");
  return `${value < 0n ? "-" : ""}${digits[0]}.${digits.slice(1, 4)}e${digits.length - 1}`;
}

/**
 * Shows a count, with all its digits on hovering.
 * @param {string} id
 * @param {number | string} count
 */
export function showCount(id, count) {
  Object.assign(find(id, HTMLElement), { textContent: formatCount(count), title: `${count}` });
}

let messageTimer = 0;

/** @param {string} text */
export function showMessage(text) {
  const box = find("message", HTMLElement);
  Object.assign(box, { textContent: text, hidden: false });
  clearTimeout(messageTimer);
  messageTimer = setTimeout(() => (box.hidden = true), 3000 + 40 * text.length);
}
