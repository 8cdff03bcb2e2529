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

const PIECE_KEYS = /^(terrain|models)\[(.+?)\](?:\.\w+|\[#\d+\])*: (.*?\.)(?: [A-Z].*)?$/m;
const SETTING_KEYS = /^(?:options\.(?!ya?ml|json|txt)(\w+)|(size|path|to|at)(?:\[#\d+\])*): /m;

/**
 * An objection to the table on the page, without the keys of a file or the way to mend one. An
 * objection to a real file starts with that file's name, and is left as it is.
 * @param {string} message
 */
export function inPlainWords(message) {
  const places = { size: "The table's size", path: "A waypoint", to: "The goal", at: "The place" };
  return message
    .replace(PIECE_KEYS, (_, sort, id, problem) => {
      const words = problem.replace("polygon", "shape").replace(/^a line/, "a wall");
      return `${sort === "models" ? "Model" : "Terrain"} “${id}”: ${words}`;
    })
    .replace(
      SETTING_KEYS,
      (_, option, key) => `${option ? spoken(option) : Reflect.get(places, key)}: `,
    );
}
