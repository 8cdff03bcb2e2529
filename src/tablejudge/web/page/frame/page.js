// Draws the whole page from the state. Mid-drag it draws as little as it can.

import { drawBoard } from "../board/board.js";
import { reveal } from "../board/camera.js";
import { forgetUnasked } from "../referee/asking.js";
import { standing } from "../referee/standing.js";
import { shown } from "../state/shown.js";
import { state, update } from "../state/store.js";
import { findPieces } from "../table/pieces.js";
import { presentTool } from "../tools/tools.js";
import { part } from "../ui/dom.js";
import { drawBars } from "./bars.js";
import { drawDialog } from "./dialog.js";
import { drawMessages } from "./messages.js";
import { drawControls, drawVerdict } from "./panel.js";

/** So long may a dragged piece wait for its answer, to be painted with it in one go. */
const ANSWER_WAIT_MS = 25;
/** The controls and reasons catch up when the hand has paused so long, or the verdict changes. */
const PAUSE_MS = 120;

const drawn = { tool: "", word: "", answer: /** @type {unknown} */ (null) };
/** @type {{file: unknown, ids: (string | null)[]}} */
const followed = { file: null, ids: [] };
const timers = { table: 0, surroundings: 0 };

export function drawPage() {
  const scene = presentTool().scene();
  shown.scene = scene;
  shown.standing = standing(scene.table ?? state.table);
  forgetUnasked();
  follow(scene.featured ?? []);
  drawVerdict(scene);

  const { ruling, word } = scene.verdict;
  const answerDue = ruling && !ruling.fresh && !ruling.late && ruling.answer === drawn.answer;
  if (state.dragging && answerDue) timers.table ||= setTimeout(drawTable, ANSWER_WAIT_MS);
  else drawTable();

  clearTimeout(timers.surroundings);
  if (!state.dragging) drawSurroundings();
  else timers.surroundings = setTimeout(drawSurroundings, word === drawn.word ? PAUSE_MS : 0);
}

/** @param {(string | null)[]} ids A model that comes into the question comes into view. */
function follow(ids) {
  const pieces = findPieces(
    state.table,
    ids.flatMap((id) => id ?? []),
  );
  const added = pieces.filter(({ id }) => !followed.ids.includes(id));
  // A new table has been framed already, and the ground must keep still under a drag.
  if (followed.file === state.file && !state.dragging) reveal(added, pieces);
  if (followed.file && added.length && state.invited) update({ invited: false });
  Object.assign(followed, { file: state.file, ids });
}

function drawTable() {
  const { scene } = shown;
  clearTimeout(timers.table);
  timers.table = 0;
  drawn.answer = scene.verdict.ruling?.answer;
  const { mark } = scene.verdict.remedy ?? {};
  drawBoard(
    mark ? { ...scene, marks: [...(scene.marks ?? []), mark] } : scene,
    shown.standing.pinned,
  );
  drawMessages();
}

const isChoosing = () =>
  CSS.supports("selector(:open)") && part("controls").querySelector("select:open") !== null;

function drawSurroundings() {
  const { scene } = shown;
  // A late answer may move the controls, which would shut a list under the player's finger.
  if (isChoosing()) {
    timers.surroundings = setTimeout(drawSurroundings, PAUSE_MS);
    return;
  }
  if (presentTool().name !== drawn.tool) {
    part("controls").replaceChildren();
    part("controls").scrollTop = 0;
  }
  Object.assign(drawn, { tool: presentTool().name, word: scene.verdict.word });
  drawControls(scene);
  drawBars();
  drawDialog();
}
