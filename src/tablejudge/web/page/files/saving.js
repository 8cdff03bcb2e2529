// Files that the player takes away: the table, the game, and the ruling as a picture or a case.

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
  const asked = changed(table, { question: questionToKeep() ?? table.question });
  await saveFile(asked, () => server.tableFile(asked, state.file.source));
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
  // A replay's question is about an earlier table.
  return question?.ask === "play" ? undefined : question && Object.fromEntries(fields);
}

export function saveGame() {
  const { game } = state;
  const plain = { format: 1, count: game.actions.length, table: game.start, actions: game.actions };
  return saveFile(plain, () => server.gameFile(game), fileStem().endsWith("-game") ? "" : "-game");
}

/** @type {(plain: object, asYaml: () => Promise<Blob>, tail?: string) => Promise<void>} */
async function saveFile(plain, asYaml, tail = "") {
  // JSON opens just as well, and needs no server to write it.
  const asJson = () => download(new Blob([`${JSON.stringify(plain, null, 2)}\n`]), `${tail}.json`);
  if (state.stopped) return asJson();
  try {
    const checked = await asYaml(); // The referee refuses whatever would not open again.
    return /\.json$/i.test(state.file.name) ? asJson() : download(checked, tail + yaml());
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
export function download(content, ending) {
  const name = fileStem() + ending;
  const href = URL.createObjectURL(
    ending.endsWith(".txt") ? content.slice(0, content.size, "text/plain") : content,
  );
  el("a", { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), KEEP_URL_MS);
  closeDialog();
  tell(`Saved ${name}.`, ending === ".svg" && !isSecureContext ? [HELD_BACK] : []);
}
