// Files that the player picks or drops: tables, games, cases, packs, maps and sheets of models.

import { Refusal, server } from "../referee/server.js";
import { adopt, commit, playOrThrow } from "../state/playing.js";
import { attempt, closeDialog, openDialog, redraft, state, tell } from "../state/store.js";
import { terrainOf } from "../table/pieces.js";
import { sizeInMm } from "../table/units.js";
import { actions, button, checkbox, hint, lengthField } from "../ui/controls.js";
import { el, part } from "../ui/dom.js";
import { counted } from "../ui/words.js";
import { toBase64 } from "./bytes.js";
import { openPhoto } from "../dialogs/photo.js";

/** @import { Upload } from "../referee/server.js" */

const MAP_NAME = /\.(dd2vtt|uvtt|df2vtt)$/i;
/** The second release saved a table's photo beside it, from edge to edge. */
const UNDERLAY_NAME = /-under-table[^.]*\.jpe?g$/i;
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
  const photo = files.find(({ name }) => UNDERLAY_NAME.test(name));
  const [file, ...others] = files.filter((each) => each !== photo);
  if (others.length) tell("Open one file at a time, or a table with its saved photo.");
  else if (photo && !file) attempt(() => layUnder(photo));
  else if (MAP_NAME.test(file.name)) askForSquare(file);
  else if (file.type.startsWith("image/")) openPhoto(file);
  else attempt(() => read([file], { photo }));
}

/** @param {File} photo */
async function layUnder(photo) {
  await createImageBitmap(photo).catch(() => {
    throw new Error(`${photo.name} is not a picture that this browser can read.`);
  });
  const [wide, deep] = sizeInMm(state.table);
  const picture = new Blob([await photo.arrayBuffer()], photo);
  commit({ underlay: { picture, box: [0, 0, wide, deep] }, dialog: null });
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
  let opened;
  try {
    opened = await server.open({ ...(await upload(files)), table: state.now.table, ...extras });
  } catch (error) {
    if (!(error instanceof Refusal && error.code === "needs-pack")) throw error;
    askForPack(files, error.message, photo);
    return;
  }
  const { kind, notes, actions: changes } = opened;
  // A ruling stays on show under new rules, but a replay would hide the change.
  const isKept = kind === "pack" && state.question.ask !== "replay";
  const then = isKept ? {} : { question: { ask: "status" } };
  if (changes) await playOrThrow(changes, { dialog: null, ...then });
  else await adopt(opened, kind === "map" ? { slack: state.slack } : {});
  if (photo) await layUnder(photo);
  const news = {
    table: `Opened ${name}.`,
    game: `Opened ${name}: ${counted(state.game.actions.length, "action")}.`,
    map: `Opened ${name}: ${counted(terrainOf(state.table).length, "piece")} of terrain.`,
    pack: `Playing by ${state.pack.title}, from ${name}.`,
    models: `Added ${counted(changes?.filter(({ model }) => model).length ?? 0, "model")} from ${name}.`,
  };
  tell(news[kind], notes);
}

/** @param {File} file */
function askForSquare(file) {
  const draft = { square: 25, windows: false };
  const rules = /** @type {const} */ ({ units: "mm", positive: true });
  openDialog("Open a map", () => [
    el("p", {}, `How big is one grid square of ${file.name} on your table?`),
    lengthField("Size of a square", draft.square, (square) => redraft(draft, { square }), rules),
    checkbox("Open portals are windows, which stop movement", draft.windows, (windows) =>
      redraft(draft, { windows }),
    ),
    actions(
      button("Cancel", closeDialog),
      button("Open the map", () => attempt(() => read([file], draft)), { kind: "primary" }),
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
