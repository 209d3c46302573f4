import { copyDocument, warnOfExport } from "./clipboard.js";
import { element, find, input, saveAs, whileBusy } from "./dom.js";
import { showMessage } from "./messages.js";
import { RuleFields } from "./rulefields.js";

/**
 * @param {import("./link.js").Link} link
 * @param {string} format
 */
export function download(link, format) {
  let saved = false;
  link.request("export", { format }, async (reply) => {
    saveAs(`${link.status.name ?? "pattern"}.${format}`, await reply.blob());
    saved = true;
  });
  return warnOfExport(link, () => (saved ? { format } : null));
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
    this.rule = new RuleFields(this.link);
    for (const field of this.#fields) field.onchange = () => this.describe();
    this.#dialog.onclose = () => {
      this.describe();
      if (this.rule.changed) this.#offerRule();
    };
    find("rule-form", HTMLFormElement).onsubmit = (event) => {
      event.preventDefault();
      this.finish(() => {});
    };
    for (const format of ["rle", "mc"]) {
      for (const [verb, act] of Object.entries({ copy: copyDocument, save: download })) {
        element(`${verb}-${format}`).onclick = () => this.finish(() => act(this.link, format));
      }
    }
  }

  /**
   * Applies all that is typed, closes the dialog and goes on; unless the rule is refused.
   * @param {() => unknown} next
   */
  async finish(next) {
    this.describe();
    // Without a rule to apply there is no wait, so the browser still lets the page copy.
    if (this.rule.changed && !(await whileBusy(this.rule.apply()))) return;
    this.#dialog.close();
    next();
  }

  #offerRule() {
    const { full_rule: rule, opening } = this.link.status;
    const run = () => {
      this.#dialog.showModal();
      this.finish(() => {});
    };
    showMessage("The rule that you typed was not applied.", {
      offer: { label: "Apply it", run },
      holds: (status) => status.full_rule === rule && status.opening === opening,
    });
  }

  /** @param {string} focus A field's id. */
  async show(focus) {
    /** @type {string[] | null} */
    const comments = await this.link.request("comments", {}, (reply) => reply.json());
    if (!comments || this.#dialog.open) return;
    const { name, author } = this.link.status;
    [name ?? "", author ?? "", comments.join("\n")].forEach(
      (text, i) => (this.#fields[i].value = text),
    );
    this.#described = this.#description;
    this.rule.reset();
    this.#dialog.showModal();
    element(focus).focus();
  }

  get #description() {
    return this.#fields.map((field) => field.value).join("\n");
  }

  /** Gives the document the name, author and comments that are typed. */
  describe() {
    if (this.#description === this.#described) return;
    this.#described = this.#description;
    this.link.command("describe", {}, { body: this.#described });
  }
}
