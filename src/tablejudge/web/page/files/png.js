// Turns the referee's SVG into a PNG in the browser, for the offline site.

import { el } from "../ui/dom.js";

/** As in the pictures that Python makes. */
const ZOOM = 1.5;

/** @param {Blob} svg */
export async function toPng(svg) {
  const image = new Image();
  image.src = `data:image/svg+xml,${encodeURIComponent(await svg.text())}`;
  await image.decode();
  const [width, height] = [image.width, image.height].map((side) => Math.round(side * ZOOM));
  const canvas = /** @type {HTMLCanvasElement} */ (el("canvas", { width, height }));
  canvas.getContext("2d")?.drawImage(image, 0, 0, width, height);
  /** @type {Blob | null} */
  const png = await new Promise((resolve) => canvas.toBlob(resolve));
  if (!png) throw new Error("This browser could not make a PNG. Export an SVG instead.");
  return png;
}
