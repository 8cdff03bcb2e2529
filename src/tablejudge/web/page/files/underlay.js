// The picture under the table, as a file of its own that covers the table from edge to edge.

import { sizeInMm } from "../table/units.js";
import { el } from "../ui/dom.js";

/** @import { Work } from "../state/store.js" */
/** @import { Table } from "../types.js" */

export const UNDERLAY_ENDING = "-under-table.jpg";
const LONGER_SIDE_PX = 2400;

/** @param {File} file A browser may have numbered its name. */
export const isUnderlay = ({ name }) => /-under-table[^.]*\.jpe?g$/i.test(name);

/** @type {(underlay: NonNullable<Work["underlay"]>, table: Table) => Promise<Blob>} */
export async function underlayFile({ picture, box: [left, bottom, right, top] }, table) {
  const [wide, deep] = sizeInMm(table);
  const scale = LONGER_SIDE_PX / Math.max(wide, deep);
  const size = { width: Math.round(wide * scale), height: Math.round(deep * scale) };
  const canvas = /** @type {HTMLCanvasElement} */ (el("canvas", size));
  const pen = /** @type {CanvasRenderingContext2D} */ (canvas.getContext("2d"));
  pen.scale(scale, scale);
  pen.fillStyle = "white";
  pen.fillRect(0, 0, wide, deep);
  pen.drawImage(await createImageBitmap(picture), left, deep - top, right - left, top - bottom);
  /** @type {Blob | null} */
  const file = await new Promise((resolve) => canvas.toBlob(resolve, "image/jpeg"));
  if (!file) throw new Error("This browser could not save the photo.");
  return file;
}

/** @type {(file: File, table: Table) => Promise<Work["underlay"]>} */
export async function underlayFrom(file, table) {
  await createImageBitmap(file).catch(() => {
    throw new Error(`${file.name} is not a picture that this browser can read.`);
  });
  const [wide, deep] = sizeInMm(table);
  return { picture: new Blob([await file.arrayBuffer()], file), box: [0, 0, wide, deep] };
}
