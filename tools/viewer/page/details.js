import { copyDocument } from "./clipboard.js";
import { element, find, input, make } from "./dom.js";
import { complain } from "./messages.js";

/**
 * @param {import("./link.js").Link} link
 * @param {string} format
 */
export function download(link, format) {
  return link.request("export", { format }, async (reply) => {
    const href = URL.createObjectURL(await reply.blob());
    const name = link.status.name ?? "pattern";
    Object.assign(make("a"), { href, download: `${name}.${format}` }).click();
    setTimeout(() => URL.revokeObjectURL(href), 60000);
  });
}

/** The dialog of the document itself: its description, its rule, and saving it. */
export class Details {
  #dialog = find("details", HTMLDialogElement);
  #fields = [input("title"), input("author"), find("comments", HTMLTextAreaElement)];
  /** The description as the engine last had it. */
  #described = "";

  /** @param {import("./view.js").View} view */
  constructor(view) {
    this.view = view;
    this.link = view.link;
    for (const field of this.#fields) field.onchange = () => this.#describe();
    this.#dialog.onclose = () => this.#describe();
    find("rule-form", HTMLFormElement).onsubmit = (event) => {
      event.preventDefault();
      this.#applyRule();
    };
    for (const format of ["rle", "mc"]) {
      for (const [verb, act] of Object.entries({ copy: copyDocument, save: download })) {
        element(`${verb}-${format}`).onclick = () => {
          this.#describe();
          this.#dialog.close();
          act(this.link, format);
        };
      }
    }
  }

  /** @param {string} focus A field's id. */
  async show(focus) {
    /** @type {string[] | null} */
    const comments = await this.link.request("comments", {}, (reply) => reply.json());
    if (!comments || this.#dialog.open) return;
    const { name, author, full_rule: rule } = this.link.status;
    [name ?? "", author ?? "", comments.join("\n")].forEach(
      (text, i) => (this.#fields[i].value = text),
    );
    this.#described = this.#description;
    const [transitions, grid] = rule.split(":");
    const torus = /^T(\d+),(\d+)$/.exec(grid);
    input("rule").value = torus ? transitions : rule;
    input("torus").value = torus ? `${torus[1]}x${torus[2]}` : "";
    for (const id of ["rule", "torus"]) complain(input(id), null);
    this.#dialog.showModal();
    element(focus).focus();
  }

  get #description() {
    return this.#fields.map((field) => field.value).join("\n");
  }

  #describe() {
    if (this.#description === this.#described) return;
    this.#described = this.#description;
    this.link.command("describe", {}, { body: this.#described });
  }

  async #applyRule() {
    const typed = input("rule").value.trim();
    const size = input("torus").value.trim();
    const sides = /^(\d+)\s*[x×,]\s*(\d+)$/i.exec(size);
    if (!sides && size !== "" && size !== "none") {
      complain(input("torus"), "give a width and a height, such as 80x60, or leave it empty");
      return;
    }
    const rule = sides ? `${typed.split(":")[0]}:T${sides[1]},${sides[2]}` : typed;
    if (
      !(await this.link.command(
        "rule",
        {},
        { body: rule, fail: (error) => complain(input("rule"), error) },
      ))
    )
      return;
    this.#dialog.close();
    if (sides) this.view.fit();
  }
}
