import assert from "node:assert/strict";
import { open } from "../support/browser.mjs";
import { test } from "../support/plan.mjs";
import { until } from "../support/engine.mjs";

const FAR = 10n ** 30n;

/** The place in the window of the lit pixel that is furthest to the south-east. */
function tipOfPicture() {
  const canvas = document.getElementById("view");
  const { data, width } = canvas.getContext("2d").getImageData(0, 0, canvas.width, canvas.height);
  const last = data.findLastIndex((value, i) => i % 4 === 2 && value > 150) >> 2;
  return [last % width, Math.round(canvas.getBoundingClientRect().y + last / width)];
}

test("zooming in from 10^30 generations comes down on the gun's first glider", async (t) => {
  const tab = await open(t, "gosper-glider-gun");
  await tab.enter("#generation", "1e30");
  const { bounding_box: box, population } = await tab.engine.ask("status");
  assert.equal(await tab.text("#shown-generation"), "1e30");
  assert.equal(await tab.text("#population"), "≈1.666e29");

  const byWheel = async () => {
    for (let turns = 0; !(await tab.text("#scale")).match(/^\d+:1$/); turns++) {
      assert.ok(turns < 10);
      await tab.page.mouse.wheel({ deltaY: -400 });
      await tab.page.evaluate(() => new Promise(requestAnimationFrame));
      await tab.settled();
    }
  };
  for (const [miss, zoom] of [
    [5, byWheel],
    [-4, () => tab.press("z")],
  ]) {
    await tab.press("f");
    const [x, y] = await tab.page.evaluate(tipOfPicture);
    await tab.page.mouse.move(x + miss, y + miss);
    await zoom();
    await tab.page.mouse.move(x, y);
    const [left, top] = await tab.page.evaluate(tipOfPicture);
    assert.ok(Math.abs(left - x) < 32 && Math.abs(top - y) < 32, `${[left, top]} is not ${[x, y]}`);
  }
  await tab.press("l");
  const edge = BigInt(box.x) + BigInt(box.width);
  const distance = edge - BigInt(await tab.property("#x", "value"));
  assert.ok(distance > -100n && distance < 100n);

  assert.ok((await tab.text("#numbers")).includes(BigInt(population).toLocaleString("en")));
  await tab.click("#numbers dd:nth-of-type(2) button");
  await until(async () => (await tab.text("#numbers")).includes("Copied"));
  await tab.type("#y", "");
  await tab.press("Control+v");
  assert.equal(await tab.property("#y", "value"), population);
});

test("it goes to a far cell, and edits exactly there", async (t) => {
  const tab = await open(t, "glider");
  await tab.enter("#generation", "4e30");
  await tab.lookAt("1e30", FAR);
  assert.deepEqual(await tab.shown(4), ["0 2", "1 0", "1 2", "2 1", "2 2"]);
  await tab.drag([0, 0], [-2, -1]);
  await tab.press("e");
  await tab.drag([0, 0]);
  assert.match(await tab.engine.saved(), new RegExp(`Pos=${FAR},${FAR} [^]*bo2\\$3o!`));

  // Zoomed out, a selection still takes all that it seems to hold.
  await tab.press("s");
  await tab.page.mouse.wheel({ deltaY: 4000 });
  await until(async () => (await tab.text("#scale")).startsWith("1:2^"));
  await tab.drag([-9, -9], [9, 9]);
  assert.match(await tab.text("#selected"), /, 4 cells$/);
});

test("it follows a ship, and a reload keeps the view and the settings", async (t) => {
  const tab = await open(t, "2o$2o9$9bo$10bo$8b3o!");
  await tab.lookAt(9, 11);
  await tab.press("ArrowDown", "s");
  const glider = await tab.shown(4);
  assert.equal(glider.length, 5);
  await tab.drag([-3, -3], [3, 3]);
  await tab.press("t");
  await tab.enter("#generation", "4e20");
  assert.deepEqual(await tab.shown(4), glider);

  await tab.press("]", "]", "+", "?");
  await tab.click("#show-lines");
  await tab.reload();
  assert.equal(await tab.text("#scale"), "12:1");
  assert.equal(await tab.property("#speed", "value"), "60");
  assert.equal(await tab.property("#show-lines", "checked"), false);
  assert.equal(await tab.property("#select", "ariaPressed"), "true");
  await tab.press("ArrowRight");
  assert.equal(await tab.count("generation"), 4n * 10n ** 20n + 4n);
  assert.deepEqual(await tab.shown(4), glider);
});

test("it sets a torus, and colours by age", async (t) => {
  const tab = await open(t, "2o$2o!", "--speed", "200");
  await tab.click("#shown-rule");
  await tab.type("#rule", "HighLife");
  await tab.enter("#torus", "20x10");
  assert.equal(await tab.text("#shown-rule"), "B36/S23:T20,10");
  await tab.lookAt(0, 0);
  await tab.press("?");
  await tab.click("#show-ages");
  await tab.press("Escape", ...Array(6).fill("ArrowRight"));
  assert.equal((await tab.shown(2, "purple")).length, 4);
  await tab.hit("Space");
  await until(async () => (await tab.shown(2, "blue")).length === 4);
});

test("a key counts though it comes at once after a dialog has closed", async (t) => {
  const tab = await open(t, "glider");
  await tab.press("l");
  // No frame comes between, as on a busy machine, so the dialog's field may still have the focus.
  await tab.page.evaluate(() => {
    document.getElementById("places").close();
    document.activeElement.dispatchEvent(new KeyboardEvent("keydown", { key: "s", bubbles: true }));
  });
  assert.equal(await tab.property("#select", "ariaPressed"), "true");
});
