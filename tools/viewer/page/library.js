import { ask } from "./api.js";
import { paint, SHADES } from "./bitmap.js";
import { button, element, find, input, make } from "./dom.js";
import { complain, plainWords, showError } from "./messages.js";

/** The dialog of patterns to add or to open: built in, typed, or from a file. */
export class Library {
  #dialog = find("library", HTMLDialogElement);
  #text = find("pattern-text", HTMLTextAreaElement);

  /**
   * @param {import("./main.js").Parts} parts
   * @param {string[]} builtins
   */
  constructor(parts, builtins) {
    this.parts = parts;
    this.builtins = builtins;
    element("add-text").onclick = () => this.take("float", this.#text.value);
    element("open-text").onclick = () => this.take("load", this.#text.value);
    element("add-file").onclick = () => this.chooseFile("float");
    element("open-file").onclick = () => this.chooseFile("load");
  }

  show() {
    const list = element("builtins");
    if (!list.firstChild) list.append(...this.builtins.map((name) => this.#card(name)));
    if (!this.#dialog.open) this.#dialog.showModal();
  }

  /** @param {string} name */
  #card(name) {
    const canvas = document.createElement("canvas");
    ask("thumbnail", {}, name).then((raster) => {
      paint(canvas, raster, SHADES);
      const scale = Math.floor(Math.min(128 / raster.width, 64 / raster.height, 8));
      canvas.style.width = `${raster.width * scale}px`;
    }, showError);
    const add = button("", () => this.take("float", name), "add");
    add.append(make("span", canvas), name);
    add.title = `Add ${name}`;
    const open = button("Open", () => this.take("load", name), "open");
    open.title = `Open ${name} as a new document`;
    const card = make("li", add, open);
    card.dataset.name = name;
    return card;
  }

  /** @param {"float" | "load"} action */
  chooseFile(action) {
    const chooser = input("file");
    chooser.onchange = () => {
      if (chooser.files?.[0]) this.take(action, chooser.files[0]);
      chooser.value = "";
    };
    chooser.click();
  }

  /**
   * Floats a pattern, or opens it. Text that is no pattern is left in the dialog, to be mended.
   * @param {"float" | "load"} action
   * @param {string | File} source
   */
  async take(action, source) {
    const { view, player, floating } = this.parts;
    const { link } = view;
    /** @param {unknown} error */
    const fail = (error) => {
      const typed = typeof source === "string";
      if (typed) this.#text.value = source;
      this.show();
      complain(
        this.#text,
        typed ? error : `The file ${source.name} was not read. ${plainWords(error)}`,
      );
    };
    if (typeof source === "string" && source.trim() === "") {
      fail("paste or type a pattern here first");
      return;
    }
    if (action === "load") player.pause();
    if (
      !(await link.command(action, action === "float" ? floating.arrival : {}, {
        body: source,
        fail,
      }))
    )
      return;
    complain(this.#text, null);
    for (const dialog of document.querySelectorAll("dialog")) dialog.close();
    view.canvas.focus();
  }
}
