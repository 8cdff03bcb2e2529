// The second step: mark the four corners of a rectangle of known size.

import { between } from "../table/points.js";
import { sizeInMm } from "../table/units.js";
import { button, columns, field, hint, row, select } from "../ui/controls.js";
import { lengthField, sayMm } from "./lengths.js";
import { COLOURS, drawLabel, drawLine, drawMarks, pathThrough } from "./drawing.js";
import { project } from "./homography.js";
import {
  guessBottomEdge,
  isSound,
  mapToPhoto,
  PAPER,
  putInOrder,
  turnAQuarter,
} from "./reference.js";
import { moveNearest } from "./tracing.js";

/** @import { Point } from "../types.js" */
/** @import { Drawing } from "./stage.js" */
/** @import { Mark, Sitting, Step } from "./tracing.js" */

/** @type {[string, string][]} */
const KINDS = [
  ["mat", "The whole mat"],
  ...Object.keys(PAPER).map((name) => /** @type {[string, string]} */ ([name, `${name} paper`])),
  ["other", "Another rectangle"],
];
const GRID_LINES = [0.25, 0.5, 0.75];

/** @type {(sitting: Sitting) => Step} */
export function cornersStep({ tracing, table, changed }) {
  const { reference } = tracing;
  const [matWidth, matDepth] = sizeInMm(table);

  /** @param {Mark} mark */
  function onMark(mark) {
    const wasSound = isSound(reference);
    if (reference.marks.length < 4) reference.marks.push(mark);
    else moveNearest(reference.marks, mark);
    if (reference.marks.length === 4) putInOrder(reference);
    if (!wasSound) settle();
  }

  function settle() {
    if (isSound(reference)) guessBottomEdge(reference, tracing.photo);
  }

  /** @param {Partial<typeof reference>} changes */
  function change(changes) {
    Object.assign(reference, changes);
    settle();
    changed();
  }

  function prompt() {
    const count = reference.marks.length;
    const thing = { mat: "mat", other: "rectangle" }[reference.kind] ?? "sheet";
    if (count < 4)
      return `Tap the ${thing}'s four corners, in any order. Corner ${count + 1} of 4.`;
    if (!isSound(reference))
      return "These cannot be a rectangle's corners. Move one, or start again.";
    return "Check the lengths on the sides. Tap near a corner to move it there.";
  }

  function panel() {
    const [width, depth] = reference.size;
    const isSmall = reference.kind !== "mat";
    const kinds = select(KINDS, reference.kind, (kind) =>
      change({ kind, size: PAPER[kind] ?? [matWidth, matDepth] }),
    );
    const turn = () => {
      turnAQuarter(reference);
      changed();
    };
    return [
      field("Rectangle", kinds),
      !(reference.kind in PAPER) &&
        columns(
          lengthField("Width", width, table, (mm) => change({ size: [mm, depth] })),
          lengthField("Depth", depth, table, (mm) => change({ size: [width, mm] })),
        ),
      row(
        button("Turn a quarter", turn, { disabled: !isSound(reference) }),
        button("Start again", () => change({ marks: [] }), { disabled: !reference.marks.length }),
      ),
      hint("Press and slide to aim through the magnifier. Pinch or scroll to zoom."),
      isSmall && hint("A small miss on a sheet grows with distance, so zoom in on each corner."),
    ];
  }

  /** @type {Drawing} */
  function drawing(pen, toScreen) {
    const corners = reference.marks.map((mark) => toScreen(mark.at));
    drawMarks(pen, corners, COLOURS.reference);
    if (!isSound(reference)) return;
    const [width, depth] = reference.size;
    const map = mapToPhoto(reference);
    /** @type {(across: number, up: number) => Point} */
    const spot = (across, up) => toScreen(project(map, [across * width, up * depth]));
    for (const share of GRID_LINES) {
      drawLine(pen, pathThrough([spot(share, 0), spot(share, 1)], false), COLOURS.reference, 1);
      drawLine(pen, pathThrough([spot(0, share), spot(1, share)], false), COLOURS.reference, 1);
    }
    drawLine(pen, pathThrough(corners, true), COLOURS.reference, 2);
    const [bottom, right] = [
      between(corners[0], corners[1], 0.5),
      between(corners[1], corners[2], 0.5),
    ];
    drawLabel(pen, `bottom edge, ${sayMm(width, table)}`, [bottom[0], bottom[1] + 13], "white");
    drawLabel(pen, sayMm(depth, table), right, "white");
  }

  return {
    title: "Mark the corners",
    isDone: () => isSound(reference),
    picture: tracing.photo,
    drawing,
    onMark,
    prompt,
    panel,
  };
}
