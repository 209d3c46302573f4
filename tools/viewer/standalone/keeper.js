import { element } from "../page/dom.js";
import { plainWords, showMessage } from "../page/messages.js";
import { randomName } from "../page/numbers.js";
import { editsOf } from "./edits.js";
import { writeKept } from "./shelf.js";

/** @typedef {import("../page/api.js").Status} Status */
/**
 * Where a document is on the shelf.
 * @typedef {object} Place
 * @property {string} id
 * @property {string} stamp
 * @property {string} edits Those that the stamp stands for.
 * @property {boolean} linked
 */

/** The rest after a snapshot, as a multiple of the time that it took. */
const REST = 4;
const REST_IN_PLAY_MILLISECONDS = 1000;

/** Writes each change to the shelf, where each document that is opened has a place of its own. */
export class Keeper {
  /**
   * The document on view is now kept under this id, as it was at this status.
   * @type {(id: string, status: Status) => void}
   */
  onkept = () => {};
  /**
   * By opening.
   * @type {Map<number, Place>}
   */
  #places = new Map();
  /**
   * That of the last snapshot.
   * @type {Place | null}
   */
  #last = null;
  /**
   * The openings whose edits could not be kept. They may be out of view, where only undo has them.
   * @type {Set<number>}
   */
  #unkept = new Set();
  /** @type {Promise<unknown>} */
  #turn = Promise.resolve();
  #changed = false;
  #working = false;
  /** @type {string | null} */
  #problem = null;

  /**
   * @param {import("./engine.js").Engine} engine
   * @param {import("../page/link.js").Link} link
   */
  constructor(engine, link) {
    this.engine = engine;
    this.link = link;
    engine.onsnapshot = (snapshot) => this.#inTurn(() => this.#write(snapshot));
    engine.onproblem = (problem, status) => this.#inTurn(async () => this.#fail(problem, status));
    link.watch((status, before) => {
      if (status !== before) this.#keepUp();
    });
    addEventListener("beforeunload", (event) => {
      const { status } = link;
      const pending = status.handwork && this.#place?.edits !== editsOf(status);
      if (pending || this.#unkept.size > 0) event.preventDefault();
    });
  }

  get #place() {
    return this.#places.get(this.link.status.opening);
  }

  /** That of the document on view. */
  get id() {
    return this.#place?.id;
  }

  /**
   * Opens a document that is not simply a new one.
   * @param {() => Promise<Status | null>} open
   * @param {import("./shelf.js").Entry | null} entry Null for a link's.
   */
  adopt(open, entry) {
    return this.#inTurn(async () => {
      const status = await open();
      if (!status) return null;
      const { id, stamp, kind } = entry ?? { id: randomName(), stamp: "", kind: "linked" };
      const edits = entry ? editsOf(status) : "";
      this.#places.set(status.opening, { id, stamp, edits, linked: kind === "linked" });
      return status;
    });
  }

  /**
   * A new engine takes up the last snapshot, unless it opens nothing.
   * @param {Promise<Status | null>} recovery
   */
  restart(recovery) {
    return this.#inTurn(async () => {
      const opening = (await recovery)?.opening;
      const place = this.#last;
      this.#unkept.clear();
      this.#places = new Map(opening && place ? [[opening, { ...place, edits: "" }]] : []);
    });
  }

  /**
   * @template T
   * @param {() => Promise<T>} work It does not reject.
   */
  #inTurn(work) {
    const result = this.#turn.then(work);
    this.#turn = result;
    return result;
  }

  async #keepUp() {
    this.#changed = true;
    element("keeping").textContent = "Being kept…";
    if (this.#working) return;
    this.#working = true;
    while (this.#changed) {
      this.#changed = false;
      const milliseconds = await this.engine.takeSnapshot();
      await this.#turn;
      if (!this.#changed) {
        element("keeping").textContent = this.#problem ? "Not kept." : "Kept in this browser.";
      }
      const least = this.link.scene.playing ? REST_IN_PLAY_MILLISECONDS : 0;
      await new Promise((resolve) => setTimeout(resolve, Math.max(REST * milliseconds, least)));
    }
    this.#working = false;
  }

  /** @param {import("./engine.js").Snapshot} snapshot */
  async #write(snapshot) {
    const { opening, handwork, name, generation, population } = snapshot.status;
    const edits = editsOf(snapshot.status);
    const fresh = { id: randomName(), stamp: "", edits: "", linked: false };
    const place = this.#places.get(opening) ?? fresh;
    this.#places.set(opening, place);
    this.#last = place;
    if (!handwork) this.#unkept.delete(opening);
    if (opening === 0 && !handwork) return;
    const stamp = place.edits === edits ? place.stamp : randomName();
    const unedited = place.linked ? "linked" : "opened";
    /** @type {Omit<import("./shelf.js").Entry, "id">} */
    const entry = {
      stamp,
      time: Date.now(),
      kind: handwork ? "edited" : unedited,
      name,
      generation,
      population,
    };
    try {
      while (!(await writeKept({ ...entry, id: place.id }, snapshot, place.stamp))) {
        place.id = randomName();
        showMessage("Another tab has changed this document, so this tab's is kept beside it.");
      }
    } catch (error) {
      return this.#fail(error, snapshot.status);
    }
    Object.assign(place, { stamp, edits });
    this.#unkept.delete(opening);
    this.#problem = null;
    if (place === this.#place) this.onkept(place.id, snapshot.status);
  }

  /**
   * @param {unknown} error
   * @param {Status} status
   */
  #fail(error, { opening, handwork }) {
    if (handwork) this.#unkept.add(opening);
    const problem = plainWords(error);
    if (problem === this.#problem) return;
    this.#problem = problem;
    showMessage(
      `This browser is not keeping your work, so download it before you leave. ${problem}`,
      {
        lasting: true,
        holds: () => this.#problem === problem,
      },
    );
  }
}
