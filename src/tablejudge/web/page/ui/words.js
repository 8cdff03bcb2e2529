// Small pieces of wording.

import { NOISE } from "../table/units.js";

/** @param {string} name A name from a pack, such as `first-fire`. */
export function spoken(name) {
  const words = name.replaceAll(/[-_]/g, " ");
  return words.charAt(0).toUpperCase() + words.slice(1);
}

/**
 * @param {string[]} names
 * @returns {[value: string, label: string][]}
 */
export const spokenChoices = (names) => names.map((name) => [name, spoken(name)]);

/**
 * @param {number} count
 * @param {string} noun
 */
export const counted = (count, noun) => `${count} ${noun}${count === 1 ? "" : "s"}`;

/**
 * A share, with decimals where rounding would put it on `mark`, none or all though it is not.
 * @param {number} share
 * @param {number} [mark]
 */
export function percent(share, mark = 0) {
  const near = [0, mark, 1].filter((value) => Math.abs(share - value) > NOISE);
  let decimals = 0;
  const written = (/** @type {number} */ value) => (100 * value).toFixed(decimals);
  while (near.some((value) => written(value) === written(share))) decimals += 1;
  return `${written(share)}%`;
}

/** @param {string[]} ids A long list is only counted. */
export const named = (ids) => (ids.length > 3 ? counted(ids.length, "model") : ids.join(", "));
