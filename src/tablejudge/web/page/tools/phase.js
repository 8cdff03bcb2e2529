// The movement phase: giving orders, making moves, and starting afresh.

import { server } from "../referee/server.js";
import { standing } from "../referee/standing.js";
import { NO_PLAN } from "../state/choice.js";
import { edit } from "../state/history.js";
import { attempt, state, tell } from "../state/store.js";
import { changed, findModel, modelsOf, sidesOf, withFields } from "../table/pieces.js";
import { listed } from "../table/traits.js";
import { button, section, segments } from "../ui/controls.js";
import { el } from "../ui/dom.js";
import { spokenChoices } from "../ui/words.js";
import { chooseModel } from "./fields.js";

/** @import { Model, Table } from "../types.js" */
/** @import { Answer, DeclaredMove, Phase } from "../referee/answers.js" */

const MOST_LISTED = 12;

/** @param {Model[]} models No button is pressed if their orders differ. */
export function ordersField(models) {
  const ids = models.map(({ id }) => id);
  const given = [...new Set(models.map(({ orders }) => orders ?? ""))];
  const choices = spokenChoices(listed(state.pack.orders, given));
  return segments(
    "Orders",
    [...choices, ["", "None"]],
    given.length > 1 ? null : given[0],
    (name) => edit({ table: withFields(state.table, ids, { orders: name || undefined }) }),
  );
}

/** @type {(table: Table, moves: DeclaredMove[]) => Promise<Phase & Answer>} */
async function play(table, moves) {
  const reply = await server.ask({ ask: "phase", table, moves }, false);
  return /** @type {Phase & Answer} */ (reply.answer);
}

/** @param {DeclaredMove[]} moves */
export function makeMoves(moves) {
  const { table } = state;
  return attempt(async () => {
    const phase = await play(table, moves);
    if (state.table !== table) return;
    if (!phase.legal) throw new Error(phase.reasons[0]);
    const choice = { ...state.choice, ...NO_PLAN };
    // A phase stores the orders of its moves, but the player may never have chosen them.
    const models = modelsOf(phase.table).map((model) =>
      changed(model, { orders: findModel(table, model.id)?.orders }),
    );
    edit({ table: { ...table, models }, choice });
    const pins = phase.moves.flatMap((move) => move.pins);
    const movers = moves.map(({ model }) => model).join(", ");
    tell(`Moved ${movers}.${pins.length ? ` Now pinned: ${pins.join(", ")}.` : ""}`);
  });
}

async function startPhase() {
  const { table } = state;
  const ended = await play(table, []);
  if (state.table !== table) return;
  const ids = modelsOf(table).flatMap(({ id, moved }) => (moved ? id : []));
  edit({ table: withFields(table, ids, { moved: undefined }) });
  tell("A new phase has begun.", [
    ...ended.incoherent_units.map((unit) => `${unit} ended the last one out of coherency.`),
    ...ended.mixed_orders.map((unit) => `${unit} ended the last one with mixed orders.`),
  ]);
}

export function newPhaseButton() {
  const disabled = !modelsOf(state.table).some(({ moved }) => moved);
  return button("Start a new phase", () => attempt(startPhase), { disabled });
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
