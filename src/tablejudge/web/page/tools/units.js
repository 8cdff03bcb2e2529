// Units: whole detachments, their orders and their coherency.

import { ask } from "../referee/asking.js";
import { standing } from "../referee/standing.js";
import { state, update } from "../state/store.js";
import { hasMovement } from "../table/options.js";
import { findModel, isModel, membersOf, unitNamesOf } from "../table/pieces.js";
import { field, select } from "../ui/controls.js";
import { counted } from "../ui/words.js";
import { selectionButtons, setUpVerdict } from "./editing.js";
import { chooseModel } from "./fields.js";
import { newPhaseButton, ordersField, waitingSection } from "./phase.js";
import { newDetachmentSection } from "./recruiting.js";
import { dragPieces, turnHandles } from "./selection.js";
import { verdictOf } from "./verdicts.js";

/** @import { Model } from "../types.js" */
/** @import { Scene, Tool } from "../board/scene.js" */
/** @import { Ruling } from "../referee/asking.js" */

/** @type {Tool} */
export const units = {
  name: "units",
  label: "Units",
  icon: "M3 14h6v6H3ZM15 14h6v6h-6ZM9 3h6v6H9ZM7 14l3-5M17 14l-3-5",
  suits: hasMovement,
  opens: { coherency: ({ unit }, table) => ({ model: membersOf(table, String(unit)).at(0)?.id }) },
  scene,
  enter,
};

function enter() {
  const names = unitNamesOf(state.table);
  const unit = findModel(state.table, state.choice.model)?.unit ?? names.at(0);
  if (unit !== undefined) selectUnit(unit);
}

/** @returns {Scene} */
function scene() {
  const { table } = state;
  const unit = findModel(table, state.selected.at(0) ?? state.choice.model)?.unit;
  const names = unitNamesOf(table);
  /** @type {[string, string][]} */
  const none = unit === undefined ? [["", "Choose one"]] : [];
  const chooser =
    names.length > 0 && field("Unit", select([...none, ...names], unit ?? "", selectUnit));
  /** @type {Scene} */
  const shared = {
    verdict: setUpVerdict(counted(names.length, "unit"), "Tap a stand, or add a detachment."),
    panel: () => [chooser],
    more: () => [newDetachmentSection(), waitingSection(), newPhaseButton()],
    aboutPhase: true,
    hint: "Drag any stand to move its whole detachment.",
    handles: turnHandles(),
    grab: (press) => {
      if (!press.model) return undefined;
      selectWithUnit(press.model);
      return dragPieces(press.model, press);
    },
    tap: ({ model }) => model && selectWithUnit(model),
    pick: (piece) => isModel(piece) && selectWithUnit(piece),
  };
  if (unit === undefined) return shared;
  const members = membersOf(table, unit);
  /** @type {Ruling<{coherent: boolean}>} */
  const ruling = ask("coherency", { ask: "coherency", table, unit });
  const { waiting: ids } = standing(table);
  const waiting = ids ? members.filter(({ id }) => ids.includes(id)).length : "…";
  return {
    ...shared,
    verdict: verdictOf(ruling, ({ coherent }) => ({
      word: coherent ? "Coherent" : "Not coherent",
      tone: coherent ? "good" : "bad",
      detail: `${unit}: ${counted(members.length, "stand")}, ${waiting} yet to move`,
    })),
    panel: () => [chooser, ordersField(members), state.selected.length > 0 && selectionButtons()],
    evidence: [ruling],
  };
}

/** @param {string} unit */
function selectUnit(unit) {
  const [first] = membersOf(state.table, unit);
  if (first) selectWithUnit(first);
}

/** @param {Model} model */
function selectWithUnit(model) {
  chooseModel(model.id);
  if (model.unit === undefined) return;
  update({ selected: membersOf(state.table, model.unit).map(({ id }) => id) });
}
