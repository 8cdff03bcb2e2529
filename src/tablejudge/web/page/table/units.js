// Lengths as players type and read them.

/** @import { Table, Units } from "../types.js" */

/** Two lengths or shares this close differ only by arithmetic. */
export const NOISE = 1e-9;

/** @type {Record<string, number>} */
export const MM_IN = { mm: 1, cm: 10, m: 1000, in: 25.4, ft: 304.8 };

/** @type {Record<string, RegExp>} */
const SPELLINGS = {
  mm: /^(mm|millimet(re|er)s?)$/,
  cm: /^(cm|centimet(re|er)s?)$/,
  m: /^(m|met(re|er)s?)$/,
  in: /^(in|inch|inches|["”″]|'')$/,
  ft: /^(ft|foot|feet|['’′])$/,
};

/** Such as 1,200, whose comma could mark thousands or decimals. */
export const AMBIGUOUS = /^[+−-]?[1-9]\d{0,2},\d{3}(?!\d)/;

/** @type {Units[]} */
export const UNITS = ["mm", "cm", "in"];

/** @param {Table} table */
export const unitsOf = (table) => table.units ?? "mm";

/** @param {Table} table */
export const mmPer = (table) => MM_IN[unitsOf(table)];

/** @param {Table} table */
export const sizeInMm = (table) => table.size.map((side) => side * mmPer(table));

/**
 * @param {number} number
 * @param {number} decimals At most.
 */
export const figure = (number, decimals) => String(Number(number.toFixed(decimals)));

export const DECIMALS = { mm: 1, cm: 2, in: 2 };

/**
 * @param {number} length
 * @param {Table} table
 */
export const lengthText = (length, table) =>
  `${figure(length, DECIMALS[unitsOf(table)])} ${unitsOf(table)}`;

/**
 * A length no finer than a hand can place, so that saved files stay readable.
 * @param {number} length
 * @param {Table} table
 */
export const rounded = (length, table) => Number(figure(length, DECIMALS[unitsOf(table)]));

/** @param {number} number Loses the noise of arithmetic, and nothing that a ruling could notice. */
export const tidy = (number) => Number(figure(number, 10));

/** @type {(text: string) => [number: number, word: string]} */
function split(text) {
  const plain = text.toLowerCase().replace(",", ".").replace(/[−–]/, "-");
  const [, digits, word = ""] = plain.match(/^([+-]?(?:\d+\.?\d*|\.\d+))\s*(\D*?)\.?$/) ?? [];
  return [AMBIGUOUS.test(text) ? NaN : Number(digits), word];
}

/**
 * @param {string} text Such as `12,5`, `50%` or `30 degrees`.
 * @returns {number} NaN if it is no number.
 */
export function readNumber(text) {
  const [number, word] = split(text);
  return /^(|%|per ?cent|[°º]|deg|degrees?)$/.test(word) ? number : NaN;
}

/**
 * @param {string} text Such as `12.5`, `3 cm`, `48"` or `4 feet`.
 * @param {Units} units Of a bare number, and of the result.
 * @returns {number} NaN if it is no length.
 */
export function readLength(text, units) {
  const [number, word] = split(text);
  const unit = Object.keys(SPELLINGS).find((name) => SPELLINGS[name].test(word || units));
  return unit ? tidy((number * MM_IN[unit]) / MM_IN[units]) : NaN;
}
