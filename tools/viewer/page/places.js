// The dialog of exact numbers, and of going to a cell.
import { ask } from "./api.js";
import { middleOf } from "./camera.js";
import { toClipboard } from "./clipboard.js";
import { button, definitions, element, find, input, make, whileBusy } from "./dom.js";
import { complain } from "./messages.js";
import { grouped } from "./numbers.js";

/** @typedef {import("./view.js").View} View */
/** @typedef {import("./numbers.js").Integer} Integer */

const dialog = find("places", HTMLDialogElement);

/**
 * Every digit, and a button that copies them without the commas.
 * @param {string} label
 * @param {Integer[]} numbers
 * @returns {[string, Node]}
 */
function row(label, ...numbers) {
  const copy = button("Copy", async () => {
    if (await toClipboard(Promise.resolve(numbers.join(" ")))) copy.textContent = "Copied";
  });
  const digits = numbers.map((number) => {
    const { length } = `${number}`.replace("-", "");
    return make(
      "div",
      ...grouped(number)
        .split(/(?<=,)/)
        .flatMap((part) => [part, make("wbr")]),
      ...(length > 15 ? [make("small", ` ${length} digits`)] : []),
    );
  });
  return [label, make("div", make("div", ...digits), copy)];
}

/** @param {View} view */
export function showPlaces({ camera, link }) {
  const { generation, population, bounding_box, selection } = link.status;
  const rows = [row("Generation", generation), row("Population", population)];
  for (const [name, area] of Object.entries({ Pattern: bounding_box, Selection: selection })) {
    if (!area) continue;
    rows.push(
      row(`${name}'s corner`, area.x, area.y),
      row(`${name}'s size`, area.width, area.height),
    );
  }
  element("numbers").replaceChildren(...definitions(rows));
  const [x, y] = camera.cellAt(camera.middle);
  for (const [id, value] of Object.entries({ x, y })) {
    input(id).value = `${value}`;
    complain(input(id), null);
  }
  dialog.showModal();
  input("x").select();
}

/** @param {View} view */
async function goToCell(view) {
  const cell = [];
  for (const id of ["x", "y"]) complain(input(id), null);
  for (const field of [input("x"), input("y")]) {
    try {
      cell.push(BigInt(await ask("number", { text: field.value.trim().replace("−", "-") })));
    } catch (error) {
      complain(field, error);
      return;
    }
  }
  dialog.close();
  const { camera } = view;
  view.following = null;
  if (camera.level > 0) Object.assign(camera, { level: 0, size: 8 });
  camera.pin(middleOf([cell[0], cell[1]]));
  await view.refresh();
}

/** @param {View} view */
export function connectPlaces(view) {
  find("place-form", HTMLFormElement).onsubmit = (event) => {
    event.preventDefault();
    whileBusy(goToCell(view));
  };
  // A pair, as it is copied from here or from the status bar, fills both fields.
  input("x").onpaste = (event) => {
    const pair = /^\(?(\S+?),?\s+(\S+?)\)?$/.exec(
      event.clipboardData?.getData("text").trim() ?? "",
    );
    if (!pair) return;
    event.preventDefault();
    [input("x").value, input("y").value] = pair.slice(1);
    for (const id of ["x", "y"]) complain(input(id), null);
  };
}
