// Everything that the page shows, in one place. Change it through `update`, or through
// history.js if the change should be undoable.

import { NO_CHOICE, settled } from "./choice.js";

/** @import { Box, Pack, Start, Table } from "../types.js" */
/** @import { Game } from "../game/record.js" */
/** @import { Choice } from "./choice.js" */
/** @import { Child } from "../ui/dom.js" */

/**
 * @typedef {object} Work What undo brings back.
 * @property {Table} table
 * @property {Game} game How the table came about.
 * @property {Pack} pack The table's rules, in the table's units.
 * @property {Choice} choice
 * @property {{name: string, source: string | null}} file
 * @property {{picture: Blob, box: Box} | null} underlay Its box is in millimetres.
 * @property {{mm: number}} slack How small a move makes a close call.
 */

/**
 * @typedef {object} Session
 * @property {Start} start
 * @property {Work[]} past
 * @property {Work[]} future
 * @property {string} tool
 * @property {string[]} selected The pieces that drags, keys and the inspector act on.
 * @property {boolean} dragging Also while an arrow key is held.
 * @property {boolean} snap
 * @property {boolean} folded Whether a phone shows the verdict alone.
 * @property {boolean} more Whether a phone shows the tools that are seldom needed.
 * @property {boolean} why Whether the rule and the reasons show.
 * @property {boolean} invited Whether the first visit's invitation to drag still shows.
 * @property {boolean} stopped Whether the server has stopped answering.
 * @property {number | null} loading The percentage that is here of a referee that is on its way.
 * @property {{title: string, content: () => Child[]} | null} dialog
 * @property {{text: string, details: string[], problem: boolean, lasting?: boolean} | null} notice
 *   Unless it is lasting, it goes when the table, the question, the tool or the dialog changes.
 */

export const FIRST_EXAMPLE = "armada-battle";
export const USUAL_SLACK = /** @type {Work["slack"]} */ ({ mm: 2 });

/** `start`, `table` and `pack` come from the server before anything is drawn. */
export const state = /** @type {Work & Session} */ (
  /** @type {Partial<Work & Session>} */ ({
    choice: NO_CHOICE,
    underlay: null,
    slack: USUAL_SLACK,
    past: [],
    future: [],
    tool: "",
    selected: [],
    dragging: false,
    snap: true,
    folded: false,
    more: false,
    why: false,
    invited: false,
    stopped: false,
    loading: null,
    dialog: null,
    notice: null,
  })
);

/** @type {(() => void)[]} */
const watchers = [];
let due = false;
/** @type {Partial<Work & Session>} The state after the last burst of changes. */
let before = {};

/** @param {() => void} watcher Called once after each burst of changes. */
export function watch(watcher) {
  watchers.push(watcher);
}

/** @param {Partial<Work & Session>} [changes] None, to redraw after a change held elsewhere. */
export function update(changes = {}) {
  Object.assign(state, changes);
  if (changes.table || changes.choice)
    state.choice = settled(state.choice, state.table, state.pack);
  if (due) return;
  due = true;
  queueMicrotask(() => {
    due = false;
    dropStaleNotice();
    for (const watcher of watchers) watcher();
  });
}

function dropStaleNotice() {
  const { notice } = state;
  const watched = /** @type {const} */ (["table", "choice", "tool", "dialog"]);
  const movedOn = watched.some((key) => state[key] !== before[key]);
  if (movedOn && before.table && notice === before.notice && !notice?.lasting) state.notice = null;
  before = { ...state };
}

/** @param {Partial<Choice>} changes */
export function choose(changes) {
  update({ choice: { ...state.choice, ...changes } });
}

/**
 * @param {string} text
 * @param {string[]} [details]
 */
export function tell(text, details = []) {
  update({ notice: { text, details, problem: false } });
}

/**
 * Do something that the server or the browser may refuse, and tell the player if it does.
 * @param {() => Promise<unknown>} action
 */
export async function attempt(action) {
  try {
    await action();
  } catch (error) {
    const text = error instanceof Error ? error.message : String(error);
    update({ notice: { text, details: [], problem: true } });
  }
}

/**
 * Change something that is held outside the state, such as a half-filled form, and redraw.
 * @template {object} Draft
 * @param {Draft} draft
 * @param {Partial<Draft>} changes
 */
export function redraft(draft, changes) {
  Object.assign(draft, changes);
  update();
}

/** @type {(title: string, content: () => Child[]) => void} */
export function openDialog(title, content) {
  update({ dialog: { title, content } });
}

export function closeDialog() {
  update({ dialog: null });
}
