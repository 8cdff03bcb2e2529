// Draws the whole page from the state.

import { drawBoard } from "../board/board.js";
import { forgetUnasked } from "../referee/asking.js";
import { standing } from "../referee/standing.js";
import { shown } from "../state/shown.js";
import { state } from "../state/store.js";
import { presentTool } from "../tools/tools.js";
import { part } from "../ui/dom.js";
import { drawBars } from "./bars.js";
import { drawDialog } from "./dialog.js";
import { drawMessages } from "./messages.js";
import { drawControls, drawVerdict } from "./panel.js";

/** Mid-drag the board and the verdict follow every move, and the rest only this often. */
const CATCH_UP_MS = 200;

let drawnTool = "";
let catchUp = 0;

export function drawPage() {
  const scene = presentTool().scene();
  const { pinned } = standing(scene.table ?? state.table);
  forgetUnasked();
  shown.scene = scene;
  drawVerdict(scene);
  drawBoard(scene, pinned);
  drawMessages(scene);
  if (state.dragging) catchUp ||= setTimeout(drawSurroundings, CATCH_UP_MS);
  else drawSurroundings();
}

function drawSurroundings() {
  clearTimeout(catchUp);
  catchUp = 0;
  const { scene } = shown;
  if (presentTool().name !== drawnTool) part("controls").replaceChildren();
  drawnTool = presentTool().name;
  drawControls(scene, standing(scene.table ?? state.table).answer?.warnings ?? []);
  drawBars();
  drawDialog();
}
