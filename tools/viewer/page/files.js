// Patterns in and out: the clipboard, dropped and chosen files, and downloads.
import { call } from "./api.js";
import { find, make, showMessage } from "./dom.js";

/** @typedef {import("./viewer.js").Viewer} Viewer */

/**
 * @param {Viewer} viewer
 * @param {string} format
 */
export function copy(viewer, format) {
  return viewer.inTurn(async () => {
    await navigator.clipboard.writeText(await (await call("export", { format })).text());
    showMessage("Copied.");
  });
}

/**
 * @param {Viewer} viewer
 * @param {string} format
 */
function download(viewer, format) {
  return viewer.inTurn(async () => {
    const href = URL.createObjectURL(await (await call("export", { format })).blob());
    Object.assign(make("a"), {
      href,
      download: `${viewer.status?.name ?? "pattern"}.${format}`,
    }).click();
    setTimeout(() => URL.revokeObjectURL(href), 60000);
  });
}

/** @param {Viewer} viewer */
export function connectFiles(viewer) {
  const dialog = find("help", HTMLDialogElement);
  /** @param {DataTransfer | null} data */
  const open = (data) => {
    dialog.close();
    if (data) viewer.open("load", data.files[0] ?? data.getData("text/plain"));
  };
  document.onpaste = (event) => {
    if (!(event.target instanceof HTMLInputElement)) open(event.clipboardData);
  };
  document.ondragover = (event) => event.preventDefault();
  document.ondrop = (event) => {
    event.preventDefault();
    open(event.dataTransfer);
  };
  const chooser = find("file", HTMLInputElement);
  chooser.onchange = () => {
    dialog.close();
    if (chooser.files?.[0]) viewer.open("load", chooser.files[0]);
    chooser.value = "";
  };
  for (const format of ["rle", "mc"]) {
    for (const [verb, act] of Object.entries({ copy, save: download })) {
      find(`${verb}-${format}`, HTMLElement).onclick = () => {
        dialog.close();
        act(viewer, format);
      };
    }
  }
}
