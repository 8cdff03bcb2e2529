// Files that the player takes away: the table, a picture of the ruling, and the ruling as a case.

import { server } from "../referee/server.js";
import { isOfflineSite } from "../referee/transport.js";
import { shown } from "../state/shown.js";
import { attempt, closeDialog, openDialog, state, tell } from "../state/store.js";
import { statesError } from "../table/doubt.js";
import { changed } from "../table/pieces.js";
import { actions, button } from "../ui/controls.js";
import { el } from "../ui/dom.js";
import { toPng } from "./png.js";
import { UNDERLAY_ENDING, underlayFile } from "./underlay.js";

/** @import { Table } from "../types.js" */

const KEEP_URL_MS = 60_000;

// From another computer's page over plain HTTP, Chrome holds back every download whose ending is
// not on its short list. That has txt, json and png, but neither yaml nor svg.
const yaml = () => (isSecureContext ? ".yaml" : ".yaml.txt");
const HELD_BACK = "If the browser calls the download insecure, choose Keep. Or export a PNG.";

/** @returns The question whose ruling is on show, if there is one. */
export function presentQuestion() {
  const { ruling } = shown.scene.verdict;
  return ruling?.answer ? ruling.question : undefined;
}

export async function saveTable() {
  const { table, underlay } = state;
  await saveFile(changed(table, { question: questionToKeep() ?? table.question }));
  if (!underlay || !statesError(table)) return;
  const save = async () => download(await underlayFile(underlay, table), UNDERLAY_ENDING);
  openDialog("Keep the photo too?", () => [
    el("p", {}, "It is a second file. Open the two together, and it lies under the table again."),
    actions(
      button("No, thanks", closeDialog),
      button("Save the photo", () => attempt(save), { kind: "primary" }),
    ),
  ]);
}

/** The question on show, without the page's own ways of asking it. */
function questionToKeep() {
  const { question } = shown.scene.verdict.ruling ?? {};
  const fields = Object.entries(question ?? {}).filter(
    ([name, value]) => value !== null && !["table", "readings", "slack"].includes(name),
  );
  return question && Object.fromEntries(fields);
}

/** @param {Table} table */
async function saveFile(table) {
  const { file } = state;
  // JSON is a table file too, and needs no server to write it.
  const asJson = () => download(new Blob([`${JSON.stringify(table, null, 2)}\n`]), ".json");
  if (state.stopped || /\.json$/i.test(file.name)) return asJson();
  try {
    return download(await server.tableFile(table, file.source), yaml());
  } catch (error) {
    if (!state.stopped) throw error;
    return asJson();
  }
}

/** @param {"png" | "svg"} format */
export async function savePicture(format) {
  const subject = presentQuestion() ?? { table: state.table };
  const picture = await server.picture(subject, isOfflineSite ? "svg" : format);
  download(isOfflineSite && format === "png" ? await toPng(picture) : picture, `.${format}`);
}

/** @type {(name: string, why: string) => Promise<void>} */
export async function saveCase(name, why) {
  const question = presentQuestion();
  if (!question) throw new Error("There is no ruling on show to save.");
  download(await server.caseFile(question, name, why || undefined), `-case${yaml()}`);
}

export const fileStem = () => state.file.name.replace(/(\.yaml)?\.\w+$/, "");

/** @type {(content: Blob, ending: string) => void} */
function download(content, ending) {
  const name = fileStem() + ending;
  const href = URL.createObjectURL(
    ending.endsWith(".txt") ? content.slice(0, content.size, "text/plain") : content,
  );
  el("a", { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), KEEP_URL_MS);
  closeDialog();
  tell(`Saved ${name}.`, ending === ".svg" && !isSecureContext ? [HELD_BACK] : []);
}
