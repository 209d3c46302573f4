// The graph's arithmetic: which samples it keeps, and its scales and labels. Pure functions.
import { brief, fraction, log10 } from "./numbers.js";

/** @typedef {{generation: bigint, population: bigint, run: string}} Sample */

const MAX_SAMPLES = 600;

/**
 * The sample in the most crowded place, so that the rest stay evenly spread. It is never a peak or
 * a trough among its neighbours, so the line keeps its extremes.
 * @param {Sample[]} samples
 */
function leastMissed(samples) {
  const gap = (/** @type {number} */ i) => samples[i + 1].generation - samples[i - 1].generation;
  /** Of equal ones, the earliest counts. @type {(i: number, sign: bigint) => boolean} */
  const standsOut = (i, sign) =>
    [-2, -1, 1, 2].every((offset) => {
      const other = samples[i + offset];
      return !other || sign * (samples[i].population - other.population) >= (offset < 0 ? 1n : 0n);
    });
  let crowded = 0;
  for (let i = 1; i < samples.length - 1; i++) {
    if (crowded > 0 && gap(i) >= gap(crowded)) continue;
    if (!standsOut(i, 1n) && !standsOut(i, -1n)) crowded = i;
  }
  return crowded;
}

/**
 * @param {Sample[]} samples In order of generation.
 * @param {Sample} sample
 */
export function withSample(samples, sample) {
  const all = [
    ...samples.filter(({ generation }) => generation < sample.generation),
    sample,
    ...samples.filter(({ generation }) => generation > sample.generation),
  ];
  if (all.length > MAX_SAMPLES) all.splice(leastMissed(all), 1);
  return all;
}

/**
 * Places values between 0 and 1. It is logarithmic if most of them would be heaped at the start.
 * @param {bigint[]} values
 */
export function scaleFor(values) {
  const least = values.reduce((a, b) => (a < b ? a : b));
  const most = values.reduce((a, b) => (a > b ? a : b));
  const range = most - least;
  const heaped = values.filter((value) => (value - least) * 100n < range).length;
  const logarithmic = least >= 0n && most > 1000n * (least + 1n) && 2 * heaped > values.length;
  const [low, high] = logarithmic ? [log10(least + 1n), log10(most + 1n)] : [0, 0];
  /** @param {bigint} value */
  const place = (value) =>
    logarithmic ? (log10(value + 1n) - low) / (high - low) : fraction(value - least, range);
  const middle = logarithmic ? 10n ** BigInt(Math.round((low + high) / 2)) : least + range / 2n;
  return { least, middle, most, logarithmic, place };
}

/**
 * Labels for values that rise. If cutting them short would hide how they differ, all but the first
 * say how far they are beyond it.
 * @param {bigint[]} values
 * @param {number} digits That fit.
 * @param {number} figures Of a number that is cut short.
 */
export function labelsFor(values, digits, figures) {
  const labels = values.map((value) => brief(value, digits, figures));
  const [first, last] = [values[0], values[values.length - 1]];
  const alike =
    `${last}`.length > digits && (last - first) * 10n ** BigInt(figures - 1) < 4n * last;
  if (!alike) return labels;
  return values.map((value, i) => (i ? `+${brief(value - first, digits - 1, 2)}` : labels[0]));
}
