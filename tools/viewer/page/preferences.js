// What belongs to this tab and not to the document. It outlasts a reload.

/**
 * @typedef {object} Preferences
 * @property {number} speed Steps a second.
 * @property {number} exponent A step is 2^exponent generations.
 * @property {import("./pointer.js").Tool} tool
 * @property {number} state That which is drawn.
 * @property {boolean} ages
 * @property {boolean} lines
 * @property {boolean} graph
 * @property {import("./view.js").Outlook | null} outlook
 */

/** Another run of the engine may have the same port, but never the same path. */
const KEY = location.pathname;

/** @returns {Partial<Preferences>} */
function stored() {
  try {
    return JSON.parse(sessionStorage.getItem(KEY) ?? "{}");
  } catch {
    return {}; // The user has turned storage off.
  }
}

/** @type {Preferences} */
export const preferences = {
  speed: 0,
  exponent: 0,
  tool: "pan",
  state: 1,
  ages: false,
  lines: true,
  graph: true,
  outlook: null,
  ...stored(),
};

/** @param {() => import("./view.js").Outlook} outlook */
export function keepPreferences(outlook) {
  const store = () =>
    sessionStorage.setItem(KEY, JSON.stringify({ ...preferences, outlook: outlook() }));
  addEventListener("pagehide", store);
  // A phone may end a hidden page without another word.
  document.addEventListener("visibilitychange", store);
}
