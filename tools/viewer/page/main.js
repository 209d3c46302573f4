// Connects the buttons, keys and fields to the viewer.
import { call } from "./api.js";
import { find, make } from "./dom.js";
import { connectFiles, copy } from "./files.js";
import { Pointer } from "./pointer.js";
import { analyse, definitions } from "./report.js";
import { Viewer } from "./viewer.js";

const viewer = new Viewer();
const { camera, picture } = viewer;
const help = find("help", HTMLDialogElement);
/** @param {string} id */
const input = (id) => find(id, HTMLInputElement);

/** @param {number} speed */
function setSpeed(speed) {
  viewer.speed = Math.min(Math.max(Number(speed.toPrecision(3)) || 1, 0.1), 100000);
  input("speed").value = `${viewer.speed}`;
}

/** @param {number} exponent */
function setExponent(exponent) {
  viewer.exponent = Math.min(Math.max(Math.round(exponent) || 0, 0), 10000);
  input("exponent").value = `${viewer.exponent}`;
}

/**
 * @param {string} action
 * @param {import("./api.js").Parameters} parameters
 */
function pauseAnd(action, parameters = {}) {
  viewer.setPlaying(false);
  return viewer.command(action, parameters);
}

/** @param {() => void} move */
function look(move) {
  move();
  viewer.refresh();
}

function fillView() {
  const { x, y, width, height } = camera.window();
  // Zoomed out, the view holds too many cells, so only its middle is filled.
  const inset = (/** @type {number} */ side) =>
    (BigInt(side) << BigInt(camera.level)) / 2n - BigInt(side) / 2n;
  viewer.command("fill", { x: x + inset(width), y: y + inset(height), width, height });
}

function showHelp() {
  const [rule, grid] = (viewer.status?.rule ?? "").split(":");
  const torus = /^T(\d+),(\d+)$/.exec(grid);
  input("rule").value = grid && !torus ? `${rule}:${grid}` : rule;
  input("torus").value = torus ? `${torus[1]}x${torus[2]}` : "";
  help.showModal();
}

const pointer = new Pointer(viewer, (faster) => setSpeed(viewer.speed * (faster ? 1.25 : 0.8)));

/** @type {{text: string, keys: string[], button?: string, run: () => unknown}[]} */
const actions = [
  {
    text: "Play or pause",
    keys: ["Space"],
    button: "play",
    run: () => viewer.setPlaying(!viewer.playing),
  },
  {
    text: "Step",
    keys: ["Right"],
    button: "step",
    run: () => pauseAnd("step", { by: viewer.step }),
  },
  {
    text: "Step back",
    keys: ["Left"],
    button: "back",
    run: () => pauseAnd("step", { by: -viewer.step }),
  },
  { text: "Back to the start", keys: ["R"], button: "reset", run: () => pauseAnd("reset") },
  { text: "Faster", keys: ["+", "="], run: () => setSpeed(viewer.speed * 2) },
  { text: "Slower", keys: ["-"], run: () => setSpeed(viewer.speed / 2) },
  { text: "Double the step", keys: ["]"], run: () => setExponent(viewer.exponent + 1) },
  { text: "Halve the step", keys: ["["], run: () => setExponent(viewer.exponent - 1) },
  { text: "Go to a generation", keys: ["G"], run: () => input("generation").select() },
  { text: "Cancel long work", keys: ["Escape"], button: "cancel", run: () => viewer.cancel() },
  { text: "Zoom in", keys: ["Up"], run: () => look(() => camera.zoom(1)) },
  { text: "Zoom out", keys: ["Down"], run: () => look(() => camera.zoom(-1)) },
  { text: "Fit the pattern", keys: ["F"], button: "fit", run: () => look(() => viewer.fit()) },
  { text: "Pan", keys: ["H"], button: "pan", run: () => pointer.choose("pan") },
  { text: "Draw", keys: ["D"], button: "draw", run: () => pointer.choose("draw") },
  { text: "Erase", keys: ["E"], button: "erase", run: () => pointer.choose("erase") },
  { text: "Fill at random", keys: ["N"], button: "fill", run: fillView },
  { text: "Clear", keys: ["Delete"], button: "clear", run: () => pauseAnd("clear") },
  { text: "Undo", keys: ["Ctrl+Z"], button: "undo", run: () => pauseAnd("undo") },
  { text: "Copy as RLE", keys: ["Ctrl+C"], run: () => copy(viewer, "rle") },
  { text: "Analyse", keys: ["A"], button: "analyse", run: () => analyse(viewer) },
  { text: "This page", keys: ["?", "F1"], button: "more", run: showHelp },
];

for (const { button, run } of actions) {
  if (button) find(button, HTMLElement).onclick = run;
}
find("keys", HTMLElement).append(
  ...definitions(actions.map(({ keys, text }) => [keys.join(" or "), text])),
);

document.onkeydown = (event) => {
  const typing = event.target instanceof HTMLInputElement && event.key !== "F1";
  const name = event.key === " " ? "Space" : event.key.replace("Arrow", "");
  const key =
    (event.ctrlKey || event.metaKey ? "Ctrl+" : "") +
    (name.length === 1 ? name.toUpperCase() : name);
  const action = actions.find(({ keys }) => keys.includes(key));
  if (!action || typing || help.open || (key === "Ctrl+C" && `${getSelection()}`)) return;
  event.preventDefault();
  // Otherwise Space would also press whichever button was last clicked.
  if (document.activeElement instanceof HTMLElement) document.activeElement.blur();
  action.run();
};

input("speed").onchange = () => setSpeed(input("speed").valueAsNumber);
input("exponent").onchange = () => setExponent(input("exponent").valueAsNumber);
input("ages").onchange = () => look(() => (picture.colourByAge = input("ages").checked));
input("lines").onchange = () => look(() => (picture.gridLines = input("lines").checked));
find("go", HTMLFormElement).onsubmit = (event) => {
  event.preventDefault();
  input("generation").blur();
  pauseAnd("go", { generation: input("generation").value.trim() });
};
find("rule-form", HTMLFormElement).onsubmit = (event) => {
  event.preventDefault();
  help.close();
  const torus = input("torus")
    .value.trim()
    .replace(/\s*[x×]\s*/i, ",");
  const bounded = torus !== "" && torus !== "none";
  const rule = bounded ? `${input("rule").value.split(":")[0]}:T${torus}` : input("rule").value;
  viewer.command("rule", {}, rule, () => bounded && viewer.fit());
};
const builtins = find("builtins", HTMLSelectElement);
builtins.onchange = () => {
  viewer.open("builtin", builtins.value);
  builtins.value = "";
  builtins.blur();
};
connectFiles(viewer);

/** @type {{cell_size: number, speed: number, size: [number, number] | null, builtins: string[]}} */
const settings = await (await call("settings")).json();
builtins.append(...settings.builtins.map((name) => make("option", name)));
setSpeed(settings.speed);
if (settings.size)
  Object.assign(picture.canvas.style, {
    width: `${settings.size[0]}px`,
    height: `${settings.size[1]}px`,
  });
const measure = () => {
  camera.width = Math.max(picture.canvas.clientWidth, 1);
  camera.height = Math.max(picture.canvas.clientHeight, 1);
};
await viewer.command("status", {}, "", () => {
  measure();
  viewer.fit(settings.cell_size);
});
new ResizeObserver(() => look(measure)).observe(picture.canvas);
