// The tool for each question, and the verbs that put those questions.

import { openOrders, openPlan } from "../dialogs/turn.js";
import { state, update } from "../state/store.js";
import { findModel, isModel } from "../table/pieces.js";
import { iconButton } from "../ui/controls.js";
import { ICONS } from "../ui/icons.js";
import { counted } from "../ui/words.js";
import { addScene } from "./add.js";
import * as byHand from "./by-hand.js";
import { editScene } from "./edit.js";
import { choose, clear, grab, moveQuestion, shootQuestion, tap, verbOf } from "./hands.js";
import { measureScene, passageScene } from "./measure.js";
import { moveScene, unitMoveScene } from "./move.js";
import { barrageScene, breakthroughScene, coherencyScene, coverScene } from "./plans.js";
import { screenScene, viewScene } from "./plans.js";
import { replayScene } from "./replay.js";
import { sailScene } from "./sail.js";
import { sightScene, targetsScene } from "./shoot.js";
import { statusScene } from "./status.js";
import { withRemedy } from "./tapes.js";
import { hasOrders, hasSpeeds } from "./verdicts.js";

/** @import { Model, Question } from "../types.js" */
/** @import { Scene } from "./scene.js" */

/** @type {Map<string, (model: Model) => Scene | null>} */
const ABOUT_A_MODEL = new Map(
  Object.entries({
    sight: sightScene,
    reach: moveScene,
    route: moveScene,
    move: moveScene,
    sail: sailScene,
    view: viewScene,
    cover: coverScene,
    screen: screenScene,
    breakthrough: breakthroughScene,
  }),
);

/** @type {Map<string, () => Scene | null>} */
const OTHERS = new Map(
  Object.entries({
    targets: targetsScene,
    unit_move: unitMoveScene,
    coherency: coherencyScene,
    barrage: barrageScene,
    measure: measureScene,
    passage: passageScene,
    add: addScene,
    edit: editScene,
    replay: replayScene,
  }),
);

/** @returns {Scene} A question that no tool can show gives way to how the turn stands. */
export function presentScene() {
  const { ask, model: id } = state.question;
  const model = findModel(state.table, id);
  const own = (model && ABOUT_A_MODEL.get(ask)?.(model)) ?? OTHERS.get(ask)?.() ?? statusScene();
  const handles = [...(own.handles ?? []), ...(byHand.isOn() ? byHand.turnHandles() : [])];
  const isUnchosen = ["sight", "reach"].includes(ask) && !state.selected.length;
  /** @type {Scene["tap"]} */
  const firstTap = (press) => {
    if (press.model) clear();
    (press.model ? tap : (own.tap ?? tap))(press);
  };
  return withRemedy({ grab, tap, verbs, ...own, handles, ...(isUnchosen && { tap: firstTap }) });
}

function verbs() {
  const { question, pack, game } = state;
  const pieces = byHand.selectedPieces();
  const [piece] = pieces;
  const model = pieces.length === 1 && isModel(piece) ? piece : null;
  const isAsker = question.model === piece?.id || (question.unit ?? null) === model?.unit;
  /** @type {(icon: string, label: string, wanted: Question, isOwn?: boolean) => HTMLElement} */
  const verb = (icon, label, wanted, isOwn = isAsker) => {
    const pressed = isOwn && verbOf(wanted) === verbOf(question);
    const open = wanted.ask === "edit";
    const leave = () => (model ? choose(model, "status") : clear());
    const act = () => (pressed ? leave() : update({ question: wanted, open }));
    return iconButton(icon, label, act, { pressed });
  };
  const plan = iconButton(ICONS.plan, "Plan", () => openPlan(model));
  if (!piece) {
    return [
      verb(ICONS.plus, "Add", { ask: "add" }, true),
      verb(ICONS.measure, "Measure", { ask: "measure" }, true),
      hasOrders(pack) && plan,
      game.actions.length > 0 && verb(ICONS.replay, "Replay", { ask: "replay" }, true),
    ];
  }
  const name = `Remove ${pieces[1] ? counted(pieces.length, "piece") : piece.id}`;
  return [
    model && verb(ICONS.shoot, "Shoot", shootQuestion(model)),
    model && hasSpeeds(pack) && verb(ICONS.sail, "Sail", moveQuestion(model)),
    model && !hasSpeeds(pack) && hasOrders(pack) && verb(ICONS.move, "Move", moveQuestion(model)),
    model && hasOrders(pack) && iconButton(ICONS.orders, "Orders", () => openOrders(model)),
    verb(ICONS.measure, "Measure", { ask: "measure", model: piece.id }),
    model && (hasOrders(pack) || pack.positions.length > 0) && plan,
    verb(ICONS.edit, "Edit", { ask: "edit" }, true),
    iconButton(ICONS.delete, "Remove", byHand.remove, { kind: "danger", name }),
  ];
}
