// What the player has marked on the photo. The steps change it; everything else is worked out.

import { distance } from "../table/points.js";
import { sizeInMm } from "../table/units.js";

/** @import { Base, Pack, Point, Table } from "../types.js" */
/** @import { Child } from "../ui/dom.js" */
/** @import { Traced } from "./check-step.js" */
/** @import { Drawing } from "./stage.js" */

/**
 * @typedef {object} Mark
 * @property {Point} at In the photo's pixels, from its top left corner.
 * @property {number} doubt The likely miss along each axis, in those pixels.
 */

/**
 * A rectangle of known size that lies flat on the table.
 * @typedef {object} Reference
 * @property {string} kind "mat", the name of a paper size, or "other".
 * @property {Point} size In millimetres.
 * @property {Mark[]} marks Once there are four: anticlockwise from its bottom left corner.
 */

/**
 * @typedef {object} MarkedBase
 * @property {string} id
 * @property {string} side
 * @property {Base} size In millimetres.
 * @property {string} [sizeName] The pack's name for that size.
 * @property {number[]} corners Which of `CORNERS` the two marks are on, unless the base is round.
 * @property {Mark[]} marks
 */

/**
 * @typedef {object} MarkedTerrain
 * @property {string} id
 * @property {string} [kind]
 * @property {boolean} closed An area, rather than a thin wall.
 * @property {Mark[]} marks
 */

/** @typedef {MarkedBase | MarkedTerrain} MarkedPiece */

/**
 * @typedef {object} Tracing
 * @property {HTMLCanvasElement} photo Of no width until one is chosen.
 * @property {Reference} reference
 * @property {MarkedPiece[]} pieces
 */

/**
 * What each step is given.
 * @typedef {object} Sitting
 * @property {Tracing} tracing
 * @property {Table} table The page's present one.
 * @property {Pack} pack
 * @property {() => void} changed Show the step afresh.
 * @property {() => void} advance Go on to the next step.
 */

/**
 * @typedef {object} Step
 * @property {string} title
 * @property {() => boolean} isDone
 * @property {() => Child[]} panel
 * @property {HTMLCanvasElement} [picture] For the stage.
 * @property {Drawing} [drawing]
 * @property {() => string} [prompt] What to do on the stage.
 * @property {() => Child[]} [tools] Buttons that stay beside the stage.
 * @property {(mark: Mark) => void} [onMark]
 * @property {() => Promise<Traced>} [result] Only the last step has one.
 */

/** @type {(piece: MarkedPiece) => piece is MarkedBase} */
export const isBase = (piece) => "size" in piece;

/** @type {(marks: Mark[], mark: Mark) => void} Put `mark` in the place of the nearest one. */
export function moveNearest(marks, mark) {
  const distances = marks.map(({ at }) => distance(at, mark.at));
  marks[distances.indexOf(Math.min(...distances))] = mark;
}

/** @type {(table: Table) => Tracing["reference"]} What a new photo is measured by, at first. */
export function wholeMat(table) {
  const [width, depth] = sizeInMm(table);
  return { kind: "mat", size: [width, depth], marks: [] };
}
