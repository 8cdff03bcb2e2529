// The rectangle of known size, which gives the photo its scale and its perspective.

import { cross, minus, plus, times } from "../table/points.js";
import { fromRectangle } from "./homography.js";

/** @import { Point } from "../types.js" */
/** @import { Mark, Reference } from "./tracing.js" */

/** @type {Record<string, Point>} */
export const PAPER = { A4: [297, 210], "US Letter": [279.4, 215.9], A3: [420, 297] };

/** A phone's main camera has about this focal length, as a share of the picture's longer side. */
const USUAL_LENS = 0.8;

/**
 * From millimetres, measured from the reference's bottom left corner, to the photo's pixels.
 * @param {Reference} reference
 */
export function mapToPhoto({ size, marks }) {
  return fromRectangle(
    size,
    marks.map((mark) => mark.at),
  );
}

/**
 * Whether the marks can be a rectangle seen in perspective.
 * @param {Reference} reference
 */
export function isSound({ marks }) {
  if (marks.length < 4) return false;
  return marks.every(({ at }, number) => {
    const ahead = minus(marks[(number + 1) % 4].at, at);
    const behind = minus(marks[(number + 3) % 4].at, at);
    // The photo's y runs down, so an anticlockwise corner has a negative cross product.
    return -cross(ahead, behind) > 0.05 * Math.hypot(...ahead) * Math.hypot(...behind);
  });
}

/**
 * Put four marks, tapped in any order, anticlockwise. The first stays first.
 * @param {Reference} reference
 */
export function putInOrder(reference) {
  const [first] = reference.marks;
  const centre = times(reference.marks.map((mark) => mark.at).reduce(plus), 1 / 4);
  /** @param {Mark} mark */
  const angle = ({ at }) => Math.atan2(centre[1] - at[1], at[0] - centre[0]);
  reference.marks.sort((a, b) => angle(a) - angle(b));
  while (reference.marks[0] !== first) turnAQuarter(reference);
}

/** @param {Reference} reference */
export function turnAQuarter({ marks }) {
  marks.push(...marks.splice(0, 1));
}

/**
 * Choose which side is the reference's bottom edge: one that looks the right length, and of those
 * the nearer to the camera.
 * @param {Reference} reference
 * @param {HTMLCanvasElement} photo
 */
export function guessBottomEdge(reference, photo) {
  const ways = [0, 1, 2, 3].map(() => {
    turnAQuarter(reference);
    const marks = [...reference.marks];
    const nearness = (marks[0].at[1] + marks[1].at[1]) / photo.height;
    return { marks, misfit: stretch(reference, photo) - 0.01 * nearness };
  });
  reference.marks = ways.reduce((best, way) => (way.misfit < best.misfit ? way : best)).marks;
}

/**
 * How far a millimetre across differs from a millimetre up, as a usual camera would see them.
 * @param {Reference} reference
 * @param {HTMLCanvasElement} photo
 */
function stretch(reference, { width, height }) {
  const map = mapToPhoto(reference);
  const lens = USUAL_LENS * Math.max(width, height);
  const [across, up] = [0, 1].map((axis) => {
    const [x, y, depth] = [map[axis], map[3 + axis], map[6 + axis]];
    return Math.hypot(x - (depth * width) / 2, y - (depth * height) / 2, depth * lens);
  });
  return Math.abs(Math.log(across / up));
}
