// The game's one owner. Every change is an action that the referee applies, and one undo step.

import { reveal, showModels, showTable } from "../board/camera.js";
import { fromBase64 } from "../files/bytes.js";
import { server } from "../referee/server.js";
import { piecesOf } from "../table/pieces.js";
import { mmPer } from "../table/units.js";
import { firstQuestion, scaled } from "./questions.js";
import { alike, recorded, sharing } from "./record.js";
import { attempt, EMPTY_HAND, shown, state, update, USUAL_SLACK } from "./store.js";

/** @import { Action, Opened, Position, Question } from "../types.js" */
/** @import { Change, Said } from "../referee/server.js" */
/** @import { Kept } from "./keeping.js" */
/** @import { State, Work } from "./store.js" */

const MOST_STEPS = 200;
export const WAY_BACK = "The game that you had is under My games.";

/** @type {Promise<unknown>} */
let queue = Promise.resolve();

/**
 * Each change waits for the one before it, so that none is made to a table that has moved on.
 * @template Result
 * @param {() => Promise<Result>} change
 */
function inTurn(change) {
  update({ busy: state.busy + 1 });
  const done = queue.then(change).finally(() => update({ busy: state.busy - 1 }));
  queue = done.catch(() => {});
  return done;
}

/** @returns {Work} */
export function presentWork() {
  const { game, now, question, file, underlay, slack } = state;
  return { game, now, question, file, underlay, slack };
}

/** @type {(position: Omit<Position, "pack">) => Promise<Position>} */
const withPack = async (position) => ({ ...position, pack: await server.pack(position.table) });

/** @param {Partial<State>} changes They are one undo step. */
export function commit(changes) {
  const past = state.game ? [...state.past, presentWork()].slice(-MOST_STEPS) : [];
  update({ ...changes, past, future: [] });
}

/**
 * Have the referee make all of some actions, or none.
 * @param {Action[] | (() => Change | Promise<Change>)} wanted A function is called in its turn.
 * @param {Partial<State>} [then] What else changes once they are made.
 * @returns {Promise<Said[]>}
 */
export const playOrThrow = (wanted, then = {}) =>
  inTurn(async () => {
    const { now, game, question } = state;
    const change = Array.isArray(wanted) ? { actions: wanted } : await wanted();
    const { position, actions, said } = await server.play(now.table, change);
    const after = sharing(await withPack(position), now);
    const factor = mmPer(now.table) / mmPer(after.table);
    const followed = !then.question && (await onThePhoto(question, after.table));
    // A question that was put meanwhile stands.
    const asked = state.question !== question && {
      question: state.question,
      selected: state.selected,
    };
    const inUnits = factor !== 1 && { question: scaled(state.question, factor), sketch: [] };
    const isSame = alike(after.table, now.table) && !then.underlay;
    if (isSame) update({ ...then, ...asked });
    else
      commit({
        now: after,
        game: recorded(game, actions),
        ...followed,
        ...then,
        ...asked,
        ...inUnits,
      });
    return said;
  });

/**
 * A tape or a mend fits the photo afresh, and a path that was tapped on it must keep to its marks.
 * @type {(question: Question, table: Position["table"]) => Promise<Partial<State>>}
 */
async function onThePhoto(question, table) {
  const path = table.tracing && question.tapped;
  // A mat is not laid out again.
  const fit = path && (await server.trace({ table, path, is_mat: true }).catch(() => null));
  return fit ? { question: { ...question, path: fit.path } } : {};
}

/** @type {(...given: Parameters<typeof playOrThrow>) => Promise<Said[] | undefined>} A refusal is told. */
export const play = (...given) => attempt(() => playOrThrow(...given));

/** @type {(id: string, keys: object) => ReturnType<typeof play>} An undefined key is taken away. */
export const setKeys = (id, keys) => play([{ do: "set", id, keys: withNulls(keys) }]);

/** @type {(keys: object) => ReturnType<typeof play>} */
export const setTable = (keys) => play([{ do: "table", keys: withNulls(keys) }]);

/** @param {object} keys */
const withNulls = (keys) =>
  Object.fromEntries(Object.entries(keys).map(([key, value]) => [key, value ?? null]));

/** @type {{before: Partial<State>, moves: Action[]} | null} */
let drag = null;

/** @param {Partial<State>} before Calling the drag off brings this back. */
export function beginDrag(before) {
  drag ??= { before, moves: [] };
  update({ dragging: true });
}

/** @param {Action[]} moves They are shown at once, and played when the hand lets go. */
export function propose(moves) {
  update({ preview: [...without(drag?.moves ?? []), ...moves] });
  if (drag) drag.moves = moves;
  else playPreviewed(moves);
}

/** @param {Action[]} moves */
const without = (moves) => state.preview.filter((move) => !moves.includes(move));

/** @param {Action[]} moves */
async function playPreviewed(moves) {
  await play(moves);
  update({ preview: without(moves) });
}

export function endDrag() {
  if (drag?.moves.length) playPreviewed(drag.moves);
  drag = null;
  update({ dragging: false });
}

export function cancelDrag() {
  if (drag) update({ ...drag.before, preview: without(drag.moves) });
  drag = null;
  endDrag();
}

export const canUndo = () => Boolean(shown.scene.undo ?? state.past.length);
export const canRedo = () => !shown.scene.undo && state.future.length > 0;

export function undo() {
  if (shown.scene.undo) shown.scene.undo();
  else travel("past", "future");
}

export const redo = () => canRedo() && travel("future", "past");

/** @type {(from: "past" | "future", to: "past" | "future") => Promise<unknown>} */
const travel = (from, to) =>
  attempt(() =>
    inTurn(async () => {
      const step = state[from].at(-1);
      if (!step || state.dragging) return;
      const now = await described(step);
      const was = presentWork();
      const selected = step.question.model ? [step.question.model] : [];
      const elsewhere = step.file !== was.file && EMPTY_HAND;
      const steps = { [from]: state[from].slice(0, -1), [to]: [...state[to], was] };
      update({ ...step, now, ...elsewhere, selected, ...steps });
      if (elsewhere || !alike(now.table.size, was.now.table.size)) return showGame();
      const old = piecesOf(was.now.table);
      const isMoved = (/** @type {object} */ piece) => !old.some((each) => alike(each, piece));
      return reveal(piecesOf(now.table).filter(isMoved));
    }),
  );

/** @type {(work: Work) => Promise<Position>} An earlier release kept only the table. */
const described = async ({ now }) => (now.known ? now : withPack(await server.position(now.table)));

const showGame = () => (state.underlay ? showTable() : showModels());

/**
 * Start on another game.
 * @param {Opened} opened
 * @param {Partial<State>} [changes]
 */
export const adopt = ({ name, source, game, position, picture, ...view }, changes) =>
  inTurn(async () => {
    const now = await withPack(position);
    const given = /** @type {Question} */ (view.question);
    const question = given?.ask ? given : firstQuestion(now.table, now.pack);
    commit({
      ...EMPTY_HAND,
      game,
      now,
      question,
      file: { name, source },
      underlay: picture
        ? { picture: fromBase64(picture.url.split(",")[1]), box: picture.box }
        : null,
      slack: view.slack ?? USUAL_SLACK,
      // The player did not choose the model of a first question, so the first tap starts afresh.
      selected: question === given && question.model ? [question.model] : [],
      whole: question.unit !== undefined,
      dialog: null,
      open: false,
      ...changes,
    });
    showGame();
  });

/** @type {(name: string, changes?: Partial<State>) => Promise<void>} */
export async function openExample(name, changes) {
  const opened = await server.example(name);
  const file = { name: opened.name, source: opened.source, example: true };
  await adopt(opened, { file, ...changes });
}

/** @param {Kept} kept It is a game that the browser kept. */
export async function resume(kept) {
  await inTurn(async () => {
    update({ ...EMPTY_HAND, ...kept, now: await described(kept), dialog: null, open: false });
    showGame();
  });
  // Another release of tablejudge may be running by now.
  const { now } = state;
  const refresh = async () => {
    const fresh = await withPack(await server.position(now.table));
    if (state.now === now && !alike(fresh, now)) update({ now: fresh });
  };
  refresh().catch(() => {});
}

/** @type {(count: number, now: Position) => Promise<void>} The later actions are dropped. */
export const playOnFrom = (count, now) =>
  inTurn(async () => {
    const game = { ...state.game, actions: state.game.actions.slice(0, count) };
    commit({ game, now, question: { ask: "status" } });
  });
