// The table after each action of the record. It is worked out once, so a step costs one action.

import { server } from "../referee/server.js";
import { redraft, tell } from "../state/store.js";
import { changed } from "../table/pieces.js";

/** @import { Table } from "../types.js" */
/** @import { Game } from "../game/record.js" */

/**
 * @typedef {object} Positions
 * @property {Table[]} [tables] The start comes first.
 * @property {number} [share] How much is done, if that is known.
 * @property {string} [refusal]
 */

/** @type {{game: Game, positions: Positions, aborter: AbortController} | null} */
let latest = null;

/** @type {(game: Game) => Positions} What is known so far. The page is drawn again as more is. */
export function positionsOf(game) {
  if (latest?.game !== game) {
    forgetPositions();
    latest = { game, positions: {}, aborter: new AbortController() };
    workOut(game, latest.positions, latest.aborter.signal);
  }
  return latest.positions;
}

export function forgetPositions() {
  latest?.aborter.abort();
  latest = null;
}

/** @type {(game: Game, positions: Positions, signal: AbortSignal) => Promise<void>} */
async function workOut(game, positions, signal) {
  const { start } = game;
  const onProgress = (/** @type {number} */ share) => redraft(positions, { share });
  try {
    const { tables, pieces, warnings } = await server.positions(game, { signal, onProgress });
    const piece = (/** @type {number} */ place) => pieces[place];
    const after = tables.map(({ models, terrain, ...rest }) =>
      changed(/** @type {Table} */ ({ ...rest, rules: start.rules }), {
        models: models?.map(piece),
        terrain: terrain?.map(piece),
      }),
    );
    redraft(positions, { tables: [start, ...after] });
    if (warnings.length) tell("This game is replayed as it was played.", warnings);
  } catch (error) {
    redraft(positions, { refusal: /** @type {Error} */ (error).message });
  }
}
