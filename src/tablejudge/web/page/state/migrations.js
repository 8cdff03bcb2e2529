// Opens what earlier releases stored: their links, and the games that they kept in the browser.

import { newGame } from "../game/record.js";
import { piecesOf, withChanged } from "../table/pieces.js";
import { mmPer, tidy } from "../table/units.js";
import { NO_CHOICE } from "./choice.js";
import { transact } from "./storage.js";
import { USUAL_SLACK } from "./store.js";

/** @import { Table } from "../types.js" */
/** @import { Work } from "./store.js" */

/** The first release kept one game for all tabs, and its pictures as a list of Blobs. */
export const readFirstFormat = () =>
  transact((store) => [store.get("work-1"), store.get("pictures-1")]);

/**
 * The first release kept a photo's worst error beside the table, as its slack. That counts as two
 * standard deviations of each piece.
 * @param {Table} table
 * @param {{mm: number, fromPhoto?: boolean}} slack
 * @returns {Pick<Work, "table" | "slack">}
 */
export function migrateSlack(table, { mm, fromPhoto }) {
  if (fromPhoto !== true) return { table, slack: { mm } };
  const error = tidy(mm / 2 / mmPer(table));
  const ids = piecesOf(table).map(({ id }) => id);
  return { table: withChanged(table, ids, (piece) => ({ error, ...piece })), slack: USUAL_SLACK };
}

/** @type {(step: Work) => Work} The first release kept no record, fewer choices and no speeds. */
export function migrateStep(step) {
  const { table, slack } = migrateSlack(step.table, step.slack);
  const choice = { ...NO_CHOICE, ...step.choice };
  const pack = step.pack.speeds ? step.pack : { ...step.pack, speeds: {} };
  return { ...step, table, slack, choice, pack, game: step.game ?? newGame(table) };
}
