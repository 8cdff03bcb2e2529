// The first step: mark the four corners of a rectangle of known size.

import { times } from "../table/points.js";
import { figure, mmPer, tidy, unitsOf } from "../table/units.js";
import { button, columns, hint, row, segments } from "../ui/controls.js";
import { lengthField } from "./base-controls.js";
import { withTap, withTracing } from "./draft.js";

/** @import { Point } from "../types.js" */
/** @import { Mark } from "./draft.js" */
/** @import { Tracing, Step } from "./tracing.js" */

/** @type {Record<string, Point>} In millimetres. */
const PAPER = { A4: [297, 210], Letter: [279.4, 215.9], A3: [420, 297] };
/** @type {(string | [string, string])[]} */
const RECTANGLES = [["mat", "Mat"], ...Object.keys(PAPER), ["other", "Other"]];

/** @type {(tracing: Tracing) => Step} */
export function cornersStep(tracing) {
  const { draft } = tracing;
  const { table, rectangle } = draft;
  const [width, depth] = draft.tracing.rectangle;
  const count = draft.tracing.marks.length;

  /** @type {Step["onMark"]} */
  function onMark(mark, reach) {
    const marks = withTap(draft.tracing.marks, mark, reach, 4);
    const step = count === 3 && marks.length === 4 && !draft.shooter ? "shooter" : "corners";
    tracing.act({ ...withTracing(draft, { marks }), step });
  }

  /** @type {(size: Point, kind?: string) => void} */
  function resize(size, kind = rectangle) {
    const resized = withTracing(tracing.draft, { rectangle: size });
    tracing.act({ ...resized, rectangle: kind, ordered: false });
  }

  /** @param {string} kind */
  function choose(kind) {
    const size = kind in PAPER ? times(PAPER[kind], 1 / mmPer(table)) : table.size;
    resize([tidy(size[0]), tidy(size[1])], kind);
  }

  async function turn() {
    /** @type {Mark[] | undefined} */
    const ring = (await tracing.fitted())?.table.tracing?.marks;
    if (!ring) return;
    const marks = [...ring.slice(1), ring[0]];
    tracing.act({ ...withTracing(tracing.draft, { marks }), ordered: true });
  }

  const restart = () => tracing.act({ ...withTracing(draft, { marks: [] }), ordered: false });
  const size = `${figure(width, 1)} × ${figure(depth, 1)} ${unitsOf(table)}`;
  const thing =
    { mat: `${size} mat`, other: `${size} rectangle` }[rectangle] ?? `${rectangle} sheet`;
  return {
    prompt:
      count < 4
        ? `Tap the corners of the ${thing}, in any order. ${count + 1} of 4.`
        : "Check the lengths on the sides. Tap near a corner to move it there.",
    isDone: count === 4,
    onMark,
    panel: [
      segments("Measure by the mat, or a sheet of paper on it", RECTANGLES, rectangle, choose),
      !(rectangle in PAPER) &&
        columns(
          lengthField("Width", width, table, (length) => resize([length, depth])),
          lengthField("Depth", depth, table, (length) => resize([width, length])),
        ),
      rectangle !== "mat" && hint("A small miss on a sheet grows with distance, so zoom in first."),
      count === 4 && row(button("Turn a quarter", turn), button("Start again", restart)),
      hint("Press and slide to aim through the magnifier. Pinch or scroll to zoom."),
    ],
  };
}
