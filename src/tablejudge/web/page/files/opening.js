// Files that the player picks or drops: tables, packs, maps and spreadsheets of models.

import { Refusal, server } from "../referee/server.js";
import { attempt, closeDialog, openDialog, state, tell } from "../state/store.js";
import { modelsOf, terrainOf } from "../table/pieces.js";
import { actions, button, field, hint, textInput } from "../ui/controls.js";
import { el, part } from "../ui/dom.js";
import { counted } from "../ui/words.js";
import { adopt, revise } from "./adopting.js";
import { toBase64 } from "./bytes.js";

/** @import { Upload } from "../referee/server.js" */

const MAP_NAME = /\.(dd2vtt|uvtt|df2vtt)$/i;
const MOST_MEGABYTES = 100;

/** @param {(file: File) => unknown} use */
export function pickFile(use) {
  const input = /** @type {HTMLInputElement} */ (part("file"));
  input.value = "";
  input.onchange = () => input.files?.[0] && use(input.files[0]);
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
    const [file, ...others] = event.dataTransfer?.files ?? [];
    if (!file) return;
    event.preventDefault();
    if (others.length) tell("Drop one file at a time.");
    else openFile(file);
  });
}

/** @param {File} file */
export function openFile(file) {
  if (MAP_NAME.test(file.name)) askForSquare(file);
  else if (file.type.startsWith("image/"))
    tell("To trace a photo, choose Table, then From a photo.");
  else attempt(() => read(file));
}

/** @type {(file: File) => Promise<Upload>} */
async function upload(file) {
  if (file.size > MOST_MEGABYTES * 1e6)
    throw new Error(`${file.name} is over ${MOST_MEGABYTES} MB.`);
  return { name: file.name, data: await toBase64(file) };
}

/**
 * @param {File} file
 * @param {{square?: string, pack?: Upload}} [extras]
 */
async function read(file, extras) {
  const before = modelsOf(state.table).length;
  let opened;
  try {
    opened = await server.open({ ...(await upload(file)), table: state.table, ...extras });
  } catch (error) {
    if (!(error instanceof Refusal && error.code === "needs-pack")) throw error;
    askForPack(file, error.message);
    return;
  }
  const { kind = "table", table, notes } = opened;
  if (kind === "table" || kind === "map") await adopt(opened);
  else await revise(table, { dialog: null });
  const news = {
    table: `Opened ${file.name}.`,
    map: `Opened ${file.name}: ${counted(terrainOf(table).length, "piece")} of terrain.`,
    pack: `Playing by ${state.pack.title}, from ${file.name}.`,
    models: `Added ${counted(modelsOf(table).length - before, "model")} from ${file.name}.`,
  };
  tell(news[kind], notes);
}

/** @param {File} file */
function askForSquare(file) {
  let square = "25 mm";
  const submit = (/** @type {Event} */ event) => {
    event.preventDefault();
    attempt(() => read(file, { square }));
  };
  openDialog("Open a map", () => [
    el(
      "form",
      { class: "stack", onsubmit: submit },
      el("p", {}, `How big is one grid square of ${file.name} on your table?`),
      field(
        "Size of a square",
        textInput(square, (text) => (square = text)),
        "Such as 25 mm or 1 in.",
      ),
      actions(button("Cancel", closeDialog), el("button", { class: "primary" }, "Open the map")),
    ),
  ]);
}

/** @type {(file: File, message: string) => void} */
function askForPack(file, message) {
  const withPack = (/** @type {File} */ pack) =>
    attempt(async () => read(file, { pack: await upload(pack) }));
  openDialog("This table has house rules", () => [
    el("p", {}, message),
    hint("The page can read only the files that you give it."),
    button("Choose the pack file", () => pickFile(withPack), { kind: "primary" }),
  ]);
}
