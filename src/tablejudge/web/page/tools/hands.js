// What a tap and a drag mean on the board, unless the tool on show has its own use for them.

import { NOTHING_ASKED } from "../state/questions.js";
import { state, update } from "../state/store.js";
import { changed, findModel, membersOf } from "../table/pieces.js";
import { roundedPoint } from "../table/units.js";
import { button, iconButton } from "../ui/controls.js";
import { ICONS } from "../ui/icons.js";
import * as byHand from "./by-hand.js";
import { dragRoute, dragUnit } from "./move.js";
import { dragShip } from "./sail.js";
import { hasSpeeds } from "./verdicts.js";

/** @import { Model, Point, Question } from "../types.js" */
/** @import { Drag, Handle, Press } from "./scene.js" */

/** Each of these questions belongs to the verb of another. */
const KIN = {
  sight: "targets",
  route: "reach",
  move: "reach",
  unit_move: "reach",
  passage: "measure",
};

/** @type {(question: Question) => string} */
export const verbOf = ({ ask }) => (Object.hasOwn(KIN, ask) ? Reflect.get(KIN, ask) : ask);

/** @param {Partial<Question>} changes An undefined field is taken away. */
export const amend = (changes) => update({ question: changed(state.question, changes) });

export const clear = () => update({ question: NOTHING_ASKED, selected: [] });

/** @param {Model} model It speaks for its unit, if the player has it so. */
const asker = ({ id, unit }) => (state.whole && unit !== undefined ? { unit } : { model: id });

/** @type {(model: Model) => Question} */
export const shootQuestion = (model) =>
  state.pack.positions.length
    ? { ask: "targets", ...asker(model) }
    : { ask: "sight", model: model.id };

/** @type {(model: Model) => Question} */
export function moveQuestion(model) {
  if (hasSpeeds(state.pack)) return { ask: "sail", model: model.id };
  return { ask: "unit" in asker(model) ? "unit_move" : "reach", ...asker(model) };
}

/** @returns {Model | undefined} It is the model that asks, or one of the unit that does. */
export function subject() {
  const { table, question, selected } = state;
  const members = membersOf(table, question.unit);
  return (
    findModel(table, question.model) ?? members.find(({ id }) => id === selected[0]) ?? members[0]
  );
}

/** @type {(model: Model, verb?: string) => void} It takes over the verb, if that is one to go on with. */
export function choose(model, verb = verbOf(state.question)) {
  const { id } = model;
  const going = { reach: moveQuestion(model), sail: moveQuestion(model) };
  const looking = { view: { ask: verb, model: id }, cover: { ...state.question, model: id } };
  const question = new Map(Object.entries({ ...going, ...looking })).get(verb);
  update({ question: question ?? { ask: "status", model: id }, selected: [id] });
}

/** @type {(shooter: Model, target: Model) => void} */
export function aim(shooter, target) {
  const { factors, model, unit } = state.question;
  // Without arcs, the referee lists no shots for a unit.
  const by = state.pack.positions.length ? asker(shooter) : { model: shooter.id };
  const isSame = model === shooter.id || (unit ?? null) === shooter.unit;
  /** @type {Question} */
  const question =
    "unit" in by
      ? { ask: "targets", ...by, target: target.unit ?? target.id }
      : { ask: "sight", ...by, target: target.id };
  // What is true of the shooter holds for its next shot too.
  update({ question: changed(question, isSame ? { factors } : {}), selected: [target.id] });
}

/** @param {Model} model A second tap on the target makes it the one that asks. */
export function isNewTarget(model) {
  const side = subject()?.side;
  const isTappedAgain = state.selected[0] === model.id && state.question.target !== undefined;
  const isTarget = [model.id, model.unit].includes(state.question.target ?? "");
  return side !== undefined && model.side !== side && !(isTappedAgain && isTarget);
}

/** @param {Press} press */
export function tap({ model, terrain, shift }) {
  const piece = model ?? terrain;
  const shooter = subject();
  if (piece && shift && byHand.isOn()) byHand.toggle(piece);
  else if (model && shooter && isNewTarget(model)) aim(shooter, model);
  else if (model) choose(model);
  // A ruling stays on show while the terrain in it is moved by hand.
  else if (terrain && byHand.isOn()) update({ selected: [terrain.id] });
  else update({ question: NOTHING_ASKED, selected: terrain ? [terrain.id] : [] });
}

/** @type {(press: Press) => Drag | undefined} */
export function grab(press) {
  const { model, terrain } = press;
  if (byHand.isOn()) {
    const piece = model ?? (terrain && state.selected.includes(terrain.id) ? terrain : undefined);
    return piece && byHand.drag(piece, press);
  }
  if (!model) return undefined;
  update({ selected: [model.id] });
  if (hasSpeeds(state.pack)) return dragShip(model, model.at, press);
  return "unit" in asker(model) ? dragUnit(model, press) : dragRoute(model, model.at, press);
}

/** @type {(label: string, at: Point, onchange: (at: Point) => void) => Handle} */
export const pointHandle = (label, at, onchange) => ({
  at,
  kind: "point",
  label,
  grab: () => (now) => onchange(roundedPoint(now.at, state.table)),
  tap: () => {},
});

/** @type {(model: Model | undefined, again: (model: Model) => void) => HTMLElement | false} */
export function unitSwitch(model, again) {
  if (model?.unit === undefined) return false;
  const pressed = state.question.ask === "status" ? state.whole : state.question.unit !== undefined;
  const toggle = () => {
    update({ whole: !pressed });
    again(model);
  };
  return button("Whole unit", toggle, { pressed });
}

/** @param {() => unknown} cancel */
export const cancelButton = (cancel) => iconButton(ICONS.close, "Cancel", cancel);
