// Which document this tab shows: that of its address, or one from the shelf.
import { button, element, make, whileBusy } from "../page/dom.js";
import { plainWords, showError, showMessage } from "../page/messages.js";
import { brief, cellCount } from "../page/numbers.js";
import { wholeOf } from "./engine.js";
import { sceneOf, showScene } from "./sharing.js";
import { listKept, readKept, removeKept } from "./shelf.js";

/** @typedef {import("./shelf.js").Entry} Entry */

const FIRST_PATTERN = "gosper-glider-gun";

/**
 * @param {string} what
 * @returns {(error: unknown) => null}
 */
const refusalOf = (what) => (error) => {
  showMessage(`${what} was not opened. ${plainWords(error)}`, { lasting: true });
  return null;
};

export class Documents {
  /**
   * That of the address's link, as it was opened.
   * @type {number | null}
   */
  #linkedEdition = null;
  /** The last fragment that was opened or refused. Any other is still on its way. */
  #heeded = "";

  /**
   * @param {import("../page/start.js").Parts} parts
   * @param {import("./keeper.js").Keeper} keeper
   */
  constructor({ view, player }, keeper) {
    this.view = view;
    this.player = player;
    this.link = view.link;
    this.keeper = keeper;
    // A reload goes by the id. The link stays in the address for as long as it is true.
    keeper.onkept = (id, { edition }) => {
      const linked = edition === this.#linkedEdition;
      if (history.state?.id === id && (linked || !location.hash)) return;
      if (location.hash && location.hash !== this.#heeded) return;
      history.replaceState({ id }, "", linked ? location.href : location.href.split("#")[0]);
    };
    addEventListener("hashchange", () => whileBusy(this.#followLink()));
  }

  /**
   * Opens the first document: this tab's before a reload, or the link's, or the latest.
   * @param {import("../page/view.js").Outlook | null} outlook That of this tab before a reload.
   */
  async begin(outlook) {
    const resumed = history.state?.id && (await this.#openKept(history.state.id));
    const scene = !resumed && location.hash ? await this.#openLink() : null;
    if (!resumed && !scene) {
      const kept = await listKept().catch(() => []);
      const latest = kept.find(({ kind }) => kind !== "linked");
      if (!latest || !(await this.#openKept(latest.id))) {
        await this.link.command("builtin", {}, { body: FIRST_PATTERN });
      }
    }
    await this.link.command("forget-history");
    if (resumed && outlook) {
      this.view.resume({ ...outlook, seen: { ...outlook.seen, opening: resumed.opening } });
    }
    await (scene ? showScene(this.view, scene) : this.view.refresh());
  }

  async #followLink() {
    if (!location.hash && !history.state?.id) return;
    this.player.cancel();
    if (history.state?.id && (await this.#openKept(history.state.id))) return;
    const scene = location.hash && (await this.#openLink());
    if (scene) await showScene(this.view, scene);
  }

  async #openLink() {
    const fail = refusalOf("The link");
    const fragment = location.hash;
    const scene = await sceneOf(fragment).catch(fail);
    const load = () => this.link.command("load", {}, { body: scene?.text, fail });
    const status = scene && (await this.keeper.adopt(load, null));
    this.#heeded = fragment;
    this.#linkedEdition = status?.edition ?? null;
    return status && scene;
  }

  /**
   * @param {string} id
   * @param {() => null} onmissing
   */
  async #openKept(id, onmissing = () => null) {
    const kept = await readKept(id).catch(() => null);
    if (!kept) return onmissing();
    const options = { body: wholeOf(kept), fail: refusalOf("A kept document") };
    const restore = () => this.link.command("restore", {}, options);
    const status = await this.keeper.adopt(restore, kept.entry);
    if (status && id === history.state?.id) this.#heeded = location.hash;
    const { generation } = kept.entry;
    if (status && status.generation !== generation) {
      const run = () => this.player.pauseAnd("go", { generation });
      showMessage("The generation on view was too large to keep, so this is your last edit.", {
        offer: { label: `Return to ${brief(generation)}`, run },
        holds: ({ opening }) => opening === status.opening,
        lasting: true,
      });
    }
    return status;
  }

  /** Fills the list of the other documents that are kept. */
  async list() {
    const kept = await listKept().catch(() => []);
    const others = kept.filter(
      ({ id, kind, population }) => id !== this.keeper.id && (kind === "edited" || population),
    );
    element("kept").hidden = others.length === 0;
    element("kept-list").replaceChildren(...others.map((entry) => this.#row(entry)));
  }

  /** @param {Entry} entry */
  #row({ id, time, kind, name, generation, population }) {
    const title = name ?? "Untitled";
    const open = async () => {
      this.player.pause();
      for (const dialog of document.querySelectorAll("dialog")) dialog.close();
      await this.#openKept(id, () => refusalOf(title)("this browser no longer has it"));
    };
    const remove = async () => {
      if (kind === "edited" && !confirm(`Remove ${title} for good?`)) return;
      await removeKept(id).catch(showError);
      await this.list();
    };
    const when = new Date(time).toLocaleString([], { dateStyle: "medium", timeStyle: "short" });
    const note = make(
      "span",
      `${cellCount(population)} at generation ${brief(generation)}, ${kind} ${when}`,
    );
    note.className = "note";
    return make(
      "li",
      button(title, () => whileBusy(open()), "link"),
      note,
      button("Remove", () => whileBusy(remove())),
    );
  }
}
