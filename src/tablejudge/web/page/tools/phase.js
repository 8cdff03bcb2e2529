// The movement phase: giving orders, making moves, and starting afresh.

import { server } from "../referee/server.js";
import { NO_PLAN } from "../state/choice.js";
import { edit } from "../state/history.js";
import { attempt, state, tell } from "../state/store.js";
import { modelsOf, sidesOf, withFields } from "../table/pieces.js";
import { button, section, segments } from "../ui/controls.js";
import { el } from "../ui/dom.js";
import { spokenChoices } from "../ui/words.js";
import { chooseModel } from "./fields.js";

/** @import { Model, Pack } from "../types.js" */
/** @import { Answer, Answers, DeclaredMove } from "../referee/answers.js" */

const MOST_LISTED = 12;

/** @param {Pack} pack */
export const hasMovement = (pack) => Object.keys(pack.orders).length > 0;

/**
 * @param {Model[]} models
 * @param {string | null} shown
 */
export function ordersField(models, shown) {
  const ids = models.map(({ id }) => id);
  return segments("Orders", spokenChoices(Object.keys(state.pack.orders)), shown, (orders) =>
    edit({ table: withFields(state.table, ids, { orders }) }),
  );
}

/** @param {DeclaredMove[]} moves */
export function makeMoves(moves) {
  const { table } = state;
  return attempt(async () => {
    const reply = await server.ask({ ask: "phase", table, moves }, false);
    const phase = /** @type {Answers["phase"] & Answer} */ (reply.answer);
    if (state.table !== table) return;
    if (!phase.legal) throw new Error(phase.reasons[0]);
    const choice = { ...state.choice, ...NO_PLAN };
    edit({ table: { ...table, models: phase.table.models }, choice });
    const pins = phase.moves.flatMap((move) => move.pins);
    const movers = moves.map(({ model }) => model).join(", ");
    tell(`Moved ${movers}.${pins.length ? ` Now pinned: ${pins.join(", ")}.` : ""}`);
  });
}

function startPhase() {
  const ids = modelsOf(state.table).flatMap(({ id, moved }) => (moved ? id : []));
  edit({ table: withFields(state.table, ids, { moved: undefined }) });
  tell("A new phase: every model may move again.");
}

/** @param {string[]} pinned */
export function phaseSection(pinned) {
  const models = modelsOf(state.table);
  const rows = sidesOf(state.table).map((side) => {
    const waiting = models.filter((m) => m.side === side && !m.moved && !pinned.includes(m.id));
    const chips = waiting.slice(0, MOST_LISTED).map(({ id }) => button(id, () => chooseModel(id)));
    const more = waiting.length - chips.length;
    return el(
      "div",
      { class: "chips", role: "group", "aria-label": side },
      el("b", {}, `${side}: ${waiting.length}`),
      ...chips,
      more > 0 && el("small", {}, `and ${more} more`),
    );
  });
  const disabled = !models.some(({ moved }) => moved);
  return section("Yet to move", ...rows, button("Start a new phase", startPhase, { disabled }));
}
