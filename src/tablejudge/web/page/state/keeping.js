// Keeps the work in the browser, so that a reload loses nothing: not the undo steps, nor a photo.
//
// A tab that changes the table keeps a game of its own, which no other tab writes to. A new tab
// starts from the game that was changed last. What a tab merely looks at stays with that tab.

import { presentWork } from "./history.js";
import { migrateStep, readFirstFormat } from "./migrations.js";
import { transact } from "./storage.js";
import { state, update } from "./store.js";

/** @import { Session, Work } from "./store.js" */
/** @typedef {Work & Pick<Session, "past" | "future" | "tool" | "selected" | "snap" | "invited">} Kept */
/** @typedef {{work: Kept, served: string}} Game `served` is what `serve` had opened. */
/** @typedef {{id: string, changed: number, pictures: string[]}} Entry A game's line in the index. */

const MOST_GAMES = 10;
const TAB = "tablejudge-tab";
const UNKEPT = "This browser will not keep the table. Save it to a file before you leave.";

/** The game that this tab shows, and whether it may write there. */
let tab = { id: "", own: false };
/** @type {Partial<Kept>} */
let lastKept = {};
let failing = false;
let writing = Promise.resolve();
/** @type {WeakMap<Blob, string>} Pictures are large, so they lie apart and games hold their names. */
const names = new WeakMap();

const newName = () => crypto.getRandomValues(new Uint32Array(2)).join("-");
const every = (/** @type {string} */ sort) => IDBKeyRange.bound([sort], [sort, []]);

/** @returns {Promise<Game | undefined>} */
export async function recall() {
  try {
    const { id, own, view } = JSON.parse(sessionStorage.getItem(TAB) ?? "{}");
    const entries = await tidiedIndex(id);
    if (!entries.length) return await recallFirstFormat();
    const [entry] = entries;
    const [game, ...stored] = await transact((store) => [
      store.get(["game", entry.id]),
      ...entry.pictures.map((name) => store.get(["picture", name])),
    ]);
    const pictures = stored.map((picture) => picture && new Blob([picture.bytes], picture));
    pictures.forEach((picture, place) => picture && names.set(picture, entry.pictures[place]));
    // A duplicated tab inherits its parent's session, and must not write to its parent's game.
    const [arrival] = performance.getEntriesByType("navigation");
    const reloaded = arrival?.toJSON().type === "reload";
    tab = { id: entry.id, own: entry.id === id && own && reloaded };
    const work = restored({ ...game.work, ...(entry.id === id && view) }, pictures);
    lastKept = work;
    return { ...game, work };
  } catch {
    report(true);
    return undefined;
  }
}

/**
 * Drop the oldest games, and pictures that no game shows.
 * @param {string | undefined} wanted
 * @returns {Promise<Entry[]>} The wanted game first, then the newest.
 */
async function tidiedIndex(wanted) {
  const [index, pictures] = await transact((store) => [
    store.getAll(every("entry")),
    store.getAllKeys(every("picture")),
  ]);
  /** @type {Entry[]} */
  const entries = index;
  entries.sort(
    (a, b) => Number(b.id === wanted) - Number(a.id === wanted) || b.changed - a.changed,
  );
  const old = entries.splice(MOST_GAMES);
  const shown = entries.flatMap((entry) => entry.pictures);
  const unwanted = [
    ...old.flatMap(({ id }) => ["entry", "game"].map((sort) => [sort, id])),
    ...pictures.filter((/** @type {string[]} */ [, name]) => !shown.includes(name)),
  ];
  await transact((store) => unwanted.map((key) => store.delete(key)));
  return entries;
}

async function recallFirstFormat() {
  const [game, pictures] = await readFirstFormat();
  return game && { ...game, work: restored(game.work, pictures ?? []) };
}

/** @type {(work: Kept, pictures: (Blob | undefined)[]) => Kept} */
function restored(work, pictures) {
  const whole = withPictures(work, (number) => pictures[number]);
  if (work.underlay && !whole.underlay) warn("The browser did not keep the table's picture.");
  return {
    ...whole,
    ...migrateStep(whole),
    past: whole.past.map(migrateStep),
    future: whole.future.map(migrateStep),
  };
}

export function keep() {
  if (state.dragging) return;
  const { table, past, future, choice, tool, selected, snap, invited } = state;
  const view = { choice, tool, selected, snap, invited };
  if (table !== lastKept.table || past !== lastKept.past) {
    if (!tab.own) tab = { id: newName(), own: true };
    const work = { ...presentWork(), past, future, ...view };
    lastKept = work;
    writing = write(work).then(
      () => report(false),
      () => report(true),
    );
  }
  try {
    sessionStorage.setItem(TAB, JSON.stringify({ ...tab, view }));
  } catch {
    // A reload then shows the game that was changed last.
  }
}

/** Whether a reload would lose nothing, once what is being written has been. */
export async function isKept() {
  await writing;
  return !failing;
}

/** @param {Kept} work */
async function write(work) {
  const steps = [...work.past, work, ...work.future];
  const pictures = [...new Set(steps.flatMap((step) => step.underlay?.picture ?? []))];
  for (const picture of pictures) names.set(picture, names.get(picture) ?? newName());
  const keys = pictures.map((picture) => ["picture", String(names.get(picture))]);
  const { id } = tab;
  const game = {
    work: withPictures(work, (picture) => pictures.indexOf(picture)),
    served: JSON.stringify(state.start.opened),
  };
  const entry = { id, changed: Date.now(), pictures: keys.map(([, name]) => name) };
  const found = await transact((store) => [
    ...keys.map((key) => store.getKey(key)),
    store.put(game, ["game", id]),
    store.put(entry, ["entry", id]),
  ]);
  for (const [place, picture] of pictures.entries()) {
    if (found[place]) continue;
    // As bytes, since Safari's private windows refuse a Blob.
    const stored = { bytes: await picture.arrayBuffer(), type: picture.type };
    await transact((store) => [store.put(stored, keys[place])]);
  }
}

/** @type {(work: Kept, swap: (picture: any) => any) => Kept} A step loses a picture that is gone. */
function withPictures(work, swap) {
  const swapped = (/** @type {Work} */ step) => {
    const picture = step.underlay ? swap(step.underlay.picture) : undefined;
    const underlay = step.underlay && picture !== undefined ? { ...step.underlay, picture } : null;
    return { ...step, underlay };
  };
  return {
    ...work,
    ...swapped(work),
    past: work.past.map(swapped),
    future: work.future.map(swapped),
  };
}

/** @param {boolean} failed It is said once, and taken back when keeping works again. */
function report(failed) {
  if (failed && !failing) warn(UNKEPT, true);
  if (!failed && state.notice?.text === UNKEPT) update({ notice: null });
  failing = failed;
}

/** @type {(text: string, lasting?: boolean) => void} */
function warn(text, lasting) {
  update({ notice: { text, details: [], problem: true, lasting } });
}
