// A click can put a piece down or close a dialog. The second half of a double-click then has
// nothing to act on, and must not draw a cell or press whatever is there now.
import { apart } from "./zoom.js";

/** @typedef {import("./camera.js").Pixel} Pixel */

const MILLISECONDS = 500;

/**
 * The last click. Its `control` is null if what it acted on is known to be gone.
 * @type {{at: Pixel, time: number, control: Element | null} | null}
 */
let last = null;
let ignoring = false;

/** @param {PointerEvent} event */
const isNear = ({ clientX, clientY, pointerType }) =>
  last !== null && apart([clientX, clientY], last.at) <= (pointerType === "touch" ? 24 : 5);

/** Says that the click which is being handled has used up what it was on. */
export function spendClick() {
  if (last) last.control = null;
}

export function ignoreSpentDoubleClicks() {
  const capture = { capture: true };
  /** @param {Event} event */
  const stop = (event) => {
    if (!ignoring) return;
    event.preventDefault();
    event.stopPropagation();
  };
  /** @param {PointerEvent} event */
  const press = (event) => {
    const again = last && isNear(event) && event.timeStamp - last.time < MILLISECONDS ? last : null;
    ignoring = again !== null && !again.control?.contains(document.elementFromPoint(...again.at));
    stop(event);
  };
  /** @param {PointerEvent} event */
  const release = ({ clientX, clientY, timeStamp, target }) => {
    const control = target instanceof Element ? (target.closest("button") ?? target) : null;
    last = ignoring ? null : { at: [clientX, clientY], time: timeStamp, control };
  };
  /** @param {PointerEvent} event */
  const travel = (event) => {
    if (!isNear(event)) last = null;
  };
  const type = () => {
    last = null;
    ignoring = false;
  };
  addEventListener("pointerdown", press, capture);
  addEventListener("pointerup", release, capture);
  addEventListener("pointermove", travel, capture);
  addEventListener("keydown", type, capture);
  for (const kind of ["mousedown", "click", "dblclick"]) addEventListener(kind, stop, capture);
}
