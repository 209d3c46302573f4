import assert from "node:assert/strict";
import { test } from "node:test";
import { open } from "../support/browser.mjs";
import { until } from "../support/engine.mjs";

test("a download credits nobody falsely, and takes the user's description", async (t) => {
  const tab = await open(t, "gosper-glider-gun");
  await tab.press("Control+a", "Delete", "d");
  await tab.drag([0, 0], [2, 0]);
  await tab.press("Control+s");
  assert.doesNotMatch(await tab.downloaded("pattern.rle"), /Gosper/);
  await tab.click("#name");
  await tab.type("#title", "Blinker");
  await tab.type("#comments", "Period 2");
  await tab.click("#save-mc");
  assert.match(await tab.downloaded("Blinker.mc"), /^\[M2\][^]*#N Blinker\n#C Period 2/);
});

test("a dropped file is opened, and its name stays text", async (t) => {
  const tab = await open(t, "glider");
  const name = "<img src=x onerror=alert(1)>";
  const text = `[code]#N ${name}\nx = 3, y = 1\n3o![/code]`;
  await tab.paste(text);
  assert.equal(await tab.text("#floating"), name);
  await tab.page.evaluate((text) => {
    const dataTransfer = new DataTransfer();
    dataTransfer.items.add(new File([text], "post.txt"));
    document.dispatchEvent(new DragEvent("drop", { dataTransfer }));
  }, text);
  await tab.settled();
  assert.equal(await tab.count("population"), 3n);
  assert.equal(await tab.text("#name"), name);
});

test("a mistake is explained beside its field, and the typing is kept", async (t) => {
  const tab = await open(t, "glider");
  const explains = async (field, typed, problem, words) => {
    assert.equal(await tab.property(field, "value"), typed);
    assert.ok(await tab.visible(problem));
    assert.match(await tab.text(problem), words);
  };
  const prose = "Have you seen this one?";
  await tab.paste(prose);
  await explains("#pattern-text", prose, "#pattern-problem", /^This is not a pattern\. /);
  await tab.type("#pattern-text", "x = 1, y = 1\n?");
  await tab.click("#add-text");
  await explains("#pattern-text", "x = 1, y = 1\n?", "#pattern-problem", /\(line 2, column 1\)\.$/);
  await tab.press("Escape");
  await tab.click("#shown-rule");
  await tab.enter("#rule", "B3/S2x");
  await explains("#rule", "B3/S2x", "#rule-problem", /B3\/S2x/);
  await tab.press("Escape");
  await tab.enter("#generation", "soon");
  await explains("#generation", "soon", "#generation-problem", /soon/);
  for (const nonsense of ["", "fast", "-3"]) {
    await tab.enter("#speed", nonsense);
    await tab.press("Tab");
    assert.equal(await tab.property("#speed", "value"), "30");
  }
  assert.ok(await tab.property("#undo", "disabled"));
});

test("controls keep the keys that work them", async (t) => {
  const tab = await open(t, "glider");
  await tab.page.focus("#step");
  await tab.press("Space", "Enter");
  assert.equal(await tab.count("generation"), 2n);
  assert.equal(await tab.text("#play"), "Play");
  await tab.page.focus("[data-action=library]");
  await tab.press("Enter");
  await tab.page.focus("[data-name=acorn] .add");
  await tab.press("ArrowRight", "Tab", "Space");
  assert.equal(await tab.text("#name"), "Acorn");
  assert.equal(await tab.count("generation"), 0n);

  // After a click, though, Space plays.
  await tab.click("#step");
  await tab.hit("Space");
  await until(async () => (await tab.count("generation")) > 3n);
});
