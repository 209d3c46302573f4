// Copying, cutting, pasting and dropping.
import { targetOf } from "./dom.js";
import { showError, showMessage, showWarnings } from "./messages.js";

/** @typedef {import("./link.js").Link} Link */

/**
 * Some browsers let a page write only at once after a key or a click, so the text may come later.
 * @param {Promise<string | null>} text Null if there is none after all.
 * @returns {Promise<boolean>}
 */
export async function toClipboard(text) {
  const blob = text.then((text) =>
    text === null ? Promise.reject() : new Blob([text], { type: "text/plain" }),
  );
  blob.catch(() => {});
  try {
    await navigator.clipboard.write([new ClipboardItem({ "text/plain": blob })]);
    return (await text) !== null;
  } catch {
    if ((await text) !== null) showError("the browser would not let this page use its clipboard");
    return false;
  }
}

/**
 * Says what a text that has just been written lacks. Returns whether it is whole.
 * @param {Link} link
 * @param {() => import("./api.js").Parameters | null} parameters Those of its request.
 */
export async function warnOfExport(link, parameters) {
  /** @type {string[] | null} */
  const warnings = await link.request("export-warnings", parameters, (reply) => reply.json());
  if (!warnings) return false;
  const { piece, opening } = link.status;
  if (piece && parameters()?.format)
    warnings.push("it leaves out what floats, until you put that down");
  showWarnings(warnings, {
    holds: (status) => status.opening === opening && (!piece || status.piece !== null),
  });
  return warnings.length === 0;
}

/**
 * @param {Link} link
 * @param {string} format
 */
export async function copyDocument(link, format) {
  const text = link.request("export", { format, copy: 1 }, (reply) => reply.text());
  if ((await toClipboard(text)) && (await warnOfExport(link, () => ({ format })))) {
    showMessage("Copied.");
  }
}

/**
 * Copies what floats, or else the selection. If that is empty, the clipboard keeps what it has.
 * @param {Link} link
 * @param {boolean} cut
 */
export async function copyPart(link, cut) {
  /** @type {import("./api.js").Parameters | null} */
  let taken = null;
  /** @returns {import("./api.js").Parameters} */
  const part = () => {
    const { piece, selection } = link.status;
    if (!piece && selection?.empty) throw new Error("the selection has no cells");
    return piece ? { piece: 1 } : {};
  };
  const text = link.request("copy", part, (reply) => {
    taken = part();
    return reply.text();
  });
  // These join the queue now, so that no later key can come between.
  const whole = warnOfExport(link, () => taken);
  if (cut) link.command("discard", () => (taken?.piece ? {} : null));
  link.command(cut ? "delete" : "status", () => (taken && !(cut && taken.piece) ? {} : null));
  if ((await toClipboard(text)) && (await whole) && !cut) showMessage("Copied.");
}

/**
 * Pasted text floats, and a dropped file is opened.
 * @param {import("./library.js").Library} library
 */
export function connectClipboard(library) {
  /** @param {Event} event */
  const inField = (event) => targetOf(event)?.matches("input, textarea");
  document.onpaste = (event) => {
    const data = event.clipboardData;
    if (!data || inField(event)) return;
    event.preventDefault();
    const pasted = data.getData("text/plain") || data.files[0];
    if (pasted) library.take("float", pasted);
  };
  document.ondragover = (event) => event.preventDefault();
  document.ondrop = (event) => {
    const data = event.dataTransfer;
    if (!data || (inField(event) && data.files.length === 0)) return;
    event.preventDefault();
    if (data.files.length > 0) library.takeFiles("load", [...data.files]);
    else library.take("float", data.getData("text/plain"));
  };
}
