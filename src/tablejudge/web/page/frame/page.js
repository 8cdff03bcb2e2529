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
import { drawPanel } from "./panel.js";

let drawnTool = "";

export function drawPage() {
  const tool = presentTool();
  const scene = tool.scene();
  const { pinned, answer } = standing(scene.table ?? state.table);
  forgetUnasked();
  shown.scene = scene;
  if (tool.name !== drawnTool) part("controls").replaceChildren();
  drawnTool = tool.name;
  drawPanel(scene, answer?.warnings ?? []);
  drawBoard(scene, pinned);
  drawBars();
  drawMessages(scene);
  drawDialog();
}
