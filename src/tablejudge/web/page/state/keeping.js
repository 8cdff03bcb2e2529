// Keeps every game and fleet in the browser, and deletes none unasked. What a tab merely looks at
// stays with that tab. If two tabs play on from one game, the second makes a copy.

import { migrateStep } from "./migrations.js";
import { presentWork } from "./playing.js";
import { transact } from "./storage.js";
import { state, update, warn } from "./store.js";

/** @import { Model, Opened, Units } from "../types.js" */
/** @import { Hand, Session, Work } from "./store.js" */
/** @typedef {Work & Pick<Session, "past" | "future"> & Partial<Hand>} Kept */
/** @typedef {{name: string, rules: string, units: Units, models: Model[]}} Army */

/**
 * @typedef {object} Entry A game's line in the index.
 * @property {string} id
 * @property {number} changed
 * @property {string[]} pictures
 * @property {string} [stamp] It changes at every write.
 * @property {boolean} [untouched] It is only an example as it came, or a lesson.
 */

const TAB = "tablejudge-tab";
const UNKEPT = "This browser will not keep the game. Save it to a file before you leave.";

/** @type {WeakMap<Work["file"], {id: string, stamp?: string}>} This is where each game is kept. */
const homes = new WeakMap();
/** @type {WeakMap<Blob, string>} Pictures are large, so they lie apart and games hold their names. */
const names = new WeakMap();
/** @type {unknown[]} */
let lastKept = [];
let shownId = "";
let failing = false;
let writing = Promise.resolve();

const newName = () => crypto.getRandomValues(new Uint32Array(2)).join("-");
const every = (/** @type {string} */ sort) => IDBKeyRange.bound([sort], [sort, []]);
/** @param {Work} work */
const lasting = ({ game, file, underlay, slack }) => [game, file, underlay, slack];

/** @type {(store: "localStorage" | "sessionStorage", key: string, value?: string) => string | null} It gives the old value. */
function note(store, key, value) {
  try {
    const old = window[store].getItem(key);
    if (value !== undefined) window[store].setItem(key, value);
    return old;
  } catch {
    return null;
  }
}

/** @param {Opened} opened It is the table that `serve` was given. */
export function isNewlyServed({ name, game }) {
  const served = JSON.stringify([name, game]);
  return note("localStorage", "tablejudge-served", served) !== served;
}

/** @returns {Promise<Kept | undefined>} This tab's game, or else the one that was changed last. */
export async function recall() {
  try {
    const { id, hand, view } = JSON.parse(note("sessionStorage", TAB) ?? "{}");
    const entries = await index();
    await dropUnusedPictures(entries);
    const entry = entries.find((each) => each.id === id) ?? entries.at(0);
    if (!entry) return await recallFirstFormat();
    return entry.id === id
      ? { ...(await recallGame(entry, view)), ...hand }
      : await recallGame(entry);
  } catch {
    report(true);
    return undefined;
  }
}

/** @returns {Promise<Entry[]>} The newest is first. */
async function index() {
  const [entries] = await transact((store) => [store.getAll(every("entry"))]);
  return entries.sort((/** @type {Entry} */ a, /** @type {Entry} */ b) => b.changed - a.changed);
}

/** @param {Entry[]} entries */
async function dropUnusedPictures(entries) {
  const used = entries.flatMap((entry) => entry.pictures);
  const [keys] = await transact((store) => [store.getAllKeys(every("picture"))]);
  const unused = keys.filter((/** @type {string[]} */ [, name]) => !used.includes(name));
  if (unused.length)
    await transact((store) => unused.map((/** @type {string[]} */ key) => store.delete(key)));
}

/** @returns The games that were played or opened, each with its table. */
export async function keptGames() {
  await writing;
  const entries = (await index()).filter(({ untouched }) => !untouched);
  const games = await transact((store) => entries.map(({ id }) => store.get(["game", id])));
  return entries.map((entry, place) => ({
    entry,
    work: migrateStep(games[place].work, ""),
    isShown: entry.id === shownId,
  }));
}

/** @type {(entry: Entry, view?: object) => Promise<Kept>} The second release's tabs kept a `view`. */
export async function recallGame({ id, stamp, pictures, untouched }, view) {
  const [game, ...stored] = await transact((store) => [
    store.get(["game", id]),
    ...pictures.map((name) => store.get(["picture", name])),
  ]);
  const blobs = stored.map((picture) => picture && new Blob([picture.bytes], picture));
  blobs.forEach((picture, place) => picture && names.set(picture, pictures[place]));
  const work = restored({ ...game.work, ...view }, blobs);
  if (!untouched) homes.set(work.file, { id, stamp });
  [shownId, lastKept] = [id, lasting(work)];
  return work;
}

/** The first release kept one game for all tabs, and its pictures as a list of Blobs. */
async function recallFirstFormat() {
  const [game, blobs] = await transact((store) => [store.get("work-1"), store.get("pictures-1")]);
  return game && restored(game.work, blobs ?? []);
}

/** @type {(work: any, pictures: (Blob | undefined)[]) => Kept} */
function restored(work, pictures) {
  const { tool = "", past, future } = work;
  // The tool in hand may not suit an earlier table's game.
  const migrated = (/** @type {Work} */ step) =>
    migrateStep(step, step.file === work.file ? tool : "");
  const steps = { ...migrated(work), past: past.map(migrated), future: future.map(migrated) };
  const whole = withPictures(steps, (number) => pictures[number]);
  if (work.underlay && !whole.underlay) warn("The browser did not keep the table's picture.");
  return whole;
}

/** @param {Entry} entry */
export async function forgetGame({ id }) {
  await transact((store) => [store.delete(["entry", id]), store.delete(["game", id])]);
  note("localStorage", `tablejudge-${id}`, "deleted");
}

export function keep() {
  if (state.dragging) return;
  const work = presentWork();
  if (lasting(work).some((part, place) => part !== lastKept[place])) {
    lastKept = lasting(work);
    // Another game's steps are kept with that game.
    const isOwn = (/** @type {Work} */ { file }) =>
      file === work.file || !(homes.has(file) || file.example);
    const steps = { past: state.past.filter(isOwn), future: state.future.filter(isOwn) };
    writing = write({ ...work, ...steps }).then(
      () => report(false),
      () => report(true),
    );
  }
  const { question, selected, byHand, whole, snap, sketch, lesson } = state;
  const hand = { question, selected, byHand, whole, snap, sketch, lesson };
  note("sessionStorage", TAB, JSON.stringify({ id: shownId, hand }));
}

/** Whether a reload would lose nothing, once what is being written has been. */
export async function isKept() {
  await writing;
  return !failing && !state.busy;
}

/** @param {Kept} work It goes to its own place, unless another tab has written there since. */
function claimHome({ file, game, underlay }) {
  const home = homes.get(file);
  if (!home && file.example && (!game.actions.length || state.lesson !== null) && !underlay)
    return { id: `example-${file.name}`, untouched: true };
  const latest = home && note("localStorage", `tablejudge-${home.id}`);
  const isFree = home && (!latest || latest === home.stamp);
  const claimed = { id: isFree ? home.id : newName(), stamp: newName() };
  note("localStorage", `tablejudge-${claimed.id}`, claimed.stamp);
  homes.set(file, claimed);
  return claimed;
}

/** @param {Kept} work */
async function write(work) {
  const steps = [...work.past, work, ...work.future];
  const pictures = [...new Set(steps.flatMap((step) => step.underlay?.picture ?? []))];
  for (const picture of pictures) names.set(picture, names.get(picture) ?? newName());
  const keys = pictures.map((picture) => ["picture", String(names.get(picture))]);
  const entry = { ...claimHome(work), changed: Date.now(), pictures: keys.map(([, name]) => name) };
  shownId = entry.id;
  const found = await transact((store) => [
    ...keys.map((key) => store.getKey(key)),
    store.put({ work: withPictures(work, (each) => pictures.indexOf(each)) }, ["game", entry.id]),
    store.put(entry, ["entry", entry.id]),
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
  return { ...swapped(work), past: work.past.map(swapped), future: work.future.map(swapped) };
}

/** @param {boolean} failed It is said once, and taken back when keeping works again. */
function report(failed) {
  if (failed && !failing) warn(UNKEPT, true);
  if (!failed && state.notice?.text === UNKEPT) update({ notice: null });
  failing = failed;
}

/** @type {() => Promise<Army[]>} */
export const keptArmies = async () => (await transact((store) => [store.getAll(every("army"))]))[0];

/** @param {Army} army It takes the place of one with its name and rules. */
export const keepArmy = (army) =>
  transact((store) => [store.put(army, ["army", army.rules, army.name])]);

/** @param {Army} army */
export const forgetArmy = ({ rules, name }) =>
  transact((store) => [store.delete(["army", rules, name])]);
