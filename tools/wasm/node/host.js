// The worker's end of protocol.js. The C++ in tools/cli/*.wasm.cpp calls it as `Module.host`.
import { receiveMessageOnPort } from "node:worker_threads";
import { cell } from "./protocol.js";

const never = new Int32Array(new SharedArrayBuffer(4));

export class Host {
  /** @type {Map<number, import("./protocol.js").Delivery | null>} Null while one is awaited. */
  unread = new Map();

  /** @param {import("./protocol.js").Start} start */
  constructor({ cells, port }) {
    this.cells = cells;
    this.port = port;
  }

  /** @param {import("./protocol.js").Request} request */
  ask(request) {
    this.port.postMessage(request);
  }

  /** @param {number} milliseconds */
  sleep(milliseconds) {
    Atomics.wait(never, 0, 0, milliseconds);
  }

  catchInterrupts() {
    Atomics.store(this.cells, cell.catching, 1);
  }

  wasInterrupted() {
    return Atomics.load(this.cells, cell.interrupted);
  }

  /** @param {number} milliseconds */
  watch(milliseconds) {
    this.ask({ kind: "watch", milliseconds });
  }

  /**
   * It does not return if the watchdog is ending the program.
   * @param {number} count
   */
  addPatience(count) {
    if (Atomics.add(this.cells, cell.patience, count) < 0) this.sleep(Infinity);
  }

  /** @param {string} text */
  setLastWords(text) {
    this.addPatience(1);
    this.ask({ kind: "lastWords", text });
    this.addPatience(-1);
  }

  /**
   * As write(2), for standard output or error on a terminal.
   * @param {number} descriptor
   * @param {Uint8Array} bytes
   */
  print(descriptor, bytes) {
    Atomics.store(this.cells, cell.printing, 1);
    this.ask({ kind: "print", descriptor, bytes: bytes.slice() });
    Atomics.wait(this.cells, cell.printing, 1);
    if (Atomics.load(this.cells, cell.printing) === 0) return bytes.length;
    throw Object.assign(new Error(), { code: "EIO" });
  }

  /**
   * What has come from a pipe or terminal, if anything does within that time.
   * @param {number} descriptor
   * @param {number} milliseconds
   */
  awaitInput(descriptor, milliseconds) {
    if (!this.unread.has(descriptor)) {
      this.unread.set(descriptor, null);
      this.ask({ kind: "read", descriptor });
    }
    const seen = Atomics.load(this.cells, cell.deliveries);
    if (!this.collect(descriptor)) Atomics.wait(this.cells, cell.deliveries, seen, milliseconds);
    return this.collect(descriptor);
  }

  /** @param {number} descriptor */
  collect(descriptor) {
    for (let next; (next = receiveMessageOnPort(this.port));) {
      this.unread.set(next.message.descriptor, next.message);
    }
    return this.unread.get(descriptor);
  }

  /**
   * As read(2), for a pipe or terminal.
   * @param {number} descriptor
   * @param {Uint8Array} into
   */
  read(descriptor, into) {
    let delivery;
    while (!delivery) delivery = this.awaitInput(descriptor, Infinity);
    if (delivery.error) throw Object.assign(new Error(), { code: delivery.error });
    const taken = delivery.bytes.subarray(0, into.length);
    into.set(taken);
    delivery.bytes = delivery.bytes.subarray(taken.length);
    if (delivery.bytes.length === 0) this.unread.delete(descriptor);
    return taken.length;
  }
}
