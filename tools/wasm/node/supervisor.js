// The main thread. The program runs in a worker, which has a deep stack and leaves this thread free
// to take signals, keep the time limit and wait for pipes.
import fs from "node:fs";
import { Socket } from "node:net";
import { MessageChannel, Worker, receiveMessageOnPort } from "node:worker_threads";
import { cell } from "./protocol.js";
import { Watchdog } from "./watchdog.js";

const interruptedCode = 130;
const limitedCode = 3;

class Supervisor {
  cells = new Int32Array(new SharedArrayBuffer(4 * Object.keys(cell).length));
  watchdog = new Watchdog(this.cells, () => this.abandon());
  lastWords = "";
  firstSignalAt = 0;
  /** @type {Set<string>} */
  discards = new Set();
  /** @type {Map<number, AsyncIterator<Uint8Array>>} */
  pipes = new Map();

  /**
   * @param {string} program
   * @param {number} failedCode
   */
  constructor(program, failedCode) {
    const { port1, port2 } = new MessageChannel();
    this.port = port1.on("message", (request) => this.obey(request));
    /** @type {import("./protocol.js").Start} */
    const workerData = {
      program,
      words: process.argv.slice(2),
      cells: this.cells,
      port: port2,
      terminals: [null, sizeOf(process.stdout), sizeOf(process.stderr)],
    };
    for (const stream of [process.stdout, process.stderr]) stream.on("error", () => {});
    for (const signal of ["SIGINT", "SIGTERM", "SIGHUP"])
      process.on(signal, () => this.hear(signal));
    const worker = new Worker(new URL("worker.js", import.meta.url), {
      workerData,
      transferList: [port2],
      resourceLimits: { stackSizeMb: 256 },
      trackUnmanagedFds: false,
    }).on("error", (/** @type {Error} */ error) => {
      process.stderr.write(`${program}: WebAssembly stopped the program: ${error.message}\n`);
      this.exit(failedCode);
    });
    // This takes about as long as the worker does to start.
    const bytes = fs.readFileSync(new URL(`engine/${program}.wasm`, import.meta.url));
    worker.postMessage(new WebAssembly.Module(bytes));
  }

  /** @param {import("./protocol.js").Request} request */
  obey(request) {
    switch (request.kind) {
      case "watch":
        return this.watchdog.set(request.milliseconds);
      case "lastWords":
        return void (this.lastWords = request.text);
      case "discard":
        return void this.discards.add(request.path);
      case "keep":
        return void this.discards.delete(request.path);
      case "read":
        return void this.relay(request.descriptor);
      case "print":
        return this.print(request.descriptor, request.bytes);
      case "exit":
        return this.exit(request.code);
    }
  }

  catchUp() {
    for (let next; (next = receiveMessageOnPort(this.port));) this.obey(next.message);
  }

  /**
   * Node cannot exit while a worker is blocked in a read, so pipes are read here.
   * @param {number} descriptor
   */
  async relay(descriptor) {
    /** @type {import("./protocol.js").Delivery} */
    const delivery = { descriptor, bytes: new Uint8Array() };
    try {
      const pipe = this.pipes.get(descriptor) ?? openPipe(descriptor)[Symbol.asyncIterator]();
      this.pipes.set(descriptor, pipe);
      delivery.bytes = (await pipe.next()).value ?? delivery.bytes;
    } catch (error) {
      delivery.error = /** @type {NodeJS.ErrnoException} */ (error).code ?? "EIO";
    }
    // A pipe closes at its end, and the next may have the same descriptor.
    if (delivery.bytes.length === 0 && descriptor !== 0) this.pipes.delete(descriptor);
    this.port.postMessage(delivery);
    Atomics.add(this.cells, cell.deliveries, 1);
    Atomics.notify(this.cells, cell.deliveries);
  }

  /**
   * A console of Windows would take plain bytes for its own code page. These streams convert them.
   * @param {number} descriptor
   * @param {Uint8Array} bytes
   */
  print(descriptor, bytes) {
    (descriptor === 1 ? process.stdout : process.stderr).write(bytes, (error) => {
      Atomics.store(this.cells, cell.printing, error ? -1 : 0);
      Atomics.notify(this.cells, cell.printing);
    });
  }

  /** @param {string} signal */
  hear(signal) {
    // Programs such as timeout(1) send one signal twice, which must not count as impatience.
    const echoMilliseconds = 500;
    if (Atomics.load(this.cells, cell.catching) === 0) {
      this.tidy();
      process.removeAllListeners(signal);
      // Windows cannot send the others.
      process.kill(process.pid, process.platform === "win32" ? "SIGTERM" : signal);
    } else if (Atomics.exchange(this.cells, cell.interrupted, 1) === 0) {
      this.firstSignalAt = performance.now();
      this.catchUp();
      this.watchdog.alert();
    } else if (performance.now() - this.firstSignalAt > echoMilliseconds) {
      this.exit(interruptedCode);
    }
  }

  async abandon() {
    this.catchUp();
    const interrupted = Atomics.load(this.cells, cell.interrupted) === 1;
    await new Promise((written) => process.stdout.write(this.lastWords, written));
    const cause = interrupted ? "interrupted" : "out of time";
    const start = process.stderr.isTTY ? "\n" : "";
    process.stderr.write(`${start}hashlife: ${cause}; unfinished output was abandoned\n`);
    this.exit(interrupted ? interruptedCode : limitedCode);
  }

  tidy() {
    this.catchUp();
    for (const path of this.discards) {
      try {
        fs.unlinkSync(path);
      } catch {
        // The exit code and the message of the work matter more.
      }
    }
  }

  /** @param {number} code */
  exit(code) {
    this.tidy();
    process.exit(code);
  }
}

/**
 * @param {NodeJS.WriteStream} stream
 * @returns {[number, number] | null}
 */
function sizeOf(stream) {
  return stream.isTTY ? [stream.rows, stream.columns] : null;
}

/** @param {number} descriptor */
function openPipe(descriptor) {
  if (descriptor === 0) return process.stdin;
  return new Socket({ fd: descriptor, readable: true, writable: false });
}

/**
 * Runs a program of engine/ with this process's arguments, and exits with its code.
 * @param {string} program
 * @param {number} failedCode For a crash.
 */
export function supervise(program, failedCode) {
  new Supervisor(program, failedCode);
}
