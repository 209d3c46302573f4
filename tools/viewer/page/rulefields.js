// The Rule and Torus fields, which together spell one rule.
import { input } from "./dom.js";
import { complain } from "./messages.js";

/** @param {string} rule */
function torusOf(rule) {
  const sides = /:\s*T(\d+),(\d+)\s*$/i.exec(rule);
  return sides ? `${sides[1]}x${sides[2]}` : "";
}

/** Either field can give the grid. Typing one there takes the other's away, as the user watches. */
export class RuleFields {
  #rule = input("rule");
  #torus = input("torus");
  /** What they held when they last agreed with the document. */
  #applied = "";

  /** @param {import("./link.js").Link} link */
  constructor(link) {
    this.link = link;
    this.#rule.addEventListener("input", () => {
      if (!this.#rule.value.includes(":")) return;
      this.#torus.value = "";
      complain(this.#torus, null);
    });
    this.#torus.addEventListener("input", () => {
      const [transitions, grid] = this.#rule.value.split(":");
      if (grid === undefined || this.#torus.value.trim() === "") return;
      this.#rule.value = transitions;
      complain(this.#rule, null);
    });
  }

  get #typed() {
    return [this.#rule, this.#torus].map((field) => field.value.trim());
  }

  get changed() {
    return `${this.#typed}` !== this.#applied;
  }

  /** Shows the document's rule. */
  reset() {
    const { full_rule: rule } = this.link.status;
    this.#torus.value = torusOf(rule);
    this.#rule.value = this.#torus.value ? rule.split(":")[0] : rule;
    this.#applied = `${this.#typed}`;
    for (const field of [this.#rule, this.#torus]) complain(field, null);
  }

  /**
   * Gives the document what is typed, or else explains at the field why not.
   * @returns {Promise<boolean>}
   */
  async apply() {
    if (!this.changed) return true;
    const [rule, size] = this.#typed;
    for (const field of [this.#rule, this.#torus]) complain(field, null);
    const sides = /^(\d+)\s*[x×,]\s*(\d+)$/i.exec(size);
    if (!sides && size !== "" && size !== "none") {
      complain(this.#torus, "give a width and a height, such as 80x60, or leave it empty");
      return false;
    }
    /** @param {unknown} error */
    const fail = (error) => {
      // Apart from the rule that it quotes, the engine's message says which part is at fault.
      const ofGrid = /\b(grid|torus)\b/.test(`${error}`.replaceAll(/'.*?'/g, ""));
      complain(sides && ofGrid ? this.#torus : this.#rule, error);
    };
    const body = sides ? `${rule}:T${sides[1]},${sides[2]}` : rule;
    if (!(await this.link.command("rule", {}, { body, fail }))) return false;
    this.reset();
    return true;
  }
}
