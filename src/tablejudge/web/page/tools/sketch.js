// Drawing a new piece of terrain, corner by corner.

import { middleOfView, pixels } from "../board/camera.js";
import { pathThrough } from "../board/pieces.js";
import { edit } from "../state/history.js";
import { redraft, state, update } from "../state/store.js";
import { changed, withAdded } from "../table/pieces.js";
import { plus } from "../table/points.js";
import { baseShape } from "../table/shapes.js";
import { rounded } from "../table/units.js";
import { button, columns, field, hint, section, select } from "../ui/controls.js";
import { svg } from "../ui/dom.js";
import { counted, spokenChoices } from "../ui/words.js";
import { roundedPoint, pointHandle } from "./fields.js";

/** @import { Pack, Point, Terrain } from "../types.js" */
/** @import { Scene } from "../board/scene.js" */

const FEWEST_CORNERS = { polygon: 3, line: 2 };

const sketch = {
  kind: "",
  /** Another table, or other units, come with another pack and end the drawing. */
  pack: /** @type {Pack | null} */ (null),
  shape: /** @type {"polygon" | "line" | null} */ (null),
  corners: /** @type {Point[]} */ ([]),
};

export const stopSketching = () => redraft(sketch, { shape: null, corners: [] });

/** @returns {string | undefined} */
const chosenKind = () =>
  sketch.kind in state.pack.terrain ? sketch.kind : Object.keys(state.pack.terrain).at(0);

/** @param {Partial<Terrain>} outline */
function add(outline) {
  const kind = chosenKind();
  const id = outline.line ? "wall" : (kind ?? "terrain");
  edit(withAdded(state.table, [changed({ id, kind }, outline)]));
  stopSketching();
}

/** @param {"polygon" | "line"} shape */
function begin(shape) {
  update({ selected: [] });
  redraft(sketch, { shape, corners: [], pack: state.pack });
}

export function newTerrainSection() {
  const kinds = spokenChoices(Object.keys(state.pack.terrain));
  const middle = roundedPoint(middleOfView());
  const size = rounded(Math.min(pixels(100), Math.min(...state.table.size) / 3), state.table);
  const square = baseShape({ length: size, width: size }, middle).points.map(roundedPoint);
  return section(
    "New terrain",
    kinds.length > 0 &&
      field(
        "Kind",
        select(kinds, chosenKind() ?? "", (kind) => redraft(sketch, { kind })),
      ),
    columns(
      button("Draw an area", () => begin("polygon"), { kind: "primary" }),
      button("Draw a wall", () => begin("line")),
    ),
    columns(
      button("Add a square", () => add({ polygon: square })),
      button("Add a circle", () => add({ circle: { at: middle, diameter: size } })),
    ),
  );
}

/** @returns {Scene | null} Null unless the player is drawing. */
export function sketchScene() {
  const { shape, corners } = sketch;
  if (!shape || sketch.pack !== state.pack) return null;
  const enough = corners.length >= FEWEST_CORNERS[shape];
  const finish = () => enough && add({ [shape]: corners });
  const setCorners = (/** @type {Point[]} */ wanted) => redraft(sketch, { corners: wanted });
  const addCorner = (/** @type {Point} */ at) => setCorners([...corners, roundedPoint(at)]);
  const back = () => setCorners(corners.slice(0, -1));
  const last = corners.at(-1) ?? middleOfView();
  return {
    verdict: { word: "Drawing", tone: "plain", detail: counted(corners.length, "corner") },
    panel: () => [
      columns(
        button("Finish", finish, { kind: "primary", disabled: !enough }),
        button("Back", back, { disabled: !corners.length }),
        button("Cancel", stopSketching),
      ),
      button("Add a corner", () => addCorner(plus(last, [pixels(40), 0]))),
      hint("On the table, the arrow keys move the last corner and Enter finishes."),
    ],
    hint: "Tap each corner in turn. Then press Finish, or tap the first dot again.",
    marks: corners.length
      ? [svg("path", { class: `sketch ${shape}`, d: pathThrough(corners, false) })]
      : [],
    handles: corners.map((corner, place) => ({
      ...pointHandle(`Corner ${place + 1}`, corner, (at) => setCorners(corners.with(place, at))),
      onTop: true,
      tap: () => closeAt(place),
    })),
    pickable: [],
    tap: ({ at }) => addCorner(at),
    nudge: (by) => setCorners([...corners.slice(0, -1), roundedPoint(plus(last, by))]),
    confirm: finish,
    back,
    undo: corners.length ? back : stopSketching,
    cancel: stopSketching,
  };
}

/** @param {number} place The corner that was tapped again. A wall back to its start is a ring. */
function closeAt(place) {
  const { shape, corners } = sketch;
  if (!shape || corners.length < FEWEST_CORNERS[shape]) return;
  if (place === corners.length - 1) add({ [shape]: corners });
  else if (place === 0) add({ [shape]: shape === "line" ? [...corners, corners[0]] : corners });
}
