import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { gzipSync } from "node:zlib";
import { newcomer } from "../support/browser.mjs";
import { until } from "../support/engine.mjs";
import { FADE } from "../support/files.mjs";
import { firefox, test } from "../support/plan.mjs";
import { pageFile } from "../support/standalone.mjs";

test("the page is at most 2 MB compressed", () => {
  assert.ok(gzipSync(readFileSync(pageFile)).length <= 2e6);
});

test("the page may fetch nothing but its own blobs", async (t) => {
  const tab = await (await newcomer(t))();
  const attempt = () =>
    new Promise((resolve) => {
      document.addEventListener("securitypolicyviolation", (event) =>
        resolve(event.effectiveDirective),
      );
      fetch("data:,").then(
        () => resolve("fetched"),
        () => {},
      );
    });
  assert.equal(await tab.page.evaluate(attempt), "connect-src");
  if (firefox) assert.match(await until(() => tab.errors.pop()), /Content-Security-Policy/);
});

test("when memory runs out it says so, and the document is intact", async (t) => {
  const tab = await (await newcomer(t))("?memory=16#pattern=acorn");
  await tab.enter("#generation", "100");
  const before = await tab.engine.saved();
  const row = (_, y) => `${y.toString(2).replaceAll("0", "b").replaceAll("1", "o")}32$`;
  await tab.drop("large.rle", `${Array.from({ length: 100_000 }, row).join("\n")}!`);
  assert.match(await tab.text("#file-problem"), /memory/);
  await tab.press("Escape");
  assert.equal(await tab.engine.saved(), before);

  // This soup fits, but neither its future nor its snapshot does.
  await tab.engine.ask("rule", "B34/S34");
  const { digest } = await tab.engine.ask("fill?x=0&y=0&width=4096&height=4096");
  await tab.enter("#generation", "1e9");
  assert.match(await tab.text("#generation-problem"), /does not fit in the 8.0 MiB/);
  assert.match(await tab.text("#message"), /not keeping your work.*memory/);
  assert.equal((await tab.engine.ask("status")).digest, digest);
  await tab.press("Escape", "Control+z", "Control+z");
  await tab.reload();
  assert.equal(await tab.engine.saved(), before);
  await tab.enter("#generation", "5206");
  assert.equal(await tab.count("population"), 633n);
});

test("a jump beyond the browser's stack is refused, and one within it is right", async (t) => {
  const tab = await (await newcomer(t))();
  await tab.enter("#generation", "2^20000");
  assert.match(await tab.text("#generation-problem"), /too large for the stack/);
  assert.equal(await tab.count("generation"), 0n);
  await tab.enter("#generation", "6e100");
  assert.equal(await tab.count("population"), 10n ** 100n + 36n);
});

/** Its window.crash() says what a crash would, at the page's end of the newest engine's channel. */
async function openFragile(t) {
  const prepare = () => {
    window.MessageChannel = class extends MessageChannel {
      constructor() {
        super();
        window.crash = () => this.port1.onmessage({ data: { crash: "a test" } });
      }
    };
  };
  return (await newcomer(t))("", { prepare });
}

test("an engine that fails is started again, with the document and the rule files", async (t) => {
  const tab = await openFragile(t);
  await tab.drop("Fade.rule", FADE);
  await tab.press("ArrowRight", "n", "ArrowRight");
  await tab.kept();
  const before = await tab.engine.saved();
  await tab.page.evaluate(() => window.crash());
  await until(async () => /was started again/.test(await tab.text("#message")));
  assert.equal(await tab.engine.saved(), before);
  await tab.paste("x = 1, y = 1, rule = Fade\nA!");
  assert.doesNotMatch(await tab.text("#message"), /Fade.rule is not among/);
  assert.match(await tab.text("#message"), /made for Fade/);
  await tab.press("ArrowRight");
  await tab.reload();
  assert.equal(await tab.count("generation"), 3n);
  await tab.press("p");
  assert.ok(!(await tab.visible("#kept")));
});

test("a new engine's first snapshot does not take the place of another document", async (t) => {
  const tab = await openFragile(t);
  await tab.press("n");
  const population = await tab.count("population");
  await tab.drop("line.rle", "7o!");
  await tab.kept();
  await tab.page.evaluate(() => {
    // The snapshot comes before the page has read how the engine was started again.
    const { json } = Response.prototype;
    window.engine.send("status");
    const snapshot = window.engine.takeSnapshot();
    Response.prototype.json = async function () {
      await snapshot;
      return json.call(this);
    };
    window.crash();
  });
  await until(async () => /was started again/.test(await tab.text("#message")));
  await tab.reload();
  await tab.press("p");
  assert.match(await tab.text("#kept-list"), RegExp(`${population.toLocaleString("en")} cells`));
});

test("an engine that fails again at once says so, and leaves nothing waiting", async (t) => {
  const tab = await openFragile(t);
  await tab.page.evaluate(() => {
    window.crash();
    window.crash();
  });
  await until(() => tab.visible("#offline"));
  assert.equal(await tab.text("#offline"), "The engine failed (a test).");
  await tab.press("ArrowRight");
  assert.match(await tab.text("#message"), /^The engine failed/);
});
