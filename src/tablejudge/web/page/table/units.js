// Lengths as players read them. The referee reads the ones that they type.

/** @import { Point, Table, Units } from "../types.js" */

/** Two lengths or shares this close differ only by arithmetic. */
export const NOISE = 1e-9;

/** @type {Record<string, number>} */
export const MM_IN = { mm: 1, cm: 10, in: 25.4 };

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

/** @type {(point: Point, table: Table) => Point} */
export const roundedPoint = ([x, y], table) => [rounded(x, table), rounded(y, table)];
