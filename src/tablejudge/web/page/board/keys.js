// The keyboard: undo anywhere, and the rest while the board has the focus.

import { beginDrag, cancelDrag, endDrag, redo, undo } from "../state/history.js";
import { shown } from "../state/shown.js";
import { state, update } from "../state/store.js";
import { isModel, modelsOf } from "../table/pieces.js";
import { times } from "../table/points.js";
import { unitsOf } from "../table/units.js";
import * as selection from "../tools/selection.js";
import { part } from "../ui/dom.js";
import { pan, showTable, zoom } from "./camera.js";

/** @import { Point } from "../types.js" */
/** @import { Scene } from "./scene.js" */

/** @type {Record<string, Point>} */
const ARROWS = { arrowleft: [-1, 0], arrowright: [1, 0], arrowup: [0, 1], arrowdown: [0, -1] };
/** @type {Record<string, number>} */
const TURNS = { q: -1, e: 1 };
const STEP = { mm: 1, cm: 0.1, in: 0.05 };
const PAN_PX = 60;

export const KEYS = [
  ["N, P", "Pick the next or previous piece"],
  ["Arrows", "Move it, or where it is going; with Shift, ten times as far"],
  ["Q, E", "Turn it, or its last waypoint, by 1°; with Shift, by 15°"],
  ["C", "Snap it into contact with the nearest base"],
  ["D", "Duplicate it"],
  ["Delete", "Delete it, or the last waypoint or corner"],
  ["Enter", "As a tap on it; or make the move, or finish the terrain"],
  ["Escape", "Call off the drag, the plan or the selection"],
  ["Ctrl + arrows", "Pan"],
  ["+, −, 0", "Zoom in, zoom out, show the whole table"],
  ["Ctrl + Z, Ctrl + Y", "Undo, redo"],
];

/** Whether a held key, not a pointer, is what keeps the drag going. */
let holding = false;

export function listenToKeys() {
  const board = part("board");
  board.addEventListener("keydown", (event) => run(event, boardAction(event, shown.scene)));
  board.addEventListener("keyup", letGo);
  board.addEventListener("blur", letGo);
  document.addEventListener("keydown", (event) => run(event, historyAction(event)));
}

/** @type {(event: KeyboardEvent, action: (() => void) | undefined) => void} */
function run(event, action) {
  if (!action) return;
  event.preventDefault();
  action();
}

/** @param {KeyboardEvent} event */
function historyAction({ key, ctrlKey, metaKey, shiftKey, target }) {
  const busy = target instanceof Element && target.closest("input[type=text], dialog");
  if (busy || !(ctrlKey || metaKey)) return undefined;
  return { z: shiftKey ? redo : undo, y: redo }[key.toLowerCase()];
}

/** @type {(event: KeyboardEvent, scene: Scene) => (() => void) | undefined} */
function boardAction(event, scene) {
  const key = event.key.toLowerCase();
  const arrow = ARROWS[key];
  const modified = event.ctrlKey || event.metaKey || event.altKey;
  if (
    arrow &&
    (event.ctrlKey || event.metaKey || !(scene.nudge || selection.selectedPieces().length))
  ) {
    return () => pan(times([-arrow[0], arrow[1]], PAN_PX));
  }
  if (modified) return undefined;
  if (state.dragging && !holding) return key === "escape" ? cancelDrag : undefined;
  if (arrow) {
    const by = times(arrow, STEP[unitsOf(state.table)] * (event.shiftKey ? 10 : 1));
    return () => hold(() => (scene.nudge ?? selection.shift)(by));
  }
  // Where the keys steer a plan, the selected stand is not theirs to change.
  const editing = scene.nudge ? undefined : selection;
  const turn = scene.turn ?? editing?.turn;
  if (key in TURNS) return turn && (() => hold(() => turn(TURNS[key] * (event.shiftKey ? 15 : 1))));
  return {
    n: () => pickNext(1, scene),
    p: () => pickNext(-1, scene),
    c: editing?.snapToNearest,
    d: editing?.duplicate,
    delete: scene.back ?? selection.remove,
    backspace: scene.back ?? selection.remove,
    enter: scene.confirm ?? (() => tapSelected(scene)),
    escape: scene.cancel ?? (() => update({ selected: [] })),
    "+": () => zoom(1.4),
    "=": () => zoom(1.4),
    "-": () => zoom(1 / 1.4),
    0: showTable,
  }[key];
}

/** @param {() => void} step One of the many that a held key makes, which undo takes as one. */
function hold(step) {
  holding = true;
  beginDrag();
  step();
}

function letGo() {
  if (holding) endDrag();
  holding = false;
}

/** @type {(step: number, scene: Scene) => void} With nothing selected, it starts at the chosen model. */
function pickNext(step, scene) {
  const pieces = scene.pickable ?? modelsOf(state.table);
  const placeOf = (/** @type {unknown} */ wanted) => pieces.findIndex(({ id }) => id === wanted);
  const from = placeOf(state.selected.at(step > 0 ? -1 : 0));
  const place = from < 0 ? Math.max(placeOf(state.choice.model), 0) : from + step;
  const piece = pieces.at(place % pieces.length);
  if (!piece) return;
  if (scene.pick) scene.pick(piece);
  else update({ selected: [piece.id] });
  part("announcer").textContent = piece.id;
}

/** @param {Scene} scene */
function tapSelected(scene) {
  const model = selection.selectedPieces().find(isModel);
  if (model) scene.tap?.({ at: model.at, model, shift: false, alt: false });
}
