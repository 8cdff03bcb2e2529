// Undo and redo. A whole drag is one step.

import { state, update } from "./store.js";

/** @import { Session, Work } from "./store.js" */

const MOST_STEPS = 200;

/** @type {Partial<Work & Session> | null} */
let beforeDrag = null;

/** @returns {Work} */
export function presentWork() {
  const { table, pack, choice, file, underlay, slack } = state;
  return { table, pack, choice, file, underlay, slack };
}

/** @param {Partial<Work & Session>} changes */
export function edit(changes) {
  const midDrag = beforeDrag !== null && beforeDrag.past !== state.past;
  if (midDrag || !state.table) update(changes);
  else update({ ...changes, past: [...state.past, presentWork()].slice(-MOST_STEPS), future: [] });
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

export function undo() {
  const { past, future, dragging } = state;
  if (dragging || !past.length) return;
  update({ ...past.at(-1), past: past.slice(0, -1), future: [...future, presentWork()] });
}

export function redo() {
  const { past, future, dragging } = state;
  if (dragging || !future.length) return;
  update({ ...future.at(-1), past: [...past, presentWork()], future: future.slice(0, -1) });
}
