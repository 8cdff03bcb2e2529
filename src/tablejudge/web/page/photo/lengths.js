// The tracing is in millimetres; the player reads and types the table's units.

import { mmPer, lengthText, unitsOf } from "../table/units.js";
import { field, numberInput } from "../ui/controls.js";

/** @import { Base, Table } from "../types.js" */

/** @type {(mm: number, table: Table) => string} */
export const sayMm = (mm, table) => lengthText(mm / mmPer(table), table);

/** @type {(label: string, mm: number, table: Table, onchange: (mm: number) => void) => HTMLElement} */
export function lengthField(label, mm, table, onchange) {
  const [units, scale] = [unitsOf(table), mmPer(table)];
  const input = numberInput(mm / scale, (length) => onchange(length * scale), {
    units,
    positive: true,
  });
  return field(`${label} (${units})`, input);
}

/** @type {(base: Base, table: Table) => Base} */
export function baseInMm(base, table) {
  const scale = mmPer(table);
  if ("diameter" in base) return { diameter: base.diameter * scale };
  return { length: base.length * scale, width: base.width * scale };
}
