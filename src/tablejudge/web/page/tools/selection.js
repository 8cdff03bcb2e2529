// What can be done to the selected pieces, by hand, key or button.

import { pixels, reveal } from "../board/camera.js";
import { edit } from "../state/history.js";
import { shown } from "../state/shown.js";
import { state, tell, update } from "../state/store.js";
import {
  boxOfPieces,
  changed,
  findPieces,
  freeName,
  isModel,
  membersOf,
  modelsOf,
  shifted,
  turnedAbout,
  unitNamesOf,
  withAdded,
  withChanged,
  without,
} from "../table/pieces.js";
import { findFreeGround, shiftIntoContact } from "../table/placing.js";
import { bearing, middleOf, minus, plus, turned } from "../table/points.js";
import { baseOf, extentOf } from "../table/shapes.js";
import { mmPer, rounded } from "../table/units.js";
import { counted } from "../ui/words.js";

/** @import { Model, Piece, Point, Table } from "../types.js" */
/** @import { Drag, Handle, Press } from "../board/scene.js" */

const SNAP_PX = 8;
const MOST_SNAP_MM = 6;
const HANDLE_PX = 34;

export const selectedPieces = () => findPieces(state.table, state.selected);

/**
 * Move the selection with no ruling, and say so if a phase is under way.
 * @type {(change: (piece: Piece) => Piece, table?: Table) => void}
 */
function rearrange(change, table = state.table) {
  const ids = selectedPieces().flatMap((piece) => (isModel(piece) ? piece.id : []));
  const held = ids.some((id) => shown.standing.pinned.includes(id));
  edit({ table: withChanged(table, state.selected, change) });
  if (!held && !(ids.length && modelsOf(table).some(({ moved }) => moved))) return;
  const who = ids.length > 1 ? counted(ids.length, "model") : ids[0];
  tell(`Moved ${who} by hand, outside the rules. Undo takes it back.`);
}

/** @param {Point} by */
export function shift(by) {
  rearrange((piece) => shifted(piece, by));
}

/** @param {number} degrees */
export function turn(degrees) {
  if (!selectedPieces().length) return;
  const pivot = pivotOf(selectedPieces());
  rearrange((piece) => turnedAbout(piece, pivot, degrees));
}

/** @type {(group: Piece[]) => Point} A point that turning the group leaves where it is. */
export function pivotOf(group) {
  const points = group.flatMap((piece) => {
    if (isModel(piece)) return [piece.at];
    return piece.circle ? [piece.circle.at] : (piece.polygon ?? piece.line ?? []);
  });
  const [x, y] = points.reduce(plus);
  return [x / points.length, y / points.length];
}

export function remove() {
  if (selectedPieces().length) edit({ table: without(state.table, state.selected), selected: [] });
}

export function duplicate() {
  // A copy is not in the photo.
  const originals = selectedPieces().map((piece) => changed(piece, { marks: undefined }));
  if (!originals.length) return;
  if (originals.every(isModel)) return addOnFreeGround(originals.map(reassigned));
  const aside = rounded(pixels(24), state.table);
  edit(
    withAdded(
      state.table,
      originals.map((piece) => shifted(piece, [aside, -aside])),
    ),
  );
}

/** @param {Model[]} models They land together, as near as they can to where they are. */
export function addOnFreeGround(models) {
  const by = findFreeGround(models, state.table, state.pack);
  if (!by) return tell("There is no free ground for that. Make room, or add something smaller.");
  const landed = models.map((model) => shifted(model, by));
  edit(withAdded(state.table, landed));
  reveal(landed);
}

/** @type {(model: Model) => Model} The copy of a whole detachment is a detachment of its own. */
function reassigned(model) {
  if (model.unit === undefined) return model;
  const members = membersOf(state.table, model.unit);
  const whole = members.length > 1 && members.every(({ id }) => state.selected.includes(id));
  return whole ? { ...model, unit: freeName(model.unit, unitNamesOf(state.table)) } : model;
}

export function snapToNearest() {
  const model = selectedPieces().find(isModel);
  if (!model) return;
  const by = shiftIntoContact(model, unselectedModels(), state.pack, Infinity);
  if (by) shift(by);
  else tell("There is no other base that it can touch.");
}

const unselectedModels = () => modelsOf(state.table).filter((m) => !state.selected.includes(m.id));

/**
 * Select a piece, or with Shift add it to the selection or take it out.
 * @type {(piece: Piece | undefined, press: Press) => void}
 */
export function pick(piece, press) {
  const { selected } = state;
  if (!piece) update({ selected: [] });
  else if (!press.shift) update({ selected: [piece.id] });
  else if (!selected.includes(piece.id)) update({ selected: [...selected, piece.id] });
  else update({ selected: selected.filter((id) => id !== piece.id) });
}

/**
 * Start dragging `lead`, with the rest of the selection if it is part of it.
 * @type {(lead: Piece, press: Press) => Drag}
 */
export function dragPieces(lead, press) {
  if (!state.selected.includes(lead.id)) update({ selected: [lead.id] });
  const { table } = state;
  const others = unselectedModels();
  return (now) => {
    const [x, y] = minus(now.at, press.at);
    /** @type {Point} */
    const byHand = [rounded(x, table), rounded(y, table)];
    const snaps = isModel(lead) && !now.alt;
    const by = snaps
      ? plus(byHand, snapShift({ ...lead, at: plus(lead.at, byHand) }, others))
      : byHand;
    rearrange((piece) => shifted(piece, by), table);
  };
}

/** @type {(model: Model, others: Model[]) => Point} */
function snapShift(model, others) {
  const reach = Math.min(pixels(SNAP_PX), MOST_SNAP_MM / mmPer(state.table));
  return (state.snap && shiftIntoContact(model, others, state.pack, reach)) || [0, 0];
}

/** @type {(press: Press) => Drag | undefined} */
export const grabModel = (press) => press.model && dragPieces(press.model, press);

/** @returns {Handle[]} The handle that turns the selection: off the bow of a single model. */
export function turnHandles() {
  const group = selectedPieces();
  if (!group.length) return [];
  const [first] = group;
  const single = group.length === 1 && isModel(first) ? first : null;
  const box = boxOfPieces(group, state.pack);
  const ahead = single ? extentOf(baseOf(single, state.pack)).length / 2 : (box[3] - box[1]) / 2;
  const at = plus(middleOf(box), turned([0, ahead + pixels(HANDLE_PX)], single?.facing ?? 0));
  return [{ at, kind: "turn", label: "Turn handle", grab: dragTurn }];
}

/** @type {(press: Press) => Drag} In whole degrees, or with Shift in steps of 15. */
function dragTurn(press) {
  const { table } = state;
  const [first] = selectedPieces();
  const facing = isModel(first) ? (first.facing ?? 0) : 0;
  const pivot = pivotOf(selectedPieces());
  return (now) => {
    const step = now.shift ? 15 : 1;
    const wanted = facing + bearing(pivot, now.at) - bearing(pivot, press.at);
    const degrees = Math.round(wanted / step) * step - facing;
    rearrange((piece) => turnedAbout(piece, pivot, degrees), table);
  };
}
