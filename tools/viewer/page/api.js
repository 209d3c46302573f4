// Requests to the engine. Integers that may be large travel as text and become BigInts.

/** @typedef {number | string} Count */
/** @typedef {{x: Count, y: Count, width: Count, height: Count}} Area */
/** @typedef {Record<string, Count | bigint>} Parameters */
/**
 * @typedef {object} Status
 * @property {string | null} name
 * @property {string} rule
 * @property {Count} generation
 * @property {Count} population
 * @property {Area} area The bounded grid, or else the live cells with a margin.
 * @property {boolean} can_undo
 * @property {string[]} warnings
 */
/**
 * @typedef {object} Frame
 * @property {bigint} x The first cell of the first pixel.
 * @property {bigint} y
 * @property {bigint} generation
 * @property {number} level A pixel is 2^level cells wide.
 * @property {number} width
 * @property {number} height
 * @property {Uint8Array} shades
 */

/**
 * Throws the engine's message if it refuses.
 * @param {string} action
 * @param {Parameters} parameters
 * @param {string | Blob} body
 * @returns {Promise<Response>}
 */
export async function call(action, parameters = {}, body = "") {
  const query = new URLSearchParams(
    Object.entries(parameters).map(([key, value]) => [key, `${value}`]),
  );
  const headers = { "Content-Type": "application/octet-stream" };
  const response = await fetch(`api/${action}?${query}`, { method: "POST", headers, body }).catch(
    () => {
      throw new Error("The engine does not answer. Is hashlife view still running?");
    },
  );
  if (response.ok) return response;
  const reply = await response.json().catch(() => ({ error: response.statusText }));
  throw new Error(reply.error);
}

/**
 * @param {{x: bigint, y: bigint, level: number, width: number, height: number}} window
 * @returns {Promise<Frame>}
 */
export async function fetchFrame(window) {
  const bytes = new Uint8Array(await (await call("frame", window)).arrayBuffer());
  const end = bytes.indexOf(10);
  const [x, y, generation] = new TextDecoder()
    .decode(bytes.subarray(0, end))
    .split(" ")
    .map(BigInt);
  return { ...window, x, y, generation, shades: bytes.subarray(end + 1) };
}
