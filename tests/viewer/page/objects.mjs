import assert from "node:assert/strict";
import { test } from "node:test";
import { open } from "../support/browser.mjs";

/** The number of separate pink boxes, counted by their top-left corners. */
function boxes() {
  const canvas = document.getElementById("view");
  const { data, width } = canvas.getContext("2d").getImageData(0, 0, canvas.width, canvas.height);
  const pink = (i) => data[4 * i] > 200 && data[4 * i + 1] < 150 && data[4 * i + 2] > 150;
  let corners = 0;
  for (let i = width + 1; 4 * i < data.length; i++) {
    if (pink(i) && ![1, width - 1, width, width + 1].some((back) => pink(i - back))) corners++;
  }
  return corners;
}

/** Grid lines would cut the boxes up. */
async function openPlain(t, pattern) {
  const tab = await open(t, pattern);
  await tab.page.evaluate(() => document.getElementById("show-lines").click());
  return tab;
}

test("a click names the object under it", async (t) => {
  const tab = await openPlain(t, "2o8bo$2o9bo$9b3o!");
  await tab.lookAt(0, 0);
  await tab.drag([1, 1]);
  assert.equal(await tab.text("#message"), "At x 0, y 0: block (xs4_33).");
  await tab.drag([10, 2]);
  assert.match(await tab.text("#message"), /^At x 9, y 0: glider \(xq4_153\) heading SE, lane /);
  assert.equal(await tab.page.evaluate(boxes), 1);
  await tab.drag([5, 8]);
  assert.equal(await tab.page.evaluate(boxes), 0);
});

test("a row of the census highlights its members, once they are there", async (t) => {
  const tab = await openPlain(t, "3o$obo$obo!");
  await tab.press("h");
  await tab.click("#analyse");
  await tab.click("#findings dd button", "block");
  assert.equal(await tab.count("generation"), 173n);
  assert.equal(await tab.page.evaluate(boxes), 6);
  await tab.click("#findings dd button", "pond");
  assert.equal(await tab.page.evaluate(boxes), 2);
  await tab.click("#findings dd button", "pond");
  assert.equal(await tab.page.evaluate(boxes), 0);
});
