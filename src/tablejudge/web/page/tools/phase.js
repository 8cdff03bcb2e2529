// The controls of a turn: orders, moves, casualties and the next turn. The referee plays each.

import { playActions } from "../game/playing.js";
import { server } from "../referee/server.js";
import { standing } from "../referee/standing.js";
import { attempt, state, tell } from "../state/store.js";
import { pinningHolds } from "../table/options.js";
import { findModel, modelsOf, sidesOf } from "../table/pieces.js";
import { listed } from "../table/traits.js";
import { button, section, segments } from "../ui/controls.js";
import { el } from "../ui/dom.js";
import { counted, spokenChoices } from "../ui/words.js";
import { chooseModel } from "./fields.js";

/** @import { Model } from "../types.js" */
/** @import { Answer, DeclaredMove, Status } from "../referee/answers.js" */

const MOST_LISTED = 12;
const MOST_NAMED = 3;

/**
 * @param {Model[]} models No button is pressed if their orders differ.
 * @param {{model: string} | {unit: string}} whom
 */
export function ordersField(models, whom) {
  const given = [...new Set(models.map(({ orders }) => orders ?? ""))];
  const choices = spokenChoices(listed(state.pack.orders, given));
  return segments(
    "Orders",
    [...choices, ["", "None"]],
    given.length > 1 ? null : given[0],
    (name) => playActions([{ do: "orders", ...whom, orders: name || null }], {}),
  );
}

/** @param {Model} model Its own, if they allow a charge. */
export const chargeOrders = ({ orders = "" }) =>
  [orders, ...listed(state.pack.orders)].find((name) => state.pack.orders[name]?.charge) ?? null;

/** @param {DeclaredMove[]} moves */
export async function makeMoves(moves) {
  const played = await playActions(moves.map((move) => ({ do: "move", ...move })));
  if (!played) return;
  const movers = moves.map(({ model }) => model);
  const pins = played.actions.flatMap((move) => move.pins ?? []);
  const held = pins.length > 0 && pinningHolds(state.table, state.pack);
  tell(`Moved ${named(movers)}.${held ? ` Now pinned: ${named(pins)}.` : ""}`);
}

/** @param {string[]} ids */
const named = (ids) => (ids.length > MOST_NAMED ? counted(ids.length, "model") : ids.join(", "));

async function nextTurn() {
  const [{ answer }, played] = await Promise.all([
    server.ask({ ask: "status", table: state.table }, false),
    playActions([{ do: "next-turn" }]),
  ]);
  if (!played) return;
  const ended = /** @type {Status & Answer} */ (answer);
  tell(played.headline, [
    ...ended.incoherent_units.map((unit) => `${unit} ended the last one out of coherency.`),
    ...ended.mixed_orders.map((unit) => `${unit} ended the last one with mixed orders.`),
  ]);
}

/** @param {string} id */
async function removeCasualty(id) {
  const played = await playActions([{ do: "remove", id }]);
  if (played) tell(`${played.headline} Undo brings it back.`);
}

/** The turn, the way to the next, and the way off the table for the model that was last tapped. */
export function turnRow() {
  const { table, selected, choice } = state;
  const tapped = selected.length === 1 ? selected[0] : selected.find((id) => id === choice.model);
  const model = findModel(table, tapped ?? null);
  return el(
    "div",
    { class: "turn", role: "group", "aria-label": "The turn" },
    el("b", {}, `Turn ${table.turn ?? 1}`),
    model && button(`Remove ${model.id}`, () => removeCasualty(model.id), { kind: "danger" }),
    button("Next turn", () => attempt(nextTurn)),
  );
}

export function waitingSection() {
  const { table, choice } = state;
  const { waiting: known } = standing(table);
  const ids = new Set(known);
  const rows = sidesOf(table).map((side) => {
    const waiting = modelsOf(table).filter((model) => model.side === side && ids.has(model.id));
    const chips = waiting
      .slice(0, MOST_LISTED)
      .map(({ id }) => button(id, () => chooseModel(id), { pressed: id === choice.model }));
    const more = waiting.length - chips.length;
    return el(
      "div",
      { class: "chips waiting", role: "group", "aria-label": side },
      el("b", {}, `${side}: ${known ? waiting.length : "…"}`),
      ...chips,
      more > 0 && el("small", {}, `and ${more} more`),
    );
  });
  return section("Yet to move", ...rows);
}
