// What the user is told: in passing, or beside the field that it concerns.
import { button, element } from "./dom.js";

/**
 * The engine's message as a sentence. Those about a pattern's text start with a place in it.
 * @param {unknown} problem
 */
export function plainWords(problem) {
  const message = problem instanceof Error ? problem.message : `${problem}`;
  const [, line, column, cause] = /** @type {string[]} */ (
    /^(?:The text: )?(?:line (\d+), column (\d+): )?(.*?)\.?$/s.exec(message)
  );
  if (cause.startsWith("no pattern in a known format")) {
    return "This is not a pattern. Give RLE, macrocell, rows of . and O, or an apgcode such as xq4_153.";
  }
  const place = line ? ` (line ${line}, column ${column})` : "";
  return `${cause.charAt(0).toUpperCase()}${cause.slice(1)}${place}${cause.endsWith("?") ? "" : "."}`;
}

/**
 * A button to go with a message.
 * @typedef {object} Offer
 * @property {string} label
 * @property {() => unknown} run
 * @property {boolean} [fleeting] Whether it goes at the next change of any kind.
 */

let timer = 0;
/** @type {Offer | undefined} */
let offered;

function hideMessage() {
  element("message").hidden = true;
}

/**
 * @param {string} text
 * @param {Offer} [offer]
 */
export function showMessage(text, offer = undefined) {
  const box = element("message");
  box.replaceChildren(text);
  offered = offer;
  if (offer) {
    const accept = () => {
      hideMessage();
      offer.run();
    };
    box.append(button(offer.label, accept));
  }
  box.hidden = false;
  clearTimeout(timer);
  timer = setTimeout(hideMessage, (offer ? 9000 : 2000) + 50 * text.length);
}

/**
 * An offer is about the document as it was, so it goes when that changes.
 * @param {boolean} edited Whether more than the generation on view has changed.
 */
export function withdrawOffer(edited) {
  if (offered && (edited || offered.fleeting)) hideMessage();
}

/** @param {unknown} error */
export function showError(error) {
  showMessage(plainWords(error));
}

/**
 * Shows a problem in the element that describes a field, until the user types again.
 * @param {HTMLElement} field
 * @param {unknown} problem Null takes it away.
 */
export function complain(field, problem) {
  const note = element(field.getAttribute("aria-describedby") ?? "");
  note.textContent = problem === null ? "" : plainWords(problem);
  field.setAttribute("aria-invalid", `${problem !== null}`);
  field.oninput = () => complain(field, null);
  if (problem !== null) field.focus();
}
