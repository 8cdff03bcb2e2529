// Files that the player picks or drops: tables, games, cases, packs, maps and sheets of models.

import { Refusal, server } from "../referee/server.js";
import { edit } from "../state/history.js";
import { attempt, closeDialog, openDialog, redraft, state, tell, update } from "../state/store.js";
import { modelsOf, terrainOf } from "../table/pieces.js";
import { readLength } from "../table/units.js";
import { actions, allRead, button, checkbox, field, hint, textInput } from "../ui/controls.js";
import { el, part } from "../ui/dom.js";
import { counted } from "../ui/words.js";
import { adopt, revise } from "./adopting.js";
import { toBase64 } from "./bytes.js";
import { adoptAsked } from "./case.js";
import { tracePhoto } from "./tracing.js";
import { isUnderlay, underlayFrom } from "./underlay.js";

/** @import { Upload } from "../referee/server.js" */

const MAP_NAME = /\.(dd2vtt|uvtt|df2vtt)$/i;
const MOST_MEGABYTES = 100;

/**
 * @param {(...files: File[]) => unknown} use
 * @param {boolean} [multiple]
 */
export function pickFile(use, multiple = false) {
  const input = /** @type {HTMLInputElement} */ (part("file"));
  Object.assign(input, { value: "", multiple });
  input.onchange = () => input.files?.length && use(...input.files);
  input.click();
}

export function listenForDrops() {
  const highlight = (/** @type {boolean} */ on) => document.body.classList.toggle("dropping", on);
  document.addEventListener("dragover", (event) => {
    if (!event.dataTransfer?.types.includes("Files")) return;
    event.preventDefault();
    highlight(true);
  });
  document.addEventListener("dragleave", () => highlight(false));
  document.addEventListener("drop", (event) => {
    highlight(false);
    const files = [...(event.dataTransfer?.files ?? [])];
    if (!files.length) return;
    event.preventDefault();
    openFile(...files);
  });
}

/** @param {File[]} files One, or a table and the photo that was saved with it. */
export function openFile(...files) {
  const photo = files.find(isUnderlay);
  const [file, ...others] = files.filter((each) => each !== photo);
  if (others.length) tell("Open one file at a time, or a table with its saved photo.");
  else if (photo && !file) attempt(() => layUnder(photo));
  else if (MAP_NAME.test(file.name)) askForSquare(file);
  else if (file.type.startsWith("image/")) tracePhoto(file);
  else attempt(() => read([file], { photo }));
}

/** @param {File} photo */
async function layUnder(photo) {
  edit({ underlay: await underlayFrom(photo, state.table), dialog: null });
  tell(`Put ${photo.name} under the table.`);
}

/** @type {(files: File[]) => Promise<Upload>} A file, then the pack that it names, and so on. */
async function upload([file, ...packs]) {
  if (file.size > MOST_MEGABYTES * 1e6)
    throw new Error(`${file.name} is over ${MOST_MEGABYTES} MB.`);
  const pack = packs.length ? await upload(packs) : undefined;
  return { name: file.name, data: await toBase64(file), pack };
}

/**
 * @param {File[]} files As for `upload`.
 * @param {{square?: number, windows?: boolean, photo?: File}} [extras]
 */
async function read(files, { photo, ...extras } = {}) {
  const [{ name }] = files;
  const before = modelsOf(state.table).length;
  let opened;
  try {
    opened = await server.open({ ...(await upload(files)), table: state.table, ...extras });
  } catch (error) {
    if (!(error instanceof Refusal && error.code === "needs-pack")) throw error;
    askForPack(files, error.message, photo);
    return;
  }
  const { kind = "table", table, notes, question } = opened;
  if (kind === "table" || kind === "game") await adoptAsked(opened, question);
  else if (kind === "map") await adopt(opened, { slack: state.slack });
  else await revise(table, { dialog: null });
  if (photo) update({ underlay: await underlayFrom(photo, table) });
  const news = {
    table: `Opened ${name}.`,
    game: `Opened ${name}: ${counted(state.game.actions.length, "action")}. Replay is under Table.`,
    map: `Opened ${name}: ${counted(terrainOf(table).length, "piece")} of terrain.`,
    pack: `Playing by ${state.pack.title}, from ${name}.`,
    models: `Added ${counted(modelsOf(table).length - before, "model")} from ${name}.`,
  };
  tell(news[kind], notes);
}

/** @param {File} file */
function askForSquare(file) {
  const draft = { square: "25 mm", windows: false };
  const check = (/** @type {string} */ text) =>
    readLength(text, "mm") > 0 ? "" : "Type a length of more than 0.";
  const submit = (/** @type {Event} */ event) => {
    event.preventDefault();
    if (!allRead(part("dialog"))) return;
    attempt(() => read([file], { ...draft, square: readLength(draft.square, "mm") }));
  };
  openDialog("Open a map", () => [
    el(
      "form",
      { class: "stack", novalidate: true, onsubmit: submit },
      el("p", {}, `How big is one grid square of ${file.name} on your table?`),
      field(
        "Size of a square",
        textInput(draft.square, (square) => redraft(draft, { square }), { check }),
        "Such as 25 mm or 1 in.",
      ),
      checkbox("Open portals are windows, which stop movement", draft.windows, (windows) =>
        redraft(draft, { windows }),
      ),
      actions(button("Cancel", closeDialog), el("button", { class: "primary" }, "Open the map")),
    ),
  ]);
}

/** @type {(files: File[], message: string, photo?: File) => void} */
function askForPack(files, message, photo) {
  const withPack = (/** @type {File} */ pack) => attempt(() => read([...files, pack], { photo }));
  openDialog("This table has house rules", () => [
    el("p", {}, message),
    hint("The page can read only the files that you give it."),
    button("Choose the pack file", () => pickFile(withPack), { kind: "primary" }),
  ]);
}
