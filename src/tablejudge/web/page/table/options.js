// What the rules in play are: a pack's, with the table's own options over them.

/** @import { OptionValue, Pack, Table } from "../types.js" */

/** @type {(name: string, table: Table, pack: Pack) => OptionValue | undefined} */
export const optionValue = (name, table, pack) =>
  table.options?.[name] ?? pack.options.find((option) => option.name === name)?.value;

/** @type {(table: Table, name: string, value: OptionValue) => Table} */
export const withOption = (table, name, value) => ({
  ...table,
  options: { ...table.options, [name]: value },
});

/** @type {(table: Table, pack: Pack) => boolean} If not, no model is called pinned. */
export const pinningHolds = (table, pack) => !optionValue("pinned_may_move", table, pack);

/** @param {Pack} pack */
export const hasMovement = (pack) => Object.keys(pack.orders).length > 0;

/** @param {Pack} pack */
export const hasShooting = (pack) => pack.positions.length > 0;
