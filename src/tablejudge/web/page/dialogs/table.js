// The Table menu: where a table comes from, and where it goes.

import { adopt } from "../files/adopting.js";
import { openFile, pickFile } from "../files/opening.js";
import { presentQuestion, saveGame, savePicture, saveTable } from "../files/saving.js";
import { goOnTracing, hasPhoto, isUnfinished, mendTracing, traceTable } from "../files/tracing.js";
import { server } from "../referee/server.js";
import { attempt, openDialog, state } from "../state/store.js";
import { openReplay } from "../tools/replay.js";
import { button, columns, hint, section } from "../ui/controls.js";
import { el } from "../ui/dom.js";
import { saveReport } from "./report.js";
import { openNewTable, openTableDetails } from "./sizing.js";
import { openCase, openLink } from "./sharing.js";

export function openTableMenu() {
  openDialog("Table", () => [
    section(
      "Start",
      columns(
        button("New table", openNewTable),
        button("Open a file", () => pickFile(openFile, true)),
        button("From a photo", () => attempt(traceTable)),
      ),
      isUnfinished() && button("Go on tracing", () => attempt(goOnTracing)),
      hasPhoto() && button("Add to the tracing, or mend it", () => attempt(mendTracing)),
      hint(
        "A file may be a table, a game, a case, a rule pack, a Universal VTT map or a CSV of models.",
      ),
    ),
    section(
      "This table",
      columns(
        button("Save the table", () => attempt(saveTable)),
        button("Share a link", () => attempt(openLink)),
        button("Name and size", openTableDetails),
      ),
      columns(
        button("Export PNG", () => attempt(() => savePicture("png"))),
        button("Export SVG", () => attempt(() => savePicture("svg"))),
        button("Save as a case", openCase, { disabled: !presentQuestion() }),
      ),
    ),
    section(
      "This game",
      columns(
        button("Save the game", () => attempt(saveGame)),
        button("Replay", openReplay, { disabled: !state.game.actions.length }),
        button("Battle report", () => attempt(saveReport), {
          disabled: !state.game.actions.length,
        }),
      ),
    ),
    section("Examples", el("ul", { class: "list" }, ...state.start.examples.map(exampleRow))),
  ]);
}

/** @param {{name: string, title: string, rules: string}} example */
function exampleRow({ name, title, rules }) {
  const onclick = () => attempt(async () => adopt(await server.example(name)));
  const words = [el("span", {}, title), " ", el("small", {}, rules)];
  return el("li", {}, el("button", { class: "entry", onclick }, ...words));
}
