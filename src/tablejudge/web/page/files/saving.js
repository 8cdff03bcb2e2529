// Files that the player takes away: the game, the table, and the ruling as a picture or a case.

import { server } from "../referee/server.js";
import { isOfflineSite } from "../referee/transport.js";
import {
  attempt,
  closeDialog,
  openDialog,
  shown,
  state,
  tell,
  USUAL_SLACK,
} from "../state/store.js";
import { changed } from "../table/pieces.js";
import { mmPer } from "../table/units.js";
import { actions, button } from "../ui/controls.js";
import { el } from "../ui/dom.js";
import { toBase64 } from "./bytes.js";

/** @import { Asked, Question } from "../types.js" */

const KEEP_URL_MS = 60_000;
/** It is as in the pictures that Python makes. */
const PNG_ZOOM = 1.5;
/** A game's file holds a larger picture only once it is shrunk to so many pixels. */
const PICTURE = { bytes: 2_500_000, px: 2400 };

// From another computer's page over plain HTTP, Chrome holds back every download whose ending is
// not on its short list. That has txt, json and png, but neither yaml nor svg.
const yaml = () => (isSecureContext ? ".yaml" : ".yaml.txt");
const HELD_BACK = "If the browser calls the download insecure, choose Keep. Or share a picture.";

export const fileStem = () => state.file.name.replace(/(-game)?(\.yaml)?\.\w+$/, "");

/** @returns {Asked | undefined} It is the question whose ruling is on show, if there is one. */
export function presentQuestion() {
  const { ruling } = shown.scene.verdict;
  return ruling?.answer ? { ...ruling.question, ...ruling.chosen } : undefined;
}

export async function saveGame() {
  const { game, question, slack, underlay, file } = state;
  const picture = underlay && { url: await dataUrl(underlay.picture), box: underlay.box };
  const view = changed({ question, slack, picture: picture ?? undefined }, {});
  const plain = {
    format: 1,
    count: game.actions.length,
    table: game.start,
    view,
    actions: game.actions,
  };
  // A phone is slow to write a picture into YAML.
  const isJson = Boolean(picture) || /\.json$/i.test(file.name);
  const name = `${fileStem()}-game${isJson ? ".json" : yaml()}`;
  await saveFile(plain, () => server.gameFile({ ...game, view, name }), "-game", isJson);
}

export async function saveTable() {
  const { table, file } = state;
  const asked = changed(table, { question: questionToKeep() });
  const isJson = /\.json$/i.test(file.name);
  const write = async () => {
    const checked = await server.tableFile(asked, file.source);
    return isJson ? asJson(asked) : checked;
  };
  await saveFile(asked, write, "", isJson);
}

/** @returns {Question | undefined} It is the question on show, as the referee would be asked it. */
function questionToKeep() {
  const { question, table, slack } = state;
  const ruled = presentQuestion();
  if (!ruled || ["replay", "status"].includes(question.ask)) return undefined;
  // A route is judged as a move, and a breakthrough is previewed as several.
  const asked = ruled.ask === question.ask ? ruled : question;
  const isOwn = (/** @type {[string, unknown]} */ [name, value]) =>
    value !== null &&
    value !== undefined &&
    !["table", "readings", "slack", "turning"].includes(name);
  const kept = { ask: question.ask, ...Object.fromEntries(Object.entries(asked).filter(isOwn)) };
  const turns = ["route", "reach"].includes(question.ask) && question.turning && { turning: true };
  const checks = ["sight", "move"].includes(question.ask) &&
    slack !== USUAL_SLACK && { slack: slack / mmPer(table) };
  return { ...kept, ...turns, ...checks };
}

/** @param {object} plain */
const asJson = (plain) =>
  new Blob([`${JSON.stringify(plain, null, 2)}\n`], { type: "application/json" });

/**
 * The referee refuses whatever would not open again. Without it, JSON is written here.
 * @type {(plain: object, write: () => Promise<Blob>, tail: string, isJson: boolean) => Promise<void>}
 */
async function saveFile(plain, write, tail, isJson) {
  const checked = state.stopped
    ? null
    : await write().catch((error) => (state.stopped ? null : Promise.reject(error)));
  await handOver(checked ?? asJson(plain), tail + (isJson || !checked ? ".json" : yaml()));
}

/** @param {"png" | "svg"} format */
export async function savePicture(format) {
  const subject = (state.question.ask !== "status" && presentQuestion()) || { table: state.table };
  const picture = await server.picture(subject, isOfflineSite ? "svg" : format);
  if (!isOfflineSite || format === "svg") return handOver(picture, `.${format}`);
  const drawing = `data:image/svg+xml,${encodeURIComponent(await picture.text())}`;
  return handOver(await painted(drawing, () => PNG_ZOOM, "image/png"), ".png");
}

/** @type {(name: string, why: string) => Promise<void>} */
export async function saveCase(name, why) {
  const question = presentQuestion();
  if (!question) throw new Error("There is no ruling on show to save.");
  await handOver(await server.caseFile(question, name, why || undefined), `-case${yaml()}`);
}

/** @param {Blob} picture */
async function dataUrl(picture) {
  const url = async (/** @type {Blob} */ blob) =>
    `data:${blob.type};base64,${await toBase64(blob)}`;
  if (picture.size <= PICTURE.bytes) return url(picture);
  const zoom = (/** @type {number} */ side) => Math.min(1, PICTURE.px / side);
  return url(await painted(await url(picture), zoom, "image/jpeg"));
}

/** @type {(url: string, zoom: (longerSide: number) => number, type: string) => Promise<Blob>} */
async function painted(url, zoom, type) {
  const image = Object.assign(new Image(), { src: url });
  await image.decode();
  const scale = zoom(Math.max(image.width, image.height));
  const [width, height] = [image.width, image.height].map((side) => Math.round(side * scale));
  const canvas = el("canvas", { width, height });
  canvas.getContext("2d")?.drawImage(image, 0, 0, width, height);
  /** @type {Blob | null} */
  const blob = await new Promise((resolve) => canvas.toBlob(resolve, type, 0.8));
  if (!blob) throw new Error("This browser could not make that picture.");
  return blob;
}

/**
 * Give the player a file: through a phone's share sheet if it has one, and else as a download.
 * @type {(content: Blob, ending: string) => Promise<void>}
 */
export async function handOver(content, ending) {
  const name = fileStem() + ending;
  const type = ending.endsWith(".txt") ? "text/plain" : content.type;
  const files = [new File([content], name, { type })];
  if (matchMedia("(pointer: coarse)").matches && navigator.canShare?.({ files })) {
    const outcome = await navigator.share({ files }).then(
      () => "sent",
      (error) => error.name,
    );
    if (outcome === "sent") closeDialog();
    if (["sent", "AbortError"].includes(outcome)) return;
    // The sheet opens only just after a tap, and on an iPhone's home screen nothing else works.
    if (Reflect.get(navigator, "standalone")) {
      const again = () => attempt(() => handOver(content, ending));
      openDialog("The file is ready", () => [
        el("p", {}, name),
        actions(button("Save or send it", again, { kind: "primary" })),
      ]);
      return;
    }
  }
  const href = URL.createObjectURL(files[0]);
  el("a", { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), KEEP_URL_MS);
  closeDialog();
  tell(`Saved ${name}.`, ending === ".svg" && !isSecureContext ? [HELD_BACK] : []);
}
