// The viewer's engine, asked directly.
import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import { test } from "node:test";
import { randomActions } from "./support/actions.mjs";
import { inside, readRle } from "./support/cells.mjs";
import { endless, program, serve, until } from "./support/engine.mjs";
import { FADE, zipOf } from "./support/files.mjs";
import { Model } from "./support/model.mjs";

test("it answers only its own page, within limits", async (t) => {
  const { address, send } = await serve(t, "glider");
  const status = async (path, headers = {}, body = "") => (await send(path, body, headers)).status;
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
  assert.equal(await status("api/draw?state=2", {}, "0 0"), 400);
  assert.equal(await status("api/select?x=0&y=0&width=-1&height=1"), 400);
  assert.equal(await status("api/nothing"), 404);
  assert.equal(await status("index.html"), 405);
  const file = new URL("../../rle/acorn.rle", import.meta.url).pathname;
  for (const action of ["load", "builtin", "float"]) {
    assert.equal(await status(`api/${action}`, {}, file), 400);
  }
  assert.equal(spawnSync(program, ["view", "--no-browser", "--port", address.port]).status, 1);
});

test("the routes of release 0.1 answer as they did", async (t) => {
  const { ask, send, text } = await serve(t, "glider", "--speed", "7");
  const has = async (action, body, expected) => {
    const reply = await ask(action, body);
    assert.deepEqual(reply, { ...reply, ...expected }, action);
  };
  await has("settings", "", { cell_size: 0, speed: 7, size: null });
  await has("status", "", {
    format: "rle",
    name: "Glider",
    rule: "B3/S23",
    generation: 0,
    population: 5,
    bounding_box: { x: 0, y: 0, width: 3, height: 3 },
    area: { x: -1, y: -1, width: 5, height: 5 },
    can_undo: false,
    warnings: [],
  });
  const frame = await send("api/frame?x=0&y=0&level=0&width=3&height=1");
  assert.deepEqual([...frame.bytes], [...Buffer.from("0 0 0\n"), 0, 255, 0]);
  await has("go?generation=1e20", "", { generation: `${10n ** 20n}`, can_undo: false });
  await has("reset", "", { generation: 0 });
  await has("draw", "9 9  9 10", { population: 7 });
  await has("erase?continued=1", "9 9", { population: 6 });
  await has("step?by=3", "", { generation: 3 });
  await has("step?by=-9", "", { generation: 0 });
  await has("undo", "", { population: 5, can_undo: false });
  await has("undo", "", { population: 5 });
  await has("builtin", "r-pentomino", { name: "R-pentomino" });
  await ask("go?generation=100");
  await has("analyse", "", { start: 100, lifespan: 1003, proven: true });
  await has("load", "#N Far\n#CXRLE Pos=50,50\nx=3,y=1\n3o!", { name: "Far" });
  const centred = { x: -1, y: 0, width: 3, height: 1 };
  await has("rule", "HighLife:T9,9", { rule: "B36/S23:T9,9", bounding_box: centred });
  assert.match(await text("export?format=mc"), /^\[M2\][^]*#N Far/);
  assert.ok((await ask("fill?x=-20&y=-20&width=40&height=40")).population <= 81);
  await has("clear", "", { population: 0, name: null, rule: "B36/S23:T9,9" });
  assert.deepEqual(await ask("cancel"), {});
});

test("without the newer parameters, a piece leaves the selection and undo alone", async (t) => {
  const { ask, text } = await serve(t, "2o$2o!");
  await ask("draw", "9 9");
  await ask("select?x=0&y=0&width=2&height=2");
  await ask("float", "3o!");
  const undone = await ask("undo");
  assert.deepEqual([undone.population, undone.piece.width], [4, 3]);
  await ask("select?x=0&y=0&width=2&height=2");
  await ask("put?x=5&y=5");
  assert.deepEqual((await ask("delete")).bounding_box, { x: 5, y: 5, width: 3, height: 1 });
  await ask("select-all");
  await ask("lift");
  await text("export?format=rle");
  assert.match((await ask("step?by=1")).warnings[0], /move was taken back/);
});

test("a piece that gives way to another is mentioned, however long it has floated", async (t) => {
  const { ask } = await serve(t);
  assert.deepEqual((await ask("float", "3o!")).warnings, []);
  await ask("describe", "A new name");
  assert.match(`${(await ask("float", "2o!")).warnings}`, /thrown away/);
});

/** The model's methods, as requests. */
function requestsTo({ ask, send, text }, model) {
  const query =
    (action, more = {}) =>
    (values) =>
      ask(`${action}?${new URLSearchParams({ ...values, ...more })}`);
  const afterMove = (action) => async (values) => {
    if (model.piece?.rest) await ask("put");
    await query(action)(values);
  };
  const carry = { carry: 1, tab: "one" };
  const plain = "clear select deselect delete turn discard".split(" ");
  return {
    ...Object.fromEntries(plain.map((action) => [action, query(action)])),
    ...Object.fromEntries(
      ["go", "step", "reset", "redo"].map((action) => [action, afterMove(action)]),
    ),
    undo: query("undo", { piece: 1 }),
    draw: ({ x, y, length, state }) =>
      ask(
        `draw?x=${x}&y=${y}&state=${state}${length === 1 ? "&toggle" : ""}`,
        Array.from({ length }, (_, i) => `${i} 0`).join(" "),
      ),
    rule: ({ rule }) => ask("rule", rule),
    async move({ dx, dy }) {
      const { source } = (await ask("lift")).piece;
      await ask(`put?x=${source.x + dx}&y=${source.y + dy}`);
    },
    nudge: query("move"),
    drag: query("move"),
    paste: ({ text, x, y }) => ask(`float?${new URLSearchParams({ x, y, ...carry })}`, text),
    async cutAndPaste(spot) {
      await text("copy");
      await ask("delete");
      await query("paste", carry)(spot);
    },
    lift: query("lift", carry),
    hover: query("place", carry),
    async phase() {
      await ask("next-phase");
      const { status } = await send("api/next-phase"); // It may die.
      if (status === 200) await ask("last-phase");
    },
    put: query("put", { select: 1 }),
    stamp: query("put", { select: 1, keep: 1 }),
  };
}

for (const seed of [1, 2, 3]) {
  test(`random requests agree with the model, and can all be undone (seed ${seed})`, async (t) => {
    const engine = await serve(t, "--memory", "32M");
    const model = new Model();
    const requests = requestsTo(engine, model);
    const act = async (name, argument) => {
      await requests[name](argument);
      model[name](argument);
      const step = `${name} ${JSON.stringify(argument)}`;
      assert.deepEqual(readRle(await engine.saved()), model.file, step);
    };
    for (const [name, argument] of randomActions(model, seed, 300)) await act(name, argument);

    const { bytes } = await engine.send("api/frame?x=-20&y=-20&level=0&width=40&height=40");
    const lit = [...bytes.subarray(-1600)].flatMap((shade, i) =>
      shade ? [`${(i % 40) - 20} ${Math.floor(i / 40) - 20}`] : [],
    );
    assert.deepEqual(lit.sort(), inside(model.cells, { x: -20, y: -20, width: 40, height: 40 }));
    await act("discard");
    while (model.canUndo) await act("undo");
    assert.equal((await engine.ask("status")).can_undo, false);
    while (model.canRedo) await act("redo");
  });
}

test("an edit stays at its generation, until one before it says that it goes", async (t) => {
  const { ask } = await serve(t, "glider");
  await ask("go?generation=10");
  await ask("draw", "20 0 21 0 20 1 21 1");
  assert.equal((await ask("step?by=-1")).population, 5);
  assert.equal((await ask("step?by=5")).population, 9);
  await ask("reset");
  const { warnings, remedy } = await ask("draw", "-9 -9");
  assert.match(warnings[0], /edits from generation 10 on were dropped/);
  assert.equal((await ask("go?generation=12")).population, 5);
  await ask(remedy);
  assert.equal((await ask("go?generation=12")).population, 9);
  await ask("reset");
  await ask("forget");
  assert.equal((await ask("go?generation=12")).population, 5);
  const restarted = await ask("start-here");
  assert.deepEqual([restarted.generation, restarted.bounding_box.x], [0, 3]);
});

test("a file's credit follows its cells, and the user's words stay", async (t) => {
  const { ask, saved } = await serve(t, "gosper-glider-gun");
  const original = await saved();
  assert.match(original, /#O Bill Gosper/);
  await ask("draw", "0 20 1 20 2 20");
  assert.match(await saved(), /#N Gosper glider gun \(edited\)\n#C Edited from .*Bill Gosper/);
  assert.doesNotMatch(await saved(), /#O/);
  await ask("select?x=0&y=0&width=40&height=10");
  await ask("lift");
  await ask("put?x=0&y=-50");
  assert.match(await saved(), /Gosper/);
  await ask("undo");
  await ask("delete");
  assert.doesNotMatch(await saved(), /Gosper|#[NO]|#C /);
  await ask("describe", "Mine\nMe\nOne\n\nThree\n");
  await ask("draw", "9 9");
  assert.match(await saved(), /#N Mine\n#O Me\n#C One\n#C ?\n#C Three\n/);
  for (let i = 0; i < 4; i++) await ask("undo");
  assert.equal(await saved(), original);

  // A new name does not make the rest of the credit the user's.
  const { author } = await ask("status");
  await ask("describe", ["Mine", author, ...(await ask("comments"))].join("\n"));
  await ask("select-all");
  await ask("delete");
  assert.deepEqual((await saved()).match(/^#[NOC] .*/gm), ["#N Mine"]);
});

test("selections are exact at any scale", async (t) => {
  const { ask, text } = await serve(t, "gosper-glider-gun");
  const before = await ask("go?generation=1e30");
  await ask("select-all");
  const copy = await text("copy");
  assert.match(copy, /^\[M2\]/);
  const { bounding_box: box } = await ask("turn?way=right");
  assert.deepEqual(
    [box.width, box.height],
    [before.bounding_box.height, before.bounding_box.width],
  );
  await ask("turn?way=left");
  assert.equal(await text("copy"), copy);
  await ask("float", copy);
  const doubled = await ask("put?x=1e40&y=-7");
  assert.equal(BigInt(doubled.population), 2n * BigInt(before.population));
});

test("nothing is pushed off a bounded grid", async (t) => {
  const { ask, send, saved } = await serve(t, "5o!", "--torus", "9x3");
  const before = await saved();
  await ask("select-all");
  assert.match((await send("api/turn?way=left")).text, /outside the grid/);
  await ask("lift");
  assert.match((await send("api/put?x=3&y=0")).text, /outside the grid/);
  assert.match((await send("api/rule", "B3/S23:T4,4")).text, /does not fit/);
  assert.equal(await saved(), before);
});

test("a history that fills the memory is named, and can be forgotten", async (t) => {
  const { ask, send, saved } = await serve(t, "--memory", "16M");
  const fill = "fill?x=0&y=0&width=1500&height=1500";
  const refusal = await until(async () => JSON.parse((await send(`api/${fill}`)).text).error);
  assert.match(refusal, /undo history/);
  await ask("clear");
  await ask("draw", "0 0 1 0 2 0");
  assert.equal((await ask("forget-history")).can_undo, false);
  assert.deepEqual(readRle(await saved()).cells, ["0 0", "1 0", "2 0"]);
  await ask(fill);
});

test("a later analysis counts generations as the document does", async (t) => {
  const { ask } = await serve(t, "r-pentomino");
  await ask("go?generation=500");
  const { headline, facts } = await ask("analyse");
  assert.equal(headline, "settles at generation 1,103 with 116 cells");
  assert.equal(Object.fromEntries(facts).Peak, "319 cells at generation 821");
  await ask("go?generation=2000");
  assert.equal((await ask("analyse")).headline, "has settled by generation 2,000");
});

test("an analysis that is cut short gives the cause", async (t) => {
  // Catacryst, by Nick Gotts.
  const catacryst = `2350bo$2350bo$2348b2o$2347bo$2347bo$2347bo$2347bo6$2377bo$2376b2o$2374bo2bo2$
    2374bobo$2375bo133$2552b2o$2553b2o$2553bo29$2538bo$2537bobo$2539bo$2540bo1489$1201bo$1201bo$
    1202b2o$1204bo$1204bo$1204bo$1204bo17$1180b2o$1182bo$1182bo$1183b4o50$3bo$2b2o$o2bo2$obo$bo11$
    30bo$30bo$28b2o$27bo$27bo$27bo$27bo!`;
  const { ask } = await serve(t, "--memory", "200M", "--threads", "1");
  await ask("load", catacryst);
  const { facts } = await ask("analyse");
  assert.match(Object.fromEntries(facts)["Cut short"], /more than the \d\d MiB of memory/);
});

test("there is a certificate only while there is an analysis", async (t) => {
  const { ask, send } = await serve(t, "glider");
  await ask("analyse");
  assert.equal((await ask("certificate")).claim.whole.period, 4);
  await ask("dismiss");
  assert.equal((await send("api/certificate")).status, 400);
});

const working = (ask) => until(async () => (await ask("poll?version=0")).work);

test("a cancelled jump keeps its progress, but a cancelled way back changes nothing", async (t) => {
  const { ask } = await serve(t, ...endless);
  const jump = ask("go?generation=1e30");
  await until(async () => (await working(ask)).reached > 0);
  await ask("cancel");
  const stopped = await jump;
  assert.ok(stopped.stopped && stopped.generation > 0 && stopped.generation < 1e9);

  // In Life the way here is short. In the other rule, the way from the start never ends.
  await ask("builtin", "pentadecathlon");
  const there = await ask("go?generation=1e9");
  await ask("rule", "B34/S34");
  const back = ask("step?by=-1");
  await working(ask);
  await ask("cancel");
  const { generation, population } = await back;
  assert.deepEqual([generation, population], [1e9, there.population]);
});

test("the reading of a vast piece can be cancelled", async (t) => {
  const { ask, send } = await serve(t);
  await ask("float", "3o!");
  const vast = send("api/float", `${"100000000000000000o$".repeat(1e5)}!`);
  await working(ask);
  await ask("cancel");
  assert.match((await vast).text, /stopped/);
  assert.equal((await ask("status")).piece.width, 3);
});

test("Ctrl-C saves an edit that was never downloaded", async (t) => {
  const drawn = await serve(t);
  await drawn.ask("draw", "0 0 1 0 2 0");
  await drawn.ask("step?by=1");
  await drawn.ask("builtin", "acorn");
  const [, path] = /saved in (.*)/.exec(await drawn.stop());
  const reopened = await serve(t, path);
  assert.deepEqual(readRle(await reopened.saved()).cells, ["0 0", "1 0", "2 0"]);

  const downloaded = await serve(t);
  await downloaded.ask("draw", "0 0");
  await downloaded.saved();
  await downloaded.ask("builtin", "acorn");
  await downloaded.saved();
  assert.equal(await downloaded.stop(), "");
});

test("a copy is no download, and a rescued edit keeps its rule", async (t) => {
  const drawn = await serve(t);
  await drawn.ask("load", `x = 1, y = 1, rule = Fade\nA!\n${FADE}`);
  await drawn.ask("draw", "5 5");
  await drawn.text("export?format=rle&copy=1");
  await drawn.text("export?format=mc");
  const [, path] = /saved in (.*)/.exec(await drawn.stop());
  const reopened = await serve(t, path);
  await reopened.ask("step?by=1");
  assert.match(await reopened.saved(), /B5\$5\.B!/);
});

test("a selection too wide for RLE is copied as macrocell", async (t) => {
  const { ask, text } = await serve(t, "acorn");
  await ask("go?generation=1e30");
  const [far, side] = [10n ** 30n, 2n * 10n ** 30n];
  await ask(`select?x=-${far}&y=-${far}&width=${side}&height=${side}`);
  assert.match(await text("copy"), /^\[M2\]/);
});

test("the viewer gives the command line's warnings, in its words", async (t) => {
  const { ask } = await serve(t);
  const printed = (input, ...words) =>
    [
      ...spawnSync(program, words, { input, encoding: "utf8" }).stderr.matchAll(/warning: (.*)/g),
    ].map(([, warning]) => warning);
  const marked = "x = 3, y = 1, rule = B03/S23Super\nAMA!";
  const loss = printed(marked, "run", "-", "-g", "1");
  assert.equal(loss.length, 1);
  assert.deepEqual((await ask("load", marked)).warnings, loss);
  const stepped = await ask("step?by=1");
  assert.deepEqual([stepped.warnings, stepped.cautions], [loss, []]);

  for (const [input, format] of [
    [`x = 1, y = 1, rule = Fade\nA!\n${FADE}`, "mc"],
    ["x = 1, y = 1, rule = B03/S23\no!", "mc"],
    ["#CXRLE Pos=5000000000,0\nx = 1, y = 1\no!", "rle"],
  ]) {
    await ask("load", input);
    const warnings = await ask(`export-warnings?format=${format}`);
    assert.equal(warnings.length, 1);
    assert.deepEqual(warnings, printed(input, "convert", "-", "-", "--format", format));
  }
});

test("a file names a pattern that has no name, and a zip lists its members", async (t) => {
  const { ask, send } = await serve(t);
  assert.equal((await ask("load?file=my.gun.rle.gz", "3o!")).name, "my.gun");
  assert.equal((await ask("load?file=a.rle", "#N Own\nx = 3, y = 1\n3o!")).name, "Own");
  assert.equal((await ask("load", "3o!")).name, null);
  const zip = zipOf({ "b/two.rle": "2o!", "a.cells": "O", "read.me": "Hello" });
  assert.deepEqual(await ask("members", zip), ["a.cells", "b/two.rle"]);
  assert.equal((await ask("float?member=1", zip)).piece.name, "two");
  assert.equal((await send("api/load?member=2", zip)).status, 400);
  assert.equal((await send("api/members", zip.subarray(0, 40))).status, 400);
});

test("a snapshot brings the document to another session, in every kind of rule", async (t) => {
  const [first, second] = [await serve(t), await serve(t)];
  const told = async ({ ask, text }) => {
    const { keyframes, piece, selection, colours, full_rule: rule, handwork } = await ask("status");
    const place = piece && [piece.name, piece.x, piece.y, piece.width, piece.height];
    const generations = keyframes.map(({ generation }) => generation);
    return [
      generations,
      place,
      selection,
      colours,
      rule,
      !handwork,
      await text("export?format=rle"),
    ];
  };
  for (const pattern of [
    "#N Own\n#O Anon\n#C One\n#C\n#C Two\n#CXRLE Pos=-90000000000000000,7 Gen=3\nx = 3, y = 3\nb2o$2o$bo!",
    "x = 3, y = 3, rule = B3/S23:T9,7\nbo$2bo$3o!",
    "x = 3, y = 3, rule = B3/S23:K9*,8\nbo$2bo$3o!",
    "x = 3, y = 1, rule = B03/S23\n3o!",
    "x = 5, y = 1, rule = LifeHistory\n3ADF!",
    "x = 3, y = 2, rule = 345/2/4\n3A$ABC!",
    "x = 3, y = 2, rule = R2,C0,M1,S2..9,B3..4,NM\n3o$3o!",
    `x = 2, y = 1, rule = Fade\nAB!\n${FADE}`,
    "b!",
  ]) {
    await first.ask("load", pattern);
    for (const [action, body] of [
      ["status"],
      ["step?by=5"],
      ["draw", "1 1 2 1 3 1"],
      ["step?by=-2"],
      ["select?x=-2&y=-2&width=4&height=4"],
      ["float?x=2&y=-1", "glider"],
      ["turn?way=left"],
    ]) {
      await first.ask(action, body);
      await second.ask(
        "restore",
        (await first.text("snapshot")) + (await first.text("snapshot?view")),
      );
      assert.deepEqual(await told(second), await told(first), `${action} of ${pattern}`);
    }
    // They go on alike, and the file's words go with the file's last cell.
    for (const action of ["discard", "step?by=4", "reset", "select-all", "delete"]) {
      if (action === "delete" && pattern === "b!") break;
      await Promise.all([first.ask(action), second.ask(action)]);
      assert.deepEqual(await told(second), await told(first), `${action} of ${pattern}`);
    }
  }
});

test("a stored snapshot opens, and a damaged one changes nothing", async (t) => {
  const { ask, send, saved } = await serve(t);
  const cells = "[M2] (hashlife)\n#R B3/S23\n#G 2\n***$\n4 0 0 0 1\n";
  const entry = (head, body = "") => `${head}&bytes=${body.length}\n${body}`;
  const keyframe = entry("keyframe?own-name", cells);
  const whole = entry("words?", "Blinker\nAnon") + keyframe + entry("handwork?");
  await ask("restore", whole + entry("now?generation=2"));
  const before = await saved();
  assert.match(before, /#N Blinker\n#O Anon\n/);
  assert.deepEqual(readRle(before), {
    cells: ["0 1", "1 1", "2 1"],
    rule: "B3/S23",
    generation: 2,
  });
  for (const damaged of [
    "",
    "3o!",
    whole.slice(0, 80),
    whole + keyframe,
    whole + entry("now?generation=1"),
    whole + entry("now?", cells.replace("#G 2", "#G 1")),
    whole + entry("now?", cells.replace("B3/", "B36/")),
    whole + entry("novelty?"),
  ]) {
    assert.equal((await send("api/restore", damaged)).status, 400, damaged);
    assert.equal(await saved(), before);
  }
});
