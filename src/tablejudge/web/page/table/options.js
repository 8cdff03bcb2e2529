// Rule options: the table's own over its pack's.

/** @import { OptionValue, Pack, Table } from "../types.js" */

/** @type {(name: string, table: Table, pack: Pack) => OptionValue | undefined} */
export const optionValue = (name, table, pack) =>
  table.options?.[name] ?? pack.options.find((option) => option.name === name)?.value;

/** @type {(table: Table, name: string, value: OptionValue) => Table} */
export const withOption = (table, name, value) => ({
  ...table,
  options: { ...table.options, [name]: value },
});
