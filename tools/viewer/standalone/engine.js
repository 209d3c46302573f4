import { responseOf, Thread } from "./thread.js";

/** @typedef {import("../page/api.js").Status} Status */
/** @typedef {import("./thread.js").Errand} Errand */
/** @typedef {Uint8Array<ArrayBuffer>} Bytes */
/** @typedef {{status: Status, edits: Bytes, view?: Bytes}} Snapshot */
/** @typedef {{thread: Thread, snapshot?: Snapshot, ready?: Promise<Response>}} StandIn */

/** A copy of the document can answer these as well as the document. */
const LOOKS = ["frame", "aim", "objects", "number", "members", "thumbnail"];
/** These put another document in the place of this one, whose last edit may not be kept yet. */
const OPENINGS = ["load", "builtin", "restore", "clear", "open-piece"];
const MAX_BODY_MEBIBYTES = 64;

/** @param {{target: string}} errand */
const actionOf = ({ target }) => target.split("?")[0];

/** @param {{edits: Bytes, view?: Bytes}} snapshot */
export const wholeOf = ({ edits, view }) => new Blob([edits, view ?? ""]);

/**
 * Answers the page as the server of `hashlife view` does, though its thread can do only one thing at
 * a time. During long work, polls are answered from that thread's news, and a second thread draws
 * from a snapshot.
 */
export class Engine {
  /**
   * After a crash, a new thread is given the last snapshot, unless that was the cause. Its numbers
   * begin again, so this comes before any snapshot of its own. The status is null if it fails too.
   * @type {(recovery: Promise<Status | null>) => void}
   */
  oncrash = () => {};
  /** @type {(snapshot: Snapshot) => void} */
  onsnapshot = () => {};
  /**
   * Why the last snapshot could not be had.
   * @type {(problem: string, status: Status) => void}
   */
  onproblem = () => {};

  #mebibytes;
  #main;
  #started = false;
  /** @type {Snapshot | null} */
  #snapshot = null;
  /** Whether the main thread is at long work, with that snapshot on view. */
  #long = false;
  /** @type {StandIn | null} */
  #standIn = null;
  /**
   * The requests that gave rule files, which a new thread needs too.
   * @type {Map<string, string | Blob>}
   */
  #ruleFiles = new Map();

  /** @param {number} mebibytes */
  constructor(mebibytes) {
    this.#mebibytes = mebibytes;
    this.#main = this.#newMain();
  }

  /**
   * @param {string} target
   * @param {string | Blob} body
   */
  async send(target, body = "") {
    const action = actionOf({ target });
    if (action === "cancel") {
      this.#main.cancel();
      return responseOf("{}");
    }
    if (action !== "restore" && body instanceof Blob && body.size > MAX_BODY_MEBIBYTES << 20) {
      return responseOf(`the page opens files of up to ${MAX_BODY_MEBIBYTES} MiB`, 413);
    }
    if (action === "rule-file") this.#ruleFiles.set(target, body);
    if (OPENINGS.includes(action)) this.#main.send("keep");
    const response = this.#main.send(target, body);
    this.#divertLooks();
    return response;
  }

  /** Tells onsnapshot or onproblem of any change, and gives the milliseconds that it took. */
  async takeSnapshot() {
    return Number(await (await this.#main.send("keep")).text()) || 0;
  }

  #newMain() {
    const thread = new Thread(this.#mebibytes);
    thread.onnews = ({ reply, crash, poll, snapshot, long }) => {
      this.#started ||= !!reply;
      if (snapshot) this.#takeSnapshot(snapshot);
      if (poll) {
        const polls = thread.withdraw((errand) => actionOf(errand) === "poll");
        for (const { settle } of polls) settle(responseOf(poll));
      }
      if (reply || crash || long !== undefined) this.#long = !!long;
      if (crash) this.#recover();
      this.#divertLooks();
    };
    return thread;
  }

  /** @param {import("./worker.js").Snapshot} news */
  #takeSnapshot({ status, edits = this.#snapshot?.edits, view, problem }) {
    if (problem || !edits) return this.onproblem(problem ?? "", status);
    this.#snapshot = { status, edits, view };
    this.onsnapshot(this.#snapshot);
  }

  #divertLooks() {
    if (!this.#long) return;
    for (const errand of this.#main.withdraw((errand) => LOOKS.includes(actionOf(errand)))) {
      errand.settle(this.#look(errand));
    }
  }

  /**
   * If the stand-in cannot hold the snapshot, the request waits for the main thread after all.
   * @param {Errand} errand
   */
  async #look({ target, body }) {
    const standIn = (this.#standIn ??= this.#newStandIn());
    if (this.#snapshot && standIn.snapshot !== this.#snapshot) {
      standIn.snapshot = this.#snapshot;
      standIn.ready = standIn.thread.send("restore", wholeOf(this.#snapshot));
      standIn.thread.send("forget-history");
    }
    if ((await standIn.ready)?.ok && this.#standIn === standIn) {
      return standIn.thread.send(target, body);
    }
    this.#long = false;
    return this.#main.send(target, body);
  }

  /** @returns {StandIn} */
  #newStandIn() {
    const thread = new Thread(this.#mebibytes);
    thread.onnews = ({ crash }) => {
      if (crash) this.#standIn = null;
    };
    return { thread };
  }

  #recover() {
    // A browser that cannot run the engine at all would only fail again.
    if (!this.#started) return;
    const waiting = this.#main.withdraw(() => true);
    this.#started = false;
    this.#main = this.#newMain();
    this.#main.send("status");
    for (const [target, body] of this.#ruleFiles) this.#main.send(target, body);
    if (this.#snapshot) this.#main.send("restore", wholeOf(this.#snapshot));
    this.#snapshot = null;
    this.oncrash(
      this.#main.send("forget-history").then((reply) => (reply.ok ? reply.json() : null)),
    );
    for (const { target, body, settle } of waiting) settle(this.#main.send(target, body));
  }
}
