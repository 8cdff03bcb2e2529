// Terrain: draw it, move it and reshape it.

import { state, update } from "../state/store.js";
import { terrainOf } from "../table/pieces.js";
import { listed, stopsClass, traitsOf } from "../table/traits.js";
import { figure } from "../table/units.js";
import {
  button,
  checkbox,
  chips,
  columns,
  field,
  numberInput,
  row,
  section,
  select,
} from "../ui/controls.js";
import { counted, spoken, spokenChoices } from "../ui/words.js";
import { setTerrain, shapeFields, shapeHandles } from "./corners.js";
import { errorField, nameField, selectionButtons, setUpVerdict } from "./editing.js";
import { lengthField } from "./fields.js";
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
      see_into: undefined,
      cover: undefined,
      height: undefined,
      hill: undefined,
    });
  return section(
    "Selected terrain",
    selectionButtons(),
    columns(nameField(piece), field("Kind", select(kinds, piece.kind ?? "", setKind))),
    ...blockingFields(piece),
    ...heightFields(piece),
    ...shapeFields(piece),
    errorField(piece),
  );
}

/** @param {Terrain} piece */
function blockingFields(piece) {
  const { sight, movement } = traitsOf(piece, state.pack);
  const classes = listed(state.pack.classes);
  const stopped = classes.filter((name) => stopsClass(piece, name, state.pack));
  const blocks = movement === true || stopped.length > 0;
  const toggle = (/** @type {string} */ name) => {
    const now = classes.filter((other) => stopped.includes(other) !== (other === name));
    setTerrain(piece, {
      blocks_movement: now.length === classes.length || (now.length > 0 && now),
    });
  };
  const buttons = classes.map((name) =>
    button(spoken(name), () => toggle(name), { pressed: stopped.includes(name) }),
  );
  return [
    row(
      checkbox("Blocks sight", sight, (does) => setTerrain(piece, { blocks_sight: does })),
      checkbox("Blocks movement", blocks, (does) => setTerrain(piece, { blocks_movement: does })),
    ),
    blocks && classes.length > 1 && chips("It stops", ...buttons),
  ];
}

/** @param {Terrain} piece An empty field means what its kind says. */
function heightFields(piece) {
  const { sight, height, hill } = traitsOf(piece, state.pack);
  const usual = traitsOf({ kind: piece.kind }, state.pack);
  // A hill must have a height.
  const setHill = (/** @type {boolean} */ is) =>
    setTerrain(piece, { hill: is, height: is && height === undefined ? 1 : piece.height });
  const heights = {
    min: 0,
    placeholder: String(usual.height ?? "endless"),
    onclear: () =>
      setTerrain(piece, {
        height: undefined,
        hill: usual.height === undefined ? undefined : piece.hill,
      }),
  };
  const depths = {
    min: 0,
    placeholder: usual.depth ? figure(usual.depth, 3) : "not at all",
    onclear: () => setTerrain(piece, { see_into: undefined }),
  };
  return [
    columns(
      field(
        "Height",
        numberInput(piece.height, (typed) => setTerrain(piece, { height: typed }), heights),
      ),
      sight &&
        !piece.line &&
        lengthField(
          "Seen into",
          piece.see_into,
          (see_into) => setTerrain(piece, { see_into }),
          depths,
        ),
    ),
    !piece.line && checkbox("A hill, which raises models on it", hill, setHill),
  ];
}
