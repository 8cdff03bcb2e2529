// The ways to a photo: what is in dispute, and in which game. The rest is loaded when it is wanted.

import { forgetPhoto, photoRecordCalled, photoRecordOf, readAlbum } from "../photo/album.js";
import { unfinishedPhotoRecords } from "../photo/album.js";
import { DISPUTES } from "../photo/disputes.js";
import { server } from "../referee/server.js";
import { attempt, openDialog, redraft, state, update } from "../state/store.js";
import { changed } from "../table/pieces.js";
import { hasSpeeds } from "../tools/verdicts.js";
import { actions, button, entry, field, iconButton, list, segments } from "../ui/controls.js";
import { select } from "../ui/controls.js";
import { el, svg } from "../ui/dom.js";
import { ICONS } from "../ui/icons.js";
import { counted } from "../ui/words.js";
import { usualTable } from "./games.js";

/** @import { PhotoRecord } from "../photo/album.js" */
/** @import { Pack, Remedy, Table } from "../types.js" */

const opening = () => import("../photo/opening.js");
const chooser = el("input", { type: "file", accept: "image/*", hidden: true });
/** No pack has this name. It stands for the rules of the table on the page, with its options. */
const PRESENT = " present ";

/** @param {File} [dropped] Without one, the player takes a photo or chooses one. */
export function openPhoto(dropped) {
  const { rules, units, options, size } = state.table;
  /** @type {Table} */
  const present = changed({ rules, units, options, size }, {});
  const usual = (/** @type {Pack} */ pack) => (pack.positions.length ? "shot" : "gap");
  const wanted = { game: PRESENT, table: present, pack: state.pack, dispute: usual(state.pack) };
  const use = (/** @type {File} */ file) =>
    attempt(async () => (await opening()).openNew(file, wanted.table, wanted.dispute));

  /** @param {boolean} isTaken A browser opens the chooser only straight from a tap. */
  function choose(isTaken) {
    chooser.value = "";
    chooser.onchange = () => chooser.files?.[0] && use(chooser.files[0]);
    if (isTaken) chooser.setAttribute("capture", "environment");
    else chooser.removeAttribute("capture");
    document.body.append(chooser);
    chooser.click();
  }

  /** @param {string} game */
  async function setGame(game) {
    const table = game === PRESENT ? present : usualTable(game);
    redraft(wanted, { game, table });
    const pack = await server.pack(table);
    const isKept =
      wanted.dispute !== usual(wanted.pack) && disputesOf(pack).includes(wanted.dispute);
    if (wanted.game === game) redraft(wanted, { pack, ...(!isKept && { dispute: usual(pack) }) });
  }

  const others = state.start.packs.filter(({ name }) => name !== rules);
  /** @type {[string, string][]} */
  const games = [[PRESENT, state.pack.title]];
  for (const { name, title } of others) games.push([name, title]);
  openDialog("From a photo", () => [
    unfinished(),
    field(
      "Game",
      select(games, wanted.game, (game) => attempt(() => setGame(game))),
    ),
    segments(
      "What is in dispute?",
      disputesOf(wanted.pack).map((name) => [name, DISPUTES[name].label]),
      wanted.dispute,
      (dispute) => redraft(wanted, { dispute }),
    ),
    !dropped && howToHold(),
    dropped
      ? actions(button("Use this photo", () => use(dropped), { kind: "primary" }))
      : actions(
          button("Choose a photo", () => choose(false)),
          button("Take a photo", () => choose(true), { kind: "primary" }),
        ),
  ]);
  opening().catch(() => {});
}

/** @param {Pack} pack A ship does not move: it sails, which the table's own Sail judges. */
const disputesOf = (pack) =>
  Object.keys(DISPUTES).filter((name) => name !== "move" || !hasSpeeds(pack));

function howToHold() {
  const picture = svg(
    "svg",
    { viewBox: "0 0 96 72", width: 96, height: 72, "aria-hidden": "true" },
    svg("path", { class: "view", d: "M48 12 8 66h80z" }),
    svg("path", { class: "ground", d: "M2 66h92M30 12l36-6" }),
    svg("path", {
      class: "model",
      d: "M16 65v-3h20v3zM25 62V46l8 12h-8M60 65v-3h20v3zM69 62V46l8 12h-8",
    }),
  );
  const text =
    "Hold the phone nearly flat, right above the pieces, and fill the picture with them.";
  return el("div", { class: "how-to-hold" }, picture, el("p", {}, text));
}

function unfinished() {
  const rows = unfinishedPhotoRecords(state.table).map((record) => {
    const when = new Date(record.id).toLocaleString([], {
      dateStyle: "medium",
      timeStyle: "short",
    });
    const note = `${when} · ${counted(record.drafts.at(-1)?.pieces.length ?? 0, "piece")}`;
    const forget = () => attempt(() => forgetPhoto(record.id).then(() => update()));
    return [
      entry("Go on tracing", note, () => reopen(record)),
      iconButton(ICONS.delete, "Delete", forget, { name: `Delete the photo of ${when}` }),
    ];
  });
  return rows.length > 0 && list("Unfinished photos", ...rows.reverse());
}

/** Whether this browser has the photo that the table was traced from. */
export const hasPhoto = () => photoRecordOf(state.table) !== undefined;

export async function layPhotoAgain() {
  const record = state.underlay && photoRecordOf(state.table);
  if (record) await attempt(async () => (await opening()).layAgain(record));
}

/** @param {Partial<Remedy>} [remedy] It starts from the table as it now stands. */
export const mendTracing = (remedy = {}) => reopen(photoRecordOf(state.table), remedy);

/** @type {(record: PhotoRecord | undefined, remedy?: Partial<Remedy>) => Promise<void>} */
const reopen = (record, remedy) =>
  attempt(async () => record && (await opening()).openKept(record, remedy));

/** A reload, or Forward after Back, shows the dialog as it was left. */
export async function resumeTracing() {
  function resume() {
    const record = photoRecordCalled(history.state?.photo);
    if (record?.drafts[0]?.dispute || record === photoRecordOf(state.table)) reopen(record);
  }
  // The page has already said so, if the browser keeps nothing.
  await readAlbum().catch(() => {});
  window.addEventListener("popstate", resume);
  resume();
  update();
}
