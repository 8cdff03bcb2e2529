// Undo and redo. A whole drag is one step.

import { reveal, showModels, showTable } from "../board/camera.js";
import { newGame, withHandEdit } from "../game/record.js";
import { boxOfPieces, piecesOf } from "../table/pieces.js";
import { shown } from "./shown.js";
import { state, update } from "./store.js";

/** @import { Session, Work } from "./store.js" */

const MOST_STEPS = 200;

/** @type {(Work & Pick<Session, "past" | "future">) | null} */
let beforeDrag = null;

/** @returns {Work} */
export function presentWork() {
  const { table, game, pack, choice, file, underlay, slack } = state;
  return { table, game, pack, choice, file, underlay, slack };
}

/** @param {Partial<Work & Session>} wanted A table that comes without its game was edited by hand. */
export function edit(wanted) {
  const changes = { ...wanted, game: wanted.game ?? gameAfter(wanted) };
  const midDrag = beforeDrag !== null && beforeDrag.past !== state.past;
  if (midDrag || !state.table) update(changes);
  else update({ ...changes, past: [...state.past, presentWork()].slice(-MOST_STEPS), future: [] });
}

/** @param {Partial<Work>} changes */
function gameAfter({ table, file }) {
  if (!table) return state.game;
  return file ? newGame(table) : withHandEdit(beforeDrag ?? state, table);
}

export function beginDrag() {
  beforeDrag ??= { ...presentWork(), past: state.past, future: state.future };
  update({ dragging: true, invited: false });
}

export function endDrag() {
  beforeDrag = null;
  update({ dragging: false });
}

export function cancelDrag() {
  update({ ...beforeDrag });
  endDrag();
}

export const canUndo = () => Boolean(shown.scene.undo ?? state.past.length);
export const canRedo = () => !shown.scene.undo && state.future.length > 0;

export function undo() {
  const { past, future, dragging } = state;
  if (dragging || !canUndo()) return;
  if (shown.scene.undo) shown.scene.undo();
  else restore({ ...past.at(-1), past: past.slice(0, -1), future: [...future, presentWork()] });
}

export function redo() {
  const { past, future, dragging } = state;
  if (dragging || !canRedo()) return;
  restore({ ...future.at(-1), past: [...past, presentWork()], future: future.slice(0, -1) });
}

/** @param {Partial<Work & Session>} step What it brings back is put in view. */
function restore(step) {
  const { table, pack, file } = state;
  update(step);
  if (state.file !== file || String(state.table.size) !== String(table.size)) {
    return state.underlay ? showTable() : showModels();
  }
  const places = new Set(piecesOf(table).map((piece) => String(boxOfPieces([piece], pack))));
  return reveal(
    piecesOf(state.table).filter((p) => !places.has(String(boxOfPieces([p], state.pack)))),
  );
}
