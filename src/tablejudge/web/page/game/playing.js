// Changes the table through the referee's actions.

import { server } from "../referee/server.js";
import { NO_PLAN } from "../state/choice.js";
import { edit } from "../state/history.js";
import { attempt, state } from "../state/store.js";
import { changed, piecesOf } from "../table/pieces.js";
import { alike } from "./record.js";

/** @import { Piece, Table } from "../types.js" */
/** @import { Answer } from "../referee/answers.js" */
/** @import { Choice } from "../state/choice.js" */
/** @import { Action } from "./record.js" */

/** @typedef {Answer & {legal: boolean, table: Table, actions: (Answer & {legal: boolean, pins?: string[]})[]}} Played */

const OVERTAKEN = "The table changed before the referee had answered, so that was not done.";

/** Each call waits for the one before, so that quick taps are all played. */
let playing = Promise.resolve();
let latest = "";

/**
 * Play all of them as one undo step, or none, and then the player is told why.
 * @param {Action[]} actions
 * @param {Partial<Choice>} [chosen] What changes in the choice once they are made.
 * @returns {Promise<Played | undefined>} Nothing, if they were not made.
 */
export async function playActions(actions, chosen = NO_PLAN) {
  const asked = JSON.stringify(actions);
  // A double tap would skip a turn.
  if (asked === latest) return undefined;
  latest = asked;
  /** @type {Played | undefined} */
  let played;
  playing = playing.then(() => attempt(async () => (played = await play(actions, chosen))));
  await playing;
  if (latest === asked) latest = "";
  return played;
}

/** @type {(actions: Action[], chosen: Partial<Choice>) => Promise<Played>} */
async function play(actions, chosen) {
  const { table, game } = state;
  const reply = await server.ask({ ask: "play", table, actions }, false);
  const played = /** @type {Played} */ (reply.answer);
  if (state.table !== table || state.dragging) throw new Error(OVERTAKEN);
  const refused = played.actions.find(({ legal }) => !legal);
  if (refused) throw new Error(refused.headline);
  edit({
    table: sharing(played.table, table),
    game: { ...game, actions: [...game.actions, ...actions] },
    choice: { ...state.choice, ...chosen },
  });
  return played;
}

/** @type {(after: Table, before: Table) => Table} Undo steps share what is unchanged, or keeping them is slow. */
function sharing(after, before) {
  const old = new Map(piecesOf(before).map((piece) => [piece.id, piece]));
  /** @type {<Sort extends Piece>(piece: Sort) => Sort} */
  const shared = (piece) =>
    alike(old.get(piece.id), piece) ? /** @type {typeof piece} */ (old.get(piece.id)) : piece;
  const { models, terrain } = after;
  return changed(after, {
    rules: before.rules,
    models: models?.map(shared),
    terrain: terrain?.map(shared),
  });
}
