// The measurement that would settle a ruling which is too close to call, taken on the card.

import { pathThrough } from "../board/pieces.js";
import { hasPhoto, retakeMark } from "../files/tracing.js";
import { server } from "../referee/server.js";
import { edit } from "../state/history.js";
import { attempt, state } from "../state/store.js";
import { boxOfPieces, changed, findPieces, piecesOf, withChanged } from "../table/pieces.js";
import { slidToMatch, tapeLine, withTape } from "../table/taping.js";
import { mmPer } from "../table/units.js";
import { button } from "../ui/controls.js";
import { svg } from "../ui/dom.js";
import { lengthField } from "./fields.js";

/** @import { Piece, Table } from "../types.js" */
/** @import { Verdict } from "../board/scene.js" */
/** @import { Ruling } from "../referee/asking.js" */

/** A piece this far from where its marks put it has been moved by hand. */
const MOVED_MM = 0.5;

/** @type {(ruling: Ruling) => Partial<Verdict> | undefined} */
export function remedyFor({ answer, question }) {
  if (!answer?.remedy) return undefined;
  const { tape, piece, mark } = answer.remedy;
  if (mark !== null && hasPhoto()) {
    const retake = () => attempt(() => retakeMark({ piece, mark }));
    return { remedy: { control: button("Mark that corner again", retake) } };
  }
  const ids = tape ?? [question.model, question.target ?? piece].map(String);
  const pair = [...new Set(ids)].flatMap((id) => findPieces(state.table, [id]));
  if (pair.length < 2) return undefined;
  const { from, to } = tapeLine(pair, state.pack);
  const take = (/** @type {number} */ gap) => attempt(() => takeTape(pair, gap));
  const rules = { min: 0, onclear: () => {}, placeholder: "The gap" };
  const control = lengthField(`Measure from ${ids[0]} to ${ids[1]}`, undefined, take, rules);
  const line = svg("path", { class: "ruler tape", d: pathThrough([from, to], false) });
  // The field's label says what the referee's doubt would.
  return { remedy: { control, mark: line }, doubt: null };
}

/** @type {(pair: Piece[], gap: number) => Promise<void>} */
async function takeTape(pair, gap) {
  const { table, pack } = state;
  const between = pair.map(({ id }) => id);
  const unmoved = table.tracing ? await unmovedIn(table) : [];
  const taped = between.every((id) => unmoved.includes(id))
    ? await refitted(withTape(table, between, gap), unmoved)
    : slidToMatch(table, pair, gap, pack);
  if (state.table !== table) throw new Error("The table changed meanwhile. Type the gap again.");
  edit({ table: taped });
}

/** @type {(table: Table) => Promise<string[]>} The pieces that stand where the photo has them. */
async function unmovedIn(table) {
  const traced = (await server.trace({ table })).table;
  const box = (/** @type {Table} */ on, /** @type {string} */ id) =>
    boxOfPieces(findPieces(on, [id]), state.pack).map((side) => side * mmPer(table));
  const stays = (/** @type {Piece} */ { id, marks }) =>
    marks && box(table, id).every((side, n) => Math.abs(side - box(traced, id)[n]) < MOVED_MM);
  return piecesOf(table)
    .filter(stays)
    .map(({ id }) => id);
}

/** @type {(table: Table, ids: string[]) => Promise<Table>} Only those pieces move. */
async function refitted(table, ids) {
  const fitted = (await server.trace({ table })).table;
  const moved = withChanged(table, ids, ({ id }) => findPieces(fitted, [id])[0]);
  return changed(moved, { tracing: fitted.tracing });
}
