import { ask, call } from "./api.js";
import { element, whileBusy } from "./dom.js";
import { plainWords, reviewMessages, showError, showMessage } from "./messages.js";
import { tellLateEdit, tellWarnings } from "./notices.js";
import { randomName } from "./numbers.js";

/** @typedef {import("./api.js").Status} Status */
/** @typedef {import("./api.js").Outcome} Outcome */
/** @typedef {import("./api.js").Parameters} Parameters */
/** @typedef {import("./api.js").Playback} Playback */
/**
 * What was on view when the user began an edit.
 * @typedef {{generation: import("./api.js").Count, playing: boolean}} Scene
 */
/**
 * A function is called when the request's turn comes, and returns null if there is no more need.
 * @typedef {Parameters | (() => Parameters | null)} Asked
 */
/** @typedef {{body?: string | Blob, fail?: (error: unknown) => void, scene?: Scene}} Options */

const POLL_MILLISECONDS = 250;
/** Cancel ends these, even while they wait. It never drops an edit. */
const CANCELLABLE = ["certificate", "step", "go", "reset", "analyse", "follow"];
/** These change the cells of whichever generation is on view when their turn comes. */
const EDITS = ["draw", "fill", "delete", "turn", "move", "put", "rule"];
/** Cells that are being moved float on through these. Any other request puts them down first. */
const DURING_A_MOVE = [
  ...["place", "move", "turn", "next-phase", "last-phase", "put", "discard", "open-piece"],
  ...["undo", "status", "comments", "dismiss", "pause", "resume", "export-warnings"],
];
/** Work is slow, and is shown, once it has taken this long. */
const SLOW_SECONDS = 0.4;

/** @param {unknown} error Why a poll failed. */
function showOutage(error) {
  // A screen reader would repeat an alert whose text is set again.
  const words = plainWords(error);
  if (element("offline").textContent !== words) element("offline").textContent = words;
  return null;
}

/**
 * This tab's link to the document, which the engine alone holds. Commands go one at a time, and
 * polling brings whatever other tabs have done.
 */
export class Link {
  /**
   * Is told of slow work, whichever tab began it.
   * @type {(work: import("./api.js").Work | null) => void}
   */
  onwork = () => {};
  /** @type {(playback: Playback) => void} */
  onplayback = () => {};
  tab = randomName();
  /** Counts the requests that have joined the queue. */
  requests = 0;

  #jumping = false;
  /** @type {Playback} */
  #playback = null;
  /** Counts the requests to steer() that were made, and those that were answered. */
  #steering = { made: 0, answered: 0 };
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

  /** @returns {Scene} */
  get scene() {
    return { generation: this.status.generation, playing: !!this.#playback && !this.#jumping };
  }

  /**
   * Sends a request after all earlier ones.
   * @template T
   * @param {string} action
   * @param {Asked} parameters
   * @param {(reply: Response) => Promise<T>} read
   * @param {Options} options
   * @returns {Promise<T | null>} Null if it failed, or was not sent after all.
   */
  request(action, parameters, read, { body = "", fail = showError } = {}) {
    const ticket = CANCELLABLE.includes(action) ? this.#cancellations : null;
    this.requests++;
    const result = this.#queue.then(async () => {
      if (ticket !== null && ticket !== this.#cancellations) return null;
      this.#running = ticket;
      try {
        if (this.status.piece?.source && !DURING_A_MOVE.includes(action)) {
          await this.#outcomeOf("put", await call("put", { tab: this.tab }));
        }
        const values = parameters instanceof Function ? parameters() : parameters;
        return values && (await read(await call(action, { ...values, tab: this.tab }, body)));
      } catch (error) {
        fail(error);
        return null;
      } finally {
        this.#running = null;
        this.#takeWork(null);
      }
    });
    this.#queue = result;
    return whileBusy(result);
  }

  /**
   * A request that changes the document.
   * @param {string} action
   * @param {Asked} parameters
   * @param {Options} options
   */
  command(action, parameters = {}, options = {}) {
    const scene = EDITS.includes(action) ? (options.scene ?? this.scene) : null;
    if (scene && this.#jumping) showMessage("That waits until the jump ends, or is cancelled.");
    /** @param {Response} reply */
    const read = async (reply) => {
      const outcome = await this.#outcomeOf(action, reply);
      const edited = outcome.edition !== outcome.edition_before;
      if (scene && !scene.playing && edited && outcome.generation !== scene.generation) {
        tellLateEdit(this, outcome, scene.generation);
      }
      return outcome;
    };
    return this.request(action, parameters, read, options);
  }

  /**
   * @param {string} action
   * @param {Response} reply
   * @returns {Promise<Outcome>}
   */
  async #outcomeOf(action, reply) {
    const outcome = await reply.json();
    this.#take(outcome);
    tellWarnings(this, action, outcome);
    return outcome;
  }

  /** @param {"play" | "pause" | "resume" | "hand-over"} action */
  async steer(action) {
    const made = ++this.#steering.made;
    // A tab that hands over may be closing, and cannot wait for its turn.
    const playback = await (action === "hand-over"
      ? ask(action, { tab: this.tab }).catch(() => null)
      : this.request(action, {}, (reply) => reply.json()));
    this.#steering.answered++;
    this.#takePlayback(playback, made);
  }

  /**
   * @param {Playback} playback
   * @param {number} made The count of requests to steer that it is known to come after.
   */
  #takePlayback(playback, made) {
    if (made !== this.#steering.made || made !== this.#steering.answered) return;
    this.#playback = playback;
    this.onplayback(playback);
  }

  /** @param {import("./api.js").Work | null} work */
  #takeWork(work) {
    const slow = work && work.seconds > SLOW_SECONDS ? work : null;
    this.#jumping = slow !== null && slow.last !== null;
    this.onwork(slow);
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

  /**
   * Goes on with a new engine, whose numbers have begun again.
   * @param {Status} status
   */
  restart(status) {
    this.status = { ...this.status, version: 0, opening: status.opening, edition: -1 };
    this.#take(status);
  }

  /** @param {Status} status */
  #take(status) {
    const before = this.status;
    if (status.version <= before.version) return;
    this.status = status;
    reviewMessages(status);
    for (const watcher of this.#watchers) watcher(status, before);
  }

  async #keepPolling() {
    for (;;) {
      const { version } = this.status;
      const { answered } = this.#steering;
      const reply = await ask("poll", { version }).catch(showOutage);
      element("offline").hidden = reply !== null;
      const news = reply?.status && reply.status.version > this.status.version;
      if (news) this.#take(reply.status);
      this.#takeWork(reply?.work ?? null);
      this.#takePlayback(reply?.playback ?? null, answered);
      // A cancellation can overtake the request that it is meant for.
      if (this.#running !== null && this.#running !== this.#cancellations) this.#interrupt();
      // While another tab plays, this one keeps up with it.
      await new Promise((resolve) => setTimeout(resolve, news ? 30 : POLL_MILLISECONDS));
    }
  }
}
