// A picture that can be panned and zoomed, with a drawing over it and a magnifier.

import { middleOf } from "../table/points.js";
import { el } from "../ui/dom.js";
import { drawLine, drawSwipe } from "./drawing.js";
import { penOf } from "./picture.js";

/** @import { Box, Point } from "../types.js" */
/**
 * Draws over the picture. `toScreen` takes the picture's pixels to the pen's.
 * @typedef {(pen: CanvasRenderingContext2D, toScreen: (at: Point) => Point) => void} Drawing
 */

export const MAGNIFICATION = 4;
const LENS_RADIUS = 62;
const MOST_ZOOM = 40;

export class Stage {
  canvas = el("canvas", {
    tabindex: 0,
    role: "application",
    "aria-label": "Photo. Arrow keys aim, faster with Shift; Enter marks; plus and minus zoom.",
  });
  /** @type {HTMLCanvasElement | null} */
  picture = null;
  /** @type {Drawing} */
  drawing = () => {};
  /** @type {Point | null} What the magnifier is on, in the picture's pixels. */
  aim = null;
  /** @type {Point[] | null} The ends of a swipe that is being made. */
  swipe = null;
  /** 1 when the whole picture just fits. */
  #zoom = 1;
  /** @type {Point} The picture's pixel in the middle of the screen. */
  #centre = [0, 0];
  #painting = 0;

  constructor() {
    new ResizeObserver(() => this.redraw()).observe(this.canvas);
  }

  /**
   * @param {HTMLCanvasElement} picture
   * @param {Drawing} drawing
   */
  show(picture, drawing) {
    this.picture = picture;
    this.drawing = drawing;
    this.fit();
  }

  /** Screen pixels for each of the picture's. */
  get scale() {
    const [width, height] = this.#size;
    const { picture } = this;
    return picture ? this.#zoom * Math.min(width / picture.width, height / picture.height) : 1;
  }

  get centre() {
    return this.#centre;
  }

  /** @returns {Point} */
  get #size() {
    const { width, height } = this.canvas.getBoundingClientRect();
    return [width, height];
  }

  /**
   * @param {{clientX: number, clientY: number}} pointer
   * @returns {Point}
   */
  under({ clientX, clientY }) {
    const { x, y, width, height } = this.canvas.getBoundingClientRect();
    return [
      this.#centre[0] + (clientX - x - width / 2) / this.scale,
      this.#centre[1] + (clientY - y - height / 2) / this.scale,
    ];
  }

  fit() {
    this.#zoom = 1;
    this.#lookAt([(this.picture?.width ?? 0) / 2, (this.picture?.height ?? 0) / 2]);
  }

  /** @param {Box} [box] This much of the picture fills the stage, or else all of it. */
  frame(box) {
    this.fit();
    if (!box) return;
    const [width, height] = this.#size;
    const scale = Math.min(width / (box[2] - box[0]), height / (box[3] - box[1]));
    this.zoom(Math.max(1, scale / this.scale));
    this.#lookAt(middleOf(box));
  }

  get isZoomed() {
    return this.#zoom > 1.05;
  }

  /**
   * @param {number} factor
   * @param {Point} about This pixel of the picture stays where it is.
   */
  zoom(factor, [x, y] = this.#centre) {
    const before = this.#zoom;
    this.#zoom = Math.min(MOST_ZOOM, Math.max(0.7, before * factor));
    const kept = before / this.#zoom;
    this.#lookAt([x + (this.#centre[0] - x) * kept, y + (this.#centre[1] - y) * kept]);
  }

  /** @param {Point} by In screen pixels. */
  pan([across, down]) {
    this.#lookAt([this.#centre[0] - across / this.scale, this.#centre[1] - down / this.scale]);
  }

  /** @param {Point} point Pan just enough to show this pixel of the picture. */
  reveal(point) {
    const [x, y] = this.#size.map((length, axis) => {
      const reach = length / 2 / this.scale;
      return Math.min(point[axis] + reach, Math.max(point[axis] - reach, this.#centre[axis]));
    });
    this.#lookAt([x, y]);
  }

  /** @param {Point} point */
  #lookAt([x, y]) {
    const { width = 0, height = 0 } = this.picture ?? {};
    this.#centre = [Math.min(width, Math.max(0, x)), Math.min(height, Math.max(0, y))];
    this.redraw();
  }

  redraw() {
    cancelAnimationFrame(this.#painting);
    this.#painting = requestAnimationFrame(() => this.#paint());
  }

  #paint() {
    const [width, height] = this.#size;
    this.canvas.width = width * devicePixelRatio;
    this.canvas.height = height * devicePixelRatio;
    const pen = penOf(this.canvas);
    pen.scale(devicePixelRatio, devicePixelRatio);
    const toScreen = this.#paintScene(pen, this.#centre, [width / 2, height / 2], this.scale);
    if (this.swipe) drawSwipe(pen, this.swipe.map(toScreen));
    if (!this.aim) return;
    const [x, y] = toScreen(this.aim);
    paintSights(pen, [x, y], 14);

    // Above the finger, or beside it where there is no room above.
    const away = LENS_RADIUS + 44;
    const fitsAbove = y > away + LENS_RADIUS;
    const across = fitsAbove ? x : x + (x > width / 2 ? -away : away);
    /** @type {Point} */
    const lens = [
      Math.min(width - LENS_RADIUS, Math.max(LENS_RADIUS, across)),
      fitsAbove ? y - away : LENS_RADIUS,
    ];
    const rim = new Path2D();
    rim.arc(...lens, LENS_RADIUS - 2, 0, 2 * Math.PI);
    pen.save();
    pen.clip(rim);
    pen.fillStyle = "black";
    pen.fill(rim);
    this.#paintScene(pen, this.aim, lens, this.scale * MAGNIFICATION);
    paintSights(pen, lens, LENS_RADIUS);
    pen.restore();
    drawLine(pen, rim, "white", 2);
  }

  /**
   * @param {CanvasRenderingContext2D} pen
   * @param {Point} pixel This pixel of the picture...
   * @param {Point} spot ...goes on this spot of the screen.
   * @param {number} scale
   */
  #paintScene(pen, pixel, spot, scale) {
    /** @type {(at: Point) => Point} */
    const toScreen = ([x, y]) => [
      spot[0] + (x - pixel[0]) * scale,
      spot[1] + (y - pixel[1]) * scale,
    ];
    const { picture } = this;
    if (picture) {
      pen.drawImage(picture, ...toScreen([0, 0]), picture.width * scale, picture.height * scale);
      this.drawing(pen, toScreen);
    }
    return toScreen;
  }
}

/**
 * Cross hairs with an open middle.
 * @param {CanvasRenderingContext2D} pen
 * @param {Point} at
 * @param {number} reach
 */
function paintSights(pen, [x, y], reach) {
  const hairs = new Path2D();
  for (const way of [-1, 1]) {
    hairs.moveTo(x + 4 * way, y);
    hairs.lineTo(x + reach * way, y);
    hairs.moveTo(x, y + 4 * way);
    hairs.lineTo(x, y + reach * way);
  }
  drawLine(pen, hairs, "white", 1);
}
