// The photo's pixels: read from a file, and straightened. They never leave the browser.

import { between } from "../table/points.js";

/** @import { Point } from "../types.js" */

/** Phones refuse a canvas much larger than this. */
const LONGEST_PHOTO = 4096;
const LONGEST_STRAIGHTENED = 1600;
/** These are EXIF's tags for its own directory, and for the focal length as for 35 mm film. */
const [EXIF_DIRECTORY, FILM_LENS] = [0x8769, 0xa405];
const EXIF_BYTES = 256_000;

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
 * The focal length as for 35 mm film. That of a photo which was cropped would mislead.
 * @type {(file: Blob, size: Point) => Promise<number | undefined>}
 */
export async function lensOf(file, size) {
  const shape = Math.max(...size) / Math.min(...size);
  const bytes = await file.slice(0, EXIF_BYTES).arrayBuffer();
  const found = /Exif\0\0(II|MM)/.exec(new TextDecoder("latin1").decode(bytes));
  if (!found || ![4 / 3, 3 / 2].some((whole) => Math.abs(shape - whole) < 0.01)) return undefined;
  const [tiff, isLittle] = [new DataView(bytes, found.index + 6), found[1] === "II"];
  /** @type {(pointer: number, tag: number) => number} Where a tag's value is, in that directory. */
  function valueOf(pointer, tag) {
    const first = tiff.getUint32(pointer, isLittle);
    const length = tiff.getUint16(first, isLittle);
    const entries = Array.from({ length }, (_, number) => first + 2 + 12 * number);
    return (entries.find((at) => tiff.getUint16(at, isLittle) === tag) ?? Infinity) + 8;
  }
  try {
    const lens = tiff.getUint16(valueOf(valueOf(4, EXIF_DIRECTORY), FILM_LENS), isLittle);
    return lens >= 8 && lens <= 1000 ? lens : undefined;
  } catch {
    return undefined; // A tag is missing, or points outside the file.
  }
}

/**
 * The table as seen from straight above, clear wherever the photo does not reach.
 * @param {HTMLCanvasElement} photo
 * @param {Point[][]} mesh The photo's pixels at an even grid over it, bottom row first.
 * @param {Point} size It is of the part that the mesh covers.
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
    // This runs millions of times, so it makes no points.
    for (let column = 0; column < width; column++) {
      const place = ((column + 0.5) / width) * (line.length - 1);
      const before = line[Math.floor(place)];
      const after = line[Math.floor(place) + 1];
      const across = before[0] + (after[0] - before[0]) * (place % 1);
      const down = before[1] + (after[1] - before[1]) * (place % 1);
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
  // Safari writes no WebP, and its PNG would be ten times the size. A JPEG has no clear parts.
  const hasWebp = blankCanvas(1, 1).toDataURL("image/webp").startsWith("data:image/webp");
  if (!hasWebp) {
    const pen = penOf(canvas);
    pen.globalCompositeOperation = "destination-over";
    pen.fillStyle = "#999";
    pen.fillRect(0, 0, canvas.width, canvas.height);
  }
  return new Promise((resolve, reject) => {
    const failure = new Error("The browser could not keep the straightened photo.");
    const done = (/** @type {Blob | null} */ blob) => (blob ? resolve(blob) : reject(failure));
    canvas.toBlob(done, hasWebp ? "image/webp" : "image/jpeg", 0.85);
  });
}
