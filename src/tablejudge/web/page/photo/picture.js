// The photo's pixels: read from a file, and straightened. They never leave the browser.

import { between } from "../table/points.js";

/** @import { Point } from "../types.js" */

/** Phones refuse a canvas much larger than this. */
const LONGEST_PHOTO = 4096;
const LONGEST_STRAIGHTENED = 2000;

/**
 * @param {number} width
 * @param {number} height
 */
function blankCanvas(width, height) {
  const canvas = document.createElement("canvas");
  canvas.width = Math.max(1, Math.round(width));
  canvas.height = Math.max(1, Math.round(height));
  return canvas;
}

/** @param {HTMLCanvasElement} canvas */
export function penOf(canvas) {
  return /** @type {CanvasRenderingContext2D} */ (canvas.getContext("2d"));
}

/**
 * The photo the right way up: an image element applies a phone's EXIF rotation as it decodes.
 * @param {Blob} file
 * @returns {Promise<HTMLCanvasElement | null>} null if the browser cannot read it
 */
export async function readPhoto(file) {
  const image = new Image();
  image.src = URL.createObjectURL(file);
  try {
    await image.decode();
    const { naturalWidth: width, naturalHeight: height } = image;
    const shrink = Math.min(1, LONGEST_PHOTO / Math.max(width, height));
    const photo = blankCanvas(width * shrink, height * shrink);
    const pen = penOf(photo);
    pen.imageSmoothingQuality = "high";
    pen.drawImage(image, 0, 0, photo.width, photo.height);
    return photo;
  } catch {
    return null;
  } finally {
    URL.revokeObjectURL(image.src);
  }
}

/**
 * The table as seen from straight above, clear wherever the photo does not reach.
 * @param {HTMLCanvasElement} photo
 * @param {Point[][]} mesh The photo's pixels at an even grid over the table, bottom row first.
 * @param {Point} size The table's.
 */
export function straighten(photo, mesh, size) {
  const scale = LONGEST_STRAIGHTENED / Math.max(...size);
  const straight = blankCanvas(size[0] * scale, size[1] * scale);
  const { width, height } = straight;
  const from = penOf(photo).getImageData(0, 0, photo.width, photo.height);
  const to = new ImageData(width, height);
  const uprights = mesh[0].map((_, column) => mesh.map((row) => row[column]));
  for (let row = 0; row < height; row++) {
    const line = uprights.map((upright) => along(upright, 1 - (row + 0.5) / height));
    for (let column = 0; column < width; column++) {
      const [across, down] = along(line, (column + 0.5) / width);
      blend(from, across - 0.5, down - 0.5, to.data, 4 * (row * width + column));
    }
  }
  penOf(straight).putImageData(to, 0, 0);
  return straight;
}

/** @type {(points: Point[], share: number) => Point} That share of the way through them. */
function along(points, share) {
  const place = share * (points.length - 1);
  const before = Math.floor(place);
  return between(points[before], points[before + 1], place - before);
}

/**
 * Write the colour between the four pixels round (x, y) to `to[at]`.
 * @param {ImageData} from
 * @param {number} x
 * @param {number} y
 * @param {Uint8ClampedArray} to
 * @param {number} at
 */
function blend({ data, width, height }, x, y, to, at) {
  if (!(x >= 0 && y >= 0 && x < width - 1 && y < height - 1)) return;
  const across = x % 1;
  const down = y % 1;
  const upper = 4 * (Math.floor(y) * width + Math.floor(x));
  const lower = upper + 4 * width;
  for (let channel = 0; channel < 4; channel++) {
    const above = data[upper + channel] * (1 - across) + data[upper + 4 + channel] * across;
    const below = data[lower + channel] * (1 - across) + data[lower + 4 + channel] * across;
    to[at + channel] = above * (1 - down) + below * down;
  }
}

/**
 * @param {HTMLCanvasElement} canvas
 * @returns {Promise<Blob>}
 */
export function toBlob(canvas) {
  return new Promise((resolve, reject) => {
    const failure = new Error("The browser could not keep the straightened photo.");
    canvas.toBlob((blob) => (blob ? resolve(blob) : reject(failure)), "image/webp", 0.85);
  });
}
