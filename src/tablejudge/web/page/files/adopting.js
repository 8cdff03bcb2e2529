// Puts a table from elsewhere in front of the player, as one step that undo takes back.

import { showModels, showTable } from "../board/camera.js";
import { server } from "../referee/server.js";
import { NO_CHOICE } from "../state/choice.js";
import { edit } from "../state/history.js";
import { state, USUAL_SLACK } from "../state/store.js";
import { modelsOf } from "../table/pieces.js";
import { scaledBox } from "../table/points.js";
import { mmPer, unitsOf } from "../table/units.js";
import { fromBase64 } from "./bytes.js";

/** @import { Opened, Table } from "../types.js" */
/** @import { Session, Work } from "../state/store.js" */

export const WAY_BACK = "Undo brings back the table that you had.";

/**
 * Change the table in a way that may change its rules or units.
 * @param {Table} table
 * @param {Partial<Work & Session>} [changes]
 */
export async function revise(table, changes) {
  edit({ table, pack: await server.pack(table.rules, unitsOf(table)), ...changes });
}

/**
 * Start on another table.
 * @param {Pick<Opened, "name" | "table"> & Partial<Opened>} opened
 * @param {Partial<Work & Session>} [changes]
 */
export async function adopt({ name, table, source = null, picture, game }, changes) {
  await revise(table, {
    game,
    choice: NO_CHOICE,
    file: { name, source },
    underlay: picture
      ? {
          picture: fromBase64(picture.url.split(",")[1]),
          box: scaledBox(picture.box, mmPer(table)),
        }
      : null,
    slack: USUAL_SLACK,
    tool: modelsOf(table).length ? "" : "models",
    selected: [],
    invited: false,
    more: false,
    dialog: null,
    ...changes,
  });
  if (state.underlay) showTable();
  else showModels();
}
