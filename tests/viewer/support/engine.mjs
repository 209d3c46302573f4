// The real program, serving on 127.0.0.1.
import assert from "node:assert/strict";
import { spawn } from "node:child_process";
import { once } from "node:events";
import { mkdtempSync, rmSync } from "node:fs";
import http from "node:http";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";

export const program = process.env.HASHLIFE ?? "build/hashlife";

/** Under this rule a jump from any soup goes on for ever. */
export const endless = ["52513m", "--rule", "B34/S34"];

/** Only a failing test waits this long. */
export const PATIENCE = 60_000;

/** Returns the first result that is truthy. */
export async function until(probe) {
  for (const end = Date.now() + PATIENCE; Date.now() < end; await sleep(10)) {
    const result = await probe();
    if (result) return result;
  }
  assert.fail(`never true: ${probe}`);
}

/** Runs `hashlife view WORDS...` until the test ends. */
export async function serve(t, ...words) {
  const folder = mkdtempSync(join(tmpdir(), "hashlife-viewer-"));
  const server = spawn(program, ["view", "--no-browser", "--quiet", ...words], {
    stdio: ["ignore", "pipe", "pipe"],
    env: { ...process.env, TMPDIR: folder },
  });
  let notes = "";
  server.stderr.on("data", (data) => (notes += data));
  const closed = once(server, "close");
  const stop = async () => {
    server.kill("SIGINT");
    assert.equal((await closed)[0], 130, notes);
    return notes;
  };
  t.after(() => stop().finally(() => rmSync(folder, { recursive: true })));
  const address = new URL(`${await Promise.race([once(server.stdout, "data"), closed])}`.trim());

  const send = (path, body = "", headers = {}) =>
    new Promise((resolve, reject) => {
      const length = { "Content-Length": Buffer.byteLength(body) };
      const options = { method: "POST", agent: false, headers: { ...length, ...headers } };
      const read = async (reply) => {
        const bytes = Buffer.concat(await reply.toArray());
        resolve({ status: reply.statusCode, bytes, text: `${bytes}` });
      };
      http.request(new URL(path, address), options, read).on("error", reject).end(body);
    });
  const text = async (action, body) => {
    const reply = await send(`api/${action}`, body);
    assert.equal(reply.status, 200, `${action}: ${reply.text}`);
    return reply.text;
  };
  return {
    address,
    stop,
    send,
    text,
    ask: async (action, body) => JSON.parse(await text(action, body)),
    saved: () => text("export?format=rle"),
  };
}
