// What passes between the supervisor and the worker. The worker never returns to its event loop,
// so it learns everything from shared cells, or by taking messages off its port.

/** Indices in the shared Int32Array. */
export const cell = {
  /** 1 once the program has asked to be told of Ctrl-C, and not to die of it. */
  catching: 0,
  /** 1 after Ctrl-C, if so. */
  interrupted: 1,
  /** How many `Patience` objects live; negative once the watchdog is ending the program. */
  patience: 2,
  /** Counts the supervisor's deliveries, so that the worker can wait for one. */
  deliveries: 3,
  /** 1 while the supervisor prints for the worker; then 0, or -1 if it failed. */
  printing: 4,
};

/**
 * @typedef {object} Start
 * @property {string} program
 * @property {string[]} words
 * @property {Int32Array} cells
 * @property {import("node:worker_threads").MessagePort} port
 * @property {([rows: number, columns: number] | null)[]} terminals For descriptors 0 to 2.
 */

/**
 * @typedef {{ kind: "watch", milliseconds: number }
 *   | { kind: "lastWords", text: string }
 *   | { kind: "keep" | "discard", path: string }
 *   | { kind: "read", descriptor: number }
 *   | { kind: "print", descriptor: number, bytes: Uint8Array }
 *   | { kind: "exit", code: number }} Request
 * A file to `discard` is removed when the program ends, unless a `keep` follows.
 */

/**
 * @typedef {{ descriptor: number, bytes: Uint8Array, error?: string }} Delivery
 * The answer to a `read`. It has no bytes at the end of the pipe.
 */
