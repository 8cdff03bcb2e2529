// Draws the whole page from the state. Mid-drag it draws as little as it can.

import { drawBoard } from "../board/board.js";
import { reveal } from "../board/camera.js";
import { forgetUnasked } from "../referee/asking.js";
import { shown, state } from "../state/store.js";
import { findPieces } from "../table/pieces.js";
import { presentScene } from "../tools/tools.js";
import { standing } from "../tools/verdicts.js";
import { part } from "../ui/dom.js";
import { drawBars, drawDialog, drawMessages } from "./bars.js";
import { drawControls, drawVerdict } from "./panel.js";

/** @import { Scene } from "../tools/scene.js" */

/** So long may a dragged piece wait for its answer, to be painted with it in one go. */
const ANSWER_WAIT_MS = 25;
/** The controls and reasons catch up when the hand has paused so long, or the verdict changes. */
const PAUSE_MS = 120;

const drawn = {
  word: "",
  answer: /** @type {unknown} */ (null),
  pinned: /** @type {string[]} */ ([]),
  framed: /** @type {unknown[]} */ ([]),
};
const timers = { table: 0, surroundings: 0 };

export function drawPage() {
  const scene = presentScene();
  shown.scene = scene;
  drawn.pinned = standing(scene.table).pinned;
  forgetUnasked();
  follow(scene);
  drawVerdict(scene);

  const { ruling, word } = scene.verdict;
  const answerDue = ruling && !ruling.fresh && !ruling.late && ruling.answer === drawn.answer;
  if (state.dragging && answerDue) timers.table ||= setTimeout(drawTable, ANSWER_WAIT_MS);
  else drawTable();

  clearTimeout(timers.surroundings);
  if (!state.dragging) drawSurroundings();
  else timers.surroundings = setTimeout(drawSurroundings, word === drawn.word ? PAUSE_MS : 0);
}

/** @param {Scene} scene The camera frames each new question, but keeps still for one that is dragged out. */
function follow({ featured = [], places = [] }) {
  const { file, question, open, dragging } = state;
  const pieces = findPieces(state.table, featured);
  const framed = [
    file,
    open,
    question.ask === "barrage" || pieces.map(({ id }) => id).join(),
    places.length > 0,
  ];
  const isNew = framed.some((value, place) => value !== drawn.framed[place]);
  const isOpening = file !== drawn.framed[0];
  drawn.framed = framed;
  if (!isNew || dragging || (isOpening && question.ask === "reach")) return;
  // One piece alone is not come closer to, as the next tap may be anywhere.
  const close = pieces.length + places.length > 1 && state.lesson === null;
  if (open) requestAnimationFrame(() => requestAnimationFrame(() => reveal(pieces)));
  else reveal(pieces, { places, close });
}

function drawTable() {
  clearTimeout(timers.table);
  timers.table = 0;
  drawn.answer = shown.scene.verdict.ruling?.answer;
  drawBoard(shown.scene, drawn.pinned);
}

const isChoosing = () =>
  CSS.supports("selector(:open)") && part("panel").querySelector("select:open") !== null;

function drawSurroundings() {
  // A late answer may move the controls, which would shut a list under the player's finger.
  if (isChoosing()) {
    timers.surroundings = setTimeout(drawSurroundings, PAUSE_MS);
    return;
  }
  drawn.word = shown.scene.verdict.word;
  drawControls(shown.scene);
  drawBars();
  drawMessages();
  drawDialog();
}
