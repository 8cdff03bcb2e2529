// The Help dialog: what hands and keys do.

import { KEYS } from "../board/keys.js";
import { isOfflineSite } from "../referee/transport.js";
import { openDialog } from "../state/store.js";
import { section } from "../ui/controls.js";
import { el } from "../ui/dom.js";

const HANDS = [
  ["Drag a model", "Move it; in Move, find its route"],
  ["Drag its round handle", "Turn it; with Shift, in steps of 15°"],
  ["Drag the table", "Pan"],
  ["Wheel or pinch", "Zoom"],
  ["Shift + click", "Select several, in Models and Terrain"],
  ["Alt + drag", "Move without snapping into contact"],
];

export function openHelp() {
  openDialog("Help", () => [
    section("Mouse and touch", glossary(HANDS)),
    section("Keys, while the table has the focus", glossary(KEYS)),
    isOfflineSite &&
      el(
        "p",
        {},
        el("a", { href: "licences/index.txt", target: "_blank" }, "Licences"),
        " of this site's parts.",
      ),
    !isOfflineSite &&
      el(
        "p",
        {},
        "Programs can ask too: see the ",
        el("a", { href: "docs/" }, "HTTP reference"),
        ".",
      ),
  ]);
}

/** @param {string[][]} entries */
const glossary = (entries) =>
  el("dl", {}, ...entries.flatMap(([term, does]) => [el("dt", {}, term), el("dd", {}, does)]));
