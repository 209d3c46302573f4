// Seeded sequences of a user's actions. What is shown and what is saved must both be the model's.
import assert from "node:assert/strict";
import { test } from "node:test";
import { open } from "../support/browser.mjs";
import { inside, Model, randomActions, readRle } from "../support/model.mjs";

const REACH = 16;
const TURN_KEYS = { right: ">", left: "<", "flip-x": "x", "flip-y": "y" };

/** The model's methods, by mouse and keyboard. Each is called before the model's. */
function gesturesIn(tab, model) {
  const key = (chord) => () => tab.press(chord);
  // Undoing a clearing fits the view to what comes back.
  const keyAndLook = (chord) => async () => {
    const { opening } = await tab.engine.ask("status");
    await tab.press(chord);
    if ((await tab.engine.ask("status")).opening !== opening) await tab.lookAt(0, 0);
  };
  return {
    async draw({ x, y, length, state }) {
      await tab.press(state ? "d" : "e");
      await tab.drag([x, y], [x + length - 1, y]);
    },
    go: ({ generation }) => tab.enter("#generation", `${generation}`),
    step: ({ by }) => tab.press(by > 0 ? "ArrowRight" : "ArrowLeft"),
    reset: key("r"),
    async rule({ rule }) {
      await tab.click("#shown-rule");
      await tab.enter("#rule", rule);
    },
    async clear() {
      await tab.press("i");
      await tab.click("#clear");
    },
    async select({ x, y, width, height }) {
      await tab.press("Escape", "s");
      await tab.drag([x + width - 1, y], [x, y + height - 1]);
    },
    deselect: key("Escape"),
    delete: key("Delete"),
    turn: ({ way }) => tab.press(TURN_KEYS[way]),
    async move({ dx, dy }) {
      const { x, y } = model.state.selection;
      await tab.press("s");
      await tab.drag([x, y], [x + dx, y + dy]);
    },
    async add({ text, way, phases, x, y }) {
      await tab.paste(text);
      await tab.press(TURN_KEYS[way], ...Array(phases).fill("."));
      await tab.drag([x, y]);
    },
    async cutAndPaste({ x, y }) {
      await tab.press("Control+x", "Control+v");
      await tab.drag([x, y]);
    },
    undo: keyAndLook("Control+z"),
    redo: keyAndLook("Control+Shift+Z"),
  };
}

// VIEWER_SEEDS="5 6 7" tries others.
for (const seed of (process.env.VIEWER_SEEDS ?? "1").split(" ").map(Number)) {
  test(`random actions agree with the model, and can all be undone (seed ${seed})`, async (t) => {
    const tab = await open(t, "--cell-size", "16");
    await tab.lookAt(0, 0);
    const model = new Model();
    const gestures = gesturesIn(tab, model);
    const view = { x: -REACH, y: -REACH, width: 2 * REACH + 1, height: 2 * REACH + 1 };
    const act = async (name, argument) => {
      await gestures[name](argument);
      model[name](argument);
      const step = `${name} ${JSON.stringify(argument)}`;
      assert.deepEqual(readRle(await tab.engine.saved()), model.file, step);
      assert.deepEqual(await tab.shown(REACH), inside(model.cells, view), step);
      assert.equal(await tab.count("generation"), BigInt(model.state.generation), step);
    };
    let done = 0;
    for (const [name, argument] of randomActions(model, seed, 60)) {
      await act(name, argument);
      if (++done % 25 === 0) await tab.reload();
    }
    await tab.press("Control+s");
    assert.deepEqual(readRle(await tab.downloaded("pattern.rle")), model.file);
    while (model.canUndo) await act("undo");
    assert.ok(await tab.property("#undo", "disabled"));
  });
}
