// The viewer in a real browser, against the real engine.
import assert from "node:assert/strict";
import { spawn, spawnSync } from "node:child_process";
import { once } from "node:events";
import { readFileSync } from "node:fs";
import http from "node:http";
import { createRequire } from "node:module";
import { after, before, test } from "node:test";

const fromViewer = createRequire(new URL("../../tools/viewer/package.json", import.meta.url));
const { chromium } = fromViewer("playwright-core");

const program = process.env.HASHLIFE ?? "build/hashlife";
let browser;

before(async () => {
  const found = spawnSync("sh", ["-c", "command -v chromium || command -v google-chrome"], {
    encoding: "utf8",
  });
  const args = [
    "--disable-gpu",
    "--disable-quic",
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-sync",
  ];
  browser = await chromium.launch({
    executablePath: process.env.CHROMIUM ?? found.stdout.trim(),
    args,
  });
});
after(() => browser.close());

async function serve(t, ...words) {
  const server = spawn(program, ["view", "--no-browser", "--quiet", ...words], {
    stdio: ["ignore", "pipe", "inherit"],
  });
  t.after(async () => {
    server.kill("SIGINT");
    assert.equal((await once(server, "exit"))[0], 130);
  });
  return `${await once(server.stdout, "data")}`.trim();
}

async function open(t, ...words) {
  const context = await browser.newContext({
    viewport: { width: 1280, height: 720 },
    permissions: ["clipboard-read", "clipboard-write"],
  });
  const page = await context.newPage();
  const errors = [];
  page.on("pageerror", (error) => errors.push(error.message));
  t.after(async () => {
    await context.close();
    assert.deepEqual(errors, []);
  });
  await page.goto(await serve(t, ...words));
  await page.locator("#scale:not(:empty)").waitFor();
  return page;
}

const shows = (page, id, text) =>
  page.waitForFunction(([id, text]) => document.getElementById(id).title === text, [id, `${text}`]);
const passes = (page, generation) =>
  page.waitForFunction(
    (least) => +document.getElementById("shown-generation").title > least,
    generation,
  );

/** Waits until the pixel at this place in the view passes the test, which is given [r, g, b]. */
function pixel(page, x, y, test) {
  return page.waitForFunction(
    ([x, y, test]) => {
      const [r, g, b] = document
        .getElementById("view")
        .getContext("2d")
        .getImageData(x, y, 1, 1).data;
      return { live: g > 200, dead: b < 60, purple: r > 150 && g < 130, blue: r < 70 && b > 240 }[
        test
      ];
    },
    [x, y, test],
  );
}

async function centreOf(page) {
  const box = await page.locator("#view").boundingBox();
  return { x: Math.floor(box.width / 2), y: Math.floor(box.height / 2), top: box.y };
}

async function goTo(page, generation) {
  await page.fill("#generation", generation);
  await page.press("#generation", "Enter");
}

function paste(page, text) {
  return page.evaluate((text) => {
    const clipboardData = new DataTransfer();
    clipboardData.setData("text/plain", text);
    document.dispatchEvent(new ClipboardEvent("paste", { clipboardData }));
  }, text);
}

test("it loads, steps both ways, runs and resets", async (t) => {
  const page = await open(t, "r-pentomino", "--speed", "200");
  await shows(page, "population", 5);
  await page.keyboard.press("]");
  await page.keyboard.press("]");
  await page.click("#step");
  await page.keyboard.press("ArrowRight");
  await shows(page, "shown-generation", 8);
  await page.keyboard.press("ArrowLeft");
  await shows(page, "shown-generation", 4);
  await shows(page, "population", 8);
  await page.keyboard.press("Space");
  await passes(page, 200);
  await page.click("#reset");
  await shows(page, "shown-generation", 0);
  await page.keyboard.press("?");
  assert.match(await page.innerText("#help"), /Step back/);
});

test("it draws, erases and undoes, also while running", async (t) => {
  const page = await open(t, "--cell-size", "10");
  const { x, y, top } = await centreOf(page);
  const stroke = async (row, cells) => {
    await page.mouse.move(x, top + y + 10 * row);
    await page.mouse.down();
    await page.mouse.move(x + 10 * (cells - 1), top + y + 10 * row, { steps: 3 });
    await page.mouse.up();
  };
  await page.click("#draw");
  await stroke(0, 4);
  await shows(page, "population", 4);
  await pixel(page, x + 30, y, "live");
  await page.click("#erase");
  await stroke(0, 1);
  await shows(page, "population", 3);
  await page.keyboard.press("Control+z");
  await shows(page, "population", 4);
  await page.click("#play");
  await shows(page, "population", 6);
  await stroke(-1, 9);
  await stroke(0, 9);
  await page.click("#draw");
  await stroke(20, 1);
  await page.click("#clear");
  await shows(page, "population", 0);
  await page.click("#fill");
  await page.waitForFunction(() => +document.getElementById("population").title > 1000);
});

test("it jumps to 10^30 and zooms and edits exactly there", async (t) => {
  const page = await open(t, "glider");
  await goTo(page, "1e30");
  await shows(page, "shown-generation", 10n ** 30n);
  await page.click("#fit");
  const { x, y, top } = await centreOf(page);
  await pixel(page, x + 16, y, "live");
  await pixel(page, x, y, "dead");
  await page.mouse.move(x + 16, top + y);
  for (const direction of [1, -1]) await page.mouse.wheel(0, direction * 9000);
  await page.locator("#scale", { hasText: /^16:1$/ }).waitFor();
  await page.setViewportSize({ width: 1400, height: 800 });
  await pixel(page, x + 16, y, "live");
  await page.mouse.down();
  await page.mouse.move(x + 116, top + y + 50);
  await page.mouse.up();
  await pixel(page, x + 116, y + 50, "live");
  await page.click("#erase");
  await page.mouse.click(x + 116, top + y + 50);
  await shows(page, "population", 4);
  await page.keyboard.press("Control+c");
  await page.getByText("Copied.").waitFor();
  const far = 10n ** 30n / 4n;
  assert.match(
    await page.evaluate(() => navigator.clipboard.readText()),
    new RegExp(`Pos=${far},${far} [^]*bo2\\$3o!`),
  );
});

test("a long jump leaves the view alive and can be cancelled", async (t) => {
  const page = await open(t, "52513m", "--rule", "B34/S34");
  await goTo(page, "1e30");
  await page.locator("#busy").waitFor();
  const frame = page.waitForResponse(/api\/frame/);
  await page.keyboard.press("ArrowDown");
  assert.ok((await frame).ok());
  await page.click("#cancel");
  await passes(page, 0);
  await page.locator("#busy").waitFor({ state: "hidden" });
});

test("it takes pasted text and dropped files, and keeps a name as text", async (t) => {
  const page = await open(t);
  await paste(page, "[code]#N <img src=x onerror=alert(1)>\nx = 3, y = 1\n3o![/code]");
  await shows(page, "population", 3);
  assert.equal(await page.innerText("#name"), "<img src=x onerror=alert(1)>");
  await paste(page, "x = 1, y = 1\n?");
  await page.getByText("line 2, column 1").waitFor();
  await page.evaluate(() => {
    const dataTransfer = new DataTransfer();
    dataTransfer.items.add(new File(["1,1\n1,1\n"], "block.csv"));
    document.dispatchEvent(new DragEvent("drop", { dataTransfer }));
  });
  await shows(page, "population", 4);
  await page.selectOption("#builtins", "acorn");
  await shows(page, "population", 7);
  await page.click("#more");
  const download = page.waitForEvent("download");
  await page.click("#save-mc");
  assert.match(readFileSync(await (await download).path(), "utf8"), /^\[M2\][^]*#N Acorn/);
});

test("it changes rule and grid, and colours by age", async (t) => {
  const page = await open(t, "2o$2o!");
  await page.click("#more");
  await page.check("#ages");
  await page.fill("#rule", "HighLife");
  await page.fill("#torus", "20x10");
  await page.press("#torus", "Enter");
  await page.getByText("B36/S23:T20,10").waitFor();
  const { x, y } = await centreOf(page);
  for (let i = 0; i < 6; i++) await page.click("#step");
  await pixel(page, x + 8, y + 8, "purple");
  await page.click("#play");
  await pixel(page, x + 8, y + 8, "blue");
});

test("it analyses, and goes to the peak, the lifespan and a glider", async (t) => {
  const page = await open(t, "r-pentomino");
  await page.click("#analyse");
  await page.getByText("settles at generation 1,103 with 116 cells").waitFor();
  await page.getByRole("button", { name: "Peak of 319 at 821" }).click();
  await shows(page, "population", 319);
  await page.getByRole("button", { name: "End of its lifespan" }).click();
  await shows(page, "population", 116);
  await page.getByRole("button", { name: "glider heading NE at 69" }).click();
  await shows(page, "shown-generation", 69);
});

test("it answers only its own page, within limits", async (t) => {
  const address = new URL(await serve(t, "glider"));
  const status = (path, headers = {}, body = "") =>
    new Promise((resolve, reject) => {
      const options = {
        method: "POST",
        agent: false,
        headers: { "Content-Length": body.length, ...headers },
      };
      http
        .request(new URL(path, address), options, (reply) => resolve(reply.resume().statusCode))
        .on("error", reject)
        .end(body);
    });
  assert.equal(await status("api/status", { Origin: address.origin }), 200);
  assert.equal(await status("api/status", { Origin: "http://example.test" }), 403);
  assert.equal(await status("api/status", { Origin: "null" }), 403);
  assert.equal(await status("api/status", { Host: `example.test:${address.port}` }), 403);
  assert.equal(await status("/api/status"), 403);
  assert.equal(await status(`/${"0".repeat(32)}/api/status`), 403);
  assert.equal(await status("api/frame?x=0&y=0&level=0&width=99999&height=99999"), 400);
  assert.equal(await status("api/load", {}, Buffer.alloc(65 << 20, "b")), 413);
  assert.equal(await status("api/step?by=2%5E%34"), 200);
  assert.equal(await status("api/step?by=2%5"), 400);
  assert.equal(await status("index.html"), 405);
  for (const action of ["load", "builtin"]) {
    assert.equal(
      await status(`api/${action}`, {}, new URL("../../rle/acorn.rle", import.meta.url).pathname),
      400,
    );
  }
  assert.equal(spawnSync(program, ["view", "--no-browser", "--port", address.port]).status, 1);
});
