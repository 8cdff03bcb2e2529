// The keyboard: undo anywhere, and the rest while the board has the focus.

import { beginDrag, cancelDrag, endDrag, redo, undo } from "../state/playing.js";
import { shown, state, update } from "../state/store.js";
import { isModel, piecesOf, pivotOf } from "../table/pieces.js";
import { times } from "../table/points.js";
import { unitsOf } from "../table/units.js";
import * as byHand from "../tools/by-hand.js";
import { clear } from "../tools/hands.js";
import { part } from "../ui/dom.js";
import { pan, reveal, showTable, zoom } from "./camera.js";

/** @import { Point } from "../types.js" */
/** @import { Scene } from "../tools/scene.js" */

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
  ["C", "By hand, snap it into contact with the nearest base"],
  ["D", "By hand, duplicate it"],
  ["Delete", "Remove it, or the last waypoint or corner"],
  ["Enter", "As a tap on it, or else the main button"],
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
  const editing = byHand.isOn() && byHand.selectedPieces().length ? byHand : undefined;
  const [nudge, turn] = [editing?.shift ?? scene.nudge, editing?.turn ?? scene.turn];
  if (arrow && (event.ctrlKey || event.metaKey || !nudge))
    return () => pan(times([-arrow[0], arrow[1]], PAN_PX));
  if (modified) return undefined;
  if (state.dragging && !holding) return key === "escape" ? cancelDrag : undefined;
  if (arrow) {
    const by = times(arrow, STEP[unitsOf(state.table)] * (event.shiftKey ? 10 : 1));
    return () => hold(() => nudge?.(by));
  }
  if (key in TURNS) return turn && (() => hold(() => turn(TURNS[key] * (event.shiftKey ? 15 : 1))));
  return {
    n: () => pickNext(1),
    p: () => pickNext(-1),
    c: editing?.snapToNearest,
    d: editing?.duplicate,
    delete: scene.back ?? byHand.remove,
    backspace: scene.back ?? byHand.remove,
    enter: () => event.repeat || confirm(scene),
    escape: scene.cancel ?? clear,
    "+": () => zoom(1.4),
    "=": () => zoom(1.4),
    "-": () => zoom(1 / 1.4),
    0: showTable,
  }[key];
}

/** @param {() => void} step One of the many that a held key makes, which undo takes as one. */
function hold(step) {
  holding = true;
  beginDrag({ question: state.question, selected: state.selected });
  step();
}

function letGo() {
  if (holding) endDrag();
  holding = false;
}

/** @type {string[] | null} The keys picked this selection, which Enter has yet to tap. */
let picked = null;

/** @param {number} step */
function pickNext(step) {
  const pieces = piecesOf(state.table);
  const from = pieces.findIndex(({ id }) => id === state.selected[0]);
  const piece = pieces.at(from < 0 ? Math.min(step, 0) : (from + step) % pieces.length);
  if (!piece) return;
  picked = [piece.id];
  update({ selected: picked });
  reveal([piece]);
  part("announcer").textContent = piece.id;
}

/** @param {Scene} scene */
function confirm({ tap, main, enter }) {
  const [piece] = byHand.selectedPieces();
  const isPicked = piece && picked === state.selected;
  picked = null;
  if (isPicked) {
    const at = pivotOf([piece]);
    const press = { at, ...(isModel(piece) ? { model: piece } : { terrain: piece }) };
    tap?.({ ...press, shift: false, alt: false });
  } else if (enter) enter();
  else if (!state.busy) main?.act?.();
}
