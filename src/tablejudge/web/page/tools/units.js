// Units: whole detachments, their moves, their orders and their coherency.

import { ask } from "../referee/asking.js";
import { standing } from "../referee/standing.js";
import { NO_PLAN } from "../state/choice.js";
import { choose, state, tell, update } from "../state/store.js";
import { hasMovement } from "../table/options.js";
import { findModel, isModel, membersOf, unitNamesOf } from "../table/pieces.js";
import { field, segments, select } from "../ui/controls.js";
import { counted } from "../ui/words.js";
import { selectionButtons, setUpVerdict } from "./editing.js";
import { chooseModel } from "./fields.js";
import { ordersField, turnRow, waitingSection } from "./phase.js";
import { newDetachmentSection } from "./recruiting.js";
import { dragPieces, selectedPieces, turnHandles } from "./selection.js";
import { dragUnit, unitMoveScene } from "./unit-move.js";
import { verdictOf } from "./verdicts.js";

/** @import { Model, Table } from "../types.js" */
/** @import { Scene, Tool } from "../board/scene.js" */
/** @import { Ruling } from "../referee/asking.js" */

/** @type {Tool} */
export const units = {
  name: "units",
  label: "Units",
  icon: "M3 14h6v6H3ZM15 14h6v6h-6ZM9 3h6v6H9ZM7 14l3-5M17 14l-3-5",
  suits: hasMovement,
  opens: {
    coherency: ({ unit }, table) => ({ model: firstOf(table, unit) }),
    unit_move: ({ unit, to, target }, table) => ({
      model: firstOf(table, unit),
      goal: to,
      charge: firstOf(table, target) ?? target,
    }),
  },
  scene,
  enter,
};

/** @type {(table: Table, unit: unknown) => string | undefined} */
const firstOf = (table, unit) => membersOf(table, String(unit)).at(0)?.id;

/** @param {boolean} byHand Whether a drag sets the unit down with no ruling. */
function setByHand(byHand) {
  choose({ ...NO_PLAN, settings: { ...state.choice.settings, byHand } });
}

function enter() {
  setByHand(false);
  const model = findModel(state.table, state.choice.model);
  const [unit] = unitNamesOf(state.table);
  if (model?.unit !== undefined) selectWithUnit(model);
  else if (unit !== undefined) selectUnit(unit);
}

/** @returns {Scene} */
function scene() {
  const { table } = state;
  const unit = (selectedPieces().find(isModel) ?? findModel(table, state.choice.model))?.unit;
  const byHand = state.choice.settings.byHand === true;
  const dragField = segments(
    "A drag",
    [
      ["move", "Moves by the rules"],
      ["place", "Places by hand"],
    ],
    byHand ? "place" : "move",
    (way) => setByHand(way === "place"),
  );
  const names = unitNamesOf(table);
  /** @type {[string, string][]} */
  const none = unit === undefined ? [["", "Choose one"]] : [];
  const chooser =
    names.length > 0 && field("Unit", select([...none, ...names], unit ?? "", selectUnit));
  /** @type {Scene} */
  const shared = {
    verdict: setUpVerdict(counted(names.length, "unit"), "Tap a stand, or add a detachment."),
    panel: () => [turnRow(), chooser],
    more: () => [waitingSection(), newDetachmentSection(() => setByHand(true))],
    aboutPhase: true,
    hint: byHand
      ? "Drag any stand to place its whole detachment, with no ruling."
      : "Drag any stand to move its whole detachment, onto an enemy to charge.",
    handles: byHand ? turnHandles() : [],
    grab: (press) => {
      if (!press.model) return undefined;
      selectWithUnit(press.model);
      const { model } = press;
      if (byHand) return dragPieces(model, press);
      if (model.unit !== undefined) return dragUnit(membersOf(table, model.unit), model, press);
      tell(`${model.id} is in no unit. Drag it in Move.`);
      return undefined;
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
  /** @type {Scene} */
  const idle = {
    ...shared,
    verdict: verdictOf(ruling, ({ coherent }) => ({
      word: coherent ? "Coherent" : "Not coherent",
      tone: coherent ? "good" : "bad",
      detail: `${unit}: ${counted(members.length, "stand")}, ${waiting} yet to move`,
    })),
    panel: () => [
      turnRow(),
      ordersField(members, { unit }),
      dragField,
      byHand && state.selected.length > 0 && selectionButtons(),
      chooser,
    ],
    evidence: [ruling],
  };
  return byHand ? idle : unitMoveScene(unit, members, idle);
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
