import assert from "node:assert/strict";
import { newcomer } from "../support/browser.mjs";
import { endless, until } from "../support/engine.mjs";
import { everywhere, test } from "../support/plan.mjs";
import { linkFor } from "../support/standalone.mjs";

const keptNames = (tab) =>
  tab.page.$$eval("#kept-list .link", (all) => all.map((one) => one.textContent));

everywhere("the document outlasts a reload and a closed tab", async (t) => {
  const open = await newcomer(t);
  const first = await open();
  assert.equal(await first.text("#name"), "Gosper glider gun");
  await first.enter("#generation", "100");
  await first.lookAt(-20, 0);
  await first.press("d");
  await first.drag([0, 0], [2, 0]);
  await first.paste("o!");
  await first.press("Shift+ArrowUp", "ArrowLeft");
  const [saved, floating] = [await first.engine.saved(), await first.shown(9, "amber")];
  await first.reload();
  assert.equal(await first.engine.saved(), saved);
  assert.deepEqual([await first.shown(9, "amber"), floating.length], [floating, 1]);
  assert.ok(await first.property("#undo", "disabled"));
  await first.kept();
  await first.page.close();

  const second = await open();
  assert.equal(await second.engine.saved(), saved);
  await second.press("Escape", "ArrowRight");
  await second.lookAt(-20, 0);
  assert.deepEqual(await second.shown(3), ["0 0", "1 0", "2 0"]);
  await second.press("r");
  assert.equal(await second.count("population"), 36n);
});

test("an edit is kept though the tab is closed during the jump that follows it", async (t) => {
  const open = await newcomer(t);
  const first = await open(linkFor(endless).fragment);
  const population = await first.count("population");
  // The engine has both at once, so the page has no time to ask for a snapshot between them.
  await first.page.evaluate(() => {
    window.engine.send("draw", "900 900");
    window.engine.send("go?generation=1e30");
  });
  await until(() => first.visible("#busy"));
  await until(async () => (await first.page.evaluate(() => location.hash)) === "");
  await first.page.close();
  assert.equal(await (await open()).count("population"), population + 1n);
});

test("an edit is kept though another pattern is opened at once", async (t) => {
  const tab = await (await newcomer(t))();
  await tab.page.evaluate(() => {
    window.engine.send("draw", "900 900");
    window.engine.send("builtin", "acorn");
  });
  await until(async () => (await tab.text("#name")) === "Acorn");
  await tab.kept();
  await tab.press("p");
  assert.match(await tab.text("#kept-list"), /\(edited\)\s+37 cells/);
});

test("neither another tab nor another pattern takes the place of work", async (t) => {
  const open = await newcomer(t);
  const rename = async (tab, name) => {
    await tab.page.bringToFront();
    await tab.click("#name");
    await tab.type("#title", name);
    await tab.press("Escape");
    await until(async () => (await tab.text("#name")) === name);
    await tab.kept();
  };
  const first = await open();
  await first.kept();
  const second = await open();
  await second.kept();
  await rename(first, "<b>One");
  await rename(second, "Two");
  assert.match(await second.text("#message"), /Another tab has changed this document/);
  for (let length = 1; length < 9; length++) {
    await second.drop(`${length}.rle`, `${length}o!`);
    await second.kept();
  }
  await second.reload();
  await second.press("p");
  assert.deepEqual(await keptNames(second), ["7", "6", "5", "4", "Two", "<b>One"]);
  second.page.once("dialog", (question) => question.accept());
  await second.click("#kept-list li:last-child button", "Remove");
  assert.deepEqual(await keptNames(second), ["7", "6", "5", "4", "Two"]);
  await second.click("#kept-list .link", "Two");
  assert.deepEqual([await second.text("#name"), await second.count("population")], ["Two", 36n]);
});

test("a browser that keeps nothing says so, and asks before work is left", async (t) => {
  const prepare = () => {
    IDBFactory.prototype.open = () => {
      throw new DOMException("storage is turned off", "SecurityError");
    };
  };
  const tab = await (await newcomer(t))("", { prepare });
  const mayLeave = () =>
    tab.page.evaluate(() => dispatchEvent(new Event("beforeunload", { cancelable: true })));
  await tab.kept();
  assert.match(await tab.text("#message"), /not keeping your work.*Storage is turned off/);
  assert.ok(await mayLeave());
  await tab.press("n");
  await tab.kept();
  assert.ok(!(await mayLeave()));
  await tab.drop("line.rle", "3o!");
  await tab.kept();
  assert.ok(!(await mayLeave()));
  await tab.press("Control+z", "Control+z");
  await tab.kept();
  assert.equal(await tab.count("population"), 36n);
  assert.ok(await mayLeave());
});

test("work is kept again after the browser's data is cleared", async (t) => {
  const prepare = () => {
    const { transaction } = IDBDatabase.prototype;
    IDBDatabase.prototype.transaction = function (...terms) {
      window.connection = this;
      return transaction.apply(this, terms);
    };
  };
  const tab = await (await newcomer(t))("", { prepare });
  await tab.drop("line.rle", "7o!");
  await tab.kept();
  await tab.press("p");
  // As the browser does, it closes the connection and deletes the database.
  await tab.page.evaluate(() => {
    window.connection.close();
    return new Promise((resolve) => (indexedDB.deleteDatabase("hashlife").onsuccess = resolve));
  });
  await tab.click("#kept-list .link", "Gosper");
  assert.match(await tab.text("#message"), /gun was not opened. This browser no longer has it/);
  await tab.press("ArrowRight");
  await tab.reload();
  assert.deepEqual([await tab.text("#name"), await tab.count("generation")], ["line", 1n]);
});
