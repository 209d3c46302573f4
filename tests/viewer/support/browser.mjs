// The page in a real browser: Chromium, or Firefox if the test is given the argument "firefox".
import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import { mkdtempSync, readdirSync, readFileSync, rmSync } from "node:fs";
import { createRequire } from "node:module";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { after, before } from "node:test";
import { PATIENCE, serve, until } from "./engine.mjs";

const fromViewer = createRequire(new URL("../../../tools/viewer/package.json", import.meta.url));
const puppeteer = fromViewer("puppeteer-core");

function onPath(...names) {
  const script = names.map((name) => `command -v ${name}`).join(" || ");
  return spawnSync("sh", ["-c", script], { encoding: "utf8" }).stdout.trim();
}

/** Neither browser can look up a name or use a proxy, so neither can call home. */
function launch(downloadPath) {
  const patience = { timeout: PATIENCE, protocolTimeout: PATIENCE };
  if (process.argv[2] === "firefox") {
    return puppeteer.launch({
      ...patience,
      browser: "firefox",
      executablePath: process.env.FIREFOX ?? onPath("firefox-esr", "firefox"),
      extraPrefsFirefox: {
        "network.dns.disabled": true,
        "network.trr.mode": 5,
        "network.proxy.type": 0,
        "network.connectivity-service.enabled": false,
        "network.captive-portal-service.enabled": false,
        "toolkit.telemetry.enabled": false,
        "app.update.disabledForTesting": true,
        "browser.download.dir": downloadPath,
        "browser.download.folderList": 2,
        "browser.download.alwaysOpenPanel": false,
        "dom.events.testing.asyncClipboard": true,
        "dom.ipc.processPrelaunch.enabled": false,
      },
    });
  }
  return puppeteer.launch({
    ...patience,
    pipe: true,
    executablePath: process.env.CHROMIUM ?? onPath("chromium", "google-chrome"),
    downloadBehavior: { policy: "allow", downloadPath },
    args: [
      "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1",
      "--no-proxy-server",
      "--disable-gpu",
      "--disable-quic",
      "--disable-component-update",
      ...(process.getuid?.() === 0 ? ["--no-sandbox"] : []),
    ],
  });
}

let browser;
let downloads;
before(async () => {
  downloads = mkdtempSync(join(tmpdir(), "hashlife-downloads-"));
  browser = await launch(downloads);
});
after(async () => {
  await browser?.close();
  rmSync(downloads, { recursive: true });
});

/** What a user does and sees. Each action waits until the page has done all that it was asked. */
class Tab {
  constructor(page) {
    this.page = page;
  }

  waitFor(condition, ...values) {
    return until(() => this.page.evaluate(condition, ...values));
  }

  settled() {
    const idle = () =>
      new Promise((resolve) => {
        const stage = document.getElementById("stage");
        // One piece of work may lead to the next within a task, so it looks between tasks.
        const check = () => (stage.ariaBusy === "false" ? resolve() : setTimeout(check));
        setTimeout(check);
      });
    return this.page.evaluate(idle);
  }

  text(selector) {
    return this.page.evaluate((selector) => document.querySelector(selector).innerText, selector);
  }

  property(selector, name) {
    return this.page.evaluate((s, name) => document.querySelector(s)[name], selector, name);
  }

  visible(selector) {
    return this.page.evaluate(
      (s) => document.querySelector(s)?.checkVisibility() ?? false,
      selector,
    );
  }

  /** The status bar's exact numbers. */
  async count(id) {
    return BigInt(
      await this.property(id === "generation" ? "#shown-generation" : `#${id}`, "title"),
    );
  }

  /** Presses keys such as "Control+z", and does not wait. */
  async hit(chord) {
    const { keyboard } = this.page;
    const keys = chord.replace("Space", " ").split(/\+(?=.)/);
    for (const key of keys) await keyboard.down(key);
    for (const key of keys.reverse()) await keyboard.up(key);
  }

  async press(...chords) {
    for (const chord of chords) {
      await this.hit(chord);
      await this.settled();
    }
  }

  /** The middle of a control, which must be what a pointer there would meet. */
  spotOf(selector, text = "") {
    const find = (selector, text) => {
      const all = [...document.querySelectorAll(selector)];
      const control = all.find((one) => one.checkVisibility() && one.textContent.includes(text));
      if (!control) return null;
      control.scrollIntoView({ block: "nearest" });
      const { x, y, width, height } = control.getBoundingClientRect();
      const spot = [Math.floor(x + width / 2), Math.floor(y + height / 2)];
      return control.contains(document.elementFromPoint(...spot)) && spot;
    };
    return this.waitFor(find, selector, text);
  }

  async click(selector, text = "") {
    await this.page.mouse.click(...(await this.spotOf(selector, text)));
    await this.settled();
  }

  async tap(selector, text = "") {
    await this.page.touchscreen.tap(...(await this.spotOf(selector, text)));
    await this.settled();
  }

  /** Replaces what a field holds. */
  async type(selector, text) {
    const choose = (selector) => {
      document.querySelector(selector).focus();
      document.querySelector(selector).select();
    };
    await this.page.evaluate(choose, selector);
    await (text === "" ? this.hit("Backspace") : this.page.keyboard.type(text));
  }

  async enter(selector, text) {
    await this.type(selector, text);
    await this.press("Enter");
  }

  /** By way of the system's clipboard. */
  async paste(text) {
    const copy = (text) => {
      const fill = (event) => {
        event.clipboardData.setData("text/plain", text);
        event.preventDefault();
      };
      document.addEventListener("copy", fill, { once: true });
      return document.execCommand("copy");
    };
    assert.ok(await this.page.evaluate(copy, text));
    await this.press("Control+v");
  }

  /** Puts a cell in the middle of the view. The methods below count cells from there. */
  async lookAt(x, y) {
    await this.press("l");
    await this.type("#x", `${x}`);
    await this.enter("#y", `${y}`);
  }

  /** Turns cells into places in the window. */
  async places() {
    const [left, top, size] = await this.page.evaluate(() => {
      const { x, y, width, height } = document.getElementById("view").getBoundingClientRect();
      const size = parseInt(document.getElementById("scale").textContent);
      return [
        Math.round(x) + (Math.round(width) >> 1),
        Math.round(y) + (Math.round(height) >> 1),
        size,
      ];
    });
    return ([x, y]) => [left + x * size, top + y * size];
  }

  /** With one cell, it is a click. */
  async drag(first, ...rest) {
    const { mouse } = this.page;
    const place = await this.places();
    await mouse.move(...place(first));
    await mouse.down();
    for (const cell of rest) await mouse.move(...place(cell));
    await mouse.up();
    await this.settled();
  }

  /** The cells within `reach` of the middle that the canvas shows in this colour. */
  shown(reach, colour = "white") {
    const read = (reach, colour) => {
      const canvas = document.getElementById("view");
      const { width, height } = canvas;
      const size = parseInt(document.getElementById("scale").textContent);
      const { data } = canvas.getContext("2d").getImageData(0, 0, width, height);
      const cells = [];
      for (let y = -reach; y <= reach; y++) {
        for (let x = -reach; x <= reach; x++) {
          const i = 4 * (((height >> 1) + y * size) * width + (width >> 1) + x * size);
          const [r, g, b] = data.subarray(i, i + 3);
          const colours = {
            white: r > 180 && g > 180 && b > 180,
            amber: r > 200 && b < 120,
            purple: r > 150 && g < 130 && b > 200,
            blue: r < 70 && b > 240,
          };
          if (colours[colour]) cells.push(`${x} ${y}`);
        }
      }
      return cells.sort();
    };
    return this.page.evaluate(read, reach, colour);
  }

  /** Takes the file that has just been asked for. */
  async downloaded(name) {
    const whole = () =>
      `${readdirSync(downloads)}` === name && readFileSync(join(downloads, name), "utf8");
    const text = await until(whole);
    rmSync(join(downloads, name));
    return text;
  }

  async reload() {
    await this.page.reload();
    await this.settled();
  }
}

/** A tab on an engine that is already running. No error may escape its scripts. */
export async function openTab(t, engine, viewport = { width: 1000, height: 720 }) {
  const page = await browser.newPage();
  const errors = [];
  page.on("pageerror", (error) => errors.push(error.message));
  t.after(async () => {
    await page.close();
    assert.deepEqual(errors, []);
  });
  page.setDefaultTimeout(PATIENCE);
  await page.setViewport(viewport).catch((error) => {
    // An older Firefox cannot turn its screen, but takes the size all the same.
    if (!error.message.includes("setScreenOrientationOverride")) throw error;
  });
  await page.goto(engine.address.href);
  const tab = new Tab(page);
  await tab.settled();
  return tab;
}

/** A tab on `hashlife view WORDS...`. */
export async function open(t, ...words) {
  const engine = await serve(t, ...words);
  return Object.assign(await openTab(t, engine), { engine });
}
