// Terrain: draw it, move it and reshape it.

import { state, update } from "../state/store.js";
import { blockingOf, terrainOf } from "../table/pieces.js";
import { button, checkbox, columns, field, row, section, select } from "../ui/controls.js";
import { counted, spokenChoices } from "../ui/words.js";
import { setTerrain, shapeFields, shapeHandles } from "./corners.js";
import { errorField, nameField, selectionButtons, setUpVerdict } from "./editing.js";
import { dragPieces, pick, turnHandles } from "./selection.js";
import { newTerrainSection, sketchScene, stopSketching } from "./sketch.js";

/** @import { Terrain } from "../types.js" */
/** @import { Scene, Tool } from "../board/scene.js" */

/** @type {Tool} */
export const terrain = {
  name: "terrain",
  label: "Terrain",
  icon: "M2 20L9 6l5 9l3-4l5 9Z",
  scene: () => sketchScene() ?? scene(),
  enter: stopSketching,
};

/** @returns {Scene} */
function scene() {
  const all = terrainOf(state.table);
  const selected = all.filter(({ id }) => state.selected.includes(id));
  const single = selected.length === 1 ? selected[0] : null;
  return {
    verdict: setUpVerdict(counted(all.length, "piece"), "of terrain"),
    panel: () => [
      selected.length === 0 && newTerrainSection(),
      selected.length > 0 && button("Add more terrain", () => update({ selected: [] })),
      single && inspector(single),
      selected.length > 1 && section(`${selected.length} selected`, selectionButtons()),
    ],
    hint: "Tap a piece of terrain, then drag it or, zoomed in, its corners.",
    handles: [...(single?.circle ? [] : turnHandles()), ...(single ? shapeHandles(single) : [])],
    pickable: all,
    grab: (press) => press.terrain && dragPieces(press.terrain, press),
    tap: (press) => pick(press.terrain, press),
  };
}

/** @param {Terrain} piece */
function inspector(piece) {
  /** @type {[string, string][]} */
  const kinds = [["", "None"], ...spokenChoices(Object.keys(state.pack.terrain))];
  const setKind = (/** @type {string} */ kind) =>
    setTerrain(piece, {
      kind: kind || undefined,
      blocks_sight: undefined,
      blocks_movement: undefined,
    });
  const { sight, movement } = blockingOf(piece, state.pack);
  return section(
    "Selected terrain",
    selectionButtons(),
    columns(nameField(piece), field("Kind", select(kinds, piece.kind ?? "", setKind))),
    row(
      checkbox("Blocks sight", sight, (does) => setTerrain(piece, { blocks_sight: does })),
      checkbox("Blocks movement", movement, (does) => setTerrain(piece, { blocks_movement: does })),
    ),
    ...shapeFields(piece),
    errorField(piece),
  );
}
