// The worker, which runs the compiled program from start to end.
import os from "node:os";
import { parentPort, workerData } from "node:worker_threads";
import { Files } from "./files.js";
import { Host } from "./host.js";
import { wordsFromWindows } from "./windows.js";

/** @type {import("./protocol.js").Start} */
const start = workerData;
const host = new Host(start);

/** @type {any} Emscripten adds its runtime to this. */
const runtime = { host, thisProgram: start.program };
const files = new Files(runtime, host);

/** For the defaults. Gaps in the heap can take as much again, so half the machine counts. */
function availableMemory() {
  const machine = Math.min(os.totalmem(), process.constrainedMemory?.() || Infinity);
  return Math.min(2 ** 32 - 2 ** 16, machine / 2);
}

/**
 * @param {Record<string, Record<string, Function>>} imports
 * @param {(instance: WebAssembly.Instance) => void} receive
 */
runtime.instantiateWasm = (imports, receive) => {
  files.replaceImports(imports);
  imports.env.emscripten_get_heap_max = availableMemory;
  receive(new WebAssembly.Instance(compiled, imports));
};
runtime.preRun = () => Object.assign(runtime.ENV, { HOME: undefined }, process.env);

const { default: load } = await import(`./engine/${start.program}.js`);
/** @type {WebAssembly.Module} */
const compiled = await new Promise((resolve) => parentPort?.once("message", resolve));
await load(runtime);
files.install(start.terminals);
const words = process.platform === "win32" ? wordsFromWindows(start.words) : start.words;
host.ask({ kind: "exit", code: runtime.callMain(words) });
