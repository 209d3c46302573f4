import { ask, call } from "./api.js";
import { element, whileBusy } from "./dom.js";
import { plainWords, showError, showMessage, withdrawOffer } from "./messages.js";

/** @typedef {import("./api.js").Status} Status */
/** @typedef {import("./api.js").Outcome} Outcome */
/** @typedef {import("./api.js").Parameters} Parameters */

const POLL_MILLISECONDS = 250;
/** Cancel ends these, even while they wait. It never drops an edit. */
const CANCELLABLE = ["step", "go", "reset", "analyse", "follow"];
/** @type {Record<string, string>} */
const REMEDIES = { undo: "Undo", "open-piece": "Open it instead" };

/**
 * This tab's link to the document, which the engine alone holds. Commands go one at a time, and
 * polling brings whatever other tabs have done.
 */
export class Link {
  /** @type {(work: import("./api.js").Work | null) => void} */
  onwork = () => {};

  #tab = crypto.randomUUID();
  /** @type {((status: Status, before: Status) => void)[]} */
  #watchers = [];
  /** @type {Promise<unknown>} */
  #queue = Promise.resolve();
  #cancellations = 0;
  /**
   * While cancellable work is with the engine: the cancellations before it.
   * @type {number | null}
   */
  #running = null;

  /** @param {Status} status */
  constructor(status) {
    this.status = status;
    this.#keepPolling();
  }

  /**
   * Calls the watcher now, and after each change.
   * @param {(status: Status, before: Status) => void} watcher
   */
  watch(watcher) {
    this.#watchers.push(watcher);
    watcher(this.status, this.status);
  }

  /**
   * Sends a request after all earlier ones.
   * @template T
   * @param {string} action
   * @param {Parameters | (() => Parameters)} parameters A function is called when its turn comes.
   * @param {string | Blob} body
   * @param {(reply: Response) => Promise<T>} read
   * @param {(error: unknown) => void} fail
   * @returns {Promise<T | null>} Null if it failed, or was cancelled before its turn.
   */
  request(action, parameters, body, read, fail = showError) {
    const ticket = CANCELLABLE.includes(action) ? this.#cancellations : null;
    const result = this.#queue.then(async () => {
      if (ticket !== null && ticket !== this.#cancellations) return null;
      this.#running = ticket;
      try {
        const values = parameters instanceof Function ? parameters() : parameters;
        return await read(await call(action, { ...values, tab: this.#tab }, body));
      } catch (error) {
        fail(error);
        return null;
      } finally {
        this.#running = null;
        this.onwork(null);
      }
    });
    this.#queue = result;
    return whileBusy(result);
  }

  /**
   * A request that changes the document.
   * @param {string} action
   * @param {Parameters | (() => Parameters)} parameters
   * @param {string | Blob} body
   * @param {(error: unknown) => void} fail
   */
  command(action, parameters = {}, body = "", fail = showError) {
    /** @param {Response} reply */
    const read = async (reply) => {
      /** @type {Outcome} */
      const outcome = await reply.json();
      this.#take(outcome);
      const { warnings, remedy } = outcome;
      const offer = remedy
        ? { label: REMEDIES[remedy], run: () => this.command(remedy) }
        : undefined;
      if (warnings.length > 0) showMessage(warnings.map(plainWords).join(" "), offer);
      return outcome;
    };
    return this.request(action, parameters, body, read, fail);
  }

  /** Ends the work in progress, whichever tab began it, and all that waits. */
  cancel() {
    this.#cancellations++;
    this.#interrupt();
  }

  /** Later requests wait for the answer, or it might end one of them. */
  #interrupt() {
    this.#queue = Promise.all([this.#queue, call("cancel").catch(showError)]);
  }

  /** @param {Status} status */
  #take(status) {
    const before = this.status;
    if (status.version <= before.version) return;
    this.status = status;
    withdrawOffer(status.edition !== before.edition || status.undo !== before.undo);
    for (const watcher of this.#watchers) watcher(status, before);
  }

  async #keepPolling() {
    for (;;) {
      const { version } = this.status;
      const reply = await ask("poll", { version }).catch(() => null);
      element("offline").hidden = reply !== null;
      const news = reply?.status && reply.status.version > this.status.version;
      if (news) this.#take(reply.status);
      this.onwork(reply?.work ?? null);
      // A cancellation can overtake the request that it is meant for.
      if (this.#running !== null && this.#running !== this.#cancellations) this.#interrupt();
      // While another tab plays, this one keeps up with it.
      await new Promise((resolve) => setTimeout(resolve, news ? 30 : POLL_MILLISECONDS));
    }
  }
}
