// Lengths as players type and read them.

/** @import { Table, Units } from "../types.js" */

/** @type {Record<string, number>} */
export const MM_IN = { mm: 1, cm: 10, m: 1000, in: 25.4, '"': 25.4, ft: 304.8, "'": 304.8 };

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
export const say = (length, table) =>
  `${figure(length, DECIMALS[unitsOf(table)])} ${unitsOf(table)}`;

/**
 * A length no finer than a hand can place, so that saved files stay readable.
 * @param {number} length
 * @param {Table} table
 */
export const rounded = (length, table) => Number(figure(length, DECIMALS[unitsOf(table)]));

/** @param {number} number Loses the noise of arithmetic, and nothing that a ruling could notice. */
export const tidy = (number) => Number(figure(number, 10));

/**
 * @param {string} text Such as `12,5` or `90°`.
 * @returns {number} NaN if it is no number.
 */
export function readNumber(text) {
  const digits = text.replace(",", ".").replace("−", "-").replace(/[°%]$/, "");
  return /^[+-]?(\d+\.?\d*|\.\d+)\s*$/.test(digits) ? Number(digits) : NaN;
}

/**
 * @param {string} text Such as `12.5`, `3 cm` or `48"`.
 * @param {Units} units Of a bare number, and of the result.
 * @returns {number} NaN if it is no length.
 */
export function readLength(text, units) {
  const plain = text.toLowerCase().replace(/[”″]/, '"').replace(/[’′]/, "'");
  const [, digits, unit] = plain.match(/^(.*?)([a-z"']*)$/) ?? [];
  return tidy((readNumber(digits) * MM_IN[unit || units]) / MM_IN[units]);
}
