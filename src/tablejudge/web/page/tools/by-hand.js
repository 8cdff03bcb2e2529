// Placing by hand: what a drag, a key or a button does to the selected pieces, with no ruling.

import { pixels, reveal } from "../board/camera.js";
import { play, propose } from "../state/playing.js";
import { state, tell, update } from "../state/store.js";
import { adding, boxOfPieces, changed, findPieces, freeName, isModel } from "../table/pieces.js";
import { membersOf, modelsOf, pivotOf, placing, shifted } from "../table/pieces.js";
import { turnedAbout, unitNamesOf } from "../table/pieces.js";
import { findFreeGround, shiftIntoContact } from "../table/placing.js";
import { bearing, middleOf, minus, plus, turned } from "../table/points.js";
import { baseOf, extentOf } from "../table/shapes.js";
import { mmPer, rounded, roundedPoint } from "../table/units.js";
import { counted } from "../ui/words.js";
import { hasOrders, hasSpeeds } from "./verdicts.js";

/** @import { Model, Piece, Point } from "../types.js" */
/** @import { Drag, Handle, Press } from "./scene.js" */

const SNAP_PX = 8;
const MOST_SNAP_MM = 6;
const HANDLE_PX = 34;

/** There is no other way to move while setting up, or in a game with no rules of moving. */
export const isForced = () =>
  ["add", "edit"].includes(state.question.ask) || !(hasOrders(state.pack) || hasSpeeds(state.pack));

export const isOn = () => state.question.ask !== "replay" && (state.byHand || isForced());

export const selectedPieces = () => findPieces(state.table, state.selected);

const unselectedModels = () => modelsOf(state.table).filter((m) => !state.selected.includes(m.id));

/** @param {Piece} piece It joins the selection, or leaves it. */
export function toggle({ id }) {
  const others = state.selected.filter((other) => other !== id);
  update({ selected: state.selected.includes(id) ? others : [...others, id] });
}

/** @type {(by: Point, pieces?: Piece[]) => void} */
export function shift(by, pieces = selectedPieces()) {
  propose(pieces.map((piece) => placing(shifted(piece, by))));
}

/** @type {(degrees: number, pieces?: Piece[]) => void} */
export function turn(degrees, pieces = selectedPieces()) {
  propose(pieces.map((piece) => placing(turnedAbout(piece, pivotOf(pieces), degrees))));
}

export async function remove() {
  const ids = state.question.ask === "replay" ? [] : state.selected;
  const said = ids.length > 0 && (await play(ids.map((id) => ({ do: "remove", id }))));
  if (!said) return;
  const news = ids[1] ? `Removed ${counted(ids.length, "piece")}.` : said[0].headline;
  tell(`${news} Undo takes that back.`);
}

export function duplicate() {
  // A copy is not in the photo.
  const originals = selectedPieces().map((piece) => changed(piece, { marks: undefined }));
  const aside = rounded(pixels(24), state.table);
  const copies = originals.every(isModel)
    ? originals.map(reassigned)
    : originals.map((piece) => shifted(piece, [aside, -aside]));
  return add(() => copies, true);
}

/** @type {(model: Model) => Model} The copy of a whole unit is a unit of its own. */
function reassigned(model) {
  const members = membersOf(state.table, model.unit);
  const whole = members.length > 1 && members.every(({ id }) => state.selected.includes(id));
  const unit = whole ? freeName(String(model.unit), unitNamesOf(state.table)) : model.unit;
  return changed(model, { unit });
}

/**
 * Add pieces. Models land together, on the nearest free ground.
 * @param {() => Piece[]} wanted It is called in its turn, so that quick taps get names of their own.
 * @param {boolean} [select]
 */
export async function add(wanted, select) {
  /** @type {string[]} */
  let ids = [];
  const said = await play(() => {
    const pieces = wanted();
    const by = pieces.every(isModel) ? findFreeGround(pieces, state.now) : [0, 0];
    if (!by) throw new Error("There is no free ground for that. Make room, or add fewer.");
    const landed = pieces.map((piece) => shifted(piece, /** @type {Point} */ (by)));
    const actions = adding(state.now.table, landed);
    ids = actions.map(({ model, terrain }) => (model ?? terrain).id);
    return { actions };
  });
  if (said && select) update({ selected: ids });
  if (said && select) reveal(selectedPieces());
  return said;
}

export function snapToNearest() {
  const model = selectedPieces().find(isModel);
  const by = model && shiftIntoContact(model, unselectedModels(), state.pack, Infinity);
  if (by) shift(by);
  else tell("There is no other base that it can touch.");
}

/** @type {(lead: Piece, press: Press) => Drag} The rest of the selection comes too, if it is part of it. */
export function drag(lead, press) {
  const unit = state.whole && isModel(lead) ? membersOf(state.table, lead.unit) : [];
  if (!state.selected.includes(lead.id)) update({ selected: [lead.id] });
  const pieces = [...new Set([...selectedPieces(), ...unit])];
  const others = modelsOf(state.table).filter((model) => !pieces.includes(model));
  const reach = Math.min(pixels(SNAP_PX), MOST_SNAP_MM / mmPer(state.table));
  return (now) => {
    const by = roundedPoint(minus(now.at, press.at), state.table);
    const snaps = state.snap && !now.alt && isModel(lead);
    const snap = snaps && shiftIntoContact(shifted(lead, by), others, state.pack, reach);
    shift(plus(by, snap || [0, 0]), pieces);
  };
}

/** @returns {Handle[]} The handle that turns the selection lies off the bow of a single model. */
export function turnHandles() {
  const group = selectedPieces();
  const [first] = group;
  if (!first || (!group[1] && "circle" in first)) return [];
  const single = group.length === 1 && isModel(first) ? first : null;
  const box = boxOfPieces(group, state.pack);
  const ahead = single ? extentOf(baseOf(single, state.pack)).length / 2 : (box[3] - box[1]) / 2;
  const at = plus(middleOf(box), turned([0, ahead + pixels(HANDLE_PX)], single?.facing ?? 0));
  return [{ at, kind: "turn", label: "Turn handle", grab: dragTurn }];
}

/** @type {(press: Press) => Drag} It goes in whole degrees, or with Shift in steps of 15. */
function dragTurn(press) {
  const pieces = selectedPieces();
  const facing = isModel(pieces[0]) ? (pieces[0].facing ?? 0) : 0;
  const pivot = pivotOf(pieces);
  return (now) => {
    const step = now.shift ? 15 : 1;
    const wanted = facing + bearing(pivot, now.at) - bearing(pivot, press.at);
    turn(Math.round(wanted / step) * step - facing, pieces);
  };
}
