// Help: short lessons in the rules on the live board, and what hands and keys do.

import { KEYS } from "../board/keys.js";
import { isOfflineSite } from "../referee/transport.js";
import { openExample } from "../state/playing.js";
import { attempt, openDialog, shown, state, update } from "../state/store.js";
import { findModel } from "../table/pieces.js";
import { button, entry, iconButton, list, section } from "../ui/controls.js";
import { el } from "../ui/dom.js";
import { ICONS } from "../ui/icons.js";

/** @import { Question } from "../types.js" */

/**
 * @typedef {object} Lesson
 * @property {string} title
 * @property {string} example
 * @property {Question} question
 * @property {string} [piece] It is selected, if not the one that asks.
 * @property {string} task
 * @property {() => boolean} isDone
 * @property {string} moral
 */

const BROADSIDE = { ask: "sight", model: "monolith", target: "boomboat", position: "right" };

/** @type {(visibility: string) => () => boolean} */
const shotIs = (visibility) => () =>
  state.question.ask === "sight" && shown.scene.verdict.ruling?.answer?.verdict === visibility;

/** @type {Lesson[]} */
const LESSONS = [
  {
    title: "Hidden by an island",
    example: "example-a",
    question: BROADSIDE,
    piece: "boomboat",
    task: "The island hides most of the boomboat, so the shot is partial, at −1. Drag the boomboat until the shot is full.",
    isDone: shotIs("full"),
    moral:
      "A shot is full when more than half of the target's base can be seen. It is the base that counts, not the sails.",
  },
  {
    title: "One line is enough",
    example: "example-b",
    question: BROADSIDE,
    piece: "boomboat",
    task: "Enough shows past the island for a full shot. Drag the boomboat behind the island until there is no shot at all.",
    isDone: shotIs("blocked"),
    moral:
      "A line may start anywhere on the firing side. The shot is blocked only when none gets through to the arc.",
  },
  {
    title: "Seen, but outside the arc",
    example: "example-c",
    question: BROADSIDE,
    task: "Nothing is in the way, but most of the boomboat lies outside the arc. Turn the monolith by its round handle until the shot is full.",
    isDone: shotIs("full"),
    moral:
      "A full shot has a second test: at least half of the target's base must be in the arc of the guns.",
  },
  {
    title: "Too big for the arc",
    example: "example-d",
    question: { ask: "sight", model: "boomboat", target: "monolith", position: "left" },
    piece: "monolith",
    task: "The little boomboat's arc holds under half of the long monolith. Turn the monolith by its handle until the shot is full.",
    isDone: shotIs("full"),
    moral:
      "The same test can give a small ship −1 against a big one in open water. End on, the big one fits. The arc's shape is our assumption.",
  },
  {
    title: "One stand holds a valley",
    example: "valley",
    question: { ask: "route", model: "second", to: [530, 440] },
    task: "The marine's zone shuts the valley. Drag the first onto the marine and make the move. Then drag the second past it.",
    isDone: () => (findModel(state.table, "second")?.at[1] ?? 0) > 400,
    moral:
      "Only a charge may enter a zone. A stand that is charged is pinned and loses its zone, so the order of your moves matters.",
  },
];

const HANDS = [
  ["Tap a piece", "What you can do with it appears at the foot"],
  ["Then tap an enemy", "The ruling on the shot; tap it again to make it the shooter"],
  ["Drag a model", "A move by the rules, which the main button makes"],
  ["The hand", "Drags place pieces with no ruling, until you press it again"],
  ["Tap the ruling", "Its sum, its reasons and its controls"],
  ["Drag the table, pinch", "Pan, zoom"],
  ["Shift + click", "Select several, by hand"],
  ["Alt + drag", "Place without snapping into contact"],
];

/** @param {number} lesson */
function begin(lesson) {
  const { example, question, piece = question.model ?? "" } = LESSONS[lesson];
  const changes = { lesson, question, selected: [piece], byHand: question.ask === "sight" };
  return attempt(() => openExample(example, changes));
}

export function lessonCard() {
  const number = state.lesson ?? -1;
  if (!LESSONS[number] || state.open) return null;
  const { task, moral, isDone } = LESSONS[number];
  const done = isDone();
  return el(
    "div",
    { class: done ? "notice" : "notice task" },
    el(
      "p",
      {},
      el("b", {}, done ? "That's it. " : `Lesson ${number + 1} of ${LESSONS.length}. `),
      done ? moral : task,
    ),
    done && LESSONS[number + 1]
      ? button("Next", () => begin(number + 1), { name: "Next lesson" })
      : iconButton(ICONS.close, "End the lesson", () => update({ lesson: null })),
  );
}

export function openHelp() {
  const lessons = LESSONS.map(({ title, example }, number) =>
    entry(`${number + 1}. ${title}`, example === "valley" ? "NetEpic" : "Armada", () =>
      begin(number),
    ),
  );
  const [href, words] = isOfflineSite
    ? ["licences/index.txt", "The licences of this site's parts"]
    : ["docs/", "The HTTP reference, for programs"];
  openDialog("Help", () => [
    section("Learn the rules on the board", list("Lessons", ...lessons)),
    section("On the board", glossary(HANDS)),
    section("Keys, while the board has the focus", glossary(KEYS)),
    el("a", { href, target: "_blank" }, words),
  ]);
}

/** @param {string[][]} entries */
const glossary = (entries) =>
  el(
    "dl",
    { class: "glossary" },
    ...entries.flatMap(([term, does]) => [el("dt", {}, term), el("dd", {}, does)]),
  );
