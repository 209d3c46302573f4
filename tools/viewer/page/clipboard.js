// Copying, cutting, pasting and dropping.
import { showError, showMessage } from "./messages.js";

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
 * @param {Link} link
 * @param {string} format
 */
export async function copyDocument(link, format) {
  const text = link.request("export", { format, copy: 1 }, (reply) => reply.text());
  if (await toClipboard(text)) showMessage("Copied.");
}

/**
 * @param {Link} link
 * @param {boolean} cut
 */
export async function copySelection(link, cut) {
  const text = link.request("copy", {}, (reply) => reply.text());
  const copied = toClipboard(text);
  if ((await text) !== null) link.command(cut ? "delete" : "status");
  if ((await copied) && !cut) showMessage("Copied.");
}

/**
 * Pasted text floats, and a dropped file is opened.
 * @param {import("./library.js").Library} library
 */
export function connectClipboard(library) {
  /** @param {Event} event */
  const inField = ({ target }) => target instanceof Element && target.matches("input, textarea");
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
    if (data.files.length > 0) library.take("load", data.files[0]);
    else library.take("float", data.getData("text/plain"));
  };
}
