// Everything that the page shows, in one place. Only playing.js changes the game.

import { previewed } from "../table/pieces.js";
import { following, settled } from "./questions.js";

/** @import { Action, Box, Game, Point, Position, Question, Start } from "../types.js" */
/** @import { Scene } from "../tools/scene.js" */
/** @import { Child } from "../ui/dom.js" */

/**
 * @typedef {object} Work What undo brings back.
 * @property {Game} game
 * @property {Position} now What the referee made of the game's actions.
 * @property {Question} question
 * @property {{name: string, source: string | null, example?: boolean}} file It is one object for one game.
 * @property {{picture: Blob, box: Box} | null} underlay Its box is in millimetres.
 * @property {number} slack A move of so many millimetres makes a close call.
 */

/**
 * @typedef {object} Hand How the player has things, which a reload keeps.
 * @property {string[]} selected The verbs belong to these pieces.
 * @property {boolean} byHand Whether a drag places a piece with no ruling.
 * @property {boolean} whole Whether a stand's unit moves and shoots with it.
 * @property {boolean} snap
 * @property {Point[]} sketch The corners of half-drawn terrain.
 * @property {number | null} lesson
 */

/**
 * @typedef {object} Session
 * @property {Start} start
 * @property {Work[]} past
 * @property {Work[]} future
 * @property {Action[]} preview Pieces are shown here until the referee has put them there.
 * @property {Position | null} looking A replay shows this in place of `now`.
 * @property {number} busy So many changes are waiting for the referee.
 * @property {boolean} dragging It is also true while an arrow key is held.
 * @property {boolean} open Whether a phone's sheet is pulled up.
 * @property {boolean} stopped Whether the referee has stopped answering.
 * @property {number | null} loading The percentage that is here of a referee that is on its way.
 * @property {{title: string, content: () => Child[]} | null} dialog
 * @property {{text: string, details: string[], problem: boolean, lasting?: boolean} | null} notice
 *   Unless it is lasting, it goes when the game, the question or the dialog changes.
 */

/** @typedef {Work & Hand & Session} State */

export const USUAL_SLACK = 2;

/** @type {Hand} */
export const EMPTY_HAND = {
  selected: [],
  byHand: false,
  whole: false,
  snap: true,
  sketch: [],
  lesson: null,
};

/** Its `table`, `known` and `pack` are those on show, and follow from the rest. */
export const state = /** @type {State & Position} */ (
  /** @type {Partial<State>} */ ({
    ...EMPTY_HAND,
    past: [],
    future: [],
    preview: [],
    looking: null,
    busy: 0,
    dragging: false,
    open: false,
    stopped: false,
    loading: null,
    dialog: null,
    notice: null,
  })
);

/** The hands and the exports act on the scene that is on the screen. */
export const shown = /** @type {{scene: Scene}} */ ({
  scene: { verdict: { word: "", tone: "plain" } },
});

/** @type {(() => void)[]} */
const watchers = [];
let due = false;
/** @type {Partial<State>} This is the state after the last burst of changes. */
let before = {};

/** @param {() => void} watcher It is called once after each burst of changes. */
export function watch(watcher) {
  watchers.push(watcher);
}

/** @param {Partial<State>} [changes] There are none to redraw after a change held elsewhere. */
export function update(changes = {}) {
  const { now, looking, preview } = state;
  Object.assign(state, changes);
  if (state.question?.ask !== "replay") state.looking = null;
  if (now !== state.now || looking !== state.looking || preview !== state.preview) showPosition();
  if (state.table) state.question = following(state);
  if (due) return;
  due = true;
  queueMicrotask(() => {
    due = false;
    dropStaleNotice();
    for (const watcher of watchers) watcher();
  });
}

function showPosition() {
  const { table, known, pack } = state.looking ?? state.now;
  Object.assign(state, { table: previewed(table, state.preview), known, pack });
  Object.assign(state, settled(state, table));
}

function dropStaleNotice() {
  const { notice } = state;
  const watched = /** @type {const} */ (["game", "question", "dialog"]);
  const movedOn = watched.some((key) => state[key] !== before[key]);
  if (movedOn && before.game && notice === before.notice && !notice?.lasting) state.notice = null;
  before = { ...state };
}

/** @type {(text: string, details?: string[]) => void} */
export function tell(text, details = []) {
  update({ notice: { text, details, problem: false } });
}

/** @type {(text: string, lasting?: boolean) => void} */
export function warn(text, lasting) {
  update({ notice: { text, details: [], problem: true, lasting } });
}

/**
 * Do something that the referee or the browser may refuse, and tell the player if it does.
 * @template Result
 * @param {() => Promise<Result>} action
 */
export async function attempt(action) {
  try {
    return await action();
  } catch (error) {
    warn(error instanceof Error ? error.message : String(error));
    return undefined;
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
